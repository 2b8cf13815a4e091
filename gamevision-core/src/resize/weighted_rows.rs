//! A weighted sum of rows in floating point, 32 columns at a time.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::simd::memory::{load_padded, prefetch, starts, store};
use crate::simd::{dispatch, ops};

/// Writes the weighted sum of `rows` to `out`, which has a `Line`'s spare room.
pub(super) fn weigh_rows(rows: &[&[u8]], weights: &[f32], out: &mut [f32]) {
    dispatch!(simd => weigh_blocks(simd, rows, weights, out));
}

#[inline(always)]
fn weigh_blocks<S: Simd>(simd: S, rows: &[&[u8]], weights: &[f32], out: &mut [f32]) {
    for x in starts(rows[0].len(), 32) {
        let mut sums = [f32x8::splat(simd, 0.0); 4];
        for (row, &weight) in rows.iter().zip(weights) {
            prefetch(row, x);
            for (sum, values) in sums.iter_mut().zip(ops::widen_to_four(load_padded(simd, row, x)))
            {
                *sum += ops::to_float(values) * weight;
            }
        }
        for (part, sum) in sums.into_iter().enumerate() {
            store(sum, &mut out[x..x + 32], 8 * part);
        }
    }
}
