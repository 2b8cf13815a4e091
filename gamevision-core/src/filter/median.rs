//! Medians, by whichever of three methods suits the window's size.

use ndarray::{Array2, Array3, ArrayView2, ArrayView3, ArrayViewMut2, ArrayViewMut3};

use super::{check_odd_size, radix_median, sliding_median, small_median};
use crate::Result;
use crate::rows::{self, Band, Rows};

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
        3 => small_median::of_nine(source, channels, band),
        5 => small_median::of_twenty_five(source, channels, band),
        ..=radix_median::MAX_SIZE => radix_median::select(source, channels, size, band),
        _ => sliding_median::slide(source, channels, size, band),
    }
}
