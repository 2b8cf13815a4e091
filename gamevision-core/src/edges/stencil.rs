//! What the 3x3 derivatives share: vectors do a row's inside, and plain code the pixels at its ends.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, u8x16, u8x32};

use crate::rows::Border;
use crate::simd::memory::load;
use crate::simd::native::lanes;

/// The pixels that are done at once.
pub(super) const BLOCK: usize = 32;

/// The columns that have both neighbours, if they fill a block.
#[inline(always)]
pub(super) fn inside(width: usize) -> Option<Range<usize>> {
    (width >= BLOCK + 2).then(|| 1..width - 1)
}

/// Visits each column that is not [`inside`], between its neighbours.
#[inline(always)]
pub(super) fn for_others(width: usize, border: Border, mut visit: impl FnMut([usize; 3])) {
    if inside(width).is_some() {
        let beyond = border.resolve(-1, BLOCK);
        visit([beyond, 0, 1]);
        visit([width - 2, width - 1, width - 1 - beyond]);
    } else {
        for x in 0..width as isize {
            visit([border.resolve(x - 1, width), x as usize, border.resolve(x + 1, width)]);
        }
    }
}

/// The block of bytes at `at`, each in 16 bits.
#[inline(always)]
pub(super) fn load_widened<S: Simd>(simd: S, row: &[u8], at: usize) -> i16x32<S> {
    // Either way, each native vector is widened straight from memory.
    if const { lanes::<S>() == 64 } {
        let bytes: u8x32<S> = load(simd, row, at);
        return bytes.combine(bytes).widen().0.bitcast();
    }
    let (low, high): (u8x16<S>, u8x16<S>) = (load(simd, row, at), load(simd, row, at + 16));
    low.combine(low).widen().0.combine(high.combine(high).widen().0).bitcast()
}
