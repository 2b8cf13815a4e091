//! Counts and Otsu's level against plain twins.

use ndarray::Array2;
use proptest::prelude::*;

use super::*;
use crate::testing::{self, assert_writes, mirrored, on_every_backend, window};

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

/// What the tile of `shape` whose first pixel is at `top`, `left` makes of each value.
fn plain_table(
    gray: &Array2<u8>,
    [top, left]: [usize; 2],
    shape: [usize; 2],
    clip: f64,
) -> Vec<f32> {
    let (y, x) = ((top + shape[0] / 2) as isize, (left + shape[1] / 2) as isize);
    let tile: Histogram =
        window(shape[1], shape[0]).map(|(dy, dx)| mirrored(gray, y + dy, x + dx)).collect();
    let limit = ((clip * tile.total() as f64 / 256.0) as u64).max(1);
    let excess = tile.total() - tile.counts().iter().map(|&count| count.min(limit)).sum::<u64>();
    let (step, mut seen) = (256 / (excess % 256).max(1), 0);
    let ranks = (0..).zip(tile.counts()).map(|(value, &count): (u64, _)| {
        let gets_one_more = value.is_multiple_of(step) && value / step < excess % 256;
        seen += count.min(limit) + excess / 256 + u64::from(gets_one_more);
        (seen as f32 * (255.0 / tile.total() as f32)).round_ties_even()
    });
    ranks.collect()
}

fn plain_clahe(gray: &Array2<u8>, tiles: [usize; 2], clip: f64) -> Array2<u8> {
    let extra = usize::from((0..2).any(|axis| !gray.shape()[axis].is_multiple_of(tiles[axis])));
    let shape = [0, 1].map(|axis| gray.shape()[axis] / tiles[axis] + extra);
    let tables = Array2::from_shape_fn(tiles, |(row, column)| {
        plain_table(gray, [row * shape[0], column * shape[1]], shape, clip)
    });
    let blend = |axis: usize, at: usize, of_tile: &dyn Fn(usize) -> f32| {
        let place = at as f32 * (1.0 / shape[axis] as f32) - 0.5;
        let tile = |place: f32| of_tile((place as usize).min(tiles[axis] - 1));
        let share = place - place.floor();
        tile(place.floor()) * (1.0 - share) + tile(place.floor() + 1.0) * share
    };
    Array2::from_shape_fn(gray.dim(), |(y, x)| {
        let along = |row| blend(1, x, &|column| tables[(row, column)][usize::from(gray[(y, x)])]);
        blend(0, y, &along).round_ties_even() as u8
    })
}

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn equalising_matches_its_twin(gray in testing::gray(40), layout in testing::layout()) {
        let darkest = gray.iter().copied().min().unwrap_or(0);
        let up_to = |most| gray.iter().filter(|&&value| darkest < value && value <= most).count() as f32;
        let scale = 255.0 / up_to(255);
        let rank = |value| if scale.is_finite() { (up_to(value) * scale).round_ties_even() as u8 } else { value };
        assert_writes(&gray.mapv(rank), layout, |out| equalize_into(gray.view(), out));
    }

    #[test]
    fn clahe_matches_its_twin(
        gray in testing::gray(70),
        tiles in [1..5_usize, 1..5],
        clip in prop_oneof![0.5..40.0, Just(f64::INFINITY)],
        layout in testing::layout(),
    ) {
        let expected = if gray.is_empty() { gray.clone() } else { plain_clahe(&gray, tiles, clip) };
        let options = Clahe::new(clip).with_tiles(tiles[1], tiles[0]);
        assert_writes(&expected, layout, |out| clahe_into(gray.view(), options, out));
    }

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
    let mask = testing::per_pixel(gray.dim(), |y, x| (x / (y + 1) % 3) as u8);
    let set: Histogram =
        gray.iter().zip(&mask).filter(|own| *own.1 != 0).map(|own| *own.0).collect();
    on_every_backend(|| assert_eq!(Histogram::of_masked(gray.view(), mask.view()).unwrap(), set));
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

#[test]
fn distances_go_by_shares() {
    let [one, twice, other] = [&[1, 2][..], &[1, 1, 2, 2], &[2, 3]]
        .map(|values| Histogram::from_iter(values.iter().copied()));
    for (by, expected) in [
        (Distance::Hellinger, 0.5_f64.sqrt()),
        (Distance::ChiSquare, 0.5),
        (Distance::Intersection, 0.5),
        (Distance::Correlation, 64.0 / 127.0),
    ] {
        assert_eq!(one.distance(&twice, by), Some(0.0));
        assert!((one.distance(&other, by).unwrap() - expected).abs() < 1e-12, "{by:?}");
        assert_eq!(one.distance(&Histogram::from_iter([]), by), None);
    }
}

#[test]
fn senseless_clahe_options_are_refused() {
    for odd in [Clahe::new(0.0), Clahe::new(f64::NAN), Clahe::new(2.0).with_tiles(0, 8)] {
        assert!(clahe(Array2::zeros((9, 9)).view(), odd).is_err(), "{odd:?}");
    }
}
