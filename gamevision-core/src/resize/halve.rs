//! Halving both sides, the commonest shrink, in one pass over each pair of rows.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i16x16, u8x32};

use crate::rows::{Band, Rows};
use crate::simd::memory::{load, prefetch_at, starts, store};
use crate::simd::rgb::{self, Pixels};
use crate::simd::{dispatch, ops};

/// The narrowest picture that fills a vector when halved.
pub(super) const MIN_WIDTH: usize = 64;

pub(super) fn halve(source: &Rows<'_>, channels: usize, band: Band<'_>) {
    for (y, out) in band {
        let (above, below) = (source.row(2 * y), source.row(2 * y + 1));
        match channels {
            1 => dispatch!(simd => halve_gray(simd, above, below, out)),
            _ => dispatch!(simd => halve_rgb(simd, above, below, out)),
        }
    }
}

#[inline(always)]
fn halve_gray<S: Simd>(simd: S, above: &[u8], below: &[u8], out: &mut [u8]) {
    for x in starts(out.len(), 32) {
        let left = means(load(simd, above, 2 * x), load(simd, below, 2 * x));
        let right = means(load(simd, above, 2 * x + 32), load(simd, below, 2 * x + 32));
        store(ops::pack_to_bytes(left, right), out, x);
    }
}

#[inline(always)]
fn halve_rgb<S: Simd>(simd: S, above: &[u8], below: &[u8], out: &mut [u8]) {
    for at in starts(out.len(), size_of::<Pixels>()) {
        for line in [0, 64, 128] {
            // The same place in the next two rows.
            prefetch_at(above, 2 * (above.len() + at) + line);
            prefetch_at(below, 2 * (below.len() + at) + line);
        }
        let left = channel_means(simd, &above[2 * at..], &below[2 * at..]);
        let right = channel_means(simd, &above[2 * at + 96..], &below[2 * at + 96..]);
        out[at..at + 96].copy_from_slice(&rgb::join([
            ops::pack_to_bytes(left[0], right[0]),
            ops::pack_to_bytes(left[1], right[1]),
            ops::pack_to_bytes(left[2], right[2]),
        ]));
    }
}

#[inline(always)]
fn channel_means<S: Simd>(simd: S, above: &[u8], below: &[u8]) -> [i16x16<S>; 3] {
    const WHOLE: &str = "a block starts a block's length before the end";
    let above = rgb::split(simd, above.first_chunk().expect(WHOLE));
    let below = rgb::split(simd, below.first_chunk().expect(WHOLE));
    [means(above[0], below[0]), means(above[1], below[1]), means(above[2], below[2])]
}

#[inline(always)]
fn means<S: Simd>(above: u8x32<S>, below: u8x32<S>) -> i16x16<S> {
    let ones = i8x32::splat(above.token(), 1);
    (ops::dot_bytes(above, ones) + ops::dot_bytes(below, ones) + 2) >> 2
}
