//! Means over a small rectangle, whose sums fit in 16 bits: twice as many to a vector as a large
//! one's, and so few along the row that each is simply added.

use fearless_simd::prelude::*;

use crate::simd::dispatch_wide;
use crate::simd::memory::{load, prefetch_far, starts, store};
use crate::simd::native::{self, lanes, load_padded, store_clipped};

/// Whether a window is small enough. Up to this area, 16 bits of a reciprocal divide exactly.
pub(super) fn suits(width: usize, height: usize) -> bool {
    width <= 16 && (2..=128).contains(&(width * height))
}

/// Adds one row to the columns' sums and takes another away.
pub(super) fn slide(entering: &[u8], leaving: &[u8], columns: &mut [u16]) {
    dispatch_wide!(entering.len(), simd => slide_blocks(simd, entering, leaving, columns));
}

/// `columns` starts with the first pixel's window, and has `step` values for each pixel.
pub(super) fn average(columns: &[u16], step: usize, size: [usize; 2], out: &mut [u8]) {
    match size {
        // The commonest width is unrolled.
        [3, height] => {
            dispatch_wide!(out.len(), simd => average_blocks(simd, columns, step, [3, height], out));
        }
        _ => dispatch_wide!(out.len(), simd => average_blocks(simd, columns, step, size, out)),
    }
}

#[inline(always)]
fn slide_blocks<S: Simd>(simd: S, entering: &[u8], leaving: &[u8], columns: &mut [u16]) {
    let lanes = lanes::<S>();
    for (x, sums) in (0..entering.len()).step_by(lanes).zip(columns.chunks_exact_mut(lanes)) {
        prefetch_far(entering, x);
        let (new, old) =
            (load_padded(simd, entering, x).widen(), load_padded(simd, leaving, x).widen());
        for (at, change) in [(0, new.0 - old.0), (lanes / 2, new.1 - old.1)] {
            store(load::<S, S::u16s>(simd, sums, at) + change, sums, at);
        }
    }
}

#[inline(always)]
fn average_blocks<S: Simd>(
    simd: S,
    columns: &[u16],
    step: usize,
    [width, height]: [usize; 2],
    out: &mut [u8],
) {
    let (lanes, area) = (lanes::<S>(), width * height);
    // OpenCV rounds a power of two up a little early.
    let bias = (area / 2 + usize::from(area > 2 && area.is_power_of_two())) as u16;
    let shift = (area - 1).ilog2();
    let factor = S::u16s::splat(simd, (1_u32 << (16 + shift)).div_ceil(area as u32) as u16);
    for x in starts(out.len(), 2 * lanes) {
        let mut sums = [[S::u16s::splat(simd, bias); 2]; 2];
        // Every other column's sums, and the same one pixel on, take half the loads.
        let pairs = if width < 6 { 0 } else { width / 2 };
        if pairs > 0 {
            let mut halves = [S::u16s::splat(simd, 0); 5];
            for pair in 0..pairs {
                add(simd, &columns[x + 2 * pair * step..], &mut halves);
            }
            for (part, sum) in sums.as_flattened_mut().iter_mut().enumerate() {
                let (own, next) = (halves[part], halves[part + 1]);
                *sum += own + if step == 1 { own.slide::<1>(next) } else { own.slide::<3>(next) };
            }
        }
        for tap in 2 * pairs..width {
            add(simd, &columns[x + tap * step..], sums.as_flattened_mut());
        }
        for ([low, high], x) in sums.into_iter().zip([x, x + lanes]) {
            prefetch_far(out, x);
            let (low, high) =
                (native::mul_high::<S>(low, factor), native::mul_high::<S>(high, factor));
            store_clipped::<S>((low >> shift).relaxed_narrow(high >> shift), out, x);
        }
    }
}

/// Adds the first vectors of `columns` to `sums`.
#[inline(always)]
fn add<S: Simd>(simd: S, columns: &[u16], sums: &mut [S::u16s]) {
    let columns = &columns[..sums.len() * S::u16s::LEN];
    for (part, sum) in sums.iter_mut().enumerate() {
        *sum += load::<S, S::u16s>(simd, columns, part * S::u16s::LEN);
    }
}
