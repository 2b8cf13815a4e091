//! The darkest or brightest pixel under a rectangle: down the columns, then along the row.
//!
//! Columns take three comparisons a pixel whatever the height (van Herk, 1992; Gil and Werman,
//! 1993). Along a row, which stays in the nearest cache, each pass makes the window four times
//! as wide.

use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u8x64};
use ndarray::{ArrayView2, ArrayViewMut2};

use super::Element;
use crate::geometry::Rect;
use crate::rows::{self, Line, Rows};
use crate::simd::dispatch;
use crate::simd::memory::{load, load_padded, prefetch, store, store_clipped};

/// The most rows that one pass compares.
const MAX_TAPS: usize = 4;

#[derive(Clone, Copy)]
pub(super) enum Extreme {
    Darkest,
    Brightest,
}

impl Extreme {
    /// The value that never wins, which stands for what lies outside the picture.
    fn neutral(self) -> u8 {
        match self {
            Self::Darkest => u8::MAX,
            Self::Brightest => 0,
        }
    }

    /// Writes the extreme of up to [`MAX_TAPS`] rows, none of them shorter than `out`.
    #[inline(always)]
    fn of(self, rows: &[&[u8]], out: &mut [u8]) {
        match *rows {
            [a] => out.copy_from_slice(&a[..out.len()]),
            [a, b] => self.of_array([a, b], out),
            [a, b, c] => self.of_array([a, b, c], out),
            [a, b, c, d] => self.of_array([a, b, c, d], out),
            _ => unreachable!("a pass has from one to four taps"),
        }
    }

    #[inline(always)]
    fn of_array<const N: usize>(self, rows: [&[u8]; N], out: &mut [u8]) {
        match self {
            Self::Darkest => dispatch!(simd => compare::<_, N, true>(simd, rows, out)),
            Self::Brightest => dispatch!(simd => compare::<_, N, false>(simd, rows, out)),
        }
    }
}

#[inline(always)]
fn compare<S: Simd, const N: usize, const DARKEST: bool>(
    simd: S,
    mut rows: [&[u8]; N],
    out: &mut [u8],
) {
    for row in &mut rows {
        *row = &row[..out.len()];
    }
    let last = out.len().saturating_sub(32);
    let mut x = 0;
    while x + 32 < last {
        prefetch(rows[N - 1], x);
        prefetch(out, x);
        store(best_at::<S, u8x64<S>, N, DARKEST>(simd, rows, x), out, x);
        x += 64;
    }
    if x < last {
        store(best_at::<S, u8x32<S>, N, DARKEST>(simd, rows, x), out, x);
    }
    let mut best = load_padded(simd, rows[0], last);
    for row in &rows[1..] {
        best = better::<S, _, DARKEST>(best, load_padded(simd, row, last));
    }
    store_clipped(best, out, last);
}

#[inline(always)]
fn best_at<S: Simd, V: SimdBase<S, Element = u8>, const N: usize, const DARKEST: bool>(
    simd: S,
    rows: [&[u8]; N],
    x: usize,
) -> V {
    let mut best = load(simd, rows[0], x);
    for row in &rows[1..] {
        best = better::<S, V, DARKEST>(best, load(simd, row, x));
    }
    best
}

#[inline(always)]
fn better<S: Simd, V: SimdBase<S>, const DARKEST: bool>(a: V, b: V) -> V {
    if DARKEST { a.min(b) } else { a.max(b) }
}

pub(super) fn extremes(
    gray: ArrayView2<'_, u8>,
    element: &Element,
    extreme: Extreme,
    mut out: ArrayViewMut2<'_, u8>,
) {
    let source = Rows::new(gray);
    let [width, height] =
        [source.width(), source.height()].map(|side| i32::try_from(side).unwrap_or(i32::MAX));
    let within_reach = Rect::from_edges(1 - width, 1 - height, width, height);
    let clipped = element.offsets().map(|part| part.intersection(within_reach));
    let parts: Vec<Rect> = clipped.filter(|part| !part.is_empty()).collect();
    let Some((&first, others)) = parts.split_first() else {
        return out.fill(extreme.neutral());
    };
    rows::fill(out, |band| {
        let top = band.rows().start;
        let mut window = Window::new(&source, first, extreme, top);
        if others.is_empty() {
            return band.for_each(|(_, out)| window.next_row(out));
        }
        let mut rows: Vec<&mut [u8]> = band.map(|(_, out)| out).collect();
        rows.iter_mut().for_each(|out| window.next_row(out));
        let (mut so_far, mut next) = (vec![0; source.width()], vec![0; source.width()]);
        for &part in others {
            window = Window::new(&source, part, extreme, top);
            for out in &mut rows {
                window.next_row(&mut next);
                so_far.copy_from_slice(out);
                extreme.of(&[&so_far, &next], out);
            }
        }
    });
}

