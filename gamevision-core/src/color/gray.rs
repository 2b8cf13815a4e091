//! Grey as a weighted sum in 15-bit fixed point, factored so that most of it is done in bytes.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x8, u8x32, u8x64};
use ndarray::{Array2, ArrayView3, ArrayViewMut2};

use crate::rows::{self, Rows};
use crate::simd::memory::{self, load};
use crate::simd::native::{lanes, recast};
use crate::simd::rgb::{self, Pixels};
use crate::simd::{dispatch_wide, native, ops};
use crate::{Error, Result};

const WEIGHT_BITS: u32 = 15;
const HALF: i32 = 1 << (WEIGHT_BITS - 1);

/// The weights of [`gray_of`] are exactly 426 (23 R + 66 G) + 83 (45 B - 107 G), and each bracket fits in
/// 16 bits. These hold the four inner factors as bytes, and the two outer ones.
const INNER: i32 = i32::from_le_bytes([23, 66, (-107_i8).cast_unsigned(), 45]);
const OUTER: i32 = 426 | 83 << 16;

/// The shuffle that doubles each pixel's green.
const RGGB: [u8; 64] = {
    let (mut order, mut at) = ([0; 64], 0);
    while at < 64 {
        order[at] = (at / 4 * 3 + (at % 4).div_ceil(2)) as u8;
        at += 1;
    }
    order
};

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
    rows::convert(&Rows::interleaved(rgb), 3, out, &|row, out| {
        dispatch_wide!(out.len(), simd => gray_row(simd, row, out));
    });
    Ok(())
}

#[inline(always)]
fn gray_row<S: Simd>(simd: S, row: &[u8], out: &mut [u8]) {
    if const { lanes::<S>() == 64 } {
        return memory::map_blocks(
            row,
            out,
            #[inline(always)]
            |pixels| sixty_four(simd, pixels),
        );
    }
    memory::map_blocks(
        row,
        out,
        #[inline(always)]
        |pixels: &Pixels| {
            let low = ops::pack_halves_to_words(halves(simd, pixels, 0), halves(simd, pixels, 4));
            let high = ops::pack_halves_to_words(halves(simd, pixels, 8), halves(simd, pixels, 12));
            *ops::pack_halves_to_bytes(low, high)
        },
    );
}

/// Vectors this wide have shuffles that reach all over them.
#[inline(always)]
fn sixty_four<S: Simd>(simd: S, pixels: &[u8; 192]) -> [u8; 64] {
    let mut quarters = [S::i32s::splat(simd, 0); 4];
    for (quarter, first) in quarters.iter_mut().zip([0, 48, 96, 144]) {
        let start = first.min(128);
        let order = load::<S, S::u8s>(simd, &RGGB, 0) + (first - start) as u8;
        *quarter = weigh::<S>(load::<S, S::u8s>(simd, pixels, start).swizzle_dyn(order));
    }
    *recast::<S, u8x64<S>>(native::pack_four_to_bytes::<S>(quarters))
}

/// Like [`weigh`], for four pixels from `first` on in each half of `pixels`.
#[inline(always)]
fn halves<S: Simd>(simd: S, pixels: &Pixels, first: usize) -> i32x8<S> {
    let start = (3 * first).min(32);
    let order = u8x32::from_fn(simd, |at| RGGB[at % 16] + (3 * first - start) as u8);
    let rggb = rgb::load_halves(simd, pixels, start).swizzle_dyn_within_blocks(order);
    let brackets = ops::dot_bytes(rggb, i32x8::splat(simd, INNER).bitcast());
    (brackets.pairwise_dot_product(i32x8::splat(simd, OUTER).bitcast::<i16x16<S>>()) + HALF)
        >> WEIGHT_BITS
}

/// The grey of pixels that lie as red, green, green and blue.
#[inline(always)]
pub(crate) fn weigh<S: Simd>(rggb: S::u8s) -> S::i32s {
    let (inner, outer) = (S::i32s::splat(rggb.token(), INNER), S::i32s::splat(rggb.token(), OUTER));
    let brackets = native::dot_bytes::<S>(rggb, inner.bitcast());
    (brackets.pairwise_dot_product(outer.bitcast::<S::i16s>()) + HALF) >> WEIGHT_BITS
}
