//! Masks of the pixels inside a box of colours, compared a channel at a time.

use fearless_simd::prelude::*;
use ndarray::{Array2, ArrayView3, ArrayViewMut2};

use crate::rows::{self, Rows};
use crate::simd::{dispatch_wide, rgb};
use crate::{Error, Result};

/// A mask of the pixels whose three channels each lie from `low` to `high`, both included.
///
/// A channel whose `low` is above its `high` matches nothing. For reds, whose hues lie on both
/// sides of 0, join two masks with [`mask::or`](crate::mask::or).
///
/// # Errors
/// When `pixels` doesn't have three channels.
pub fn in_range(pixels: ArrayView3<'_, u8>, low: [u8; 3], high: [u8; 3]) -> Result<Array2<u8>> {
    rows::try_written(rows::rgb_size("pixels", pixels.shape())?, |out| {
        in_range_into(pixels, low, high, out)
    })
}

/// Like [`in_range`], into `out`.
///
/// # Errors
/// When `pixels` doesn't have three channels, or `out` differs in size.
pub fn in_range_into(
    pixels: ArrayView3<'_, u8>,
    low: [u8; 3],
    high: [u8; 3],
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    let (height, width) = rows::rgb_size("pixels", pixels.shape())?;
    Error::check_shape("out", &[height, width], out.shape())?;
    rows::convert(&Rows::interleaved(pixels), 3, out, &|row, out| select_run(row, low, high, out));
    Ok(())
}

/// Like [`in_range`], for one row.
pub(crate) fn select_run(row: &[u8], low: [u8; 3], high: [u8; 3], out: &mut [u8]) {
    dispatch_wide!(out.len(), simd => mask_row(simd, row, low, high, out));
}

#[inline(always)]
fn mask_row<S: Simd>(simd: S, row: &[u8], low: [u8; 3], high: [u8; 3], out: &mut [u8]) {
    rgb::merge_planes(
        simd,
        row,
        out,
        #[inline(always)]
        |[a, b, c]| {
            let above = a.simd_ge(low[0]) & b.simd_ge(low[1]) & c.simd_ge(low[2]);
            let inside = above & a.simd_le(high[0]) & b.simd_le(high[1]) & c.simd_le(high[2]);
            inside.select(S::u8s::splat(simd, 255), S::u8s::splat(simd, 0))
        },
    );
}
