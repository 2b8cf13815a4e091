//! The angles and distances that can be voted for. They are rounded as OpenCV rounds them, so
//! that every vote falls into the same bin.

use std::f64::consts::{PI, TAU};
use std::ops::RangeInclusive;

use crate::{Error, Result};

/// Adding this to a smaller number leaves that, rounded half to even, in the sum's low bits.
const ROUNDER: f32 = (3 << 22) as f32;
/// Keeps every distance well within what [`ROUNDER`] can round.
const MAX_DISTANCES: u64 = 1 << 22;
/// Bounds both the time and the memory.
const MAX_BINS: u64 = 1 << 28;

/// Which lines to look for.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    min_votes: u32,
    distance_step: f32,
    angle_step: f32,
    angles: RangeInclusive<f32>,
}

impl Options {
    /// Lines through at least `min_votes` edge pixels, at any angle, to a pixel and a degree.
    pub fn new(min_votes: u32) -> Self {
        let angle_step = (PI / 180.0) as f32;
        Self { min_votes, distance_step: 1.0, angle_step, angles: 0.0..=PI as f32 }
    }

    /// Tells distances apart to this many pixels.
    #[must_use]
    pub fn with_distance_step(self, distance_step: f32) -> Self {
        Self { distance_step, ..self }
    }

    /// Tells angles apart to this many radians.
    #[must_use]
    pub fn with_angle_step(self, angle_step: f32) -> Self {
        Self { angle_step, ..self }
    }

    /// Tries only these angles, in steps from the first. They may be negative, and may span half
    /// a turn: `-0.1..=0.1` finds the lines that are nearly vertical.
    #[must_use]
    pub fn with_angles(self, angles: RangeInclusive<f32>) -> Self {
        Self { angles, ..self }
    }
}

/// Checked options, for a picture of a given size.
pub(super) struct Space {
    pub(super) min_votes: u32,
    pub(super) first_angle: f32,
    pub(super) angle_step: f32,
    pub(super) angle_count: usize,
    distance_step: f32,
    /// The bin of the distance 0. The first and last bins get no votes.
    middle: u32,
}

impl Space {
    pub(super) fn new(options: &Options, (height, width): (usize, usize)) -> Result<Self> {
        let Options { min_votes, distance_step, angle_step, ref angles } = *options;
        if min_votes == 0 {
            return Err(Error::parameter("min_votes", "must be at least 1"));
        }
        for (name, step) in [("distance_step", distance_step), ("angle_step", angle_step)] {
            if !(step.is_normal() && step > 0.0) {
                return Err(Error::parameter(name, format!("must be above 0, not {step}")));
            }
        }
        let angle_count = count_angles(angles, angle_step)?;
        let farthest = (width as f64).hypot(height as f64) / f64::from(distance_step);
        let distances = (2.0 * farthest.ceil() + 5.0) as u64;
        let bins = distances.saturating_mul(angle_count);
        for (what, actual, limit) in [
            ("distances to vote for", distances, MAX_DISTANCES),
            ("lines to vote for", bins, MAX_BINS),
        ] {
            if actual > limit {
                return Err(Error::TooLarge { what, actual, limit });
            }
        }
        let (first_angle, angle_count) = (*angles.start(), angle_count as usize);
        let middle = (distances / 2) as u32;
        Ok(Self { min_votes, first_angle, angle_step, angle_count, distance_step, middle })
    }

    pub(super) fn distance_count(&self) -> usize {
        2 * self.middle as usize + 1
    }

    /// No line has more pixels: it crosses each row, or each column, in a step times √2 at most.
    pub(super) fn most_votes(&self, (height, width): (usize, usize)) -> f64 {
        height.max(width) as f64 * (1.5 * f64::from(self.distance_step) + 0.5).ceil()
    }

    pub(super) fn distance(&self, bin: usize) -> f32 {
        (bin as f32 - self.middle as f32) * self.distance_step
    }

    /// The normal at `angle`, in bins a pixel.
    pub(super) fn normal(&self, angle: f64) -> [f32; 2] {
        [angle.cos(), angle.sin()].map(|part| (part * f64::from(1.0 / self.distance_step)) as f32)
    }

    /// The bin of the line through a pixel.
    #[inline(always)]
    pub(super) fn bin(&self, [x, y]: [f32; 2], [cos, sin]: [f32; 2]) -> u32 {
        (x * cos + y * sin + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits() - self.middle)
    }
}

fn count_angles(angles: &RangeInclusive<f32>, step: f32) -> Result<u64> {
    /// Of a step: the last angle counts even if rounding has put it this far out of reach.
    const SLACK: f64 = 1e-3;
    let [first, last, step] = [*angles.start(), *angles.end(), step].map(f64::from);
    if !(first.abs() <= TAU && (0.0..=PI + SLACK).contains(&(last - first))) {
        let reason = format!("must rise by π at most and start within 2π of 0, not {angles:?}");
        return Err(Error::parameter("angles", reason));
    }
    let steps = ((last - first) / step + SLACK).floor();
    // Half a turn on, the lines are those of the first angle again.
    let repeats = steps > 0.0 && (PI - steps * step).abs() < step / 2.0;
    Ok((steps + f64::from(!repeats)) as u64)
}
