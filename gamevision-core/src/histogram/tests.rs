//! Counts and Otsu's level against plain twins.

use ndarray::Array2;
use proptest::prelude::*;

use super::*;
use crate::testing::{self, on_every_backend};

/// The squared distances of the values from the mean of their own side of `level`.
fn spread_within_classes(gray: &Array2<u8>, level: u8) -> f64 {
    let spread = |is_bright: bool| {
        let class = gray
            .iter()
            .filter(|&&value| (value > level) == is_bright)
            .map(|&value| f64::from(value));
        let mean = class.clone().sum::<f64>() / class.clone().count() as f64;
        class.map(|value| (value - mean).powi(2)).sum::<f64>()
    };
    spread(false) + spread(true)
}

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn counts_match_their_twin(gray in testing::mask(100)) {
        let expected: Histogram = gray.iter().copied().collect();
        on_every_backend(|| assert_eq!(Histogram::of(gray.view()), expected));
        let set: Histogram = gray.iter().copied().filter(|&value| value != 0).collect();
        assert_eq!(Histogram::of_masked(gray.view(), gray.view()).unwrap(), set);
    }

    #[test]
    fn no_level_parts_the_values_better_than_otsus(gray in testing::gray(12)) {
        let spread = spread_within_classes(&gray, Histogram::of(gray.view()).otsu_level());
        assert!((0..=255).all(|level| spread <= spread_within_classes(&gray, level) + 1e-6));
    }
}

#[test]
fn a_large_picture_is_counted_in_pairs_to_the_same_result() {
    let gray =
        testing::per_pixel((700, 1001), |y, x| if x < y { y as u8 } else { (x * y / 7) as u8 });
    assert_eq!(Histogram::of(gray.view()), gray.iter().copied().collect());
}

#[test]
fn quantiles_run_from_the_darkest_to_the_brightest() {
    let histogram: Histogram = (11..=20).collect();
    let quantiles = [-1.0, 0.0, 0.1, 0.5, 0.51, 1.0, 7.0].map(|share| histogram.quantile(share));
    assert_eq!(quantiles, [11, 11, 11, 15, 16, 20, 20].map(Some));
    assert_eq!((histogram.mean(), histogram.total()), (Some(15.5), 10));
}

#[test]
fn nothing_has_no_mean_and_one_value_no_level() {
    let empty = Histogram::from_iter([]);
    assert_eq!((empty.mean(), empty.quantile(0.5), empty.otsu_level()), (None, None, 0));
    assert_eq!(Histogram::from_iter([9; 5]).otsu_level(), 0);
}
