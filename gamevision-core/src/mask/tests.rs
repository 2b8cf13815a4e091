//! Each operation against ndarray's arithmetic.

use ndarray::{Array2, Array3, Axis, Zip, array};
use proptest::prelude::*;

use super::*;
use crate::testing::{self, assert_writes, on_every_backend};

/// A picture, and two masks of its size.
fn scene() -> impl Strategy<Value = (Array3<u8>, Array2<u8>, Array2<u8>)> {
    (testing::rgb(80), any::<u8>(), testing::layout()).prop_map(|(rgb, level, layout)| {
        let mask =
            |channel| rgb.index_axis(Axis(2), channel).mapv(|value| value.saturating_sub(level));
        let (one, other) = (layout.apply(&mask(0)), mask(1));
        (rgb, one, other)
    })
}

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn logic_matches_its_twins((_, one, other) in scene(), layout in testing::layout()) {
        let plain = |rule: fn(bool, bool) -> bool| {
            Zip::from(&one).and(&other).map_collect(|&a, &b| 255 * u8::from(rule(a != 0, b != 0)))
        };
        let (a, b) = (one.view(), other.view());
        assert_writes(&plain(|a, b| a && b), layout, |out| and_into(a, b, out));
        assert_writes(&plain(|a, b| a || b), layout, |out| or_into(a, b, out));
        assert_writes(&plain(|a, b| a != b), layout, |out| xor_into(a, b, out));
        assert_writes(&plain(|a, _| !a), layout, |out| not_into(a, out));
    }

    #[test]
    fn differences_match_their_twin((rgb, one, other) in scene(), layout in testing::layout()) {
        let expected = Zip::from(&one).and(&other).map_collect(|a, &b| a.abs_diff(b));
        assert_writes(&expected, layout, |out| abs_difference_into(one.view(), other.view(), out));
        let (negative, expected) = (!&rgb, rgb.mapv(|value| value.abs_diff(!value)));
        assert_writes(&expected, layout, |out| {
            abs_difference_rgb_into(rgb.view(), negative.view(), out)
        });
    }

    #[test]
    fn copies_match_their_twin((rgb, mask, _) in scene(), layout in testing::layout()) {
        let over = |ground| Array3::from_shape_fn(rgb.dim(), |(y, x, channel)| {
            if mask[(y, x)] != 0 { rgb[(y, x, channel)] } else { ground }
        });
        let gray = rgb.index_axis(Axis(2), 2);
        assert_eq!(copy_rgb(rgb.view(), mask.view()).unwrap(), over(0));
        assert_eq!(copy(gray, mask.view()).unwrap(), over(0).index_axis(Axis(2), 2));
        assert_writes(&over(testing::DIRT), layout, |out| copy_rgb_into(rgb.view(), mask.view(), out));
        assert_writes(&over(testing::DIRT).index_axis_move(Axis(2), 2), layout, |out| {
            copy_into(gray, mask.view(), out)
        });
    }

    #[test]
    fn measures_match_their_twins((rgb, mask, _) in scene()) {
        on_every_backend(|| {
            let of_rgb = mean_and_deviation_rgb(rgb.view(), mask.view()).unwrap();
            for (channel, gray) in rgb.axis_iter(Axis(2)).enumerate() {
                let under = gray.iter().zip(&mask).filter(|&(_, &set)| set != 0);
                let values: ndarray::Array1<_> = under.map(|(&value, _)| f64::from(value)).collect();
                assert_eq!(count(mask.view()), values.len());
                let found = mean_and_deviation(gray, mask.view()).unwrap();
                assert_eq!(found, of_rgb.map(|(means, spreads)| (means[channel], spreads[channel])));
                assert_eq!(found.map(|(mean, _)| mean), values.mean());
                assert!(found.is_none_or(|(_, deviation)| (deviation - values.std(0.0)).abs() < 1e-9));
            }
        });
    }
}

#[test]
fn a_long_white_row_overflows_no_sum() {
    let white = Array2::from_elem((1, 100_000), 255);
    assert_eq!(mean_and_deviation(white.view(), white.view()).unwrap(), Some((255.0, 0.0)));
}

#[test]
fn other_sizes_are_refused() {
    let (one, other, rgb) = (array![[1, 2]], array![[1], [2]], Array3::zeros((1, 2, 3)));
    assert!(and(one.view(), other.view()).is_err());
    assert!(abs_difference(one.view(), other.view()).is_err());
    assert!(copy_rgb(rgb.view(), other.view()).is_err());
    assert!(mean_and_deviation_rgb(rgb.view(), other.view()).is_err());
}
