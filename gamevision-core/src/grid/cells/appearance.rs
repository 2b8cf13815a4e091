//! How unlike two cells look.
//!
//! One is shifted by up to a sample to where it fits the other best. A sample then differs only by
//! how far it lies outside what the other has within half a sample (Birchfield and Tomasi), so it
//! doesn't matter where an edge falls between the pixels.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x8, u8x32, u16x16};
use ndarray::ArrayView3;

use crate::geometry::Quad;
use crate::simd::dispatch;
use crate::simd::memory::{load, store};
use crate::{Result, color, grid, resize};

/// The samples along a cell's side.
pub(super) const SIDE: usize = 24;
pub(super) const AREA: usize = SIDE * SIDE;
/// The middle starts so many samples in. Outside it lie the rim, and one sample of the grid's line.
const RIM: usize = 3;
/// The rim counts for less, since a lattice that is a little out moves its line there.
const RIM_WEIGHT: f32 = 0.5;
/// At this much [`Appearance::detail`], a difference counts half.
const DETAIL: f32 = 30.0;
/// What is compared leaves room for a shift at each end.
const START: usize = SIDE + 1;
const LENGTH: usize = 544;
const PLANE: usize = LENGTH + 2 * START;

type Plane = [u8; PLANE];
type Zone = [u8; LENGTH];

const MIDDLE: Zone = zone([RIM, SIDE - RIM], [RIM, SIDE - RIM]);
/// The middle and each side of the rim, with the number of their samples.
const ZONES: [(&Zone, usize); 5] = {
    const NEAR: [usize; 2] = [1, RIM];
    const FAR: [usize; 2] = [SIDE - RIM, SIDE - 1];
    const ALONG: [usize; 2] = [RIM + 1, SIDE - RIM - 1];
    let side = (RIM - 1) * (ALONG[1] - ALONG[0]);
    [
        (&MIDDLE, (SIDE - 2 * RIM).pow(2)),
        (&zone(NEAR, ALONG), side),
        (&zone(FAR, ALONG), side),
        (&zone(ALONG, NEAR), side),
        (&zone(ALONG, FAR), side),
    ]
};

/// A cell's colours, upright and [`SIDE`] by [`SIDE`].
pub(super) fn sample(rgb: ArrayView3<'_, u8>, cell: &Quad) -> Result<Vec<[u8; 3]>> {
    // Averaged from twice as many, so that a hairline weighs the same wherever it lies.
    let samples = resize::shrink_rgb(grid::sample(rgb, cell, 2 * SIDE, 2 * SIDE)?.view(), 2)?;
    Ok(samples.as_slice().unwrap_or_default().as_chunks().0.to_vec())
}

/// A cell's samples, ready to be compared.
#[derive(Clone, PartialEq)]
pub(super) struct Appearance {
    colors: Vec<[u8; 3]>,
    channels: Box<[Channel; 3]>,
    /// How much the middle changes from one sample to the next, on average.
    detail: f32,
}

#[derive(Clone, PartialEq)]
struct Channel {
    values: Plane,
    /// The least and the most within half a sample.
    low: Plane,
    high: Plane,
}

impl Appearance {
    /// From what [`sample`] gave.
    pub(super) fn new(colors: Vec<[u8; 3]>) -> Self {
        let lab: Vec<_> = colors.iter().copied().map(color::lab_of).collect();
        let channels = Box::new([0, 1, 2].map(|channel| {
            let mut values = [0; PLANE];
            values.iter_mut().zip(&lab).for_each(|(value, lab)| *value = lab[channel]);
            Channel::new(values)
        }));
        let steps =
            std::array::from_fn(|at| channels[0].high[START + at] - channels[0].low[START + at]);
        let detail = dispatch!(simd => root_mean_square(simd, &steps, ZONES[0].0, ZONES[0].1));
        Self { colors, channels, detail }
    }

    pub(super) fn colors(&self) -> &[[u8; 3]] {
        &self.colors
    }

    /// Each channel's mean, and 1 more, so that it is never 0.
    pub(super) fn light(&self) -> [f32; 3] {
        [0, 1, 2].map(|at| {
            1.0 + self.colors.iter().map(|color| u32::from(color[at])).sum::<u32>() as f32
                / AREA as f32
        })
    }

    /// The same cell with each channel multiplied by its gain.
    pub(super) fn lit(&self, gains: [f32; 3]) -> Self {
        let lit =
            |color: &[u8; 3]| [0, 1, 2].map(|at| (f32::from(color[at]) * gains[at] + 0.5) as u8);
        Self::new(self.colors.iter().map(lit).collect())
    }

