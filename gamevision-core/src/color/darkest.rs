//! The least of each pixel's channels.

use fearless_simd::prelude::*;
use ndarray::{Array2, ArrayView3, ArrayViewMut2};

use crate::rows::{self, Rows};
use crate::simd::{dispatch_wide, rgb};
use crate::{Error, Result};

/// Each pixel's darkest channel. On white paper, ink of any colour is dark in it, even yellow.
///
/// # Errors
/// When `rgb` doesn't have three channels.
pub fn darkest(rgb: ArrayView3<'_, u8>) -> Result<Array2<u8>> {
    rows::try_written(rows::rgb_size("rgb", rgb.shape())?, |out| darkest_into(rgb, out))
}

/// Like [`darkest`], into `out`.
///
/// # Errors
/// When `rgb` doesn't have three channels, or `out` differs in size.
pub fn darkest_into(rgb: ArrayView3<'_, u8>, out: ArrayViewMut2<'_, u8>) -> Result<()> {
    let (height, width) = rows::rgb_size("rgb", rgb.shape())?;
    Error::check_shape("out", &[height, width], out.shape())?;
    rows::convert(&Rows::interleaved(rgb), 3, out, &|row, out| {
        dispatch_wide!(out.len(), simd => rgb::merge_planes(simd, row, out, #[inline(always)] |[red, green, blue]| {
            red.min(green).min(blue)
        }));
    });
    Ok(())
}
