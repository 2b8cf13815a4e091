//! The picture of labels, written once from left to right: each gap, then each run.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use ndarray::ArrayViewMut2;

use super::Runs;
use crate::rows::{self, Band};
use crate::simd::dispatch_wide;
use crate::simd::memory::{prefetch, store};

pub(super) fn paint_labels(runs: &Runs, labels: &[u32], out: ArrayViewMut2<'_, u32>) {
    let row_bytes = out.ncols() * size_of::<u32>();
    rows::fill(out, |band| dispatch_wide!(row_bytes, simd => paint_band(simd, runs, labels, band)));
}

#[inline(always)]
fn paint_band<S: Simd>(simd: S, runs: &Runs, labels: &[u32], band: Band<'_, u32>) {
    for (y, row) in band {
        let (in_row, mut done) = (runs.in_row(y), 0);
        for (&[start, end], label) in runs.all()[in_row.clone()].iter().zip(&labels[in_row]) {
            paint(simd, row, done..start as usize, 0);
            paint(simd, row, start as usize..end as usize, label + 1);
            done = end as usize;
        }
        paint(simd, row, done..row.len(), 0);
    }
}

/// Fills `span`, and perhaps a little more to its right, so that a short one takes no branch.
#[inline(always)]
fn paint<S: Simd>(simd: S, row: &mut [u32], span: Range<usize>, value: u32) {
    let (mut x, values) = (span.start, u32x16::splat(simd, value));
    while x < span.end {
        prefetch(row, x);
        match row.get_mut(x..x + 16) {
            Some(place) => values.store_slice(place),
            None if span.len() >= 16 => store(values, row, span.end - 16),
            None => row[x..span.end].fill(value),
        }
        x += 16;
    }
}
