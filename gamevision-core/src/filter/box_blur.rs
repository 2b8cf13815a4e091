//! Means over a rectangle, at a cost that doesn't depend on its size: each column's sum is kept
//! up to date as the window moves down, and a window is the difference of two running sums.

use fearless_simd::i32x8;
use fearless_simd::prelude::*;
use ndarray::{Array2, Array3, ArrayView2, ArrayView3, ArrayViewMut2, ArrayViewMut3};

use super::{MAX_SIZE, small_box};
use crate::Result;
use crate::rows::{self, Band, Border, Line, Rows};
use crate::simd::memory::{load, prefetch_next_row, starts, store};
use crate::simd::native::{self, lanes, load_padded, store_clipped};
use crate::simd::{dispatch, dispatch_wide, ops};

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
    super::of_gray(gray, out, &|source, channels, band| {
        blur(source, channels, [width, height], band);
    })
}

/// Like [`box_blur`], for a colour picture.
///
/// # Errors
/// As for [`box_blur`], and when `rgb` doesn't have three channels.
pub fn box_blur_rgb(rgb: ArrayView3<'_, u8>, width: usize, height: usize) -> Result<Array3<u8>> {
    rows::try_written(rgb.dim(), |out| box_blur_rgb_into(rgb, width, height, out))
}

/// Like [`box_blur_rgb`], into `out`.
///
/// # Errors
/// As for [`box_blur_rgb`], and when `out` differs in shape.
pub fn box_blur_rgb_into(
    rgb: ArrayView3<'_, u8>,
    width: usize,
    height: usize,
    out: ArrayViewMut3<'_, u8>,
) -> Result<()> {
    rows::check_window(width, height, MAX_SIZE)?;
    super::of_rgb(rgb, out, &|source, channels, band| blur(source, channels, [width, height], band))
}

fn blur(source: &Rows<'_>, channels: usize, size: [usize; 2], band: Band<'_>) {
    let mut means = BoxMeans::new(source, channels, size, Border::Mirror, band.rows().start);
    band.for_each(|(_, out)| means.next_row(out));
}

/// The means of one row after another.
pub(crate) struct BoxMeans<'a, 'p> {
    source: &'a Rows<'p>,
    window: Window,
    /// The first row of the window that `columns` sums.
    top: isize,
    columns: Columns,
}

/// A window, and how the sums of its columns lie in a line.
#[derive(Clone, Copy)]
struct Window {
    width: usize,
    height: usize,
    channels: usize,
    border: Border,
    /// Where the first pixel's sums are, after a margin.
    start: usize,
    /// The number of values in a row.
    length: usize,
}

/// The sum of each column.
enum Columns {
    Small(Line<u16>),
    Large { sums: Line<i32>, running: Line<i32> },
}

impl<'a, 'p> BoxMeans<'a, 'p> {
    pub(crate) fn new(
        source: &'a Rows<'p>,
        channels: usize,
        [width, height]: [usize; 2],
        border: Border,
        first_row: usize,
    ) -> Self {
        let (start, length) = (((width / 2 + 1) * channels).next_multiple_of(32), source.width());
        let window = Window { width, height, channels, border, start, length };
        let columns = if small_box::suits(width, height) {
            Columns::Small(Line::new(window.end(), 0))
        } else {
            Columns::Large { sums: Line::new(window.end(), 0), running: Line::new(window.end(), 0) }
        };
        let top = first_row as isize - (height / 2) as isize - 1;
        let (mut means, zeros) = (Self { source, window, top, columns }, vec![0; length]);
        (top..top + height as isize).for_each(|y| means.slide(source.row_or(y, border), &zeros));
        means
    }

