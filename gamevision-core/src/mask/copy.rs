//! Copies of the pixels under a mask.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use ndarray::{Array2, Array3, ArrayView2, ArrayView3, ArrayViewMut2, ArrayViewMut3};

use crate::rows::{self, Rows};
use crate::simd::dispatch_wide;
use crate::simd::memory::{bytes_ahead, load, prefetch_at, starts, store};
use crate::simd::native::lanes;
use crate::{Error, Result};

/// The picture where `mask` is set, and black elsewhere.
///
/// # Errors
/// When `mask` differs in size.
pub fn copy(gray: ArrayView2<'_, u8>, mask: ArrayView2<'_, u8>) -> Result<Array2<u8>> {
    rows::try_written(gray.dim(), |out| lay(gray, mask, Rest::Black, out))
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
    lay(gray, mask, Rest::Kept, out)
}

/// Like [`copy`], for a colour picture.
///
/// # Errors
/// When `rgb` doesn't have three channels, or `mask` differs in size.
pub fn copy_rgb(rgb: ArrayView3<'_, u8>, mask: ArrayView2<'_, u8>) -> Result<Array3<u8>> {
    rows::try_written(rgb.dim(), |out| lay_rgb(rgb, mask, Rest::Black, out))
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
    lay_rgb(rgb, mask, Rest::Kept, out)
}

/// What becomes of the result outside the mask.
#[derive(Clone, Copy, PartialEq)]
enum Rest {
    Black,
    Kept,
}

fn lay(
    gray: ArrayView2<'_, u8>,
    mask: ArrayView2<'_, u8>,
    rest: Rest,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    Error::check_shape("mask", gray.shape(), mask.shape())?;
    Error::check_shape("out", gray.shape(), out.shape())?;
    rows::combine(&Rows::new(gray), &Rows::new(mask), out, [1; 3], &|values, mask, out| {
        dispatch_wide!(out.len(), simd => lay_row::<_, 1>(simd, values, mask, rest, out));
    });
    Ok(())
}

fn lay_rgb(
    rgb: ArrayView3<'_, u8>,
    mask: ArrayView2<'_, u8>,
    rest: Rest,
    out: ArrayViewMut3<'_, u8>,
) -> Result<()> {
    let (height, width) = rows::rgb_size("rgb", rgb.shape())?;
    Error::check_shape("mask", &[height, width], mask.shape())?;
    Error::check_shape("out", rgb.shape(), out.shape())?;
    let (source, mask) = (Rows::interleaved(rgb), Rows::new(mask));
    rows::with_interleaved(out, |out| {
        rows::combine(&source, &mask, out, [3, 1, 3], &|pixels, mask, out| {
            dispatch_wide!(mask.len(), simd => lay_row::<_, 3>(simd, pixels, mask, rest, out));
        });
    });
    Ok(())
}

/// Most of a mask is plain, and where it is clear the picture isn't even read.
#[inline(always)]
fn lay_row<S: Simd, const CHANNELS: usize>(
    simd: S,
    row: &[u8],
    mask: &[u8],
    rest: Rest,
    out: &mut [u8],
) {
    let (lanes, zero) = (lanes::<S>(), S::u8s::splat(simd, 0));
    if mask.len() < 64 {
        for (at, (out, &value)) in out.iter_mut().zip(row).enumerate() {
            *out =
                if mask[at / CHANNELS] != 0 { value } else { *out * u8::from(rest == Rest::Kept) };
        }
        return;
    }
    let ahead = bytes_ahead(2, row.len());
    for x in starts(mask.len(), 64) {
        prefetch_at(mask, x + ahead);
        let (mask, span) = (&mask[x..x + 64], CHANNELS * x..CHANNELS * (x + 64));
        let is_clear = u8x64::from_slice(simd, mask).simd_eq(0).all_true();
        if is_clear && rest == Rest::Kept {
            continue;
        }
        let (pixels, out) = (&row[span.clone()], &mut out[span]);
        (0..CHANNELS).for_each(|line| prefetch_at(out, ahead + 64 * line));
        if is_clear {
            out.fill(0);
            continue;
        }
        (0..CHANNELS).for_each(|line| prefetch_at(pixels, ahead + 64 * line));
        for first in (0..64 / lanes).map(|part| part * lanes) {
            let block: S::u8s = load(simd, mask, first);
            for at in (0..CHANNELS).map(|part| part * lanes) {
                let pixel_of = S::u8s::from_fn(simd, |lane| ((at + lane) / CHANNELS) as u8);
                let set = if CHANNELS == 1 { block } else { block.swizzle_dyn(pixel_of) };
                let at = CHANNELS * first + at;
                let old = if rest == Rest::Kept { load(simd, out, at) } else { zero };
                store(set.simd_eq(0).select(old, load::<S, S::u8s>(simd, pixels, at)), out, at);
            }
        }
    }
}
