//! Moments against their definitions.

use ndarray::{Array2, s};
use proptest::prelude::*;

use super::*;
use crate::components::{self, Connectivity};
use crate::contours::Vertex;
use crate::testing::{self, on_every_backend};

fn assert_moments_of(weights: &Array2<u8>, moments: &Moments) {
    let about = |[cx, cy]: [f64; 2], order: Order| {
        let (p, q) = order.powers();
        let term = |x: f64, y: f64| (x - cx).powi(p as i32) * (y - cy).powi(q as i32);
        let terms = weights.indexed_iter().map(|((y, x), &w)| f64::from(w) * term(x as _, y as _));
        terms.sum::<f64>()
    };
    let raw = |order| about([0.0; 2], order);
    let centroid = [Order::M10, Order::M01].map(|order| raw(order) / raw(Order::M00).max(1.0));
    for &order in Order::ALL {
        assert_eq!(moments.raw(order), raw(order), "{order:?}");
        let error = (moments.central(order) - about(centroid, order)).abs();
        assert!(error <= 1e-12 * raw(order).max(1.0), "{order:?} is out by {error}");
    }
}

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn a_pictures_moments_are_its_sums(gray in testing::mask(80)) {
        let ones = gray.mapv(|pixel| u8::from(pixel != 0));
        on_every_backend(|| {
            assert_moments_of(&gray, &Moments::of_gray(gray.view()));
            assert_moments_of(&ones, &Moments::of_mask(gray.view()).unwrap());
        });
    }

    #[test]
    fn a_components_moments_are_its_pixels(mask in testing::mask(16)) {
        let (labels, _) = components::label(mask.view(), Connectivity::Four).unwrap();
        for component in components::find(mask.view(), Connectivity::Four).unwrap().iter() {
            let own = labels.mapv(|label| u8::from(label as usize == component.index() + 1));
            assert_moments_of(&own, &Moments::of_component(component));
        }
    }
}

const FLAG: [[i32; 2]; 6] = [[0, 0], [9, 0], [9, 2], [1, 2], [1, 5], [0, 5]];

fn flag(map: impl Fn([i32; 2]) -> [i32; 2]) -> Moments {
    Moments::of_polygon(&FLAG.map(|corner| map(corner).into()))
}

#[test]
fn points_along_a_side_change_nothing_however_many_they_are() {
    let corners = [[0, 0], [20, 0], [7, 9]].map(Vertex::from);
    let expected = Moments::of_polygon(&corners);
    for count in 1..20 {
        let base = (0..count).map(|x| Vertex::new(x, 0));
        let polygon = Vec::from_iter(base.chain(corners[1..].iter().copied()));
        on_every_backend(|| assert_eq!(Moments::of_polygon(&polygon), expected));
    }
}

#[test]
fn a_polygons_moments_are_its_integrals() {
    let integral = |from: f64, to: f64, power: usize| {
        (to.powi(power as i32 + 1) - from.powi(power as i32 + 1)) / (power + 1) as f64
    };
    let moments = flag(|[x, y]| [x + 3, y + 1]);
    for &order in Order::ALL {
        let (p, q) = order.powers();
        let expected =
            integral(3., 12., p) * integral(1., 3., q) + integral(3., 4., p) * integral(3., 6., q);
        assert!((moments.raw(order) - expected).abs() < 1e-9, "{order:?}");
    }
}

#[test]
fn invariants_survive_moving_turning_and_scaling_and_see_a_mirror() {
    let close = |a: [f64; 7], b: [f64; 7]| (0..7).all(|i| (a[i] / b[i] - 1.0).abs() < 1e-9);
    let mut expected = flag(|corner| corner).hu();
    assert!(close(flag(|[x, y]| [3 * x - 4 * y + 1_000_000, 4 * x + 3 * y]).hu(), expected));
    expected[6] *= -1.0;
    assert!(close(flag(|[x, y]| [-x, y]).hu(), expected));
}

#[test]
fn a_bar_has_a_middle_and_a_direction() {
    let mut mask = Array2::zeros((9, 9));
    mask.slice_mut(s![1..8, 2..4]).fill(255);
    let bar = Moments::of_mask(mask.view()).unwrap();
    assert_eq!(bar.centroid(), Some(Point::new(2.5, 4.0)));
    assert_eq!(bar.orientation().abs(), std::f32::consts::FRAC_PI_2);
}

#[test]
fn a_shape_without_area_is_like_no_other() {
    let (line, flag) = (flag(|[x, _]| [x, x]), flag(|corner| corner));
    assert_eq!((line, line.centroid(), line.hu()), (Moments::of_polygon(&[]), None, [0.0; 7]));
    for distance in [Distance::Reciprocal, Distance::Logarithmic, Distance::Relative] {
        assert_eq!(shape_distance(&line, &flag, distance), f64::INFINITY);
        assert_eq!(shape_distance(&flag, &flag, distance), 0.0);
    }
}