/// A rectangle on its way down the picture.
struct Window<'a> {
    columns: Columns<'a>,
    extreme: Extreme,
    width: usize,
    /// The columns' extremes from `start` on, between neutral margins.
    line: Line<u8>,
    start: usize,
    /// Where in `line` the first pixel's window begins.
    left: usize,
    passes: [Line<u8>; 2],
}

impl<'a> Window<'a> {
    fn new(source: &'a Rows<'a>, offsets: Rect, extreme: Extreme, first_row: usize) -> Self {
        let margin = offsets.x().unsigned_abs().max(offsets.right().unsigned_abs()) as usize;
        let start = margin.next_multiple_of(32);
        let line = || Line::new(start + source.width() + margin, extreme.neutral());
        let top = first_row as isize + offsets.y() as isize;
        Self {
            columns: Columns::new(source, extreme, top, offsets.height() as usize),
            extreme,
            width: offsets.width() as usize,
            line: line(),
            start,
            left: start.saturating_add_signed(offsets.x() as isize),
            passes: [line(), line()],
        }
    }

    fn next_row(&mut self, out: &mut [u8]) {
        self.columns.next_row(&mut self.line[self.start..][..out.len()]);
        let [front, back] = &mut self.passes;
        let (mut front, mut back) = (&mut **front, &mut **back);
        let mut spans = &self.line[self.left..];
        // Each value of `spans` is the extreme of this many columns.
        let mut span = 1;
        while span * MAX_TAPS < self.width {
            let taps = [spans, &spans[span..], &spans[2 * span..], &spans[3 * span..]];
            span *= MAX_TAPS;
            self.extreme.of(&taps, &mut front[..out.len() + self.width - span]);
            mem::swap(&mut front, &mut back);
            spans = back;
        }
        let tap = |tap: usize| &spans[(tap * span).min(self.width - span)..];
        let taps = [tap(0), tap(1), tap(2), tap(3)];
        self.extreme.of(&taps[..self.width.div_ceil(span)], out);
    }
}

/// The extreme of each column over `height` rows, moving down one row at a time.
///
/// Rows are taken in blocks of `height`. A window is the tail of one block, whose extremes are
/// worked out upwards beforehand, and the head of the next, whose extreme is kept as it grows.
struct Columns<'a> {
    source: &'a Rows<'a>,
    outside: Vec<u8>,
    extreme: Extreme,
    top: isize,
    height: usize,
    /// How far `top` is into its block.
    step: usize,
    tails: Vec<Line<u8>>,
    heads: [Line<u8>; 2],
}

impl<'a> Columns<'a> {
    fn new(source: &'a Rows<'a>, extreme: Extreme, top: isize, height: usize) -> Self {
        let outside = vec![extreme.neutral(); source.width()];
        let (mut tails, mut heads) = Default::default();
        if height > MAX_TAPS {
            tails = (0..height).map(|_| Line::new(source.width(), 0)).collect();
            heads = [(); 2].map(|()| Line::new(source.width(), 0));
        }
        Self { source, outside, extreme, top, height, step: 0, tails, heads }
    }

    fn next_row(&mut self, out: &mut [u8]) {
        let Self { source, extreme, top, height, step, .. } = *self;
        let row = |offset: usize| match usize::try_from(top + offset as isize) {
            Ok(y) if y < source.height() => source.row(y),
            _ => &self.outside,
        };
        self.top += 1;
        if height <= MAX_TAPS {
            return extreme.of(&[row(0), row(1), row(2), row(3)][..height], out);
        }
        self.step = (step + 1) % height;
        if step == 0 {
            let mut below = row(height - 1);
            for (offset, tail) in self.tails.iter_mut().enumerate().rev() {
                extreme.of(&[below, row(offset)], &mut tail[..out.len()]);
                below = tail;
            }
            return extreme.of(&[below], out);
        }
        self.heads.swap(0, 1);
        let [head, earlier] = &mut self.heads;
        let entering = row(height - 1);
        extreme.of(&[entering, if step == 1 { entering } else { earlier }], &mut head[..out.len()]);
        extreme.of(&[&self.tails[step], head], out);
    }
}
