//! Counting without waiting: a counter that was just raised can't be raised again at once, so
//! neighbours go to different tables, and a block of one value is counted in one step.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use crate::rows::Rows;
use crate::simd::dispatch;

const TABLES: usize = 4;

/// The padding keeps one value's counters from sharing their low address bits, which would make
/// the processor take them for the same.
type Tables = [[u64; 256 + 8]; TABLES];

pub(super) fn count(source: &Rows<'_>, rows: Range<usize>) -> [u64; 256] {
    let mut tables: Tables = [[0; _]; _];
    dispatch!(simd => for y in rows {
        count_row(simd, source.row(y), &mut tables);
    });
    std::array::from_fn(|value| tables.iter().map(|table| table[value]).sum())
}

#[inline(always)]
fn count_row<S: Simd>(simd: S, row: &[u8], tables: &mut Tables) {
    let (blocks, rest) = row.as_chunks::<32>();
    for (index, block) in blocks.iter().enumerate() {
        if u8x32::simd_from(simd, *block).simd_eq(block[0]).all_true() {
            tables[index % TABLES][usize::from(block[0])] += 32;
        } else {
            count_each(block, tables);
        }
    }
    count_each(rest, tables);
}

#[inline(always)]
fn count_each(values: &[u8], tables: &mut Tables) {
    for (index, &value) in values.iter().enumerate() {
        tables[index % TABLES][usize::from(value)] += 1;
    }
}
