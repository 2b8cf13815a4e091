//! Medians. Small windows go through sorting networks, 32 pixels at once.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;
use ndarray::{Array2, Array3, ArrayView2, ArrayView3, ArrayViewMut2, ArrayViewMut3};

use super::{check_odd_size, sliding_median};
use crate::Result;
use crate::rows::{self, Band, Border, Line, Rows};
use crate::simd::dispatch;
use crate::simd::memory::{load, prefetch, prefetch_at, starts, store_clipped};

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
        3 => sort_band(source, channels, band, |row, earlier, out| {
            dispatch!(simd => sort_nine(simd, row, earlier, out));
        }),
        5 => sort_band(source, channels, band, |row, earlier, out| {
            dispatch!(simd => sort_twenty_five(simd, row, earlier, out));
        }),
        _ => sliding_median::slide(source, channels, size, band),
    }
}

/// A block of pixels' sorted runs of `SIZE`, in each of the `ROWS` rows before.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Earlier<const SIZE: usize, const ROWS: usize>([[[u8; 32]; SIZE]; ROWS]);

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
    /// The block at `x`, and those of the next pixels along.
    #[inline(always)]
    fn run<S: Simd, const SIZE: usize>(self, simd: S, x: usize) -> [u8x32<S>; SIZE] {
        prefetch_at(self.next, x);
        let (mut run, step) = ([u8x32::splat(simd, 0); SIZE], self.channels.min(3));
        let reach = &self.line[x..x + 32 + 3 * SIZE];
        for (index, block) in run.iter_mut().enumerate() {
            *block = load(simd, reach, index * step);
        }
        run
    }
}

/// Each row's runs are sorted once, and serve several rows of the result.
fn sort_band<const SIZE: usize, const ROWS: usize>(
    source: &Rows<'_>,
    channels: usize,
    band: Band<'_>,
    sort: fn(Entering<'_>, &mut [Earlier<SIZE, ROWS>], &mut [u8]),
) {
    let (length, radius) = (source.width(), SIZE / 2);
    let mut line = Line::new(length + 2 * radius * channels, 0);
    let mut earlier = vec![Earlier([[[0; 32]; SIZE]; ROWS]); length.div_ceil(32)];
    let mut take_in = |number: usize, out: &mut [u8]| {
        let row = |number: usize| source.row_or(number as isize - radius as isize, Border::Repeat);
        line[radius * channels..][..length].copy_from_slice(row(number));
        Border::Repeat.extend_pixels(&mut line, radius * channels, length, radius, channels);
        sort(Entering { line: &line, channels, number, next: row(number + 1) }, &mut earlier, out);
    };
    let mut unused = vec![0; length];
    (0..ROWS).for_each(|row| take_in(band.rows().start + row, &mut unused));
    band.for_each(|(y, out)| take_in(y + ROWS, out));
}

#[inline(always)]
fn sort_nine<S: Simd>(simd: S, row: Entering<'_>, earlier: &mut [Earlier<3, 2>], out: &mut [u8]) {
    for (x, Earlier(earlier)) in starts(out.len(), 32).zip(earlier) {
        prefetch(out, x);
        let [a, b, c] = row.run(simd, x);
        let (a, [b, c]) = (sort_three(a, b, c), *earlier);
        earlier[row.number % 2] = [*a[0], *a[1], *a[2]];
        let middle = sort_three(b[1].simd_into(simd), c[1].simd_into(simd), a[1])[1];
        let (low, high) = (a[0].max(b[0]).max(c[0]), a[2].min(b[2]).min(c[2]));
        store_clipped(sort_three(low, middle, high)[1], out, x);
    }
}

#[inline(always)]
fn sort_three<S: Simd>(a: u8x32<S>, b: u8x32<S>, c: u8x32<S>) -> [u8x32<S>; 3] {
    let (low, high) = sort_two(a, b);
    [low.min(c), low.max(high.min(c)), high.max(c)]
}

/// With its rows and columns sorted, a square's median lies on its three middle diagonals.
#[inline(always)]
fn sort_twenty_five<S: Simd>(
    simd: S,
    row: Entering<'_>,
    earlier: &mut [Earlier<5, 4>],
    out: &mut [u8],
) {
    for (x, Earlier(earlier)) in starts(out.len(), 32).zip(earlier) {
        prefetch(out, x);
        let new = sort_five(row.run(simd, x));
        let m = [
            sort_rank(new, earlier, 0),
            sort_rank(new, earlier, 1),
            sort_rank(new, earlier, 2),
            sort_rank(new, earlier, 3),
            sort_rank(new, earlier, 4),
        ];
        earlier[row.number % 4] = [*new[0], *new[1], *new[2], *new[3], *new[4]];
        let low = m[0][3].max(m[1][2]).max(m[2][1]).max(m[3][0]);
        let middle = sort_five([m[0][4], m[1][3], m[2][2], m[3][1], m[4][0]])[2];
        let high = m[1][4].min(m[2][3]).min(m[3][2]).min(m[4][1]);
        store_clipped(sort_three(low, middle, high)[1], out, x);
    }
}

/// Sorts the values that have `rank` in their own rows.
#[inline(always)]
fn sort_rank<S: Simd>(
    new: [u8x32<S>; 5],
    earlier: &[[[u8; 32]; 5]; 4],
    rank: usize,
) -> [u8x32<S>; 5] {
    let mut values = [new[rank]; 5];
    for (value, row) in values.iter_mut().zip(earlier) {
        *value = row[rank].simd_into(new[0].token());
    }
    sort_five(values)
}

#[inline(always)]
fn sort_five<S: Simd>([a, b, c, d, e]: [u8x32<S>; 5]) -> [u8x32<S>; 5] {
    let ((a, b), [c, d, e]) = (sort_two(a, b), sort_three(c, d, e));
    let ((b, e), (a, d)) = (sort_two(b, e), sort_two(a, d));
    let ((a, c), (b, d)) = (sort_two(a, c), sort_two(b, d));
    let (b, c) = sort_two(b, c);
    [a, b, c, d, e]
}

#[inline(always)]
fn sort_two<S: Simd>(a: u8x32<S>, b: u8x32<S>) -> (u8x32<S>, u8x32<S>) {
    (a.min(b), a.max(b))
}