    /// In levels of Lab, for flat cells. Detailed ones differ more by blur and compression, so a
    /// level counts for less.
    pub(super) fn distance(&self, other: &Self) -> f32 {
        let [middle, a, b, c, d] = self.differences(other);
        // A bevel lies on every side. A wall, or a neighbour that reaches in, seldom lies on three.
        let second_least = a.max(b).min(c.max(d)).min(a.min(b).max(c.min(d)));
        middle.max(RIM_WEIGHT * second_least) / (1.0 + self.detail.min(other.detail) / DETAIL)
    }

    /// Whether they differ by at most so many levels, in the middle and at every side.
    pub(super) fn is_within(&self, other: &Self, levels: f32) -> bool {
        self.differences(other).iter().all(|&difference| difference <= levels)
    }

    fn differences(&self, other: &Self) -> [f32; 5] {
        dispatch!(simd => self.compare(simd, other))
    }

    /// In the middle, and at each side of the rim.
    #[inline(always)]
    fn compare<S: Simd>(&self, simd: S, other: &Self) -> [f32; 5] {
        let (mut best, light) = ((u32::MAX, START), &other.channels[0].values);
        for start in [START, 1, SIDE, SIDE + 2, 2 * SIDE + 1, 0, 2, 2 * SIDE, 2 * SIDE + 2] {
            let mut sums = u16x16::splat(simd, 0);
            for at in (0..LENGTH).step_by(32) {
                let (a, b): (u8x32<S>, u8x32<S>) = (
                    load(simd, &self.channels[0].values, START + at),
                    load(simd, light, start + at),
                );
                sums += ((a.max(b) - a.min(b)) & load::<S, u8x32<S>>(simd, &MIDDLE, at))
                    .pairwise_widening_add();
            }
            // Between flat cells noise would choose, so a shift must gain about a level a sample.
            let toll = if start == START { 0 } else { AREA as u32 / 2 };
            best = best.min((sums.pairwise_widening_add().reduce_sum() + toll, start));
        }
        let mut gaps = [0; LENGTH];
        for at in (0..LENGTH).step_by(32) {
            let mut gap = u8x32::splat(simd, 0);
            for (own, other) in self.channels.iter().zip(&*other.channels) {
                let (own, other) = (own.load(simd, START + at), other.load(simd, best.1 + at));
                for ([value, ..], [_, low, high]) in [(own, other), (other, own)] {
                    gap = gap.max(low.saturating_sub(value)).max(value.saturating_sub(high));
                }
            }
            store(gap, &mut gaps, at);
        }
        let mut means = [0.0; 5];
        for (mean, (zone, area)) in means.iter_mut().zip(ZONES) {
            *mean = root_mean_square(simd, &gaps, zone, area);
        }
        means
    }
}

impl Channel {
    fn new(values: Plane) -> Self {
        let within_half = |pick: fn(u8, u8) -> u8| {
            let mut extremes = values;
            for at in START..AREA - START {
                let around = [at - SIDE, at, at + SIDE]
                    .map(|at| pick(pick(values[at - 1], values[at]), values[at + 1]));
                extremes[at] = values[at].midpoint(pick(pick(around[0], around[1]), around[2]));
            }
            extremes
        };
        Self { values, low: within_half(u8::min), high: within_half(u8::max) }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, at: usize) -> [u8x32<S>; 3] {
        [load(simd, &self.values, at), load(simd, &self.low, at), load(simd, &self.high, at)]
    }
}

#[inline(always)]
fn root_mean_square<S: Simd>(simd: S, values: &Zone, zone: &Zone, area: usize) -> f32 {
    let mut sums = i32x8::splat(simd, 0);
    for at in (0..LENGTH).step_by(32) {
        let pairs: i16x16<S> =
            (load::<S, u8x32<S>>(simd, values, at) & load::<S, u8x32<S>>(simd, zone, at)).bitcast();
        let (even, odd) = (pairs & 0xff, (pairs >> 8) & 0xff);
        sums += even.pairwise_dot_product(even) + odd.pairwise_dot_product(odd);
    }
    (sums.reduce_sum() as f32 / area as f32).sqrt()
}

/// A mask of the samples from the first of each two numbers up to the second.
const fn zone([top, bottom]: [usize; 2], [left, right]: [usize; 2]) -> Zone {
    let (mut zone, mut at) = ([0; LENGTH], 0);
    while at < LENGTH {
        let (y, x) = ((START + at) / SIDE, (START + at) % SIDE);
        zone[at] = if top <= y && y < bottom && left <= x && x < right { u8::MAX } else { 0 };
        at += 1;
    }
    zone
}
