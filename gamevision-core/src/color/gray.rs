//! Grey as a weighted sum in 15-bit fixed point, factored so that most of it is done in bytes.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i16x16, i32x8, u8x32};
use ndarray::{Array2, ArrayView3, ArrayViewMut2};

use crate::rows::{self, Rows};
use crate::simd::rgb::{self, Pixels};
use crate::simd::{dispatch, memory, ops};
use crate::{Error, Result};

const WEIGHT_BITS: u32 = 15;
const HALF: i32 = 1 << (WEIGHT_BITS - 1);

/// The brightness of one colour: 0.299 red, 0.587 green and 0.114 blue (ITU-R BT.601).
#[inline]
pub fn gray_of(color: [u8; 3]) -> u8 {
    let [red, green, blue] = color.map(i32::from);
    ((9798 * red + 19235 * green + 3735 * blue + HALF) >> WEIGHT_BITS) as u8
}

/// The brightness of each pixel, as by [`gray_of`].
///
/// # Errors
/// When `rgb` doesn't have three channels.
pub fn gray(rgb: ArrayView3<'_, u8>) -> Result<Array2<u8>> {
    rows::try_written(rows::rgb_size("rgb", rgb.shape())?, |out| gray_into(rgb, out))
}

/// Like [`gray`], into `out`.
///
/// # Errors
/// When `rgb` doesn't have three channels, or `out` differs in size.
pub fn gray_into(rgb: ArrayView3<'_, u8>, out: ArrayViewMut2<'_, u8>) -> Result<()> {
    let (height, width) = rows::rgb_size("rgb", rgb.shape())?;
    Error::check_shape("out", &[height, width], out.shape())?;
    let source = Rows::interleaved(rgb);
    rows::fill(out, |band| {
        for (y, out) in band {
            dispatch!(simd => gray_row(simd, source.row(y), out));
        }
    });
    Ok(())
}

#[inline(always)]
fn gray_row<S: Simd>(simd: S, row: &[u8], out: &mut [u8]) {
    memory::map_blocks(
        row,
        out,
        #[inline(always)]
        |pixels: &Pixels| {
            let low = ops::pack_halves_to_words(weigh(simd, pixels, 0), weigh(simd, pixels, 4));
            let high = ops::pack_halves_to_words(weigh(simd, pixels, 8), weigh(simd, pixels, 12));
            *ops::pack_halves_to_bytes(low, high)
        },
    );
}

/// The grey of four pixels from `first` on, in each half of `pixels`. The weights of [`gray_of`]
/// are exactly 426 (23 R + 66 G) + 83 (45 B - 107 G), and each bracket fits in 16 bits.
#[inline(always)]
fn weigh<S: Simd>(simd: S, pixels: &Pixels, first: usize) -> i32x8<S> {
    let start = (3 * first).min(32);
    let source = |at: usize| 3 * (first + at % 16 / 4) + [0, 1, 1, 2][at % 4] - start;
    let order = u8x32::from_fn(simd, |at| source(at) as u8);
    let rggb = rgb::load_halves(simd, pixels, start).swizzle_dyn_within_blocks(order);
    let brackets = ops::dot_bytes(rggb, i8x32::from_fn(simd, |at| [23, 66, -107, 45][at % 4]));
    (brackets.pairwise_dot_product(i16x16::from_fn(simd, |at| [426, 83][at % 2])) + HALF)
        >> WEIGHT_BITS
}
