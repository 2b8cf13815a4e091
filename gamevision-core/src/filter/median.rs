//! Medians. Small windows go through sorting networks, a vector of pixels at once.

use fearless_simd::prelude::*;
use ndarray::{Array2, Array3, ArrayView2, ArrayView3, ArrayViewMut2, ArrayViewMut3};

use super::{check_odd_size, radix_median, sliding_median};
use crate::Result;
use crate::rows::{self, Band, Border, Line, Rows};
use crate::simd::dispatch_wide;
use crate::simd::memory::{load, prefetch, prefetch_at, starts, store};
use crate::simd::native::{lanes, store_clipped};

/// The median of the `size` by `size` pixels around each, repeating the picture's edge.
///
/// # Errors
/// When `size` is even or over 255.
pub fn median(gray: ArrayView2<'_, u8>, size: usize) -> Result<Array2<u8>> {
    rows::try_written(gray.dim(), |out| median_into(gray, size, out))
}

/// Like [`median`], into `out`.
///
/// # Errors
/// As for [`median`], and when `out` differs in size.
pub fn median_into(
    gray: ArrayView2<'_, u8>,
    size: usize,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    check_odd_size(size, 1, sliding_median::MAX_SIZE)?;
    super::of_gray(gray, out, &|source, channels, band| filter_band(source, channels, size, band))
}

/// Like [`median`], for a colour picture.
///
/// # Errors
/// As for [`median`], and when `rgb` doesn't have three channels.
pub fn median_rgb(rgb: ArrayView3<'_, u8>, size: usize) -> Result<Array3<u8>> {
    rows::try_written(rgb.dim(), |out| median_rgb_into(rgb, size, out))
}

/// Like [`median_rgb`], into `out`.
///
/// # Errors
/// As for [`median_rgb`], and when `out` differs in shape.
pub fn median_rgb_into(
    rgb: ArrayView3<'_, u8>,
    size: usize,
    out: ArrayViewMut3<'_, u8>,
) -> Result<()> {
    check_odd_size(size, 1, sliding_median::MAX_SIZE)?;
    super::of_rgb(rgb, out, &|source, channels, band| filter_band(source, channels, size, band))
}

fn filter_band(source: &Rows<'_>, channels: usize, size: usize, band: Band<'_>) {
    match size {
        3 | 5 => sort_band(source, channels, size, band),
        ..=radix_median::MAX_SIZE => radix_median::select(source, channels, size, band),
        _ => sliding_median::slide(source, channels, size, band),
    }
}

/// Each row's runs are sorted once, and serve several rows of the result.
fn sort_band(source: &Rows<'_>, channels: usize, size: usize, band: Band<'_>) {
    let (length, radius) = (source.width(), size / 2);
    let mut line = Line::new(length + 2 * radius * channels, 0);
    // For each vector of pixels, the sorted runs of the rows before.
    let mut earlier = Line::new(length.next_multiple_of(64) * size * (size - 1), 0);
    let mut take_in = |number: usize, out: &mut [u8]| {
        let row = |number: usize| source.row_or(number as isize - radius as isize, Border::Repeat);
        line[radius * channels..][..length].copy_from_slice(row(number));
        Border::Repeat.extend_pixels(&mut line, radius * channels, length, radius, channels);
        let row = Entering { line: &line, channels, number, next: row(number + 1) };
        match size {
            3 => dispatch_wide!(length, simd => sort_nine(simd, row, &mut earlier, out)),
            _ => dispatch_wide!(length, simd => sort_twenty_five(simd, row, &mut earlier, out)),
        }
    };
    let mut unused = vec![0; length];
    (0..size - 1).for_each(|row| take_in(band.rows().start + row, &mut unused));
    band.for_each(|(y, out)| take_in(y + size - 1, out));
}

/// A row on its way into the window.
#[derive(Clone, Copy)]
struct Entering<'a> {
    /// Its values, between margins.
    line: &'a [u8],
    channels: usize,
    /// Its number, by which it takes the place of the oldest: a median doesn't mind the order.
    number: usize,
    next: &'a [u8],
}

