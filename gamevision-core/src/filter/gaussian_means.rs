//! Gaussian means in floating point, which is how OpenCV's adaptive threshold takes them.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::{weigh_rows, weights};
use crate::rows::{Border, Line, Rows};
use crate::simd::memory::{load, starts, store};
use crate::simd::{dispatch, ops};

/// The weighted mean around each pixel, with the picture's edge repeated.
pub(crate) struct GaussianMeans<'a> {
    source: &'a Rows<'a>,
    weights: Vec<f32>,
    rows: Vec<&'a [u8]>,
    columns: Line<f32>,
}

impl<'a> GaussianMeans<'a> {
    pub(crate) fn new(source: &'a Rows<'a>, size: usize) -> Self {
        let weights = weights::exact(size, 0.0).into_iter().map(|weight| weight as f32).collect();
        Self { source, weights, rows: Vec::new(), columns: Line::new(source.width() + size, 0.0) }
    }

    /// Writes the means of row `y` to `out`, which has a [`Line`]'s spare room.
    pub(crate) fn row(&mut self, y: usize, out: &mut [u8]) {
        let (width, radius) = (self.source.width(), self.weights.len() / 2);
        let window = y as isize - radius as isize..=(y + radius) as isize;
        self.rows.clear();
        self.rows.extend(window.map(|y| self.source.row_or(y, Border::Repeat)));
        weigh_rows(&self.rows, &self.weights, &mut self.columns[radius..]);
        Border::Repeat.extend(&mut self.columns, radius, width, radius);
        dispatch!(simd => weigh_along(simd, &self.columns, &self.weights, width, out));
    }
}

#[inline(always)]
fn weigh_along<S: Simd>(simd: S, columns: &[f32], weights: &[f32], width: usize, out: &mut [u8]) {
    for x in starts(width, 32) {
        let mut sums = [f32x8::splat(simd, 0.0); 4];
        for (window, &weight) in columns[x..].windows(32).zip(weights) {
            for (part, sum) in sums.iter_mut().enumerate() {
                *sum += load::<S, f32x8<S>>(simd, window, 8 * part) * weight;
            }
        }
        let [a, b, c, d] = sums;
        let rounded = [ops::round(a), ops::round(b), ops::round(c), ops::round(d)];
        store(ops::pack_four_to_bytes(rounded), out, x);
    }
}
