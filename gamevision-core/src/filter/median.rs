//! Medians. Small windows go through sorting networks, 32 pixels at once.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;
use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use super::{check_odd_size, sliding_median};
use crate::rows::{self, Band, Border, Line, Rows};
use crate::simd::dispatch;
use crate::simd::memory::{load, prefetch, starts, store_clipped};
use crate::{Error, Result};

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
    Error::check_shape("out", gray.shape(), out.shape())?;
    let source = Rows::new(gray);
    rows::fill(out, |band| match size {
        3 | 5 => sort_band(&source, size, band),
        _ => sliding_median::slide(&source, size, band),
    });
    Ok(())
}

fn sort_band(source: &Rows<'_>, size: usize, band: Band<'_>) {
    let (width, radius) = (source.width(), size / 2);
    // A median doesn't mind the order of its rows, so each new one replaces the oldest in place.
    let mut window: Vec<_> = (0..size).map(|_| Line::new(width + size, 0)).collect();
    let mut next = band.rows().start;
    for (y, out) in band {
        while next < y + size {
            let line = &mut window[next % size];
            let row = source.row_or(next as isize - radius as isize, Border::Repeat);
            line[radius..radius + width].copy_from_slice(row);
            Border::Repeat.extend(line, radius, width, radius);
            next += 1;
        }
        match size {
            3 => dispatch!(simd => sort_nine(simd, [&window[0], &window[1], &window[2]], out)),
            _ => dispatch!(simd => sort_twenty_five(simd, &window, out)),
        }
    }
}

#[inline(always)]
fn sort_nine<S: Simd>(simd: S, rows: [&[u8]; 3], out: &mut [u8]) {
    for x in starts(out.len(), 32) {
        prefetch(out, x);
        let mut sorted = [[u8x32::splat(simd, 0); 3]; 3];
        for (sorted, row) in sorted.iter_mut().zip(rows) {
            *sorted =
                sort_three(load(simd, row, x), load(simd, row, x + 1), load(simd, row, x + 2));
        }
        let [a, b, c] = sorted;
        let (low, high) = (a[0].max(b[0]).max(c[0]), a[2].min(b[2]).min(c[2]));
        store_clipped(sort_three(low, sort_three(a[1], b[1], c[1])[1], high)[1], out, x);
    }
}

#[inline(always)]
fn sort_three<S: Simd>(a: u8x32<S>, b: u8x32<S>, c: u8x32<S>) -> [u8x32<S>; 3] {
    let (low, high) = sort_two(a, b);
    [low.min(c), low.max(high.min(c)), high.max(c)]
}

/// With its rows and columns sorted, a square's median lies on its three middle diagonals.
#[inline(always)]
fn sort_twenty_five<S: Simd>(simd: S, window: &[Line<u8>], out: &mut [u8]) {
    let rows: [&[u8]; 5] = std::array::from_fn(|row| &*window[row]);
    for x in starts(out.len(), 32) {
        let (a, b, c) = (
            sorted_run(simd, rows[0], x),
            sorted_run(simd, rows[1], x),
            sorted_run(simd, rows[2], x),
        );
        let (d, e) = (sorted_run(simd, rows[3], x), sorted_run(simd, rows[4], x));
        let m = [
            sort_five([a[0], b[0], c[0], d[0], e[0]]),
            sort_five([a[1], b[1], c[1], d[1], e[1]]),
            sort_five([a[2], b[2], c[2], d[2], e[2]]),
            sort_five([a[3], b[3], c[3], d[3], e[3]]),
            sort_five([a[4], b[4], c[4], d[4], e[4]]),
        ];
        let low = m[0][3].max(m[1][2]).max(m[2][1]).max(m[3][0]);
        let middle = sort_five([m[0][4], m[1][3], m[2][2], m[3][1], m[4][0]])[2];
        let high = m[1][4].min(m[2][3]).min(m[3][2]).min(m[4][1]);
        store_clipped(sort_three(low, middle, high)[1], out, x);
    }
}

#[inline(always)]
fn sorted_run<S: Simd>(simd: S, row: &[u8], x: usize) -> [u8x32<S>; 5] {
    let row = &row[x..x + 36];
    sort_five([
        load(simd, row, 0),
        load(simd, row, 1),
        load(simd, row, 2),
        load(simd, row, 3),
        load(simd, row, 4),
    ])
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
