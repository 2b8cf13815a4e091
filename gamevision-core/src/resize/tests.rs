//! Each way of scaling against its definition, in floating point.

use ndarray::{Axis, array};
use proptest::prelude::*;

use super::*;
use crate::testing::{self, assert_writes, per_pixel, repeated};

/// The old pixels that make the new one `at`, with their weights.
fn taps(side: Side, at: isize, interpolation: Interpolation) -> Vec<(isize, f64)> {
    let (start, end) = (at as f64 * side.step(), (at + 1) as f64 * side.step());
    let center = (start + end - 1.0) / 2.0;
    let weight = |old: f64| match interpolation {
        Interpolation::Nearest => f64::from(old == start.floor()),
        Interpolation::Bilinear => 1.0 - (old - center).abs(),
        // Enlarging, OpenCV takes the pixel before a boundary that rounding falls just short of.
        Interpolation::Area if side.new > side.old && start.fract() > 1.0 - 1e-9 => {
            f64::from(old == start.floor())
        }
        Interpolation::Area => (end.min(old + 1.0) - start.max(old)) / (end - start),
    };
    let near = start as isize - 1..=end as isize + 1;
    near.map(|old| (old, weight(old as f64))).filter(|&(_, weight)| weight > 0.0).collect()
}

/// Checks one channel against the definition, and that the others and every back end agree.
fn check(
    rgb: &Array3<u8>,
    width: usize,
    height: usize,
    interpolation: Interpolation,
    layout: testing::Layout,
) {
    let scaled = resize_rgb(rgb.view(), width, height, interpolation).unwrap();
    assert_writes(&scaled, layout, |out| resize_rgb_into(rgb.view(), interpolation, out));
    for (gray, scaled) in rgb.axis_iter(Axis(2)).zip(scaled.axis_iter(Axis(2))) {
        let gray = gray.to_owned();
        let alone = resize(gray.view(), width, height, interpolation).unwrap();
        assert_writes(&alone, layout, |out| resize_into(gray.view(), interpolation, out));
        let (across, down) =
            (Side { old: gray.ncols(), new: width }, Side { old: gray.nrows(), new: height });
        let exact = per_pixel((height, width), |y, x| {
            let columns = taps(across, x, interpolation);
            let row = |y| {
                columns
                    .iter()
                    .map(|&(x, weight)| weight * f64::from(repeated(&gray, y, x)))
                    .sum::<f64>()
            };
            taps(down, y, interpolation).into_iter().map(|(y, weight)| weight * row(y)).sum::<f64>()
        });
        let is_fixed_point =
            interpolation == Interpolation::Bilinear || width > across.old || height > down.old;
        let tolerance = if is_fixed_point { 1.0 } else { 0.501 };
        for result in [scaled, alone.view()] {
            assert!(
                result
                    .iter()
                    .zip(&exact)
                    .all(|(&got, exact)| (f64::from(got) - exact).abs() < tolerance)
            );
        }
    }
}

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn any_size_matches_the_definition(
        rgb in testing::rgb(60).prop_filter("is empty", |rgb| !rgb.is_empty()),
        (width, height) in (testing::side(50), testing::side(30)),
        interpolation in prop_oneof![Just(Interpolation::Nearest), Just(Interpolation::Bilinear)],
        layout in testing::layout(),
    ) {
        check(&rgb, width, height, interpolation, layout);
        let (old_height, old_width, _) = rgb.dim();
        check(&rgb, width.min(old_width), height.min(old_height), Interpolation::Area, layout);
        check(&rgb, old_width + width / 4, old_height + height / 4, Interpolation::Area, layout);
    }

    #[test]
    fn blocks_match_the_definition(
        rgb in testing::rgb(140),
        (across, down) in prop_oneof![
            Just((2, 2)),
            (1..5_usize, 1..5_usize),
            (1..30_usize, 1..30_usize),
        ],
        layout in testing::layout(),
    ) {
        let (height, width) = (rgb.dim().0 / down, rgb.dim().1 / across);
        let whole = rgb.slice_move(s![..height * down, ..width * across, ..]);
        check(&whole, width, height, Interpolation::Area, layout);
    }
}

#[test]
fn halves_are_rounded_as_opencv_does() {
    let stripes = |side| per_pixel((side, side), |y, _| (y % 2) as u8);
    assert_eq!(shrink(stripes(2).view(), 2).unwrap(), array![[1]]);
    assert_eq!(shrink(stripes(4).view(), 4).unwrap(), array![[0]]);
}

#[test]
fn shrinking_drops_the_remainder_and_never_overflows() {
    let white = Array3::from_elem((301, 605, 3), 255);
    for factor in [1, 16, 17, 300, usize::MAX] {
        let expected = Array3::from_elem((301 / factor, 605 / factor, 3), 255);
        assert_eq!(shrink_rgb(white.view(), factor).unwrap(), expected);
    }
}

#[test]
fn senseless_arguments_are_refused() {
    let gray = array![[1, 2]];
    assert!(shrink(gray.view(), 0).is_err());
    assert!(shrink_into(gray.view(), 1, Array2::zeros((1, 1)).view_mut()).is_err());
    assert!(resize(gray.slice(s![..0, ..]), 2, 2, Interpolation::Area).is_err());
    assert!(resize_rgb(Array3::zeros((2, 2, 4)).view(), 1, 1, Interpolation::Area).is_err());
    for (width, height) in [(1 << 20, 1 << 20), (usize::MAX, 0)] {
        let refusal = resize(gray.view(), width, height, Interpolation::Nearest);
        assert!(matches!(refusal, Err(Error::TooLarge { .. })));
    }
}
