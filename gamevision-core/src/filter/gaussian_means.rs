//! Gaussian means in floating point, which is how OpenCV's adaptive threshold takes them.
//! Pixels as far before the middle as after it share a weight, and are added before it is applied.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

use super::weights;
use crate::rows::{Border, Line, Rows};
use crate::simd::memory::{load, load_padded, prefetch, starts, store};
use crate::simd::{dispatch, ops};

/// The weighted mean around each pixel, with the picture's edge repeated.
pub(crate) struct GaussianMeans<'a> {
    source: &'a Rows<'a>,
    /// From one end to the middle, whose weight is halved since its pixel is taken twice.
    weights: Vec<f32>,
    rows: Vec<[&'a [u8]; 2]>,
    columns: Line<f32>,
}

impl<'a> GaussianMeans<'a> {
    pub(crate) fn new(source: &'a Rows<'a>, size: usize) -> Self {
        let half = &weights::exact(size, 0.0)[..=size / 2];
        let mut weights: Vec<_> = half.iter().map(|&weight| weight as f32).collect();
        weights[size / 2] /= 2.0;
        Self { source, weights, rows: Vec::new(), columns: Line::new(source.width() + size, 0.0) }
    }

    /// Writes the means of row `y` to `out`, which has a [`Line`]'s spare room.
    pub(crate) fn row(&mut self, y: usize, out: &mut [u8]) {
        let (width, radius) = (self.source.width(), self.weights.len() - 1);
        let row = |step: isize| self.source.row_or(y as isize + step, Border::Repeat);
        self.rows.clear();
        self.rows.extend((0..=radius as isize).rev().map(|step| [row(-step), row(step)]));
        dispatch!(simd => weigh_down(simd, &self.rows, &self.weights, &mut self.columns[radius..]));
        Border::Repeat.extend(&mut self.columns, radius, width, radius);
        dispatch!(simd => weigh_along(simd, &self.columns, &self.weights, width, out));
    }
}

#[inline(always)]
fn weigh_down<S: Simd>(simd: S, rows: &[[&[u8]; 2]], weights: &[f32], out: &mut [f32]) {
    for x in starts(rows[0][0].len(), 32) {
        prefetch(rows[0][1], x);
        // The first half's even and odd pixels, and then the second's: that takes no shuffle.
        let mut sums = [f32x8::splat(simd, 0.0); 4];
        for (&[above, below], &weight) in rows.iter().zip(weights) {
            let (above, below) =
                (load_padded(simd, above, x).widen(), load_padded(simd, below, x).widen());
            for (half, pairs) in [above.0 + below.0, above.1 + below.1].into_iter().enumerate() {
                let pairs: i32x8<S> = pairs.bitcast();
                sums[2 * half] += ops::to_float(pairs & 0xffff) * weight;
                sums[2 * half + 1] += ops::to_float(pairs >> 16) * weight;
            }
        }
        for half in 0..2 {
            let (low, high) = sums[2 * half].interleave(sums[2 * half + 1]);
            store(low.combine(high), out, x + 16 * half);
        }
    }
}

#[inline(always)]
fn weigh_along<S: Simd>(simd: S, columns: &[f32], weights: &[f32], width: usize, out: &mut [u8]) {
    for x in starts(width, 32) {
        let mut sums = [f32x8::splat(simd, 0.0); 4];
        let windows = columns[x..x + 2 * weights.len() + 30].windows(32);
        for ((left, right), &weight) in windows.clone().zip(windows.rev()).zip(weights) {
            for (part, sum) in sums.iter_mut().enumerate() {
                let pair = load::<S, f32x8<S>>(simd, left, 8 * part)
                    + load::<S, f32x8<S>>(simd, right, 8 * part);
                *sum += pair * weight;
            }
        }
        let [a, b, c, d] = sums;
        let rounded = [ops::round(a), ops::round(b), ops::round(c), ops::round(d)];
        store(ops::pack_four_to_bytes(rounded), out, x);
    }
}
