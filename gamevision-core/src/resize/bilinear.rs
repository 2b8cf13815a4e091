//! Bilinear scaling in OpenCV's fixed point: along each source row once, then between two rows.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i16x32, u8x32, u8x64};
use ndarray::ArrayViewMut2;

use super::{Interpolation, Side};
use crate::rows::{self, Line, Rows};
use crate::simd::memory::{load, padded, prefetch, prefetch_at, starts, store, store_clipped};
use crate::simd::native::vector_bytes;
use crate::simd::{dispatch, dispatch_wide, ops};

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

/// New values whose old ones lie so close together that one shuffle pairs them up.
struct Group<const VALUES: usize> {
    from: usize,
    to: usize,
    /// For each value, the places of its two old ones, each twice: a mask then clears the second.
    order: [[u8; 4]; VALUES],
    weights: [[i16; 2]; VALUES],
}

/// The groups that make a row.
enum Groups {
    /// Each from 16 bytes.
    Narrow(Vec<Group<8>>),
    /// Each from 64 bytes, for AVX-512.
    Wide(Vec<Group<16>>),
}

impl<const VALUES: usize> Group<VALUES> {
    /// The groups that make a row, with `channels` values for each of its pixels, each from `reach` bytes.
    fn cover(
        across: Side,
        channels: usize,
        interpolation: Interpolation,
        reach: usize,
    ) -> Vec<Self> {
        let last_start = (across.old * channels).saturating_sub(reach);
        let mut groups: Vec<Self> = Vec::new();
        for x in 0..across.new {
            let Blend { pixels, weights } = Blend::new(across, x, interpolation);
            for channel in 0..channels {
                let (to, last) = (x * channels + channel, pixels[1] * channels + channel);
                if !groups
                    .last()
                    .is_some_and(|group| to < group.to + VALUES && last < group.from + reach)
                {
                    let from = (pixels[0] * channels).min(last_start);
                    groups.push(Self { from, to, order: [[0; _]; _], weights: [[0; _]; _] });
                }
                let Some(group) = groups.last_mut() else { continue };
                let [a, b] = pixels.map(|pixel| (pixel * channels + channel - group.from) as u8);
                (group.order[to - group.to], group.weights[to - group.to]) =
                    ([a, a, b, b], weights);
            }
        }
        groups
    }
}

pub(super) fn scale(
    source: &Rows<'_>,
    channels: usize,
    across: Side,
    down: Side,
    interpolation: Interpolation,
    out: ArrayViewMut2<'_, u8>,
) {
    let groups = match vector_bytes(source.width()) {
        64 => Groups::Wide(Group::cover(across, channels, interpolation, 64)),
        _ => Groups::Narrow(Group::cover(across, channels, interpolation, 16)),
    };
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
                    match &groups {
                        Groups::Narrow(groups) => {
                            dispatch!(simd => blend_narrow(simd, row, later, groups, line));
                        }
                        Groups::Wide(groups) => {
                            dispatch_wide!(row.len(), simd => blend_wide(simd, row, later, groups, line));
                        }
                    }
                }
            }
            blend_rows([&lines[pixels[0] % 2].1, &lines[pixels[1] % 2].1], weights, out);
        }
    });
}

/// The `later` row is fetched meanwhile: the processor doesn't foresee that rows are skipped.
#[inline(always)]
fn blend_narrow<S: Simd>(simd: S, row: &[u8], later: &[u8], groups: &[Group<8>], out: &mut [i16]) {
    for group in groups {
        prefetch_at(later, group.from);
        let order = u8x32::from_slice(simd, group.order.as_flattened());
        let bytes =
            u8x32::block_splat(load(simd, row, group.from)).swizzle_dyn_within_blocks(order);
        let weights = i16x16::from_slice(simd, group.weights.as_flattened());
        let (low, high) =
            ((bytes.bitcast::<i16x16<S>>() & 0xff).pairwise_dot_product(weights) >> 4).split();
        store(low.saturating_narrow(high), out, group.to);
    }
}

#[inline(always)]
fn blend_wide<S: Simd>(simd: S, row: &[u8], later: &[u8], groups: &[Group<16>], out: &mut [i16]) {
    for group in groups {
        prefetch_at(later, group.from);
        let order = u8x64::from_slice(simd, group.order.as_flattened());
        let bytes = load::<S, u8x64<S>>(simd, row, group.from).swizzle_dyn(order);
        let weights = i16x32::from_slice(simd, group.weights.as_flattened());
        let (low, high) =
            ((bytes.bitcast::<i16x32<S>>() & 0xff).pairwise_dot_product(weights) >> 4).split();
        store(low.narrow(high), out, group.to);
    }
}

fn blend_rows(rows: [&[i16]; 2], weights: [i16; 2], out: &mut [u8]) {
    dispatch!(simd => for x in starts(out.len(), 32) {
        prefetch(out, x);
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
