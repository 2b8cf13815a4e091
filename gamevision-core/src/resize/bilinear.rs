//! Bilinear scaling in OpenCV's fixed point: along each source row once, then between two rows.

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, i16x16, u8x16};
use ndarray::ArrayViewMut2;

use super::{Interpolation, Side};
use crate::rows::{self, Line, Rows};
use crate::simd::memory::{load, prefetch, starts, store_clipped};
use crate::simd::{dispatch, ops};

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

/// Four new values whose old ones all lie within 16 bytes, so that one shuffle pairs them up.
struct Group {
    start: usize,
    /// For each of the eight old values, its place twice: a mask then clears the second.
    order: [u8; 16],
    weights: [i16; 8],
}

impl Group {
    /// The groups of a row of `length` bytes, unless it is too short or shrinks too much.
    fn cover(columns: &[Blend], channels: usize, length: usize) -> Option<Vec<Self>> {
        let (count, last_start) = (columns.len() * channels, length.checked_sub(16)?);
        let group = |first: usize| {
            let start = (columns[first / channels].pixels[0] * channels).min(last_start);
            let mut group = Self { start, order: [0; 16], weights: [0; 8] };
            for (slot, value) in (first..count.min(first + 4)).enumerate() {
                let blend = &columns[value / channels];
                for side in 0..2 {
                    let place = blend.pixels[side] * channels + value % channels - start;
                    let place = u8::try_from(place).ok().filter(|&place| place < 16)?;
                    group.order[4 * slot + 2 * side..][..2].fill(place);
                    group.weights[2 * slot + side] = blend.weights[side];
                }
            }
            Some(group)
        };
        (0..count).step_by(4).map(group).collect()
    }
}

pub(super) fn scale<const CHANNELS: usize>(
    source: &Rows<'_>,
    across: Side,
    down: Side,
    interpolation: Interpolation,
    out: ArrayViewMut2<'_, u8>,
) {
    let columns: Vec<_> = (0..across.new).map(|x| Blend::new(across, x, interpolation)).collect();
    let groups = Group::cover(&columns, CHANNELS, source.width());
    rows::fill(out, |band| {
        // Neighbouring rows differ in parity, so that is where each is kept.
        let mut lines = [(); 2].map(|()| (None, Line::new(across.new * CHANNELS, 0)));
        for (y, out) in band {
            let Blend { pixels, weights } = Blend::new(down, y, interpolation);
            for y in pixels {
                let (held, line) = &mut lines[y % 2];
                if held.replace(y) != Some(y) {
                    match &groups {
                        Some(groups) => {
                            dispatch!(simd => blend_groups(simd, source.row(y), groups, line));
                        }
                        None => blend_along::<CHANNELS>(source.row(y), &columns, line),
                    }
                }
            }
            blend_rows([&lines[pixels[0] % 2].1, &lines[pixels[1] % 2].1], weights, out);
        }
    });
}

#[inline(always)]
fn blend_groups<S: Simd>(simd: S, row: &[u8], groups: &[Group], out: &mut [i16]) {
    for (group, out) in groups.iter().zip(out.as_chunks_mut::<4>().0) {
        prefetch(row, group.start);
        let bytes =
            load::<S, u8x16<S>>(simd, row, group.start).swizzle_dyn_within_blocks(group.order);
        let sums = (bytes.bitcast::<i16x8<S>>() & 0xff).pairwise_dot_product(group.weights) >> 4;
        out.copy_from_slice(&sums.saturating_narrow(sums).as_slice()[..4]);
    }
}

fn blend_along<const CHANNELS: usize>(row: &[u8], columns: &[Blend], out: &mut [i16]) {
    let pixels = row.as_chunks::<CHANNELS>().0;
    for (out, blend) in out.as_chunks_mut::<CHANNELS>().0.iter_mut().zip(columns) {
        let (left, right) = (pixels[blend.pixels[0]], pixels[blend.pixels[1]]);
        let [a, b] = blend.weights.map(i32::from);
        for (channel, out) in out.iter_mut().enumerate() {
            *out = ((i32::from(left[channel]) * a + i32::from(right[channel]) * b) >> 4) as i16;
        }
    }
}

fn blend_rows(rows: [&[i16]; 2], weights: [i16; 2], out: &mut [u8]) {
    dispatch!(simd => for x in starts(out.len(), 32) {
        let low = blend_block(simd, rows, weights, x);
        let high = blend_block(simd, rows, weights, x + 16);
        store_clipped(ops::pack_to_bytes(low, high), out, x);
    });
}

#[inline(always)]
fn blend_block<S: Simd>(simd: S, rows: [&[i16]; 2], weights: [i16; 2], x: usize) -> i16x16<S> {
    let above = ops::mul_high(load(simd, rows[0], x), i16x16::splat(simd, weights[0]));
    let below = ops::mul_high(load(simd, rows[1], x), i16x16::splat(simd, weights[1]));
    (above + below + 2) >> 2
}
