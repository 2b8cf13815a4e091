//! The tables against sums taken afresh for each entry.

use ndarray::{aview0, s};
use proptest::prelude::*;

use super::*;
use crate::pixels::crop;
use crate::testing::{self, assert_writes};

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn tables_match_their_twins(gray in testing::gray(70), layout in testing::layout()) {
        let gray = gray.slice(s![..gray.nrows().min(6), ..]);
        let table = |power| {
            Array2::from_shape_fn(table_shape(gray), |(y, x)| {
                gray.slice(s![..y, ..x])
                    .iter()
                    .map(|&value| u32::from(value).pow(power))
                    .sum::<u32>()
            })
        };
        assert_writes(&table(1), layout, |out| sums_into(gray, out));
        assert_writes(&table(2).mapv(u64::from), layout, |out| squared_sums_into(gray, out));
    }

    #[test]
    fn any_rectangle_is_summed(
        gray in testing::gray(20),
        at in [-9..25, -9..25],
        size in [0..30_u32, 0..30],
    ) {
        let area = Rect::new(at[0], at[1], size[0], size[1]);
        let expected: u64 = crop(gray.view(), area).iter().map(|&value| u64::from(value)).sum();
        assert_eq!(sum_within(sums(gray.view()).view(), area), expected);
    }
}

#[test]
fn sums_past_32_bits_are_exact() {
    let table = sums(aview0(&255).broadcast((4200, 4200)).unwrap());
    assert_eq!(sum_within(table.view(), Rect::new(0, 0, 4200, 4200)), 255 * 4200 * 4200);
}
