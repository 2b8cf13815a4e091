//! Each threshold against a plain twin.

use std::cmp::Ordering;

use ndarray::{Array2, array};
use proptest::prelude::*;

use super::*;
use crate::testing::{self, assert_writes, on_every_backend, per_pixel, repeated, window};

fn polarity() -> impl Strategy<Value = Polarity> {
    prop_oneof![Just(Polarity::Bright), Just(Polarity::Dark)]
}

fn side(value: u8, level: i64, polarity: Polarity) -> u8 {
    255 * u8::from((i64::from(value) > level) == (polarity == Polarity::Bright))
}

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn global_thresholds_match_their_twins(
        gray in testing::gray(80),
        level in prop_oneof![Just(0), Just(255), any::<u8>()],
        high: u8,
        polarity in polarity(),
        layout in testing::layout(),
    ) {
        let expected = gray.mapv(|value| side(value, level.into(), polarity));
        assert_writes(&expected, layout, |out| fixed_into(gray.view(), level, polarity, out));
        let expected = gray.mapv(|value| 255 * u8::from((level..=high).contains(&value)));
        assert_writes(&expected, layout, |out| between_into(gray.view(), level..=high, out));
    }

    #[test]
    fn the_adaptive_mean_matches_its_twin(
        gray in testing::gray(70),
        radius in 1..10_usize,
        offset in prop_oneof![3 => -6..6, 1 => -300..300, 1 => Just(i32::MIN)],
        polarity in polarity(),
        layout in testing::layout(),
    ) {
        let size = 2 * radius + 1;
        let expected = per_pixel(gray.dim(), |y, x| {
            let values = window(size, size).map(|(dy, dx)| repeated(&gray, y + dy, x + dx));
            let mean = (values.map(f64::from).sum::<f64>() / (size * size) as f64).round();
            side(repeated(&gray, y, x), mean as i64 - i64::from(offset), polarity)
        });
        assert_writes(&expected, layout, |out| {
            adaptive_mean_into(gray.view(), size, offset, polarity, out)
        });
    }

    #[test]
    fn bernsen_matches_its_twin(
        gray in testing::gray(50),
        [size, wider_size] in [1..10_usize, 1..12],
        min_contrast in 0..40_u8,
        ratio in 1..4_u8,
    ) {
        let around = |values: &Array2<u8>, size, pick: fn(u8, u8) -> u8| {
            per_pixel(gray.dim(), |y, x| {
                let values = window(size, size).map(|(dy, dx)| repeated(values, y + dy, x + dx));
                values.reduce(pick).unwrap()
            })
        };
        let (low, high) = (around(&gray, size, u8::min), around(&gray, size, u8::max));
        let contrast = &high - &low;
        let strongest = around(&contrast, wider_size, u8::max);
        let mask = |side| Array2::from_shape_fn(gray.dim(), |at| {
            let order = (2 * u16::from(gray[at])).cmp(&(u16::from(low[at]) + u16::from(high[at])));
            255 * u8::from(order == side && contrast[at] >= min_contrast.max(strongest[at] / ratio))
        });
        let expected = (mask(Ordering::Less), mask(Ordering::Greater));
        let options = Bernsen::new(size, min_contrast).with_relative_contrast(wider_size, ratio);
        on_every_backend(|| assert_eq!(bernsen(gray.view(), options).unwrap(), expected));
    }

    #[test]
    fn the_adaptive_gaussian_matches_its_twin(gray in testing::gray(70), offset in -4..4) {
        let weight = |step: isize| [6.0, 4.0, 1.0][step.unsigned_abs()] / 16.0;
        let expected = per_pixel(gray.dim(), |y, x| {
            let term =
                |(dy, dx)| weight(dy) * weight(dx) * f64::from(repeated(&gray, y + dy, x + dx));
            let mean = window(5, 5).map(term).sum::<f64>().round_ties_even();
            side(repeated(&gray, y, x), mean as i64 - i64::from(offset), Polarity::Dark)
        });
        on_every_backend(|| {
            assert_eq!(
                adaptive_gaussian(gray.view(), 5, offset, Polarity::Dark).unwrap(),
                expected
            );
        });
    }
}

#[test]
fn print_is_found_under_uneven_light() {
    let page = array![[250, 220, 130, 160, 130, 40, 70, 60]];
    let ink = adaptive_mean(page.view(), 3, 20, Polarity::Dark).unwrap();
    assert_eq!(ink, array![[0, 0, 255, 0, 0, 255, 0, 0]]);
}

#[test]
fn senseless_arguments_are_refused() {
    let (gray, mut other) = (Array2::zeros((4, 4)), Array2::zeros((4, 5)));
    for size in [0, 1, 4, 2049, usize::MAX] {
        assert!(adaptive_mean(gray.view(), size, 0, Polarity::Dark).is_err(), "{size}");
        assert!(adaptive_gaussian(gray.view(), size, 0, Polarity::Dark).is_err(), "{size}");
    }
    assert!(bernsen(gray.view(), Bernsen::new(0, 9)).is_err());
    assert!(bernsen(gray.view(), Bernsen::new(3, 9).with_relative_contrast(9, 0)).is_err());
    assert!(otsu_into(gray.view(), Polarity::Dark, other.view_mut()).is_err());
    assert!(between_into(gray.view(), 0..=1, other.view_mut()).is_err());
    assert!(adaptive_mean_into(gray.view(), 3, 0, Polarity::Dark, other.view_mut()).is_err());
}
