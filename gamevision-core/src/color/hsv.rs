//! HSV in 12-bit fixed point. The reciprocals that OpenCV looks up in tables are divided out
//! instead, a vector at a time, and round to the same numbers.

use fearless_simd::prelude::*;
use ndarray::{Array3, ArrayView3, ArrayViewMut3};

use crate::rows::{self, Rows};
use crate::simd::{dispatch_wide, ops, rgb};
use crate::{Error, Result};

const FRACTION_BITS: u32 = 12;
const HALF: i32 = 1 << (FRACTION_BITS - 1);
const FULL_CIRCLE: i32 = 180;
/// The hues from a primary colour to the next secondary one.
const SECTOR: i32 = FULL_CIRCLE / 6;

/// The hue, saturation and value of one colour.
///
/// Hue is in steps of two degrees, from 0 to 179: red is 0, green 60 and blue 120. Greys have
/// hue 0. Saturation and value are from 0 to 255.
#[inline]
pub fn hsv_of(color: [u8; 3]) -> [u8; 3] {
    let [red, green, blue] = color.map(i32::from);
    let value = red.max(green).max(blue);
    let chroma = value - red.min(green).min(blue);
    let turn = match value {
        _ if value == red => green - blue,
        _ if value == green => blue - red + 2 * chroma,
        _ => red - green + 4 * chroma,
    };
    let share = |part: i32, whole: i32, scale: i32| {
        let reciprocal = ((scale << FRACTION_BITS) + whole / 2) / whole.max(1);
        (part * reciprocal + HALF) >> FRACTION_BITS
    };
    [share(turn, chroma, SECTOR).rem_euclid(FULL_CIRCLE), share(chroma, value, 255), value]
        .map(|channel| channel as u8)
}

/// The hue, saturation and value of each pixel, as by [`hsv_of`].
///
/// # Errors
/// When `rgb` doesn't have three channels.
pub fn hsv(rgb: ArrayView3<'_, u8>) -> Result<Array3<u8>> {
    let (height, width) = rows::rgb_size("rgb", rgb.shape())?;
    rows::try_written((height, width, 3), |out| hsv_into(rgb, out))
}

/// Like [`hsv`], into `out`.
///
/// # Errors
/// When `rgb` doesn't have three channels, or `out` differs in shape.
pub fn hsv_into(rgb: ArrayView3<'_, u8>, out: ArrayViewMut3<'_, u8>) -> Result<()> {
    rows::rgb_size("rgb", rgb.shape())?;
    Error::check_shape("out", rgb.shape(), out.shape())?;
    rows::convert_rgb(&Rows::interleaved(rgb), out, &|row, out| {
        dispatch_wide!(row.len(), simd => hsv_row(simd, row, out));
    });
    Ok(())
}

#[inline(always)]
fn hsv_row<S: Simd>(simd: S, row: &[u8], out: &mut [u8]) {
    rgb::map_planes(
        simd,
        row,
        out,
        #[inline(always)]
        |channels| convert(simd, channels),
    );
}

#[inline(always)]
fn convert<S: Simd>(simd: S, [red, green, blue]: [S::u8s; 3]) -> [S::u8s; 3] {
    let value = red.max(green).max(blue);
    let chroma = value - red.min(green).min(blue);
    let (is_red, is_green) = (value.simd_eq(red), value.simd_eq(green));
    let ahead = is_red.select(green, is_green.select(blue, red));
    let behind = is_red.select(blue, is_green.select(red, green));
    let zero = S::u8s::splat(simd, 0);
    let sectors = is_red.select(zero, is_green.select(zero + 2, zero + 4));

    // Of the even pixels and of the odd ones, in 16 bits.
    let mut turns = [S::i32s::splat(simd, 0); 2];
    for (odd, turn) in (0..).zip(&mut turns) {
        let lead = every_second::<S>(ahead, odd) - every_second::<S>(behind, odd);
        *turn = (lead + every_second::<S>(sectors, odd) * every_second::<S>(chroma, odd)).bitcast();
    }
    let (mut hues, mut saturations) = (S::i32s::splat(simd, 0), S::i32s::splat(simd, 0));
    for index in 0..4 {
        let turn = (turns[index as usize % 2] << (16 - index / 2 * 16)) >> 16;
        let [chroma, value] = [byte::<S>(chroma, index), byte::<S>(value, index)];
        hues |= share::<S>(turn, chroma, SECTOR) << (8 * index);
        saturations |= share::<S>(chroma, value, 255) << (8 * index);
    }
    // A hue below 0 has wrapped round to the top of its byte.
    let hues: S::u8s = hues.bitcast();
    [
        hues.simd_lt(FULL_CIRCLE as u8).select(hues, hues + FULL_CIRCLE as u8),
        saturations.bitcast(),
        value,
    ]
}

#[inline(always)]
fn every_second<S: Simd>(bytes: S::u8s, first: u32) -> S::u16s {
    (bytes.bitcast::<S::u16s>() >> (8 * first)) & 0xff
}

#[inline(always)]
fn byte<S: Simd>(bytes: S::u8s, first: u32) -> S::i32s {
    (bytes.bitcast::<S::i32s>() >> (8 * first)) & 0xff
}

/// The lowest byte of `scale * part / whole`, or 0 if both are 0.
#[inline(always)]
fn share<S: Simd>(part: S::i32s, whole: S::i32s, scale: i32) -> S::i32s {
    let scale = S::f32s::splat(part.token(), (scale << FRACTION_BITS) as f32);
    // The rounder's own bits stay in, since they lie above all that is kept of the product.
    let reciprocal: S::i32s = (scale / whole.to_float::<S::f32s>() + ops::ROUNDER).bitcast();
    ((part * reciprocal + HALF) >> FRACTION_BITS) & 0xff
}
