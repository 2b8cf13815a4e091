//! Copies of the pixels under a mask.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;
use ndarray::{Array2, Array3, ArrayView2, ArrayView3, ArrayViewMut2, ArrayViewMut3};

use crate::rows::{self, Rows};
use crate::simd::dispatch;
use crate::simd::memory::{self, load, prefetch, store};
use crate::{Error, Result};

/// The picture where `mask` is set, and black elsewhere.
///
/// # Errors
/// When `mask` differs in size.
pub fn copy(gray: ArrayView2<'_, u8>, mask: ArrayView2<'_, u8>) -> Result<Array2<u8>> {
    rows::try_written(gray.dim(), |out| lay(gray, mask, 0, out))
}

/// Copies the picture onto `out` where `mask` is set. The rest of `out` stays as it is.
///
/// # Errors
/// When `mask` or `out` differs in size.
pub fn copy_into(
    gray: ArrayView2<'_, u8>,
    mask: ArrayView2<'_, u8>,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    lay(gray, mask, u8::MAX, out)
}

/// Like [`copy`], for a colour picture.
///
/// # Errors
/// When `rgb` doesn't have three channels, or `mask` differs in size.
pub fn copy_rgb(rgb: ArrayView3<'_, u8>, mask: ArrayView2<'_, u8>) -> Result<Array3<u8>> {
    rows::try_written(rgb.dim(), |out| lay_rgb(rgb, mask, 0, out))
}

/// Like [`copy_into`], for a colour picture. A colour that is broadcast paints the mask.
///
/// # Errors
/// As for [`copy_rgb`], and when `out` differs in shape.
pub fn copy_rgb_into(
    rgb: ArrayView3<'_, u8>,
    mask: ArrayView2<'_, u8>,
    out: ArrayViewMut3<'_, u8>,
) -> Result<()> {
    lay_rgb(rgb, mask, u8::MAX, out)
}

/// Outside the mask, the bits `kept` of `out` stay.
fn lay(
    gray: ArrayView2<'_, u8>,
    mask: ArrayView2<'_, u8>,
    kept: u8,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    Error::check_shape("mask", gray.shape(), mask.shape())?;
    Error::check_shape("out", gray.shape(), out.shape())?;
    rows::combine(&Rows::new(gray), &Rows::new(mask), out, &|values, mask, out| {
        let rule = move |value, set, old| if set != 0 { value } else { old & kept };
        dispatch!(_ => memory::combine_values(values, mask, out, rule));
    });
    Ok(())
}

fn lay_rgb(
    rgb: ArrayView3<'_, u8>,
    mask: ArrayView2<'_, u8>,
    kept: u8,
    out: ArrayViewMut3<'_, u8>,
) -> Result<()> {
    let (height, width) = rows::rgb_size("rgb", rgb.shape())?;
    Error::check_shape("mask", &[height, width], mask.shape())?;
    Error::check_shape("out", rgb.shape(), out.shape())?;
    let (source, mask) = (Rows::interleaved(rgb), Rows::new(mask));
    rows::with_interleaved(out, |out| {
        rows::fill(out, |band| {
            for (y, out) in band {
                dispatch!(simd => lay_row(simd, source.row(y), mask.row(y), kept, out));
            }
        });
    });
    Ok(())
}

#[inline(always)]
fn lay_row<S: Simd>(simd: S, row: &[u8], mask: &[u8], kept: u8, out: &mut [u8]) {
    let (blocks, done) = (mask.as_chunks::<16>().0, mask.len() / 16 * 16);
    let pixels = row.as_chunks::<48>().0.iter().zip(out.as_chunks_mut::<48>().0);
    for ((pixels, out), &block) in pixels.zip(blocks) {
        prefetch(pixels, 0);
        prefetch(out, 0);
        for at in [0, 16, 32] {
            let thrice = u8x16::from_fn(simd, |lane| ((at + lane) / 3) as u8);
            let is_clear =
                u8x16::simd_from(simd, block).swizzle_dyn_within_blocks(thrice).simd_eq(0);
            let old: u8x16<S> = load(simd, out, at);
            store(is_clear.select(old & kept, load::<S, u8x16<S>>(simd, pixels, at)), out, at);
        }
    }
    for at in 3 * done..row.len() {
        out[at] = if mask[at / 3] != 0 { row[at] } else { out[at] & kept };
    }
}
