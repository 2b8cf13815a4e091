//! HSV in 12-bit fixed point. The reciprocals that OpenCV looks up in tables are divided out
//! instead, a vector at a time, and round to the same numbers.

use fearless_simd::prelude::*;
use ndarray::{Array3, ArrayView3, ArrayViewMut3};

use crate::rows::{self, Rows};
use crate::simd::native::{self, every_fourth};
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
    rows::convert_rgb(&Rows::interleaved(rgb), out, |row, out| {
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

    let (mut hues, mut saturations) = (S::i32s::splat(simd, 0), S::i32s::splat(simd, 0));
    for index in 0..4 {
        let chroma = every_fourth::<S>(chroma, index);
        let lead = every_fourth::<S>(ahead, index) - every_fourth::<S>(behind, index);
        let turn = lead + every_fourth::<S>(sectors, index) * chroma;
        let (spread, height) = (chroma.max(1.0), every_fourth::<S>(value, index).max(1.0));
        // One division serves for both. Its error is less than any quotient's distance from a half.
        let inverse = S::f32s::splat(simd, 1.0) / (spread * height);
        let hue = share::<S>(turn, inverse * height, SECTOR);
        hues |= (hue + ((hue >> 31) & FULL_CIRCLE)) << (8 * index);
        saturations |= share::<S>(chroma, inverse * spread, 255) << (8 * index);
    }
    [hues.bitcast(), saturations.bitcast(), value]
}

/// `scale * part * inverse`. Every product is a whole number under 2²⁴, so it is exact.
#[inline(always)]
fn share<S: Simd>(part: S::f32s, inverse: S::f32s, scale: i32) -> S::i32s {
    let reciprocal = inverse * (scale << FRACTION_BITS) as f32 + ops::ROUNDER - ops::ROUNDER;
    (native::round::<S>(part * reciprocal) + HALF) >> FRACTION_BITS
}
