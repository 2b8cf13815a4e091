//! A weighted sum of rows in floating point, a vector of bytes at a time.

use fearless_simd::prelude::*;

use crate::simd::dispatch_wide;
use crate::simd::memory::{prefetch_at, starts, store};
use crate::simd::native::{lanes, load_padded};

/// Writes the weighted sum of `rows` to `out`, which has a `Line`'s spare room.
pub(super) fn weigh_rows(rows: &[&[u8]], weights: &[f32], out: &mut [f32]) {
    dispatch_wide!(rows[0].len(), simd => weigh_blocks(simd, rows, weights, out));
}

#[inline(always)]
fn weigh_blocks<S: Simd>(simd: S, rows: &[&[u8]], weights: &[f32], out: &mut [f32]) {
    let (lanes, length) = (lanes::<S>(), rows[0].len());
    for x in starts(length, lanes) {
        let mut sums = [S::f32s::splat(simd, 0.0); 4];
        for (row, &weight) in rows.iter().zip(weights) {
            // The same place in the rows that are summed next.
            prefetch_at(row, x + rows.len() * length);
            let (low, high) = load_padded(simd, row, x).widen();
            let ((a, b), (c, d)) = (low.widen(), high.widen());
            for (sum, values) in sums.iter_mut().zip([a, b, c, d]) {
                *sum += values.cast_signed().to_float::<S::f32s>() * weight;
            }
        }
        for (part, sum) in sums.into_iter().enumerate() {
            store(sum, &mut out[x..x + lanes], part * lanes / 4);
        }
    }
}
