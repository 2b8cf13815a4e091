//! Gaussian means in floating point, which is how OpenCV's adaptive threshold takes them.
//! Pixels as far before the middle as after it share a weight, and are added before it is applied.

use fearless_simd::prelude::*;

use super::weights;
use crate::rows::{Border, Line, Rows};
use crate::simd::dispatch_wide;
use crate::simd::memory::{load, prefetch, starts, store};
use crate::simd::native::{self, lanes, load_padded, round};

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
        Self {
            source,
            weights,
            rows: Vec::new(),
            columns: Line::new(16 + source.width() + size, 0.0),
        }
    }

    /// Writes the means of row `y` to `out`, which has a [`Line`]'s spare room.
    pub(crate) fn row(&mut self, y: usize, out: &mut [u8]) {
        let (width, radius) = (self.source.width(), self.weights.len() - 1);
        let row = |step: isize| self.source.row_or(y as isize + step, Border::Repeat);
        self.rows.clear();
        self.rows.extend((0..=radius as isize).rev().map(|step| [row(-step), row(step)]));
        let start = radius.next_multiple_of(16);
        dispatch_wide!(width, simd => weigh_down(simd, &self.rows, &self.weights, &mut self.columns[start..]));
        Border::Repeat.extend(&mut self.columns, start, width, radius);
        dispatch_wide!(width, simd => weigh_along(simd, &self.columns[start - radius..], &self.weights, width, out));
    }
}

#[inline(always)]
fn weigh_down<S: Simd>(simd: S, rows: &[[&[u8]; 2]], weights: &[f32], out: &mut [f32]) {
    let lanes = lanes::<S>();
    for x in starts(rows[0][0].len(), lanes) {
        prefetch(rows[0][1], x);
        // Each sum is of every fourth pixel, which takes no shuffle until the end.
        let mut sums = [S::f32s::splat(simd, 0.0); 4];
        for (&[above, below], &weight) in rows.iter().zip(weights) {
            let above: S::u16s = load_padded(simd, above, x).bitcast();
            let below: S::u16s = load_padded(simd, below, x).bitcast();
            let (even, odd) = ((above & 0xff) + (below & 0xff), (above >> 8) + (below >> 8));
            for (first, pairs) in [even, odd].into_iter().enumerate() {
                let pairs: S::i32s = pairs.bitcast();
                sums[first] += (pairs & 0xffff).to_float::<S::f32s>() * weight;
                sums[first + 2] += (pairs >> 16).to_float::<S::f32s>() * weight;
            }
        }
        let (even, odd) = (sums[0].interleave(sums[2]), sums[1].interleave(sums[3]));
        let (((a, b), (c, d)), out) =
            ((even.0.interleave(odd.0), even.1.interleave(odd.1)), &mut out[x..x + lanes]);
        for (part, sum) in [a, b, c, d].into_iter().enumerate() {
            store(sum, out, part * lanes / 4);
        }
    }
}

#[inline(always)]
fn weigh_along<S: Simd>(simd: S, columns: &[f32], weights: &[f32], width: usize, out: &mut [u8]) {
    let lanes = lanes::<S>();
    for x in starts(width, lanes) {
        let mut sums = [S::f32s::splat(simd, 0.0); 4];
        let windows = columns[x..x + 2 * weights.len() - 2 + lanes].windows(lanes);
        for ((left, right), &weight) in windows.clone().zip(windows.rev()).zip(weights) {
            for (part, sum) in sums.iter_mut().enumerate() {
                let at = part * lanes / 4;
                *sum += (load::<S, S::f32s>(simd, left, at) + load::<S, S::f32s>(simd, right, at))
                    * weight;
            }
        }
        let [a, b, c, d] = sums;
        let rounded = [round::<S>(a), round::<S>(b), round::<S>(c), round::<S>(d)];
        store(native::pack_four_to_bytes::<S>(rounded), out, x);
    }
}
