//! Counts the votes one angle at a time, so that the counters stay in the fastest cache, and
//! finds each angle's peaks as soon as the next has been counted.

use std::ops::Range;

use ndarray::ArrayView2;

use super::space::Space;
use super::{Line, Options};
use crate::components::Runs;
use crate::simd::dispatch;
use crate::statistics::sort_by_number;
use crate::{Result, rows};

/// The lines that have enough votes and more than their four neighbours in angle and distance,
/// the strongest first. One edge can still give several: [`suppress`](super::suppress) those.
///
/// # Errors
/// When an option makes no sense, when the steps give more than 2²² distances or 2²⁸ lines to vote
/// for, or when `edges` has more than [`MAX_PIXELS`](crate::components::MAX_PIXELS).
pub fn lines(edges: ArrayView2<'_, u8>, options: &Options) -> Result<Vec<Line>> {
    let space = Space::new(options, edges.dim())?;
    let voters = Voters::new(&Runs::of(edges)?);
    let angles = std::iter::successors(Some(space.first_angle), |at| Some(at + space.angle_step));
    let normals: Vec<_> =
        angles.take(space.angle_count).map(|angle| space.normal(angle.into())).collect();
    let parts = rows::split(normals.len(), voters.xs.len());
    let mut lines = rows::in_parallel(parts, |part| scan(&space, &voters, &normals, part)).concat();
    sort_by_number(&mut lines, |line| -f64::from(line.votes()));
    Ok(lines)
}

/// The edge pixels.
struct Voters {
    xs: Vec<f32>,
    ys: Vec<f32>,
}

impl Voters {
    /// Neighbours vote for the same line, and a counter can't be raised again until its last value
    /// is stored. So the pixels are taken in turn from this many parts of the picture.
    const PARTS: usize = 8;

    fn new(runs: &Runs) -> Self {
        let count = runs.pixel_count();
        let (mut xs, mut ys) = (vec![0.0; count], vec![0.0; count]);
        let mut places = (0..Self::PARTS).flat_map(|part| (part..count).step_by(Self::PARTS));
        runs.pixels().for_each(|[x, y]| {
            let place = places.next().expect("there is a place for each pixel");
            (xs[place], ys[place]) = (x as f32, y as f32);
        });
        Self { xs, ys }
    }

    #[inline(always)]
    fn vote(&self, space: &Space, normal: [f32; 2], votes: &mut [u32]) {
        const BATCH: usize = 256;
        let mut bins = [0; BATCH];
        for (xs, ys) in self.xs.chunks(BATCH).zip(self.ys.chunks(BATCH)) {
            for ((bin, &x), &y) in bins.iter_mut().zip(xs).zip(ys) {
                *bin = space.bin([x, y], normal);
            }
            let (groups, rest) = bins[..xs.len()].as_chunks::<{ Self::PARTS }>();
            let mut raise = |&bin: &u32| votes[bin as usize] = votes[bin as usize].wrapping_add(1);
            for group in groups {
                group.iter().for_each(&mut raise);
            }
            rest.iter().for_each(raise);
        }
    }
}

/// The peaks at some of the angles, by angle and then by distance.
fn scan(space: &Space, voters: &Voters, normals: &[[f32; 2]], angles: Range<usize>) -> Vec<Line> {
    let mut recent: [_; 3] = std::array::from_fn(|_| vec![0; space.distance_count()]);
    let mut lines = Vec::new();
    for next in angles.start.saturating_sub(1)..=angles.end {
        recent.rotate_left(1);
        recent[2].fill(0);
        if let Some(&normal) = normals.get(next) {
            dispatch!(_ => voters.vote(space, normal, &mut recent[2]));
        }
        if next > angles.start {
            let angle = space.first_angle + (next - 1) as f32 * space.angle_step;
            dispatch!(_ => push_peaks(space, angle, &recent, &mut lines));
        }
    }
    lines
}

#[inline(always)]
fn push_peaks(space: &Space, angle: f32, recent: &[Vec<u32>; 3], lines: &mut Vec<Line>) {
    const STRETCH: usize = 32;
    let [before, votes, after] = recent;
    for (index, stretch) in votes.chunks(STRETCH).enumerate() {
        if stretch.iter().fold(0, |most, &count| count.max(most)) < space.min_votes {
            continue;
        }
        for (bin, &count) in (index * STRETCH..).zip(stretch) {
            // Of equal neighbours the first wins.
            if count >= space.min_votes
                && (count > votes[bin - 1].max(before[bin]))
                    & (count >= votes[bin + 1].max(after[bin]))
            {
                lines.push(Line::new(space.distance(bin), angle, count));
            }
        }
    }
}
