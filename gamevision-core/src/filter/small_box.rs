//! Means over a small rectangle, whose sums fit in 16 bits: twice as many to a vector as a large
//! one's, and so few along the row that each is simply added.

use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u16x32};

use super::box_blur::Window;
use crate::simd::memory::{load, load_padded, prefetch, starts, store, store_clipped};
use crate::simd::{dispatch, ops};

/// Whether a window is small enough. Up to this area, 16 bits of a reciprocal divide exactly.
pub(super) fn suits(Window { width, height, .. }: Window) -> bool {
    width <= 16 && (2..=128).contains(&(width * height))
}

/// Adds one row to the columns' sums and takes another away.
pub(super) fn slide(entering: &[u8], leaving: &[u8], columns: &mut [u16]) {
    dispatch!(simd => for x in (0..entering.len()).step_by(32) {
        prefetch(entering, x);
        let (new, old) = (load_padded(simd, entering, x).widen(), load_padded(simd, leaving, x).widen());
        let sums: u16x32<_> = load(simd, columns, x);
        store(sums + new.0.combine(new.1) - old.0.combine(old.1), columns, x);
    });
}

/// `columns` starts with the first pixel's window.
pub(super) fn average(columns: &[u16], window: Window, out: &mut [u8]) {
    dispatch!(simd => average_blocks(simd, columns, window, out));
}

#[inline(always)]
fn average_blocks<S: Simd>(simd: S, columns: &[u16], window: Window, out: &mut [u8]) {
    let (width, step, area) = (window.width, window.channels, window.width * window.height);
    // OpenCV rounds a power of two up a little early.
    let bias = (area / 2 + usize::from(area > 2 && area.is_power_of_two())) as u16;
    let shift = (area - 1).ilog2();
    let factor = u16x16::splat(simd, (1_usize << (16 + shift)).div_ceil(area) as u16);
    for x in starts(out.len(), 64) {
        prefetch(out, x);
        let mut sums = [u16x32::splat(simd, bias); 2];
        for tap in 0..width {
            let window = &columns[x + tap * step..][..64];
            sums[0] += load::<S, u16x32<S>>(simd, window, 0);
            sums[1] += load::<S, u16x32<S>>(simd, window, 32);
        }
        for (sums, x) in sums.into_iter().zip([x, out.len().min(x + 32)]) {
            let (low, high) = sums.split();
            let low = ops::mul_high_unsigned(low, factor) >> shift;
            let high = ops::mul_high_unsigned(high, factor) >> shift;
            store_clipped(ops::pack_to_bytes(low.bitcast(), high.bitcast()), out, x);
        }
    }
}
