//! How far two pictures differ at each place, which a threshold makes a mask of what has changed.

use ndarray::{Array2, Array3, ArrayView2, ArrayView3, ArrayViewMut2, ArrayViewMut3};

use crate::rows::{self, Rows};
use crate::simd::{dispatch_wide, memory};
use crate::{Error, Result};

/// The greater less the lesser, at each place in two grey pictures.
///
/// # Errors
/// When they differ in size.
pub fn abs_difference(one: ArrayView2<'_, u8>, other: ArrayView2<'_, u8>) -> Result<Array2<u8>> {
    rows::try_written(one.dim(), |out| abs_difference_into(one, other, out))
}

/// Like [`abs_difference`], into `out`.
///
/// # Errors
/// When the three differ in size.
pub fn abs_difference_into(
    one: ArrayView2<'_, u8>,
    other: ArrayView2<'_, u8>,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    Error::check_shape("other", one.shape(), other.shape())?;
    Error::check_shape("out", one.shape(), out.shape())?;
    rows::combine(&Rows::new(one), &Rows::new(other), out, [1; 3], &subtract);
    Ok(())
}

/// Like [`abs_difference`], for each channel of two colour pictures.
///
/// # Errors
/// When they differ in shape.
pub fn abs_difference_rgb(
    one: ArrayView3<'_, u8>,
    other: ArrayView3<'_, u8>,
) -> Result<Array3<u8>> {
    rows::try_written(one.dim(), |out| abs_difference_rgb_into(one, other, out))
}

/// Like [`abs_difference_rgb`], into `out`.
///
/// # Errors
/// When the three differ in shape.
pub fn abs_difference_rgb_into(
    one: ArrayView3<'_, u8>,
    other: ArrayView3<'_, u8>,
    out: ArrayViewMut3<'_, u8>,
) -> Result<()> {
    Error::check_shape("other", one.shape(), other.shape())?;
    Error::check_shape("out", one.shape(), out.shape())?;
    let (one, other) = (Rows::interleaved(one), Rows::interleaved(other));
    rows::with_interleaved(out, |out| rows::combine(&one, &other, out, [1; 3], &subtract));
    Ok(())
}

fn subtract(one: &[u8], other: &[u8], out: &mut [u8]) {
    dispatch_wide!(out.len(), _ => memory::combine_values(one, other, out, u8::abs_diff));
}
