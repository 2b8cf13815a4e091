//! Medians of 3x3 and 5x5 windows by sorting networks, a vector of pixels at once. The values along
//! each row of a window are sorted first, and that run serves several rows of the result.

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::rows::{Band, Border, Line, Rows};
use crate::simd::dispatch_wide;
use crate::simd::memory::{load, prefetch, prefetch_at, starts, store};
use crate::simd::native::{lanes, store_clipped};

/// [`nine_rows`] needs a vector between two colour pixels, so a shorter row is padded to this.
const MIN_LENGTH: usize = 39;

/// Writes four rows at a time, straight from the picture.
pub(super) fn of_nine(source: &Rows<'_>, channels: usize, mut band: Band<'_>) {
    let (Range { start: top, end: bottom }, length) = (band.rows(), source.width());
    let (mut rows, padded) = (source.around(top..bottom + 3, 1, Border::Repeat), &mut Vec::new());
    let is_short = length < MIN_LENGTH;
    if is_short {
        padded.resize(rows.len(), [0; MIN_LENGTH + 3]);
        for (row, padded) in rows.iter_mut().zip(padded) {
            padded[..length].copy_from_slice(row);
            (length..length + channels).for_each(|at| padded[at] = row[at - channels]);
            *row = padded;
        }
    }
    let (stride, mut spare) = (length.max(MIN_LENGTH), vec![0; 4 * length.max(MIN_LENGTH)]);
    for rows in rows.windows(6).step_by(4) {
        let mut spares = spare.chunks_exact_mut(stride);
        let mut outs = [(); 4].map(|()| spares.next().unwrap_or_default());
        if !is_short {
            outs.iter_mut().zip(&mut band).for_each(|(out, (_, row))| *out = row);
        }
        dispatch_wide!(length, simd => nine_rows(simd, rows, channels.min(3), outs));
        if is_short {
            for (spare, (_, out)) in spare.chunks_exact(stride).zip(&mut band) {
                out.copy_from_slice(&spare[..length]);
            }
        }
    }
}

#[inline(always)]
fn nine_rows<S: Simd>(simd: S, rows: &[&[u8]], step: usize, [a, b, c, d]: [&mut [u8]; 4]) {
    let (length, lanes) = (a.len(), lanes::<S>());
    let mut outs = [a, &mut b[..length], &mut c[..length], &mut d[..length]];
    let row = |y: usize| &rows[y][..length];
    let (rows, last) = ([row(0), row(1), row(2), row(3), row(4), row(5)], length - lanes);
    // These two are right only at the row's ends, where a pixel is its own neighbour.
    nine_block(simd, rows, [0, 0, step], &mut outs);
    nine_block(simd, rows, [last - step, last, last], &mut outs);
    for x in starts(length - 2 * step, lanes) {
        // One stream, four times as quick, keeps ahead of four rows.
        for line in 0..lanes / 16 {
            prefetch(rows[5], 4 * x + 64 * line);
            prefetch(outs[3], 4 * x + 64 * line);
        }
        nine_block(simd, rows, [x, x + step, x + 2 * step], &mut outs);
    }
}

/// Writes a vector of each of `outs`, at the middle one of the windows' `columns`.
#[inline(always)]
fn nine_block<S: Simd>(simd: S, rows: [&[u8]; 6], columns: [usize; 3], outs: &mut [&mut [u8]; 4]) {
    let (mut top, mut a) =
        (run_of_three(simd, rows[0], columns), run_of_three(simd, rows[1], columns));
    for y in [0, 2] {
        let (b, bottom) =
            (run_of_three(simd, rows[y + 2], columns), run_of_three(simd, rows[y + 3], columns));
        let (low, middles, high) = (a[0].max(b[0]), sort_two(a[1], b[1]), a[2].min(b[2]));
        for (own, y) in [(top, y), (bottom, y + 1)] {
            let middle = own[1].max(middles.0).min(middles.1);
            store(sort_three([low.max(own[0]), middle, high.min(own[2])])[1], outs[y], columns[1]);
        }
        (top, a) = (b, bottom);
    }
}

#[inline(always)]
fn run_of_three<S: Simd>(simd: S, row: &[u8], [left, x, right]: [usize; 3]) -> [S::u8s; 3] {
    sort_three([load(simd, row, left), load(simd, row, x), load(simd, row, right)])
}

/// Keeps the sorted runs of the four rows before.
pub(super) fn of_twenty_five(source: &Rows<'_>, channels: usize, band: Band<'_>) {
    let length = source.width();
    let mut line = Line::new(length + 4 * channels, 0);
    // For each vector of pixels, four runs of five.
    let mut earlier = Line::new(length.next_multiple_of(64) * 20, 0);
    let mut take_in = |number: usize, out: &mut [u8]| {
        let row = |number: usize| source.row_or(number as isize - 2, Border::Repeat);
        line[2 * channels..][..length].copy_from_slice(row(number));
        Border::Repeat.extend_pixels(&mut line, 2 * channels, length, 2, channels);
        // A row takes the place of the oldest: a median doesn't mind the order.
        let row =
            Entering { line: &line, step: channels, place: number % 4, next: row(number + 1) };
        dispatch_wide!(length, simd => twenty_five_row(simd, row, &mut earlier, out));
    };
    let mut unused = vec![0; length];
    (0..4).for_each(|row| take_in(band.rows().start + row, &mut unused));
    band.for_each(|(y, out)| take_in(y + 4, out));
}

/// A row on its way into the window.
#[derive(Clone, Copy)]
struct Entering<'a> {
    /// Its values, between margins.
    line: &'a [u8],
    /// The values from one pixel to the next.
    step: usize,
    /// Its place among the earlier rows.
    place: usize,
    next: &'a [u8],
}

/// With its rows and columns sorted, a square's median lies on its three middle diagonals.
#[inline(always)]
fn twenty_five_row<S: Simd>(simd: S, row: Entering<'_>, earlier: &mut [u8], out: &mut [u8]) {
    // The limits change nothing, but spare the loop its bounds checks.
    let (lanes, step, place) = (lanes::<S>(), row.step.min(3), row.place % 4);
    for (x, earlier) in starts(out.len(), lanes).zip(earlier.chunks_exact_mut(20 * lanes)) {
        prefetch(out, x);
        prefetch_at(row.next, x);
        let (mut run, reach) = ([S::u8s::splat(simd, 0); 5], &row.line[x..x + lanes + 12]);
        for (index, vector) in run.iter_mut().enumerate() {
            *vector = load(simd, reach, index * step);
        }
        let (run, mut ranks) = (sort_five(run), [[S::u8s::splat(simd, 0); 5]; 5]);
        for (rank, values) in ranks.iter_mut().enumerate() {
            let at = |row: usize| (row * 5 + rank) * lanes;
            for (row, value) in values[..4].iter_mut().enumerate() {
                *value = load(simd, earlier, at(row));
            }
            values[4] = run[rank];
            store(run[rank], earlier, at(place));
        }
        let [a, b, c, d, e] = ranks;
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
