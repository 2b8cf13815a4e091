//! Between 32 interleaved pixels and one vector for each channel.
//!
//! Sixteen pixels lie in three blocks of 16 bytes. As 16 leaves 1 over 3, each position holds a
//! different channel in each block: two selections gather a channel, and one shuffle sorts it.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u8x64};

use super::memory::{load, map_blocks, prefetch, store, store_block};
use super::native::{lanes, recast};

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

/// Turns each pixel of `row` into one of `out`, a native vector of each channel at a time.
#[inline(always)]
pub(crate) fn map_planes<S: Simd>(
    simd: S,
    row: &[u8],
    out: &mut [u8],
    map: impl Fn([S::u8s; 3]) -> [S::u8s; 3],
) {
    if const { lanes::<S>() == 64 } {
        return map_blocks(
            row,
            out,
            #[inline(always)]
            |pixels| join_sixty_four::<S>(map(split_sixty_four(simd, pixels))),
        );
    }
    map_blocks(
        row,
        out,
        #[inline(always)]
        |pixels: &Pixels| {
            let mut planes = split(simd, pixels);
            for at in (0..32).step_by(lanes::<S>()) {
                let mapped = map(native_part(&planes, at));
                for (plane, vector) in planes.iter_mut().zip(mapped) {
                    store(vector, plane.as_mut_slice(), at);
                }
            }
            join(planes)
        },
    );
}

/// Like [`map_planes`], for an `out` with one channel.
#[inline(always)]
pub(crate) fn merge_planes<S: Simd>(
    simd: S,
    row: &[u8],
    out: &mut [u8],
    merge: impl Fn([S::u8s; 3]) -> S::u8s,
) {
    if const { lanes::<S>() == 64 } {
        return map_blocks(
            row,
            out,
            #[inline(always)]
            |pixels| *recast::<S, u8x64<S>>(merge(split_sixty_four(simd, pixels))),
        );
    }
    map_blocks(
        row,
        out,
        #[inline(always)]
        |pixels: &Pixels| {
            let (planes, mut merged) = (split(simd, pixels), [0; 32]);
            for at in (0..32).step_by(lanes::<S>()) {
                store(merge(native_part(&planes, at)), &mut merged, at);
            }
            merged
        },
    );
}

/// The native vector at `at` in each plane.
#[inline(always)]
fn native_part<S: Simd>([a, b, c]: &[u8x32<S>; 3], at: usize) -> [S::u8s; 3] {
    let simd = a.token();
    [load(simd, a.as_slice(), at), load(simd, b.as_slice(), at), load(simd, c.as_slice(), at)]
}

/// Vectors this wide have shuffles that reach all over two of them.
#[inline(always)]
fn split_sixty_four<S: Simd>(simd: S, pixels: &[u8; 192]) -> [S::u8s; 3] {
    let thirds = [load(simd, pixels, 0), load(simd, pixels, 64), load(simd, pixels, 128)];
    let [a, b, c] = permute(thirds, const { &transposition(3) });
    [recast(a), recast(b), recast(c)]
}

#[inline(always)]
fn join_sixty_four<S: Simd>([a, b, c]: [S::u8s; 3]) -> [u8; 192] {
    let thirds = permute::<S>([recast(a), recast(b), recast(c)], const { &transposition(64) });
    let mut pixels = [0; 192];
    for (index, third) in thirds.into_iter().enumerate() {
        store(third, &mut pixels, 64 * index);
    }
    pixels
}

/// Writes a row of pixels from `make`, which gives a native vector of each channel from a column on.
/// That column is even, and may lie past the row.
#[inline(always)]
pub(crate) fn write_planes<S: Simd>(simd: S, out: &mut [u8], make: impl Fn(usize) -> [S::u8s; 3]) {
    let (width, step) = (out.len() / 3, lanes::<S>().max(32));
    let last = width.saturating_sub(step).next_multiple_of(2);
    for x in (0..width).step_by(step) {
        let x = x.min(last);
        (0..3).for_each(|line| prefetch(out, 3 * x + 64 * line));
        if const { lanes::<S>() == 64 } {
            store_block(join_sixty_four::<S>(make(x)), out, 3 * x);
            continue;
        }
        let mut planes = [u8x32::splat(simd, 0); 3];
        for at in (0..32).step_by(lanes::<S>()) {
            for (plane, vector) in planes.iter_mut().zip(make(x + at)) {
                store(vector, plane.as_mut_slice(), at);
            }
        }
        store_block(join(planes), out, 3 * x);
    }
}

/// For each of `order`, that byte of the three vectors.
#[inline(always)]
fn permute<S: Simd>([a, b, c]: [u8x64<S>; 3], order: &[u8; 192]) -> [u8x64<S>; 3] {
    let mut thirds = [a; 3];
    for (index, third) in thirds.iter_mut().enumerate() {
        let order: u8x64<S> = load(a.token(), order, 64 * index);
        *third = order
            .simd_lt(128)
            .select(a.concat_swizzle_dyn(b, order & 127), c.swizzle_dyn(order & 63));
    }
    thirds
}

/// The order that reads 192 bytes, lying in rows of `width`, column by column.
const fn transposition(width: usize) -> [u8; 192] {
    let (mut order, mut at, height) = ([0; 192], 0, 192 / width);
    while at < 192 {
        order[at] = (at % height * width + at / height) as u8;
        at += 1;
    }
    order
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
