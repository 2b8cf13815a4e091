//! A row from right to left.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};

use crate::simd::memory::{load, prefetch, prefetch_at, starts, store};
use crate::simd::{dispatch, dispatch_wide};

/// `next` is the row that will be wanted next: the processor doesn't foresee reading backwards.
pub(super) fn mirror([row, next]: [&[u8]; 2], channels: usize, out: &mut [u8]) {
    let done = match channels {
        1 => dispatch_wide!(row.len(), simd => mirror_gray(simd, row, next, out)),
        _ => dispatch!(simd => mirror_rgb(simd, row, next, out)),
    };
    let rest = row[..row.len() - done].rchunks(channels);
    for (out, pixel) in out[done..].chunks_mut(channels).zip(rest) {
        out.iter_mut().zip(pixel).for_each(|(out, &value)| *out = value);
    }
}

/// Writes the start of `out`, and says how many bytes are done.
#[inline(always)]
fn mirror_gray<S: Simd>(simd: S, row: &[u8], next: &[u8], out: &mut [u8]) -> usize {
    let Some(last) = row.len().checked_sub(64) else { return 0 };
    for x in starts(row.len(), 64) {
        prefetch_at(next, x);
        prefetch(out, x);
        store(load::<S, u8x64<S>>(simd, row, last - x).reverse(), out, x);
    }
    row.len()
}

/// Like [`mirror_gray`]. A vector turns five pixels round, and one byte that the next overwrites.
#[inline(always)]
fn mirror_rgb<S: Simd>(simd: S, row: &[u8], next: &[u8], out: &mut [u8]) -> usize {
    let order = u8x16::simd_from(simd, [13, 14, 15, 10, 11, 12, 7, 8, 9, 4, 5, 6, 1, 2, 3, 0]);
    // The last pixel is left over, so that the extra bytes lie inside the rows.
    let Some(length) = row.len().checked_sub(3).filter(|&length| length >= 60) else { return 0 };
    for x in starts(length, 60) {
        prefetch_at(next, x);
        prefetch(out, x);
        let (pixels, out) = (&row[row.len() - x - 61..][..61], &mut out[x..x + 61]);
        for at in [0, 15, 30, 45] {
            store(
                load::<S, u8x16<S>>(simd, pixels, 45 - at).swizzle_dyn_within_blocks(order),
                out,
                at,
            );
        }
    }
    length
}