    pub(crate) fn next_row(&mut self, out: &mut [u8]) {
        let Self { source, window, top, .. } = *self;
        let Window { width, height, channels, border, length, .. } = window;
        self.slide(source.row_or(top + height as isize, border), source.row_or(top, border));
        self.top += 1;
        match &mut self.columns {
            Columns::Small(sums) => {
                let first = window.extend(sums);
                small_box::average(&sums[first..], channels, [width, height], &mut out[..length]);
            }
            Columns::Large { sums, running } => {
                let before = window.extend(sums) - channels;
                let sums = &sums[..window.end().next_multiple_of(24)];
                match channels {
                    1 => dispatch!(simd => sum_along(simd, sums, running)),
                    _ => dispatch!(simd => sum_along_rgb(simd, sums, running)),
                }
                let (after, divisor) = (before + width * channels, Divisor::new(width * height));
                dispatch_wide!(length, simd => divide(simd, &running[before..], &running[after..], divisor, length, out));
            }
        }
    }

    /// Adds one row to the columns' sums and takes another away.
    fn slide(&mut self, entering: &[u8], leaving: &[u8]) {
        let start = self.window.start;
        match &mut self.columns {
            Columns::Small(sums) => small_box::slide(entering, leaving, &mut sums[start..]),
            Columns::Large { sums, .. } => {
                dispatch_wide!(entering.len(), simd => slide_blocks(simd, entering, leaving, &mut sums[start..]));
            }
        }
    }
}

impl Window {
    /// Where the sums end, with room to read a pixel past their margin.
    fn end(self) -> usize {
        self.start + self.length + (self.width / 2 + 2) * self.channels
    }

    /// Fills the margins, and says where the first pixel's window begins.
    fn extend<T: Copy>(self, sums: &mut [T]) -> usize {
        self.border.extend_pixels(sums, self.start, self.length, self.width / 2, self.channels);
        self.start - self.width / 2 * self.channels
    }
}

#[inline(always)]
fn slide_blocks<S: Simd>(simd: S, entering: &[u8], leaving: &[u8], columns: &mut [i32]) {
    let lanes = lanes::<S>();
    for (x, block) in (0..entering.len()).step_by(lanes).zip(columns.chunks_exact_mut(lanes)) {
        prefetch_next_row(entering, x);
        let (new, old) =
            (load_padded(simd, entering, x).widen(), load_padded(simd, leaving, x).widen());
        let ((a, b), (c, d)) =
            ((new.0 - old.0).cast_signed().widen(), (new.1 - old.1).cast_signed().widen());
        for (part, change) in [a, b, c, d].into_iter().enumerate() {
            let at = part * lanes / 4;
            store(load::<S, S::i32s>(simd, block, at) + change, block, at);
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

/// Each channel's running sums. Eight pixels are summed among themselves first, so that the total
/// waits for one addition only.
#[inline(always)]
fn sum_along_rgb<S: Simd>(simd: S, columns: &[i32], running: &mut [i32]) {
    let zero = i32x8::splat(simd, 0);
    let mut total = zero;
    for (pixels, out) in columns.as_chunks::<24>().0.iter().zip(running.as_chunks_mut::<24>().0) {
        let mut before = zero;
        for at in [0, 8, 16] {
            let values: i32x8<S> = load(simd, pixels, at);
            let pairs = values + values.shift_elements_right::<3>(0);
            let sums = before + pairs + pairs.shift_elements_right::<6>(0);
            store(sums + i32x8::from_fn(simd, |lane| total[(at + lane) % 3]), out, at);
            before = i32x8::from_fn(simd, |lane| sums[5 + lane % 3]);
        }
        total += before;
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
    let lanes = lanes::<S>();
    for x in starts(length, lanes) {
        prefetch_next_row(out, x);
        let (before, after) = (&before[x..x + lanes], &after[x..x + lanes]);
        let mut means = [S::i32s::splat(simd, 0); 4];
        for (part, mean) in means.iter_mut().enumerate() {
            let at = part * lanes / 4;
            *mean = divisor.apply::<S>(
                load::<S, S::i32s>(simd, after, at) - load::<S, S::i32s>(simd, before, at),
            );
        }
        store_clipped::<S>(native::pack_four_to_bytes::<S>(means), out, x);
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
    fn apply<S: Simd>(self, sums: S::i32s) -> S::i32s {
        match self {
            Self::Small { bias, factor } => ((sums + bias) * factor) >> Self::FRACTION_BITS,
            Self::Large { factor } => native::round::<S>(sums.to_float::<S::f32s>() * factor),
        }
    }
}
