//! Means over a rectangle, at a cost that doesn't depend on its size: each column's sum is kept
//! up to date as the window moves down, and a window is the difference of two running sums.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x8};
use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use super::MAX_SIZE;
use crate::rows::{self, Border, Line, Rows};
use crate::simd::memory::{load, load_padded, prefetch, starts, store, store_clipped};
use crate::simd::{dispatch, ops};
use crate::{Error, Result};

/// The mean of the `width` by `height` pixels around each, mirroring the picture at its edges.
/// An even side reaches further left, or up.
///
/// # Errors
/// When a side is 0 or over [`MAX_SIZE`].
pub fn box_blur(gray: ArrayView2<'_, u8>, width: usize, height: usize) -> Result<Array2<u8>> {
    rows::try_written(gray.dim(), |out| box_blur_into(gray, width, height, out))
}

/// Like [`box_blur`], into `out`.
///
/// # Errors
/// As for [`box_blur`], and when `out` differs in size.
pub fn box_blur_into(
    gray: ArrayView2<'_, u8>,
    width: usize,
    height: usize,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    rows::check_window(width, height, MAX_SIZE)?;
    Error::check_shape("out", gray.shape(), out.shape())?;
    let source = Rows::new(gray);
    rows::fill(out, |band| {
        let mut means = BoxMeans::new(&source, width, height, Border::Mirror, band.rows().start);
        band.for_each(|(_, out)| means.next_row(out));
    });
    Ok(())
}

/// The means of one row after another.
pub(crate) struct BoxMeans<'a> {
    source: &'a Rows<'a>,
    width: usize,
    height: usize,
    border: Border,
    /// The first row of the window that `columns` sums.
    top: isize,
    /// The sum of each column, from `start` on, with margins on both sides.
    columns: Line<i32>,
    start: usize,
    running: Line<i32>,
}

impl<'a> BoxMeans<'a> {
    pub(crate) fn new(
        source: &'a Rows<'a>,
        width: usize,
        height: usize,
        border: Border,
        first_row: usize,
    ) -> Self {
        let start = (width / 2 + 1).next_multiple_of(8);
        let length = start + source.width() + width / 2;
        let (mut columns, running) = (Line::new(length, 0), Line::new(length, 0));
        let top = first_row as isize - (height / 2) as isize - 1;
        let zeros = vec![0; source.width()];
        for y in top..top + height as isize {
            slide(source.row_or(y, border), &zeros, &mut columns[start..]);
        }
        Self { source, width, height, border, top, columns, start, running }
    }

    pub(crate) fn next_row(&mut self, out: &mut [u8]) {
        let (length, margin) = (self.source.width(), self.width / 2);
        let entering = self.source.row_or(self.top + self.height as isize, self.border);
        let leaving = self.source.row_or(self.top, self.border);
        slide(entering, leaving, &mut self.columns[self.start..]);
        self.top += 1;
        self.border.extend(&mut self.columns, self.start, length, margin);

        let end = (self.start + length + margin).next_multiple_of(8);
        dispatch!(simd => sum_along(simd, &self.columns[..end], &mut self.running));
        let before = &self.running[self.start - margin - 1..];
        let divisor = Divisor::new(self.width * self.height);
        dispatch!(simd => divide(simd, before, &before[self.width..], divisor, length, out));
    }
}

/// Adds one row to the columns' sums and takes another away.
fn slide(entering: &[u8], leaving: &[u8], columns: &mut [i32]) {
    dispatch!(simd => slide_blocks(simd, entering, leaving, columns));
}

#[inline(always)]
fn slide_blocks<S: Simd>(simd: S, entering: &[u8], leaving: &[u8], columns: &mut [i32]) {
    let blocks = columns.as_chunks_mut::<32>().0;
    for (x, block) in (0..entering.len()).step_by(32).zip(blocks) {
        prefetch(entering, x);
        let (new, old) =
            (load_padded(simd, entering, x).widen(), load_padded(simd, leaving, x).widen());
        let (a, b) = (new.0 - old.0).bitcast::<i16x16<S>>().widen();
        let (c, d) = (new.1 - old.1).bitcast::<i16x16<S>>().widen();
        for (at, change) in [(0, a), (8, b), (16, c), (24, d)] {
            store(load::<S, i32x8<S>>(simd, block, at) + change, block, at);
        }
    }
}

#[inline(always)]
fn sum_along<S: Simd>(simd: S, columns: &[i32], running: &mut [i32]) {
    let mut total = i32x8::splat(simd, 0);
    for (&values, sums) in columns.as_chunks::<8>().0.iter().zip(running.as_chunks_mut().0) {
        *sums = *ops::running_sums(i32x8::simd_from(simd, values), &mut total);
    }
}

#[inline(always)]
fn divide<S: Simd>(
    simd: S,
    before: &[i32],
    after: &[i32],
    divisor: Divisor,
    length: usize,
    out: &mut [u8],
) {
    for x in starts(length, 32) {
        let (before, after) = (&before[x..x + 32], &after[x..x + 32]);
        let mut means = [i32x8::splat(simd, 0); 4];
        for (part, mean) in means.iter_mut().enumerate() {
            let sums = load::<S, i32x8<S>>(simd, after, 8 * part)
                - load::<S, i32x8<S>>(simd, before, 8 * part);
            *mean = divisor.apply(sums);
        }
        store_clipped(ops::pack_four_to_bytes(means), out, x);
    }
}

/// Division by a window's area, rounded in OpenCV's two ways. They differ only near halves.
#[derive(Clone, Copy)]
enum Divisor {
    Small { bias: i32, factor: i32 },
    Large { factor: f32 },
}

impl Divisor {
    const FRACTION_BITS: u32 = 23;

    fn new(area: usize) -> Self {
        if area > 256 {
            return Self::Large { factor: (1.0 / area as f64) as f32 };
        }
        let (area, one) = (area as i32, 1 << Self::FRACTION_BITS);
        let rounds_up = 2 * (one % area) >= area;
        // At an area of 2, OpenCV's bias brightens every pixel and turns white to black.
        let bias = area / 2 + i32::from(!rounds_up && area > 2);
        Self::Small { bias, factor: one / area + i32::from(rounds_up) }
    }

    #[inline(always)]
    fn apply<S: Simd>(self, sums: i32x8<S>) -> i32x8<S> {
        match self {
            Self::Small { bias, factor } => ((sums + bias) * factor) >> Self::FRACTION_BITS,
            Self::Large { factor } => ops::round(ops::to_float(sums) * factor),
        }
    }
}
