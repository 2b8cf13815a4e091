//! The Laplacian, straight from three rows of the picture.

use fearless_simd::prelude::*;
use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use super::stencil::{self, load_widened};
use crate::rows::{self, Border, Rows};
use crate::simd::dispatch_wide;
use crate::simd::memory::{prefetch, starts, store};
use crate::{Error, Result};

/// The sum of each pixel's four neighbours less four times itself, mirroring the picture at its
/// edges. Its variance is the usual measure of how sharp a photo is.
pub fn laplacian(gray: ArrayView2<'_, u8>) -> Array2<i16> {
    rows::written(gray.dim(), |out| differentiate(gray, out))
}

/// Like [`laplacian`], into `out`.
///
/// # Errors
/// When `out` differs in size.
pub fn laplacian_into(gray: ArrayView2<'_, u8>, out: ArrayViewMut2<'_, i16>) -> Result<()> {
    Error::check_shape("out", gray.shape(), out.shape())?;
    differentiate(gray, out);
    Ok(())
}

fn differentiate(gray: ArrayView2<'_, u8>, out: ArrayViewMut2<'_, i16>) {
    let (source, width) = (Rows::new(gray), gray.ncols());
    rows::fill(out, |band| {
        for (y, out) in band {
            let row = |step: isize| source.row_or(y as isize + step, Border::Mirror);
            let (above, level, below) = (row(-1), row(0), row(1));
            if let Some(inside) = stencil::inside(width) {
                dispatch_wide!(width, simd => interior(simd, [above, level, below], &mut out[inside]));
            }
            stencil::for_others(
                width,
                Border::Mirror,
                #[inline(always)]
                |[left, x, right]| {
                    let around = [level[left], level[right], above[x], below[x]];
                    out[x] = around.map(i16::from).iter().sum::<i16>() - 4 * i16::from(level[x]);
                },
            );
        }
    });
}

/// All but the first and last column, of which there must be a vector or more.
#[inline(always)]
fn interior<S: Simd>(simd: S, [above, level, below]: [&[u8]; 3], out: &mut [i16]) {
    for x in starts(out.len(), S::i16s::LEN) {
        prefetch(below, x);
        prefetch(out, x);
        let level = &level[x..x + S::i16s::LEN + 2];
        let across = load_widened(simd, level, 0) + load_widened(simd, level, 2);
        let down = load_widened(simd, above, x + 1) + load_widened(simd, below, x + 1);
        store(across + down - (load_widened(simd, level, 1) << 2), out, x);
    }
}
