//! Between 32 interleaved pixels and one vector for each channel.
//!
//! Sixteen pixels lie in three blocks of 16 bytes. As 16 leaves 1 over 3, each position holds a
//! different channel in each block: two selections gather a channel, and one shuffle sorts it.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

use super::memory::{load, store};

/// The bytes of 32 pixels.
pub(crate) type Pixels = [u8; 96];

/// The 16 bytes at `at` among the first sixteen pixels, and the same among the last sixteen.
#[inline(always)]
pub(crate) fn load_halves<S: Simd>(simd: S, pixels: &Pixels, at: usize) -> u8x32<S> {
    load::<S, u8x16<S>>(simd, pixels, at).combine(load::<S, u8x16<S>>(simd, pixels, 48 + at))
}

#[inline(always)]
pub(crate) fn split<S: Simd>(simd: S, pixels: &Pixels) -> [u8x32<S>; 3] {
    let a = load_halves(simd, pixels, 0);
    let b = load_halves(simd, pixels, 16);
    let c = load_halves(simd, pixels, 32);
    [
        by_turns(a, c, b).swizzle_dyn_within_blocks(const { steps(0, 3) }),
        by_turns(b, a, c).swizzle_dyn_within_blocks(const { steps(1, 3) }),
        by_turns(c, b, a).swizzle_dyn_within_blocks(const { steps(2, 3) }),
    ]
}

#[inline(always)]
pub(crate) fn join<S: Simd>([r, g, b]: [u8x32<S>; 3]) -> Pixels {
    // Steps of 11 undo steps of 3, modulo 16.
    let r = r.swizzle_dyn_within_blocks(const { steps(0, 11) });
    let g = g.swizzle_dyn_within_blocks(const { steps(5, 11) });
    let b = b.swizzle_dyn_within_blocks(const { steps(10, 11) });
    let mut pixels = [0; 96];
    for (at, block) in [(0, by_turns(r, g, b)), (16, by_turns(g, b, r)), (32, by_turns(b, r, g))] {
        let (low, high) = block.split();
        store(low, &mut pixels, at);
        store(high, &mut pixels, 48 + at);
    }
    pixels
}

/// In each half, a byte of `a`, one of `b`, one of `c`, and so on, each from its own position.
#[inline(always)]
fn by_turns<S: Simd>(a: u8x32<S>, b: u8x32<S>, c: u8x32<S>) -> u8x32<S> {
    let turn = u8x32::block_splat(u8x16::from_fn(a.token(), |at| at as u8 % 3));
    turn.simd_eq(0).select(a, turn.simd_eq(1).select(b, c))
}

/// A shuffle that walks round each half.
const fn steps(first: usize, step: usize) -> [u8; 32] {
    let (mut indices, mut at) = ([0; 32], 0);
    while at < 32 {
        indices[at] = ((first + at * step) % 16) as u8;
        at += 1;
    }
    indices
}
