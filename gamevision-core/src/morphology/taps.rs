//! The one kernel of morphology: the darkest or brightest of a few rows, value by value.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u8x64};

use crate::simd::dispatch_wide;
use crate::simd::memory::{load, load_padded, prefetch, starts, store, store_clipped};

/// Which end of the range of values wins.
#[derive(Clone, Copy)]
pub(crate) enum Extreme {
    Darkest,
    Brightest,
}

/// Which row may not be in the cache yet. Fetching ahead in the others would only crowd it.
#[derive(Clone, Copy)]
pub(super) enum Far {
    Nothing,
    LastTap,
    Out,
}

impl Extreme {
    /// The value that never wins, which stands for what lies outside the picture.
    pub(super) fn neutral(self) -> u8 {
        match self {
            Self::Darkest => u8::MAX,
            Self::Brightest => 0,
        }
    }

    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Darkest => Self::Brightest,
            Self::Brightest => Self::Darkest,
        }
    }

    /// Writes the extreme of one row or more, none of them shorter than `out`.
    pub(super) fn of(self, taps: &[&[u8]], out: &mut [u8], far: Far) {
        match self {
            Self::Darkest => {
                dispatch_wide!(out.len(), simd => compare::<_, true>(simd, taps, out, far));
            }
            Self::Brightest => {
                dispatch_wide!(out.len(), simd => compare::<_, false>(simd, taps, out, far));
            }
        }
    }
}

#[inline(always)]
fn compare<S: Simd, const DARKEST: bool>(simd: S, taps: &[&[u8]], out: &mut [u8], far: Far) {
    let Some((newest, others)) = taps.split_last() else { return };
    if out.len() < 128 {
        return compare_short::<S, DARKEST>(simd, newest, others, out);
    }
    // The commonest numbers of taps get loops of their own, with the taps in registers.
    match *others {
        [a, b] => compare_long::<S, DARKEST>(simd, newest, &[a, b], out, far),
        [a, b, c] => compare_long::<S, DARKEST>(simd, newest, &[a, b, c], out, far),
        [a, b, c, d] => compare_long::<S, DARKEST>(simd, newest, &[a, b, c, d], out, far),
        _ => compare_long::<S, DARKEST>(simd, newest, others, out, far),
    }
}

#[inline(always)]
fn compare_long<S: Simd, const DARKEST: bool>(
    simd: S,
    newest: &[u8],
    others: &[&[u8]],
    out: &mut [u8],
    far: Far,
) {
    // So much at a time pays for looking each tap up.
    for x in starts(out.len(), 128) {
        let (block, out) = (&newest[x..x + 128], &mut out[x..x + 128]);
        match far {
            Far::Nothing => {}
            Far::LastTap => [0, 64].into_iter().for_each(|line| prefetch(block, line)),
            Far::Out => [0, 64].into_iter().for_each(|line| prefetch(out, line)),
        }
        let (mut left, mut right): (u8x64<S>, _) = (load(simd, block, 0), load(simd, block, 64));
        for tap in others {
            let block = &tap[x..x + 128];
            left = better::<S, _, DARKEST>(left, load(simd, block, 0));
            right = better::<S, u8x64<S>, DARKEST>(right, load(simd, block, 64));
        }
        store(left, out, 0);
        store(right, out, 64);
    }
}

#[inline(always)]
fn compare_short<S: Simd, const DARKEST: bool>(
    simd: S,
    first: &[u8],
    others: &[&[u8]],
    out: &mut [u8],
) {
    for x in starts(out.len(), 32) {
        let mut best = load_padded(simd, first, x);
        for tap in others {
            best = better::<S, u8x32<S>, DARKEST>(best, load_padded(simd, tap, x));
        }
        store_clipped(best, out, x);
    }
}

#[inline(always)]
fn better<S: Simd, V: SimdBase<S>, const DARKEST: bool>(a: V, b: V) -> V {
    if DARKEST { a.min(b) } else { a.max(b) }
}
