//! Bilinear scaling in OpenCV's fixed point: along each source row once, then between two rows.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i16x32, u8x32, u8x64};
use ndarray::ArrayViewMut2;

use super::{Interpolation, Side};
use crate::rows::{self, Line, Rows};
use crate::simd::dispatch_wide;
use crate::simd::memory::{load, padded, prefetch, prefetch_at, starts, store};
use crate::simd::native::{self, lanes};

/// The sum of two weights.
const ONE: f32 = 2048.0;

/// The two old pixels that a new one lies between.
struct Blend {
    pixels: [usize; 2],
    weights: [i16; 2],
}

impl Blend {
    fn new(side: Side, at: usize, interpolation: Interpolation) -> Self {
        let (first, share) = if interpolation == Interpolation::Area {
            let first = (at as f64 * side.step()).floor();
            let past =
                ((at + 1) as f64 - (first + 1.0) * (side.new as f64 / side.old as f64)) as f32;
            (first as isize, past.max(0.0).fract())
        } else {
            let center = ((at as f64 + 0.5) * side.step() - 0.5) as f32;
            (center.floor() as isize, center - center.floor())
        };
        Self {
            pixels: [first, first + 1].map(|at| at.clamp(0, side.old as isize - 1) as usize),
            weights: [1.0 - share, share].map(|weight| (weight * ONE).round_ties_even() as i16),
        }
    }
}

/// New values in groups whose old ones lie so close together that one shuffle pairs them up: up
/// to 16 from 64 bytes with AVX-512, and otherwise up to 8 from 16.
struct Groups {
    /// Where each group's old values start, and its new ones.
    starts: Vec<[usize; 2]>,
    /// For each of a group's old values, its place twice: a mask then clears the second.
    orders: Vec<u8>,
    weights: Vec<i16>,
}

impl Groups {
    /// The groups that make a row, with `channels` values for each of its pixels.
    fn cover(across: Side, channels: usize, interpolation: Interpolation) -> Self {
        let length = across.old * channels;
        let is_wide = dispatch_wide!(length, simd => is_wide(simd));
        let (most, window) = if is_wide { (16, 64) } else { (8, 16) };
        let (mut starts, mut orders, mut all_weights) = (Vec::new(), Vec::new(), Vec::new());
        let [mut from, mut first] = [0; 2];
        for x in 0..across.new {
            let Blend { pixels, weights } = Blend::new(across, x, interpolation);
            for channel in 0..channels {
                let (to, last) = (x * channels + channel, pixels[1] * channels + channel);
                if to == 0 || to >= first + most || last >= from + window {
                    (from, first) = ((pixels[0] * channels).min(length.saturating_sub(window)), to);
                    starts.push([from, first]);
                    orders.resize(4 * most * starts.len(), 0);
                    all_weights.resize(2 * most * starts.len(), 0);
                }
                let slot = most * (starts.len() - 1) + to - first;
                let [a, b] = pixels.map(|pixel| (pixel * channels + channel - from) as u8);
                orders[4 * slot..][..4].copy_from_slice(&[a, a, b, b]);
                all_weights[2 * slot..][..2].copy_from_slice(&weights);
            }
        }
        Self { starts, orders, weights: all_weights }
    }

    /// The `later` row is fetched meanwhile: the processor doesn't foresee that rows are skipped.
    #[inline(always)]
    fn blend<S: Simd>(&self, simd: S, row: &[u8], later: &[u8], out: &mut [i16]) {
        if is_wide(simd) {
            let tables = self.orders.as_chunks().0.iter().zip(self.weights.as_chunks().0);
            for (&[from, to], (&order, &weights)) in self.starts.iter().zip(tables) {
                prefetch_at(later, from);
                let bytes =
                    load::<S, u8x64<S>>(simd, row, from).swizzle_dyn(u8x64::simd_from(simd, order));
                let weights = i16x32::simd_from(simd, weights);
                let (low, high) =
                    ((bytes.bitcast::<i16x32<S>>() & 0xff).pairwise_dot_product(weights) >> 4)
                        .split();
                store(low.narrow(high), out, to);
            }
            return;
        }
        let tables = self.orders.as_chunks().0.iter().zip(self.weights.as_chunks().0);
        for (&[from, to], (&order, &weights)) in self.starts.iter().zip(tables) {
            prefetch_at(later, from);
            let bytes = u8x32::block_splat(load(simd, row, from))
                .swizzle_dyn_within_blocks(u8x32::simd_from(simd, order));
            let weights = i16x16::simd_from(simd, weights);
            let (low, high) =
                ((bytes.bitcast::<i16x16<S>>() & 0xff).pairwise_dot_product(weights) >> 4).split();
            store(low.saturating_narrow(high), out, to);
        }
    }
}

#[inline(always)]
fn is_wide<S: Simd>(_: S) -> bool {
    const { lanes::<S>() == 64 }
}

pub(super) fn scale(
    source: &Rows<'_>,
    channels: usize,
    across: Side,
    down: Side,
    interpolation: Interpolation,
    out: ArrayViewMut2<'_, u8>,
) {
    let groups = Groups::cover(across, channels, interpolation);
    rows::fill_slowly(out, 2 * across.old.div_ceil(across.new.max(1)), |band| {
        // Neighbouring rows differ in parity, so that is where each is kept.
        let mut lines = [(); 2].map(|()| (None, Line::new(across.new * channels, 0)));
        let mut next = Blend::new(down, band.rows().start, interpolation);
        for (y, out) in band {
            let Blend { pixels, weights } =
                std::mem::replace(&mut next, Blend::new(down, y + 1, interpolation));
            for (y, later) in pixels.into_iter().zip(next.pixels) {
                let (held, line) = &mut lines[y % 2];
                if held.replace(y) != Some(y) {
                    let (row, later) =
                        (source.row(y), source.row(later.max(y + 1).min(down.old - 1)));
                    let row = if row.len() < 16 { &padded::<16>(row) } else { row };
                    dispatch_wide!(row.len(), simd => groups.blend(simd, row, later, line));
                }
            }
            blend_rows([&lines[pixels[0] % 2].1, &lines[pixels[1] % 2].1], weights, out);
        }
    });
}

fn blend_rows(rows: [&[i16]; 2], weights: [i16; 2], out: &mut [u8]) {
    dispatch_wide!(out.len(), simd => blend_blocks(simd, rows, weights, out));
}

#[inline(always)]
fn blend_blocks<S: Simd>(simd: S, rows: [&[i16]; 2], weights: [i16; 2], out: &mut [u8]) {
    for x in starts(out.len(), lanes::<S>()) {
        let mut sums = [S::u16s::splat(simd, 2); 2];
        for (row, weight) in rows.into_iter().zip(weights) {
            let (block, weight) = (&row[x..x + lanes::<S>()], S::u16s::splat(simd, weight as u16));
            for (half, sum) in sums.iter_mut().enumerate() {
                let values: S::i16s = load(simd, block, half * lanes::<S>() / 2);
                *sum += native::mul_high::<S>(values.cast_unsigned(), weight);
            }
        }
        prefetch(out, x);
        native::store_clipped::<S>((sums[0] >> 2).relaxed_narrow(sums[1] >> 2), out, x);
    }
}
