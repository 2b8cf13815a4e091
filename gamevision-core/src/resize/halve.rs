//! Halving both sides, the commonest shrink, in one pass over each pair of rows.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i16x16, u8x32};

use crate::rows::{Band, Rows};
use crate::simd::memory::{load, prefetch, starts, store};
use crate::simd::native::{self, lanes};
use crate::simd::rgb::{self, Pixels};
use crate::simd::{dispatch, dispatch_wide, ops};

/// The narrowest picture that fills a vector when halved.
pub(super) const MIN_WIDTH: usize = 64;

pub(super) fn halve(source: &Rows<'_>, channels: usize, band: Band<'_>) {
    for (y, out) in band {
        let (above, below) = (source.row(2 * y), source.row(2 * y + 1));
        match channels {
            1 => dispatch!(simd => halve_gray(simd, above, below, out)),
            _ => dispatch_wide!(out.len(), simd => halve_rgb(simd, above, below, out)),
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
    if const { lanes::<S>() == 64 } {
        return halve_sixty_four(simd, [above, below], out);
    }
    for at in starts(out.len(), size_of::<Pixels>()) {
        prefetch_both(below, at, size_of::<Pixels>());
        let left = channel_means(simd, &above[2 * at..], &below[2 * at..]);
        let right = channel_means(simd, &above[2 * at + 96..], &below[2 * at + 96..]);
        out[at..at + 96].copy_from_slice(&rgb::join([
            ops::pack_to_bytes(left[0], right[0]),
            ops::pack_to_bytes(left[1], right[1]),
            ops::pack_to_bytes(left[2], right[2]),
        ]));
    }
}

/// Vectors this wide have shuffles that reach all over two of them, and put each value beside the
/// next pixel's. A block writes 21 pixels and a byte that is overwritten, so the last is left over.
#[inline(always)]
fn halve_sixty_four<S: Simd>(simd: S, rows: [&[u8]; 2], out: &mut [u8]) {
    let first_of = |value: usize| 2 * value - value % 3;
    let order = |odd: usize| {
        S::u8s::from_fn(simd, |lane| (first_of(lane / 2 * 2 + odd) + lane % 2 * 3) as u8 % 128)
    };
    let (orders, ones, last) = ([order(0), order(1)], S::i8s::splat(simd, 1), out.len() - 3);
    for at in starts(last, 63) {
        prefetch_both(rows[1], at, 63);
        let mut sums = [S::i16s::splat(simd, 2); 2];
        for row in rows {
            let (low, high): (S::u8s, S::u8s) =
                (load(simd, row, 2 * at), load(simd, row, 2 * at + 64));
            for (sum, order) in sums.iter_mut().zip(orders) {
                *sum += native::dot_bytes::<S>(low.concat_swizzle_dyn(high, order), ones);
            }
        }
        store(((sums[0] >> 2) | (sums[1] >> 2) << 8).to_bytes(), out, at);
    }
    for (at, out) in (2 * last..).zip(&mut out[last..]) {
        let sum: u16 = rows.iter().map(|row| u16::from(row[at]) + u16::from(row[at + 3])).sum();
        *out = ((sum + 2) / 4) as u8;
    }
}

/// Asks for what `count` values of the result take, as one stream that keeps ahead of both rows.
#[inline(always)]
fn prefetch_both(below: &[u8], at: usize, count: usize) {
    (0..count.div_ceil(16)).for_each(|line| prefetch(below, 4 * at + 64 * line));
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