impl Entering<'_> {
    /// The vector at `x`, and those of the next pixels along.
    #[inline(always)]
    fn run<S: Simd, const SIZE: usize>(self, simd: S, x: usize) -> [S::u8s; SIZE] {
        prefetch_at(self.next, x);
        let (mut run, step) = ([S::u8s::splat(simd, 0); SIZE], self.channels.min(3));
        let reach = &self.line[x..][..lanes::<S>() + 3 * SIZE];
        for (index, vector) in run.iter_mut().enumerate() {
            *vector = load(simd, reach, index * step);
        }
        run
    }

    /// The whole window, with a row for each rank, once this row's sorted run has joined it.
    #[inline(always)]
    fn join<S: Simd, const SIZE: usize>(
        self,
        run: [S::u8s; SIZE],
        earlier: &mut [u8],
    ) -> [[S::u8s; SIZE]; SIZE] {
        let (mut ranks, oldest) = ([run; SIZE], self.number % (SIZE - 1));
        for (rank, values) in ranks.iter_mut().enumerate() {
            let at = |row: usize| (row * SIZE + rank) * lanes::<S>();
            for (row, value) in values[..SIZE - 1].iter_mut().enumerate() {
                *value = load(run[0].token(), earlier, at(row));
            }
            values[SIZE - 1] = run[rank];
            store(run[rank], earlier, at(oldest));
        }
        ranks
    }
}

#[inline(always)]
fn sort_nine<S: Simd>(simd: S, row: Entering<'_>, earlier: &mut [u8], out: &mut [u8]) {
    let lanes = lanes::<S>();
    for (x, earlier) in starts(out.len(), lanes).zip(earlier.chunks_exact_mut(6 * lanes)) {
        prefetch(out, x);
        let [lows, middles, highs] = row.join::<S, 3>(sort_three(row.run(simd, x)), earlier);
        let (low, high) = (lows[0].max(lows[1]).max(lows[2]), highs[0].min(highs[1]).min(highs[2]));
        store_clipped::<S>(sort_three([low, sort_three(middles)[1], high])[1], out, x);
    }
}

/// With its rows and columns sorted, a square's median lies on its three middle diagonals.
#[inline(always)]
fn sort_twenty_five<S: Simd>(simd: S, row: Entering<'_>, earlier: &mut [u8], out: &mut [u8]) {
    let lanes = lanes::<S>();
    for (x, earlier) in starts(out.len(), lanes).zip(earlier.chunks_exact_mut(20 * lanes)) {
        prefetch(out, x);
        let [a, b, c, d, e] = row.join::<S, 5>(sort_five(row.run(simd, x)), earlier);
        let m = [sort_five(a), sort_five(b), sort_five(c), sort_five(d), sort_five(e)];
        let low = m[0][3].max(m[1][2]).max(m[2][1]).max(m[3][0]);
        let middle = sort_five([m[0][4], m[1][3], m[2][2], m[3][1], m[4][0]])[2];
        let high = m[1][4].min(m[2][3]).min(m[3][2]).min(m[4][1]);
        store_clipped::<S>(sort_three([low, middle, high])[1], out, x);
    }
}

#[inline(always)]
fn sort_five<S: Simd, V: SimdBase<S>>([a, b, c, d, e]: [V; 5]) -> [V; 5] {
    let ((a, b), [c, d, e]) = (sort_two(a, b), sort_three([c, d, e]));
    let ((b, e), (a, d)) = (sort_two(b, e), sort_two(a, d));
    let ((a, c), (b, d)) = (sort_two(a, c), sort_two(b, d));
    let (b, c) = sort_two(b, c);
    [a, b, c, d, e]
}

#[inline(always)]
fn sort_three<S: Simd, V: SimdBase<S>>([a, b, c]: [V; 3]) -> [V; 3] {
    let (low, high) = sort_two(a, b);
    [low.min(c), low.max(high.min(c)), high.max(c)]
}

#[inline(always)]
fn sort_two<S: Simd, V: SimdBase<S>>(a: V, b: V) -> (V, V) {
    (a.min(b), a.max(b))
}
