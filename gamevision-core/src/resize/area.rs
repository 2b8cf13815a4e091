//! Shrinking by any ratio, each old pixel counting for as much of it as is covered.
//!
//! Rows are merged first, since that vectorises fully and leaves fewer rows to work along.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, u8x16};
use ndarray::ArrayViewMut2;

use super::Side;
use super::weighted_rows::weigh_rows;
use crate::rows::{self, Line, Rows};
use crate::simd::memory::load;
use crate::simd::{dispatch, ops};

/// Which old pixels each new one covers, and their weights.
struct Coverage {
    firsts: Vec<usize>,
    /// `taps` for each new pixel, the unused ones zero.
    weights: Vec<f32>,
    taps: usize,
}

impl Coverage {
    /// Each new pixel gets a multiple of `group` taps.
    fn new(side: Side, group: usize) -> Self {
        /// OpenCV takes a smaller overlap for a rounding error.
        const LEAST_OVERLAP: f64 = 1e-3;
        let step = side.step();
        let span = |at: usize| (at as f64 * step, ((at + 1) as f64 * step).min(side.old as f64));
        let covered = |at: usize| {
            let (start, end) = span(at);
            (start + LEAST_OVERLAP) as usize..(end + (1.0 - LEAST_OVERLAP)) as usize
        };
        let taps =
            (0..side.new).map(|at| covered(at).len()).max().unwrap_or(1).next_multiple_of(group);
        let mut weights = vec![0.0; side.new * taps];
        for (at, weights) in weights.chunks_exact_mut(taps).enumerate() {
            let (start, end) = span(at);
            for (weight, old) in weights.iter_mut().zip(covered(at)) {
                *weight =
                    ((end.min(old as f64 + 1.0) - start.max(old as f64)) / (end - start)) as f32;
            }
        }
        Self { firsts: (0..side.new).map(|at| covered(at).start).collect(), weights, taps }
    }

    /// `taps` is its own, which the caller may know as a constant.
    #[inline(always)]
    fn iter(&self, taps: usize) -> impl Iterator<Item = (usize, &[f32])> {
        self.firsts.iter().copied().zip(self.weights.chunks_exact(taps))
    }
}

pub(super) fn scale<const CHANNELS: usize>(
    source: &Rows<'_>,
    across: Side,
    down: Side,
    out: ArrayViewMut2<'_, u8>,
) {
    let columns = Coverage::new(across, if CHANNELS == 1 { 4 } else { 1 });
    let lines = Coverage::new(down, 1);
    let cost = (source.height() * source.width()).div_ceil(out.len().max(1));
    rows::fill_slowly(out, cost, |band| {
        let mut merged = Line::new(source.width() + columns.taps * CHANNELS, 0.0);
        let mut taps = Vec::with_capacity(lines.taps);
        for ((first, weights), (_, out)) in lines.iter(lines.taps).skip(band.rows().start).zip(band)
        {
            let used = weights.iter().take_while(|&&weight| weight > 0.0).count();
            taps.clear();
            taps.extend((first..first + used).map(|y| source.row(y)));
            weigh_rows(&taps, weights, &mut merged);
            // With a constant number of taps, the innermost loop is unrolled.
            dispatch!(simd => match (CHANNELS, columns.taps) {
                (1, 4) => merge_gray(simd, &merged, &columns, 4, out),
                (1, 8) => merge_gray(simd, &merged, &columns, 8, out),
                (1, taps) => merge_gray(simd, &merged, &columns, taps, out),
                (_, 2) => merge_rgb(simd, &merged, &columns, 2, out),
                (_, 3) => merge_rgb(simd, &merged, &columns, 3, out),
                (_, 4) => merge_rgb(simd, &merged, &columns, 4, out),
                (_, taps) => merge_rgb(simd, &merged, &columns, taps, out),
            });
        }
    });
}

/// Four taps to a vector.
#[inline(always)]
fn merge_gray<S: Simd>(simd: S, row: &[f32], columns: &Coverage, taps: usize, out: &mut [u8]) {
    for (out, (first, weights)) in out.iter_mut().zip(columns.iter(taps)) {
        let (mut sums, pixels) = (f32x4::splat(simd, 0.0), &row[first..][..taps]);
        for (&pixels, &weights) in pixels.as_chunks().0.iter().zip(weights.as_chunks().0) {
            sums += f32x4::simd_from(simd, pixels) * f32x4::simd_from(simd, weights);
        }
        *out = ((sums[0] + sums[2]) + (sums[1] + sums[3]) + ops::ROUNDER).to_bits() as u8;
    }
}

/// One pixel to a vector, whose fourth value goes unused.
#[inline(always)]
fn merge_rgb<S: Simd>(simd: S, row: &[f32], columns: &Coverage, taps: usize, out: &mut [u8]) {
    for (out, (first, weights)) in out.as_chunks_mut::<3>().0.iter_mut().zip(columns.iter(taps)) {
        let (mut sums, pixels) = (f32x4::splat(simd, 0.0), &row[3 * first..][..3 * taps + 1]);
        for (tap, &weight) in weights.iter().enumerate() {
            sums += load::<S, f32x4<S>>(simd, pixels, 3 * tap) * weight;
        }
        let bytes: u8x16<S> = (sums + ops::ROUNDER).bitcast();
        *out = [bytes[0], bytes[4], bytes[8]];
    }
}
