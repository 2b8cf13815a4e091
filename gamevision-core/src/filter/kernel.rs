//! Any kernel, by its definition: each row is made floating point once, and each weight that isn't
//! zero is one multiplication for a vector of pixels.

use fearless_simd::prelude::*;
use ndarray::{Array2, Array3, ArrayView2, ArrayView3, ArrayViewMut2, ArrayViewMut3};

use crate::rows::{self, Band, Border, Line, Rows};
use crate::simd::dispatch_wide;
use crate::simd::memory::{load, prefetch, starts, store};
use crate::simd::native::{self, lanes, load_padded, store_clipped};
use crate::{Error, Result};

const MAX_SIDE: usize = 255;
/// No sum of larger weights is sure to be finite.
const MAX_WEIGHT: f32 = 1e30;

/// The sum of the pixels under `kernel`, each times its weight, rounded and kept from 0 to 255.
///
/// The weight at `width / 2`, `height / 2` lies over the pixel. As in OpenCV's `filter2D` the kernel
/// is not turned round, and the picture is mirrored at its edges.
///
/// # Errors
/// When a side of `kernel` is 0 or over 255, or a weight is not a number under 10³⁰.
pub fn correlate(gray: ArrayView2<'_, u8>, kernel: ArrayView2<'_, f32>) -> Result<Array2<u8>> {
    rows::try_written(gray.dim(), |out| correlate_into(gray, kernel, out))
}

/// Like [`correlate`], into `out`.
///
/// # Errors
/// As for [`correlate`], and when `out` differs in size.
pub fn correlate_into(
    gray: ArrayView2<'_, u8>,
    kernel: ArrayView2<'_, f32>,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    let kernel = Kernel::new(kernel)?;
    super::of_gray(gray, out, &|source, channels, band| kernel.apply(source, channels, band))
}

/// Like [`correlate`], for each channel of a colour picture.
///
/// # Errors
/// As for [`correlate`], and when `rgb` doesn't have three channels.
pub fn correlate_rgb(rgb: ArrayView3<'_, u8>, kernel: ArrayView2<'_, f32>) -> Result<Array3<u8>> {
    rows::try_written(rgb.dim(), |out| correlate_rgb_into(rgb, kernel, out))
}

/// Like [`correlate_rgb`], into `out`.
///
/// # Errors
/// As for [`correlate_rgb`], and when `out` differs in shape.
pub fn correlate_rgb_into(
    rgb: ArrayView3<'_, u8>,
    kernel: ArrayView2<'_, f32>,
    out: ArrayViewMut3<'_, u8>,
) -> Result<()> {
    let kernel = Kernel::new(kernel)?;
    super::of_rgb(rgb, out, &|source, channels, band| kernel.apply(source, channels, band))
}

struct Kernel {
    width: usize,
    height: usize,
    /// The row, the column and the weight of each that isn't zero.
    taps: Vec<(usize, usize, f32)>,
}

impl Kernel {
    fn new(weights: ArrayView2<'_, f32>) -> Result<Self> {
        let ((height, width), mut taps) = (weights.dim(), Vec::new());
        rows::check_window(width, height, MAX_SIDE)?;
        for ((row, column), &weight) in weights.indexed_iter() {
            if weight.is_nan() || weight.abs() >= MAX_WEIGHT {
                return Err(Error::parameter("kernel", format!("must not hold {weight}")));
            } else if weight != 0.0 {
                taps.push((row, column, weight));
            }
        }
        Ok(Self { width, height, taps })
    }

    /// The rows under the kernel lie one after another, and each new one takes the oldest one's place.
    fn apply(&self, source: &Rows<'_>, channels: usize, band: Band<'_>) {
        let (length, margin) = (source.width(), self.width / 2);
        let start = (margin * channels).next_multiple_of(16);
        let stride = (start + length.max(64) + margin * channels).next_multiple_of(16);
        let (mut lines, end) = (Line::new(self.height * stride, 0.0), self.height * stride);
        let rows = source.around(band.rows(), self.height / 2, Border::Mirror);
        let mut entering = rows.iter().zip((0..end).step_by(stride).cycle());
        let mut take_in = |count: usize, lines: &mut [f32]| {
            for (row, place) in entering.by_ref().take(count) {
                dispatch_wide!(length, simd => to_floats(simd, row, &mut lines[place + start..]));
                Border::Mirror.extend_pixels(lines, place + start, length, margin, channels);
            }
        };
        let tap = |&(row, column, weight): &(usize, usize, f32)| {
            (row * stride + start + column * channels - margin * channels, weight)
        };
        let mut taps: Vec<_> = self.taps.iter().map(tap).collect();
        take_in(self.height - 1, &mut lines);
        for (_, out) in band {
            take_in(1, &mut lines);
            dispatch_wide!(length, simd => weigh(simd, &lines, &taps, out));
            for (place, _) in &mut taps {
                *place =
                    if *place + stride < end { *place + stride } else { *place + stride - end };
            }
        }
    }
}

#[inline(always)]
fn to_floats<S: Simd>(simd: S, row: &[u8], out: &mut [f32]) {
    let lanes = lanes::<S>();
    for x in starts(row.len(), lanes) {
        prefetch(row, x);
        let (low, high) = load_padded(simd, row, x).widen();
        let (((a, b), (c, d)), out) = ((low.widen(), high.widen()), &mut out[x..x + lanes]);
        for (part, values) in [a, b, c, d].into_iter().enumerate() {
            store(values.cast_signed().to_float::<S::f32s>(), out, part * lanes / 4);
        }
    }
}

/// Eight sums at once keep the adders busy.
#[inline(always)]
fn weigh<S: Simd>(simd: S, lines: &[f32], taps: &[(usize, f32)], out: &mut [u8]) {
    let lanes = lanes::<S>();
    for x in starts(out.len(), 2 * lanes) {
        let mut sums = [S::f32s::splat(simd, 0.0); 8];
        for &(place, weight) in taps {
            let line = &lines[x..][place..place + 2 * lanes];
            for (part, sum) in sums.iter_mut().enumerate() {
                *sum += load::<S, S::f32s>(simd, line, part * lanes / 4) * weight;
            }
        }
        let mut levels = [[S::i32s::splat(simd, 0); 4]; 2];
        for (level, sum) in levels.as_flattened_mut().iter_mut().zip(sums) {
            *level = native::round::<S>(sum.max(0.0).min(255.0));
        }
        for (levels, x) in levels.into_iter().zip([x, x + lanes]) {
            prefetch(out, x);
            store_clipped::<S>(native::pack_four_to_bytes::<S>(levels), out, x);
        }
    }
}
