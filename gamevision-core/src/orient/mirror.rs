//! A row from right to left.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

use crate::simd::dispatch;
use crate::simd::memory::{load, prefetch, store};

pub(super) fn mirror(row: &[u8], channels: usize, out: &mut [u8]) {
    let done = match channels {
        1 => dispatch!(simd => mirror_gray(simd, row, out)),
        _ => dispatch!(simd => mirror_rgb(simd, row, out)),
    };
    for (out, pixel) in
        out[done..].chunks_mut(channels).zip(row.rchunks(channels).skip(done / channels))
    {
        out.iter_mut().zip(pixel).for_each(|(out, &value)| *out = value);
    }
}

/// Like [`mirror_rgb`], 32 pixels at a time.
#[inline(always)]
fn mirror_gray<S: Simd>(simd: S, row: &[u8], out: &mut [u8]) -> usize {
    for (out, &block) in out.as_chunks_mut().0.iter_mut().zip(row.as_rchunks().1.iter().rev()) {
        prefetch(out, 0);
        *out = *u8x32::simd_from(simd, block).reverse();
    }
    let (Some(&first), Some(last)) = (row.first_chunk(), out.last_chunk_mut()) else { return 0 };
    *last = *u8x32::simd_from(simd, first).reverse();
    row.len()
}

/// Writes the start of `out`, five pixels at a time, and says how many bytes are done.
#[inline(always)]
fn mirror_rgb<S: Simd>(simd: S, row: &[u8], out: &mut [u8]) -> usize {
    let order = u8x16::simd_from(simd, [13, 14, 15, 10, 11, 12, 7, 8, 9, 4, 5, 6, 1, 2, 3, 0]);
    let mut done = 0;
    while done + 16 <= row.len() {
        prefetch(out, done);
        let pixels: u8x16<S> = load(simd, row, row.len() - done - 16);
        store(pixels.swizzle_dyn_within_blocks(order), out, done);
        done += 15;
    }
    done
}
