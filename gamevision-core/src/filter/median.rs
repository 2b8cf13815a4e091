//! Medians, in one of three ways by size: sorting networks, a binary search on the value for 32
//! pixels at once, or a sliding histogram (Huang, Yang and Tang, 1979).

use fearless_simd::prelude::*;
use fearless_simd::u8x32;
use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use super::check_odd_size;
use crate::rows::{self, Band, Border, Line, Rows};
use crate::simd::memory::{load, prefetch, starts, store_clipped};
use crate::simd::{dispatch, ops};
use crate::{Error, Result};

/// The largest window whose pixels can be counted in a byte.
const MAX_SEARCHED_SIZE: usize = 15;

/// The median of the `size` by `size` pixels around each, repeating the picture's edge.
///
/// # Errors
/// When `size` is even or over [`MAX_SIZE`](super::MAX_SIZE).
pub fn median(gray: ArrayView2<'_, u8>, size: usize) -> Result<Array2<u8>> {
    let mut out = Array2::zeros(gray.dim());
    median_into(gray, size, out.view_mut())?;
    Ok(out)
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
    check_odd_size(size, 1)?;
    Error::check_shape("out", gray.shape(), out.shape())?;
    let source = Rows::new(gray);
    rows::fill(out, |band| median_band(&source, size, band));
    Ok(())
}

fn median_band(source: &Rows<'_>, size: usize, band: Band<'_>) {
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
            5 => dispatch!(simd => sort_twenty_five(simd, &window, out)),
            ..=MAX_SEARCHED_SIZE => dispatch!(simd => search(simd, &window, out)),
            _ => slide_histogram(&window, out),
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

/// The median is the greatest value that over half the window reaches: find it bit by bit.
#[inline(always)]
fn search<S: Simd>(simd: S, window: &[Line<u8>], out: &mut [u8]) {
    let size = window.len();
    let mut values = Vec::with_capacity(size * size);
    for x in starts(out.len(), 32) {
        values.clear();
        for row in window {
            for at in x..x + size {
                values.push(load::<S, u8x32<S>>(simd, row, at));
            }
        }
        let mut median = u8x32::splat(simd, 0);
        for bit in (0..8).rev() {
            let (guess, mut reaching) = (median | (1 << bit), u8x32::splat(simd, 0));
            for &value in &values {
                reaching -= ops::mask_bytes(value.simd_ge(guess));
            }
            median = reaching.simd_gt((values.len() / 2) as u8).select(guess, median);
        }
        store_clipped(median, out, x);
    }
}

fn slide_histogram(window: &[Line<u8>], out: &mut [u8]) {
    let size = window.len();
    let half = (size * size / 2) as i32;
    let (mut counts, mut median, mut below) = ([0; 256], 0, 0);
    for x in 0..out.len() + size - 1 {
        let mut count_column = |x: usize, change: i32| {
            for value in window.iter().map(|row| usize::from(row[x])) {
                counts[value] += change;
                below += change * i32::from(value < median);
            }
        };
        count_column(x, 1);
        if x >= size {
            count_column(x - size, -1);
        }
        let Some(left) = (x + 1).checked_sub(size) else { continue };
        while below > half {
            median -= 1;
            below -= counts[median];
        }
        while below + counts[median] <= half {
            below += counts[median];
            median += 1;
        }
        out[left] = median as u8;
    }
}
