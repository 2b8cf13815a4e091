//! Each filter against a twin that visits the whole window of each pixel.

use ndarray::{Array2, Array3, ArrayView2, Axis, array, s};
use proptest::prelude::*;

use super::*;
use crate::testing::{self, Layout, assert_writes, mirrored, per_pixel, repeated, window};

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn the_gaussian_matches_its_twin(
        gray in testing::gray(70),
        radius in 0..8_usize,
        sigma in prop_oneof![Just(0.0), 0.1..0.6, 0.5..6.0],
        layout in testing::layout(),
    ) {
        let weights = weights::fixed_point(2 * radius + 1, sigma);
        let size = weights.len();
        let weight = |step: isize| u32::from(weights[(size / 2).strict_add_signed(step)]);
        let expected = per_pixel(gray.dim(), |y, x| {
            let term =
                |(dy, dx)| weight(dy) * weight(dx) * u32::from(mirrored(&gray, y + dy, x + dx));
            ((window(size, size).map(term).sum::<u32>() + (1 << 15)) >> 16) as u8
        });
        assert_writes(&expected, layout, |out| {
            gaussian_into(gray.view(), 2 * radius + 1, sigma, out)
        });
    }

    #[test]
    fn the_box_matches_its_twin(
        gray in testing::gray(70),
        (width, height) in (testing::side(24), testing::side(24)),
        layout in testing::layout(),
    ) {
        let (width, height) = (width + 1, height + 1);
        let area = width * height;
        let expected = per_pixel(gray.dim(), |y, x| {
            let values = window(width, height).map(|(dy, dx)| mirrored(&gray, y + dy, x + dx));
            let sum: usize = values.map(usize::from).sum();
            match area {
                257.. => (sum as f32 * (1.0 / area as f32)).round_ties_even() as u8,
                // OpenCV rounds these up a little early.
                4.. if area.is_power_of_two() => ((sum + area / 2 + 1) / area) as u8,
                _ => ((sum + area / 2) / area) as u8,
            }
        });
        assert_writes(&expected, layout, |out| box_blur_into(gray.view(), width, height, out));
    }

    #[test]
    fn the_median_matches_its_twin(
        gray in testing::gray(40),
        size in proptest::sample::select(&[1, 3, 3, 5, 5, 7, 11, 13, 17][..]),
        layout in testing::layout(),
    ) {
        let expected = per_pixel(gray.dim(), |y, x| {
            let mut values: Vec<_> =
                window(size, size).map(|(dy, dx)| repeated(&gray, y + dy, x + dx)).collect();
            *values.select_nth_unstable(size * size / 2).1
        });
        assert_writes(&expected, layout, |out| median_into(gray.view(), size, out));
    }

    #[test]
    fn a_kernel_matches_its_twin(
        gray in testing::gray(90),
        weights in testing::gray(6),
        layout in testing::layout(),
    ) {
        prop_assume!(!weights.is_empty());
        let weights = weights.slice(s![.., ..weights.ncols().min(9)]);
        let kernel = weights.mapv(|weight| f32::from(weight % 15) / 8.0 - 0.75);
        let expected = per_pixel(gray.dim(), |y, x| {
            let terms = window(kernel.ncols(), kernel.nrows()).zip(&kernel);
            let terms = terms.map(|((dy, dx), weight)| weight * f32::from(mirrored(&gray, y + dy, x + dx)));
            terms.sum::<f32>().round_ties_even() as u8
        });
        assert_writes(&expected, layout, |out| correlate_into(gray.view(), kernel.view(), out));
    }

    #[test]
    fn colour_is_filtered_channel_by_channel(
        rgb in testing::rgb(50),
        radius in prop_oneof![0..4_usize, 0..12_usize],
        layout in testing::layout(),
    ) {
        let each = |filter: &dyn Fn(ArrayView2<'_, u8>) -> Result<Array2<u8>>| {
            let planes: Vec<_> = rgb.axis_iter(Axis(2)).map(|gray| filter(gray).unwrap()).collect();
            Array3::from_shape_fn(rgb.dim(), |(y, x, channel)| planes[channel][(y, x)])
        };
        let (size, rgb, kernel) = (2 * radius + 1, rgb.view(), array![[0.5, -1.0, 0.0, 1.25], [0.25; 4]]);
        assert_writes(&each(&|gray| gaussian(gray, size, 0.0)), layout, |out| gaussian_rgb_into(rgb, size, 0.0, out));
        assert_writes(&each(&|gray| box_blur(gray, size + 1, size)), layout, |out| box_blur_rgb_into(rgb, size + 1, size, out));
        assert_writes(&each(&|gray| median(gray, size)), layout, |out| median_rgb_into(rgb, size, out));
        assert_writes(&each(&|gray| correlate(gray, kernel.view())), layout, |out| correlate_rgb_into(rgb, kernel.view(), out));
    }
}

#[test]
fn a_senseless_kernel_is_refused() {
    for kernel in
        [Array2::zeros((0, 3)), Array2::zeros((1, 256)), array![[f32::NAN]], array![[-1e38]]]
    {
        assert!(correlate(array![[1]].view(), kernel.view()).is_err(), "{kernel}");
    }
}

#[test]
fn weights_are_opencvs() {
    assert_eq!(weights::fixed_point(5, 1.1), [18, 63, 94, 63, 18]);
    assert_eq!(weights::fixed_point(11, 0.0), [2, 7, 17, 31, 45, 52, 45, 31, 17, 7, 2]);
    assert_eq!(weights::fixed_point(7, 9.0), [35, 37, 37, 38, 37, 37, 35]);
}

#[test]
fn flat_pictures_stay_flat_under_any_window() {
    for value in [0, 255] {
        let flat = Array2::from_elem((9, 9), value);
        for (size, sigma) in [(0, 3.0), (3, 0.3), (5, 1e-300), (511, 1e300), (MAX_SIZE, 0.0)] {
            assert_writes(&flat, Layout::Standard, |out| {
                gaussian_into(flat.view(), size, sigma, out)
            });
        }
        for side in [1, 2, 16, MAX_SIZE] {
            assert_writes(&flat, Layout::Standard, |out| {
                box_blur_into(flat.view(), side, side.min(300), out)
            });
        }
    }
}

#[test]
fn flat_pictures_stay_flat_under_a_box_of_any_small_area() {
    for (width, value) in (1..300).flat_map(|width| [0, 16, 255].map(|value| (width, value))) {
        let flat = Array2::from_elem((2, 3), value);
        assert_eq!(box_blur(flat.view(), width, 1).unwrap(), flat, "{width}");
    }
}

#[test]
fn the_largest_median_overflows_no_count() {
    let halves = per_pixel((3, 4), |_, x| if x < 2 { 0 } else { 255 });
    assert_writes(&halves, Layout::Standard, |out| median_into(halves.view(), 255, out));
}

#[test]
fn senseless_arguments_are_refused() {
    let gray = array![[1, 2]];
    for (size, sigma) in [(0, 0.0), (4, 1.0), (3, -1.0), (3, f64::NAN), (0, 1e30), (2049, 1.0)] {
        assert!(gaussian(gray.view(), size, sigma).is_err(), "{size}, {sigma}");
    }
    assert!(box_blur(gray.view(), 0, 3).is_err());
    assert!(box_blur(gray.view(), 3, usize::MAX).is_err());
    assert!(median(gray.view(), 2).is_err());
    assert!(median(gray.view(), 257).is_err());
    assert!(median_into(gray.view(), 3, Array2::zeros((2, 1)).view_mut()).is_err());
}
