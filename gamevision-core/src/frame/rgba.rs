//! Rows of four bytes a pixel, to three or to one.

use fearless_simd::prelude::*;

use crate::color::weigh;
use crate::simd::dispatch_wide;
use crate::simd::memory::{prefetch, starts};
use crate::simd::native::{self, lanes, load_padded, store_clipped};

/// Where red, green and blue lie in a pixel.
pub(super) const RGB: [u8; 3] = [0, 1, 2];
pub(super) const BGR: [u8; 3] = [2, 1, 0];

pub(super) fn to_rgb(row: &[u8], channels: [u8; 3], out: &mut [u8]) {
    dispatch_wide!(out.len(), simd => drop_fourth(simd, row, channels, out));
}

pub(super) fn to_gray(row: &[u8], channels: [u8; 3], out: &mut [u8]) {
    dispatch_wide!(out.len(), simd => weigh_row(simd, row, channels, out));
}

/// The last quarter of each vector that is stored is overwritten by the next.
#[inline(always)]
fn drop_fourth<S: Simd>(simd: S, row: &[u8], channels: [u8; 3], out: &mut [u8]) {
    let pixel = S::u8s::from_fn(simd, |at| (at / 3 * 4 % lanes::<S>()) as u8);
    let order =
        pixel + repeated(simd, channels).swizzle_dyn(S::u8s::from_fn(simd, |at| at as u8 % 3));
    for x in (0..out.len() / 3).step_by(lanes::<S>() / 4) {
        prefetch(row, 4 * x);
        prefetch(out, 3 * x);
        store_clipped::<S>(load_padded(simd, row, 4 * x).swizzle_dyn(order), out, 3 * x);
    }
}

#[inline(always)]
fn weigh_row<S: Simd>(simd: S, row: &[u8], channels: [u8; 3], out: &mut [u8]) {
    let rggb = S::u8s::from_fn(simd, |at| [0, 1, 1, 2][at % 4]);
    let pixel = S::u8s::from_fn(simd, |at| (at % 16 / 4 * 4) as u8);
    let order = pixel + repeated(simd, channels).swizzle_dyn_within_blocks(rggb);
    for x in starts(out.len(), lanes::<S>()) {
        let mut grays = [S::i32s::splat(simd, 0); 4];
        for (quarter, grays) in grays.iter_mut().enumerate() {
            let at = 4 * x + quarter * lanes::<S>();
            prefetch(row, at);
            *grays = weigh::<S>(load_padded(simd, row, at).swizzle_dyn_within_blocks(order));
        }
        prefetch(out, x);
        store_clipped::<S>(native::pack_four_to_bytes::<S>(grays), out, x);
    }
}

/// Three bytes and a zero, over and over.
#[inline(always)]
fn repeated<S: Simd>(simd: S, [a, b, c]: [u8; 3]) -> S::u8s {
    S::u32s::splat(simd, u32::from_le_bytes([a, b, c, 0])).bitcast()
}
