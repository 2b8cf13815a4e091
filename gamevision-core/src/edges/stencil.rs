//! What the 3x3 derivatives share: vectors do a row's inside, and plain code the pixels at its ends.

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::rows::Border;
use crate::simd::native::lanes;

/// The columns that have both neighbours, if they fill a vector of AVX2.
#[inline(always)]
pub(super) fn inside(width: usize) -> Option<Range<usize>> {
    (width >= 16 + 2).then(|| 1..width - 1)
}

/// Visits each column that is not [`inside`], between its neighbours.
#[inline(always)]
pub(super) fn for_others(width: usize, border: Border, mut visit: impl FnMut([usize; 3])) {
    if inside(width).is_some() {
        // How far inside the pixel lies that stands for the one past an end.
        let beyond = border.resolve(-1, 2);
        visit([beyond, 0, 1]);
        visit([width - 2, width - 1, width - 1 - beyond]);
    } else {
        for x in 0..width as isize {
            visit([border.resolve(x - 1, width), x as usize, border.resolve(x + 1, width)]);
        }
    }
}

/// The bytes at `at` that make a vector of 16 bits each.
#[inline(always)]
pub(super) fn load_widened<S: Simd>(simd: S, row: &[u8], at: usize) -> S::i16s {
    let (mut bytes, count) = ([0; 64], S::i16s::LEN);
    bytes[..count].copy_from_slice(&row[at..at + count]);
    S::u8s::from_slice(simd, &bytes[..lanes::<S>()]).widen().0.bitcast()
}
