//! Components against a flood fill.

use ndarray::array;
use proptest::prelude::*;

use super::*;
use crate::geometry::{Point, Rect};
use crate::testing::{self, on_every_backend};

fn flood_fill(mask: &Array2<u8>, connectivity: Connectivity) -> (Array2<u32>, usize) {
    let farthest = if connectivity == Connectivity::Four { 1 } else { 2 };
    let steps = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dy, dx)));
    let steps = steps.filter(|(dy, dx)| dy * dy + dx * dx <= farthest);
    let (mut labels, mut count) = (Array2::zeros(mask.dim()), 0);
    for (seed, &pixel) in mask.indexed_iter() {
        count += u32::from(pixel != 0 && labels[seed] == 0);
        let mut waiting = vec![seed];
        while let Some((y, x)) = waiting.pop() {
            if mask.get((y, x)).is_some_and(|&pixel| pixel != 0) && labels[(y, x)] == 0 {
                labels[(y, x)] = count;
                let beside = |(dy, dx)| (y.wrapping_add_signed(dy), x.wrapping_add_signed(dx));
                waiting.extend(steps.clone().map(beside));
            }
        }
    }
    (labels, count as usize)
}

fn connectivity() -> impl Strategy<Value = Connectivity> {
    prop_oneof![Just(Connectivity::Four), Just(Connectivity::Eight)]
}

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn labels_are_a_flood_fills(
        mask in testing::mask(80),
        connectivity in connectivity(),
        layout in testing::layout(),
    ) {
        let expected = flood_fill(&mask, connectivity);
        on_every_backend(|| {
            assert_eq!(label(mask.view(), connectivity).unwrap(), expected);
            let mut out = layout.filled(mask.raw_dim(), 9);
            find(mask.view(), connectivity).unwrap().labels_into(out.view_mut()).unwrap();
            assert_eq!(out, expected.0);
        });
    }

    #[test]
    fn statistics_are_those_of_the_labelled_pixels(
        earlier in testing::mask(30),
        mask in testing::mask(30),
        connectivity in connectivity(),
    ) {
        let (labels, count) = flood_fill(&mask, connectivity);
        let mut found = find(earlier.view(), connectivity).unwrap();
        find_into(mask.view(), connectivity, &mut found).unwrap();
        assert_eq!(found.len(), count);
        for ((y, x), &label) in labels.indexed_iter() {
            let at = found.at(x as i32, y as i32);
            assert_eq!(at.map_or(0, |component| component.index() + 1), label as usize);
        }
        for component in found.iter() {
            let own = labels.mapv(|label| 255 * u8::from(label as usize == component.index() + 1));
            let pixels = own.indexed_iter().filter(|(_, pixel)| **pixel != 0);
            let points: Vec<_> = pixels.map(|((y, x), _)| Point::new(x as f32, y as f32)).collect();
            let sum = points.iter().fold(Point::origin(), |sum, point| sum + point.coords);
            assert_eq!(component.area(), points.len());
            assert_eq!(component.centroid(), sum / points.len() as f32);
            assert_eq!(component.bounds(), Rect::around(points));
            assert_eq!(component.to_mask(), crate::pixels::crop(own.view(), component.bounds()));
        }
    }
}

#[test]
fn a_hundred_thousand_dots_are_all_found() {
    let dots = Array2::from_shape_fn((500, 800), |(y, x)| u8::from(y % 2 == 0 && x % 2 == 0));
    assert_eq!(find(dots.view(), Connectivity::Eight).unwrap().len(), 100_000);
    assert_eq!(label(dots.view(), Connectivity::Eight).unwrap().0[(498, 798)], 100_000);
}

#[test]
fn a_white_pixel_is_a_component() {
    let found = find(array![[255]].view(), Connectivity::Four).unwrap();
    assert_eq!(found.iter().map(Component::bounds).collect::<Vec<_>>(), [Rect::new(0, 0, 1, 1)]);
    assert!(found.at(-1, 0).or(found.at(0, 1)).or(found.at(1, 0)).is_none());
}

#[test]
fn labels_need_the_masks_shape() {
    let mut out = Array2::zeros((2, 1));
    let result = label_into(array![[1, 1]].view(), Connectivity::Eight, out.view_mut());
    assert!(matches!(result, Err(Error::ShapeMismatch { name: "out", .. })));
}
