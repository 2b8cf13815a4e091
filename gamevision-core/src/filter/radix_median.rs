//! Medians of middling windows, a bit at a time from the highest: a bit is set if no more than half
//! of the window lies below the value that it makes. A whole vector of pixels is counted at once.
//! The bits are those of the median's height above the window's least, so plain areas need few.

use fearless_simd::prelude::*;

use crate::rows::{Band, Border, Ring, Rows};
use crate::simd::dispatch_wide;
use crate::simd::memory::{load, starts};
use crate::simd::native::{lanes, store_clipped};

/// The cost grows with the area. Past this side, histograms are quicker.
pub(super) const MAX_SIZE: usize = 11;

pub(super) fn select(source: &Rows<'_>, channels: usize, size: usize, band: Band<'_>) {
    let (length, radius) = (source.width(), size / 2);
    let top = |y: usize| y as isize - radius as isize;
    let mut lines = Ring::new(size, length + size * channels, top(band.rows().start));
    for (y, out) in band {
        while lines.end() < top(y + size) {
            let (row, line) = (source.row_or(lines.end(), Border::Repeat), lines.push());
            line[radius * channels..][..length].copy_from_slice(row);
            Border::Repeat.extend_pixels(line, radius * channels, length, radius, channels);
        }
        let window: Vec<_> = (top(y)..top(y + size)).map(|y| lines.row(y)).collect();
        dispatch_wide!(length, simd => select_row(simd, &window, channels, out));
    }
}

#[inline(always)]
fn select_row<S: Simd>(simd: S, lines: &[&[u8]], step: usize, out: &mut [u8]) {
    let (size, zero) = (lines.len(), S::u8s::splat(simd, 0));
    // Copied side by side, the window's vectors are aligned for the eight times that they are read.
    let mut window = [zero; MAX_SIZE * MAX_SIZE];
    let window = &mut window[..size * size];
    for x in starts(out.len(), lanes::<S>()) {
        let (mut least, mut most) = (!zero, zero);
        for (vectors, line) in window.chunks_exact_mut(size).zip(lines) {
            for (column, vector) in vectors.iter_mut().enumerate() {
                *vector = load(simd, line, x + column * step);
                (least, most) = (least.min(*vector), most.max(*vector));
            }
        }
        let mut median = least;
        for bit in (0..u8::BITS - (most - least).reduce_max().leading_zeros()).rev() {
            let guess = median.saturating_add(1 << bit);
            // Four counts, so that no addition waits for the one before. An odd square leaves one.
            let (fours, last) = window.as_chunks::<4>();
            let mut counts = [last[0].simd_lt(guess).select(zero + 1, zero), zero, zero, zero];
            for four in fours {
                for (count, values) in counts.iter_mut().zip(four) {
                    *count += guess.saturating_sub(*values).min(1);
                }
            }
            let below = counts[0] + counts[1] + counts[2] + counts[3];
            median = below.simd_le((size * size / 2) as u8).select(guess, median);
        }
        store_clipped::<S>(median, out, x);
    }
}
