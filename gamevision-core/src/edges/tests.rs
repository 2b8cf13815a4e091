//! Sobel and Canny against twins that work a pixel at a time.

use ndarray::{Array2, s};
use proptest::prelude::*;

use super::hysteresis::Marks;
use super::*;
use crate::testing::{self, assert_writes, mirrored, per_pixel, repeated, window};

fn plain_sobel(
    gray: &Array2<u8>,
    pixel: fn(&Array2<u8>, isize, isize) -> u8,
) -> Array2<(i16, i16)> {
    per_pixel(gray.dim(), |y, x| {
        window(3, 3).fold((0, 0), |(across, down), (dy, dx)| {
            let (value, dy, dx) = (i16::from(pixel(gray, y + dy, x + dx)), dy as i16, dx as i16);
            (across + value * dx * (2 - dy.abs()), down + value * dy * (2 - dx.abs()))
        })
    })
}

fn plain_canny(gray: &Array2<u8>, low: f32, high: f32, norm: Norm) -> Array2<u8> {
    let gradients = plain_sobel(gray, repeated).mapv(|(dx, dy)| (f64::from(dx), f64::from(dy)));
    let strength = |y: isize, x: isize| match (gradients.get((y as usize, x as usize)), norm) {
        (None, _) => 0.0,
        (Some((dx, dy)), Norm::L1) => dx.abs() + dy.abs(),
        (Some((dx, dy)), Norm::L2) => (dx * dx + dy * dy).sqrt(),
    };
    let ridges = per_pixel(gray.dim(), |y, x| {
        let ((dx, dy), here) = (gradients[(y as usize, x as usize)], strength(y, x));
        let (slope, tan_22_5) = ((dy / dx).abs(), 13573.0 / 32768.0);
        let side = (dx * dy).signum() as isize;
        let is_peak = match slope {
            _ if slope < tan_22_5 => here > strength(y, x - 1) && here >= strength(y, x + 1),
            _ if slope > tan_22_5 + 2.0 => here > strength(y - 1, x) && here >= strength(y + 1, x),
            _ => here > strength(y - 1, x - side) && here > strength(y + 1, x + side),
        };
        if is_peak { here } else { 0.0 }
    });
    let mut edges = ridges.mapv(|strength| 255 * u8::from(strength > high.into()));
    let mut open: Vec<_> =
        ndarray::indices(gray.dim()).into_iter().filter(|&at| edges[at] != 0).collect();
    while let Some((y, x)) = open.pop() {
        for at in
            window(3, 3).map(|(dy, dx)| (y.wrapping_add_signed(dy), x.wrapping_add_signed(dx)))
        {
            if ridges.get(at).is_some_and(|&strength| strength > low.into()) && edges[at] == 0 {
                edges[at] = 255;
                open.push(at);
            }
        }
    }
    edges
}

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn the_laplacian_matches_its_twin(gray in testing::gray(70), layout in testing::layout()) {
        let expected = per_pixel(gray.dim(), |y, x| {
            let at = |dy, dx| i16::from(mirrored(&gray, y + dy, x + dx));
            at(-1, 0) + at(1, 0) + at(0, -1) + at(0, 1) - 4 * at(0, 0)
        });
        assert_writes(&expected, layout, |out| laplacian_into(gray.view(), out));
    }

    #[test]
    fn sobel_matches_its_twin(gray in testing::gray(70), layout in testing::layout()) {
        let expected = plain_sobel(&gray, mirrored);
        let other = || Array2::zeros(gray.dim());
        assert_writes(&expected.mapv(|(dx, _)| dx), layout, |dx| {
            sobel_into(gray.view(), dx, other().view_mut())
        });
        assert_writes(&expected.mapv(|(_, dy)| dy), layout, |dy| {
            sobel_into(gray.view(), other().view_mut(), dy)
        });
    }

    #[test]
    fn canny_matches_its_twin(
        gray in testing::gray(150),
        (low, rise) in prop_oneof![(0..40_u16, 0..100_u16), (0..600_u16, 0..2000_u16)],
        norm in prop_oneof![Just(Norm::L1), Just(Norm::L2)],
        layout in testing::layout(),
    ) {
        let (low, high) = (f32::from(low) / 2.0, f32::from(low + rise) / 2.0);
        let expected = plain_canny(&gray, low, high, norm);
        assert_writes(&expected, layout, |out| canny_into(gray.view(), low, high, norm, out));
    }
}

#[test]
fn black_has_no_edges_even_at_thresholds_of_zero() {
    let black = Array2::zeros((10, 10));
    for norm in [Norm::L1, Norm::L2] {
        assert_eq!(canny(black.view(), 0.0, 0.0, norm).unwrap(), black);
    }
}

#[test]
fn a_weak_edge_is_kept_whichever_way_it_joins_a_strong_one() {
    // The columns lie inside a word and on both sides of the seam between two.
    for (strong_x, (dy, dx)) in
        [30, 63, 64].into_iter().flat_map(|x| window(3, 3).map(move |step| (x, step)))
    {
        let (mut marks, mut expected) = (Marks::new(128, 9), Array2::<u8>::zeros((9, 128)));
        for step in 0..5 {
            let (y, x) = ((4 + step * dy) as usize, (strong_x + step * dx) as usize);
            let mut words = marks.rows_mut();
            words[(y, x / 64)].ridges |= 1 << (x % 64);
            words[(y, x / 64)].edges |= u64::from(step == 0) << (x % 64);
            expected[(y, x)] = 255;
        }
        marks.follow_edges();
        for (y, expected) in expected.outer_iter().enumerate() {
            let mut row = [0; 128];
            marks.write_row(y, &mut row);
            assert_eq!(row, expected.as_slice().unwrap(), "from {strong_x} towards {dx}, {dy}");
        }
    }
}

#[test]
fn a_fading_edge_is_followed_from_its_strong_end() {
    let fading = per_pixel((40, 8), |y, x| if x < 4 { 0 } else { 60 - y as u8 });
    let edges = |high| canny(fading.view(), 50.0, high, Norm::L1).unwrap();
    assert!(edges(230.0).slice(s![.., 4]).iter().all(|&edge| edge == 255));
    assert!(edges(f32::INFINITY).iter().all(|&edge| edge == 0));
}

#[test]
fn senseless_arguments_are_refused() {
    let gray = Array2::zeros((3, 3));
    for (low, high) in [(-1.0, 5.0), (6.0, 5.0), (f32::NAN, 5.0), (1.0, f32::NAN)] {
        assert!(canny(gray.view(), low, high, Norm::L1).is_err(), "{low}, {high}");
    }
    let (mut dx, mut dy) = (Array2::zeros((3, 3)), Array2::zeros((3, 2)));
    assert!(sobel_into(gray.view(), dx.view_mut(), dy.view_mut()).is_err());
}
