//! Warps against a twin that follows one point at a time, and fitted maps against known ones.

use nalgebra::{Matrix2x3, Matrix3};
use ndarray::{array, s};
use proptest::prelude::*;

use super::*;
use crate::Error;
use crate::geometry::Point;
use crate::testing::{self, assert_writes, per_pixel, repeated};

fn plain(
    gray: &Array2<u8>,
    backward: &Homography,
    shape: (usize, usize),
    border: Option<u8>,
) -> Array2<f32> {
    let pixel =
        |y: f32, x: f32| match (gray.get((y as isize as usize, x as isize as usize)), border) {
            (Some(&value), _) | (None, Some(value)) => f32::from(value),
            (None, None) if gray.is_empty() => 0.0,
            (None, None) => f32::from(repeated(gray, y as isize, x as isize)),
        };
    per_pixel(shape, |y, x| {
        let from = backward.apply(Point::new(x as f32, y as f32));
        let (left, top) = (from.x.floor(), from.y.floor());
        let row =
            |y| pixel(y, left) * (left + 1.0 - from.x) + pixel(y, left + 1.0) * (from.x - left);
        row(top) * (top + 1.0 - from.y) + row(top + 1.0) * (from.y - top)
    })
}

fn map() -> impl Strategy<Value = Homography> {
    (-180.0..180.0_f32, 0.3..2.0_f32, [-0.004..0.004, -0.004..0.004]).prop_map(
        |(degrees, scale, [a, b])| {
            let tilt =
                Homography::from_matrix(Matrix3::new(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, a, b, 1.0));
            tilt.unwrap().then(
                &Homography::rotation(Point::new(15.0, 15.0), f32::to_radians(degrees), scale)
                    .unwrap(),
            )
        },
    )
}

fn points<const N: usize>(coordinates: [(u16, u16); N]) -> [Point; N] {
    coordinates.map(|(x, y)| Point::new(x.into(), y.into()))
}

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn warps_match_their_twin(
        rgb in testing::rgb(70),
        backward in map(),
        shape in (testing::side(30), prop_oneof![4 => testing::side(40), 1 => 120..140_usize]),
        border: Option<u8>,
        layout in testing::layout(),
    ) {
        let (map, default) = (backward.inverse(), Sampling::default());
        let sampling =
            border.map_or(default.with_repeated_edge(), |gray| default.with_border([gray; 3]));
        let warped = warp_rgb(rgb.view(), &map, shape.1, shape.0, sampling).unwrap();
        assert_writes(&warped, layout, |out| warp_rgb_into(rgb.view(), &map, sampling, out));
        for (gray, warped) in rgb.axis_iter(Axis(2)).zip(warped.axis_iter(Axis(2))) {
            assert_writes(&warped.to_owned(), layout, |out| warp_into(gray, &map, sampling, out));
            let exact = plain(&gray.to_owned(), &backward, shape, border);
            assert!(
                warped.iter().zip(exact).all(|(&got, exact)| (f32::from(got) - exact).abs() < 0.52)
            );
        }
    }

    #[test]
    fn a_map_is_recovered_from_its_points(map in map(), count in 4..=6_usize) {
        let from = &points([(0, 0), (40, 3), (45, 50), (2, 38), (20, 21), (9, 30)])[..count];
        let to: Vec<_> = from.iter().map(|&point| map.apply(point)).collect();
        let (fitted, probe) = (Homography::from_points(from, &to).unwrap(), Point::new(31.0, 12.0));
        assert!((fitted.apply(probe) - map.apply(probe)).norm() < 1e-3);
        assert!((fitted.inverse().apply(map.apply(probe)) - probe).norm() < 1e-3);
    }
}

#[test]
fn three_points_give_an_affine_map() {
    let (from, to) = (points([(0, 0), (1, 0), (0, 1)]), points([(5, 7), (7, 7), (6, 10)]));
    let expected = Matrix3::new(2.0, 1.0, 5.0, 0.0, 3.0, 7.0, 0.0, 0.0, 1.0);
    assert!((Homography::from_points(&from, &to).unwrap().matrix() - expected).norm() < 1e-9);
}

#[test]
fn points_that_determine_no_map_are_refused() {
    let square = points([(0, 0), (9, 0), (9, 9), (0, 9)]);
    let not_finite = [square[0], square[1], square[2], Point::new(f32::NAN, 1.0)];
    let (line, three_in_line) =
        (points([(0, 0), (1, 1), (2, 2), (7, 7)]), points([(0, 0), (3, 1), (6, 2), (0, 9)]));
    for flat in [line, three_in_line, points([(4, 4); 4]), not_finite] {
        for (from, to) in [(flat, square), (square, flat), (flat, flat)] {
            let refusal = Homography::from_points(&from, &to);
            assert!(matches!(refusal, Err(Error::Degenerate { .. })), "{from:?} to {to:?}");
        }
    }
    assert!(Homography::from_points(&line[..3], &square[..3]).is_err());
    assert!(Homography::from_points(&square[..2], &square[..2]).is_err());
    assert!(Homography::from_points(&square, &square[..3]).is_err());
    assert!(Homography::rotation(Point::origin(), 10.0, 0.0).is_err());
}

#[test]
fn a_map_that_leaves_the_source_gives_the_border() {
    let rgb = Array3::from_elem((20, 20, 3), 200);
    let border = Array3::from_shape_fn((9, 19, 3), |(_, _, channel)| channel as u8 + 1);
    let sampling = Sampling::default().with_border([1, 2, 3]);
    for shift in [-1e30, -21.0, 19.0, 3e9, 1e100] {
        let map = Homography::affine(Matrix2x3::new(1.0, 0.0, shift, 0.0, 1.0, 0.0)).unwrap();
        assert_writes(&border, testing::Layout::Standard, |out| {
            warp_rgb_into(rgb.view(), &map, sampling, out)
        });
    }
}

#[test]
fn the_horizon_gives_the_border() {
    let backward = Matrix3::new(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, -0.25, 0.0, 1.0);
    let map = Homography::from_matrix(backward).unwrap().inverse();
    let white = Array2::from_elem((20, 20), 255);
    assert_writes(&array![[255, 255, 255, 255, 0, 0]], testing::Layout::Standard, |out| {
        warp_into(white.view(), &map, Sampling::default(), out)
    });
}

#[test]
fn nearest_sampling_makes_no_new_values() {
    let map = Homography::affine(Matrix2x3::new(3.0, 0.0, 1.0, 0.0, 1.0, 0.0)).unwrap();
    let warped = warp(array![[10, 90]].view(), &map, 7, 1, Sampling::default().with_nearest());
    assert_eq!(warped.unwrap(), array![[10, 10, 10, 90, 90, 90, 0]]);
}

#[test]
fn rectifying_a_rectangle_crops_it() {
    let whole = per_pixel((300, 300), |y, x| (y * 7 + x * 3) as u8);
    for gray in [whole.view(), whole.slice(s![5.., 9..])] {
        let patch = rectify(gray, &Rect::new(40, 30, 11, 6).into(), 11, 6).unwrap();
        assert_eq!(patch, gray.slice(s![30..36, 40..51]));
    }
}
