//! The least of each pixel's channels.

use fearless_simd::prelude::*;
use ndarray::{Array2, ArrayView3, ArrayViewMut2};

use crate::rows::{self, Rows};
use crate::simd::rgb::{self, Pixels};
use crate::simd::{dispatch, memory};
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
    let source = Rows::interleaved(rgb);
    rows::fill(out, |band| {
        for (y, out) in band {
            dispatch!(simd => memory::map_blocks(source.row(y), out, #[inline(always)] |pixels: &Pixels| {
                let [red, green, blue] = rgb::split(simd, pixels);
                *red.min(green).min(blue)
            }));
        }
    });
    Ok(())
}
