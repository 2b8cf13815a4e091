//! Thresholds against a local mean, which is made a row at a time and never stored whole.

use fearless_simd::prelude::*;
use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use super::Polarity;
use crate::filter::{self, BoxMeans, GaussianMeans};
use crate::rows::{self, Band, Border, Line, Rows};
use crate::simd::dispatch_wide;
use crate::simd::memory::{load, prefetch, starts};
use crate::simd::native::{lanes, load_padded, store_clipped};
use crate::{Error, Result};

/// A mask of the pixels on one side of their surroundings' mean less `offset`.
///
/// The surroundings are a square of `size` pixels a side, with the picture's edge repeated. For
/// dark print use [`Polarity::Dark`] and a positive offset; for light print, [`Polarity::Bright`]
/// and a negative one.
///
/// # Errors
/// When `size` is even, under 3 or over [`filter::MAX_SIZE`].
pub fn adaptive_mean(
    gray: ArrayView2<'_, u8>,
    size: usize,
    offset: i32,
    polarity: Polarity,
) -> Result<Array2<u8>> {
    rows::try_written(gray.dim(), |out| adaptive_mean_into(gray, size, offset, polarity, out))
}

/// Like [`adaptive_mean`], into `out`.
///
/// # Errors
/// As for [`adaptive_mean`], and when `out` differs in size.
pub fn adaptive_mean_into(
    gray: ArrayView2<'_, u8>,
    size: usize,
    offset: i32,
    polarity: Polarity,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    let source = checked(gray, size, out.shape())?;
    rows::fill(out, |band| {
        let mut means = BoxMeans::new(&source, 1, [size, size], Border::Repeat, band.rows().start);
        compare(&source, &mut |_, row| means.next_row(row), offset, polarity, band);
    });
    Ok(())
}

/// Like [`adaptive_mean`], with nearer pixels counting for more. The weights are those of
/// [`filter::gaussian`] with a `sigma` of 0.
///
/// # Errors
/// When `size` is even, under 3 or over [`filter::MAX_SIZE`].
pub fn adaptive_gaussian(
    gray: ArrayView2<'_, u8>,
    size: usize,
    offset: i32,
    polarity: Polarity,
) -> Result<Array2<u8>> {
    rows::try_written(gray.dim(), |out| adaptive_gaussian_into(gray, size, offset, polarity, out))
}

/// Like [`adaptive_gaussian`], into `out`.
///
/// # Errors
/// As for [`adaptive_gaussian`], and when `out` differs in size.
pub fn adaptive_gaussian_into(
    gray: ArrayView2<'_, u8>,
    size: usize,
    offset: i32,
    polarity: Polarity,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    let source = checked(gray, size, out.shape())?;
    rows::fill(out, |band| {
        let mut means = GaussianMeans::new(&source, size);
        compare(&source, &mut |y, row| means.row(y, row), offset, polarity, band);
    });
    Ok(())
}

fn checked<'a>(gray: ArrayView2<'a, u8>, size: usize, out_shape: &[usize]) -> Result<Rows<'a>> {
    filter::check_odd_size(size, 3, filter::MAX_SIZE)?;
    Error::check_shape("out", gray.shape(), out_shape)?;
    Ok(Rows::new(gray))
}

fn compare(
    source: &Rows<'_>,
    write_means: &mut dyn FnMut(usize, &mut [u8]),
    offset: i32,
    polarity: Polarity,
    band: Band<'_>,
) {
    let mut means = Line::new(source.width(), 0);
    for (y, out) in band {
        write_means(y, &mut means);
        dispatch_wide!(out.len(), simd => compare_row(simd, source.row(y), &means, offset, polarity, out));
    }
}

#[inline(always)]
fn compare_row<S: Simd>(
    simd: S,
    row: &[u8],
    means: &[u8],
    offset: i32,
    polarity: Polarity,
    out: &mut [u8],
) {
    let if_bright = S::u8s::splat(simd, if polarity == Polarity::Dark { 0 } else { 255 });
    let margin = if offset > 0 { offset - 1 } else { offset.saturating_neg() }.min(255) as u8;
    for x in starts(row.len(), lanes::<S>()) {
        prefetch(out, x);
        let (value, mean) = (load_padded(simd, row, x), load::<S, S::u8s>(simd, means, x));
        // `value > mean - offset`, arranged so that saturation can't change the answer.
        let bright = if offset > 0 {
            value.saturating_add(margin).simd_ge(mean)
        } else {
            value.simd_gt(mean.saturating_add(margin))
        };
        store_clipped::<S>(bright.select(if_bright, if_bright ^ 255), out, x);
    }
}
