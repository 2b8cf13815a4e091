//! Looks for an edge beside one side of one cell.
//!
//! The side is cut into pieces, and each piece votes with the sign of its slope. So a faint line
//! counts as much as a bold one, and a bold picture that touches the side counts for little.

use ndarray::ArrayView2;

use super::{Direction, slope};
use crate::geometry::{Point, Vector};
use crate::statistics::quantile;

const PIECES: usize = 6;
/// Pixels are averaged along a piece, so that a dotted line is a line.
const SAMPLES_PER_PIECE: usize = 4;
/// This share of the votes arises by chance, or from the strokes of a letter.
const CHANCE: f32 = 0.35;
/// A whole vote in grain, in units of its lower quartile: about twice its deviation.
const GRAIN_QUARTILES: f32 = 6.0;
/// Small cells are all line and picture, which is no grain: a step of 20 levels always counts.
const COARSEST_GRAIN: f32 = 60.0;
/// Within this many pixels of an edge, much weaker ones are its blur or JPEG's ringing.
const HALO: usize = 4;

/// Measures sides in a picture.
pub(super) struct Gauge<'a> {
    gray: ArrayView2<'a, u8>,
    threshold: f32,
    sums: Vec<i16>,
    votes: Vec<f32>,
    slopes: Vec<f32>,
}

impl<'a> Gauge<'a> {
    /// `threshold` is the least [`slope`] that earns a whole vote.
    pub(super) fn new(gray: ArrayView2<'a, u8>, threshold: f32) -> Self {
        Self { gray, threshold, sums: Vec::new(), votes: Vec::new(), slopes: Vec::new() }
    }

    /// Whether `point` lies in the picture, or at most `slack` pixels outside it.
    pub(super) fn sees(&self, point: Point, slack: f32) -> bool {
        let (height, width) = self.gray.dim();
        let within = |at: f32, size: usize| (-slack..size as f32 + slack).contains(&(at + 0.5));
        within(point.x, width) && within(point.y, height)
    }

    /// Asks more of an edge from now on, if even the smoothest quarter of the ground within `reach`
    /// pixels of these stretches has a grain, as grass and wood do.
    pub(super) fn allow_for_grain(
        &mut self,
        stretches: &[[Point; 2]],
        direction: Direction,
        reach: usize,
    ) {
        let mut slopes = Vec::new();
        for (piece, &stretch) in (0..PIECES).cycle().zip(stretches) {
            self.sum_piece(stretch, piece, direction, reach);
            slopes.extend(self.sums.array_windows().map(|&window| f32::from(slope(window).abs())));
        }
        let grain = quantile(slopes, 0.25).unwrap_or(0.0) / SAMPLES_PER_PIECE as f32;
        self.threshold = self.threshold.max((GRAIN_QUARTILES * grain).min(COARSEST_GRAIN));
    }

    /// Measures the stretch between two points, moved sideways by up to `reach` pixels each way.
    pub(super) fn measure(&mut self, stretch: [Point; 2], direction: Direction, reach: usize) {
        let offsets = 2 * reach + 1;
        for values in [&mut self.votes, &mut self.slopes] {
            values.clear();
            values.resize(offsets, 0.0);
        }

        let whole_vote = self.threshold * SAMPLES_PER_PIECE as f32;
        for piece in 0..PIECES {
            self.sum_piece(stretch, piece, direction, reach);
            let totals = self.votes.iter_mut().zip(&mut self.slopes);
            for ((votes, slopes), &window) in totals.zip(self.sums.array_windows()) {
                let slope = f32::from(slope(window));
                *votes += slope.clamp(-whole_vote, whole_vote);
                *slopes += slope;
            }
        }
        for (votes, slopes) in self.votes.iter_mut().zip(&mut self.slopes) {
            let share = votes.abs() / (whole_vote * PIECES as f32);
            *votes = ((share - CHANCE) / (1.0 - CHANCE)).max(0.0);
            *slopes = slopes.abs() * *votes;
        }
    }

    /// How surely an edge runs along what was last measured, from 0 to 1.
    pub(super) fn presence(&self) -> f32 {
        self.votes.iter().fold(0.0, |most, &votes| votes.max(most))
    }

    /// The slope of the strongest edge along what was last measured, in no particular unit.
    pub(super) fn strength(&self) -> f32 {
        self.slopes.iter().fold(0.0, |most, &slope| slope.max(most))
    }

    /// How much of an edge there is at each offset of what was last measured, from 0 to 1.
    pub(super) fn profile(&self) -> impl Iterator<Item = f32> {
        (0..self.votes.len()).map(|index| {
            if self.votes[index] == 0.0 {
                return 0.0;
            }
            let near =
                &self.slopes[index.saturating_sub(HALO)..self.slopes.len().min(index + HALO + 1)];
            let strongest = near.iter().fold(f32::MIN_POSITIVE, |most, &slope| slope.max(most));
            self.votes[index] * (2.5 * self.slopes[index] / strongest - 0.5).clamp(0.0, 1.0)
        })
    }

    /// The offset, in pixels, of the middle of the edges that were last measured.
    pub(super) fn offset(&self) -> f32 {
        let (mut mass, mut moment) = (f32::MIN_POSITIVE, 0.0);
        for (index, value) in self.profile().enumerate() {
            mass += value;
            moment += value * (index as f32 - (self.votes.len() / 2) as f32);
        }
        moment / mass
    }

    /// Sums the sections across one piece of a stretch.
    fn sum_piece(
        &mut self,
        [from, to]: [Point; 2],
        piece: usize,
        direction: Direction,
        reach: usize,
    ) {
        let step: Vector = (to - from) / (PIECES * SAMPLES_PER_PIECE) as f32;
        self.sums.clear();
        // A slope needs two more pixels on each side.
        self.sums.resize(2 * (reach + 2) + 1, 0);
        for sample in piece * SAMPLES_PER_PIECE..(piece + 1) * SAMPLES_PER_PIECE {
            self.add_section(from + step * (sample as f32 + 0.5), direction);
        }
    }

    /// Adds the pixels across the side at `point`. Outside the picture, its rim is repeated.
    fn add_section(&mut self, point: Point, direction: Direction) {
        let (height, width) = self.gray.dim();
        let Some(pixels) = self.gray.as_slice() else { return };
        let (x, y) = ((point.x + 0.5) as usize, (point.y + 0.5) as usize);
        let (line, middle, last, stride) = match direction {
            Direction::Upright => (y.min(height - 1) * width, x, width - 1, 1),
            Direction::Level => (x.min(width - 1), y, height - 1, width),
        };
        let half = self.sums.len() / 2;
        if (half..last.saturating_sub(half)).contains(&middle) {
            let section = &pixels[line + (middle - half) * stride..];
            let add = |sum: &mut i16, pixel: u8| *sum = sum.wrapping_add(pixel.into());
            let sums = self.sums.iter_mut();
            match direction {
                Direction::Upright => sums.zip(section).for_each(|(sum, &pixel)| add(sum, pixel)),
                Direction::Level => {
                    sums.enumerate().for_each(|(at, sum)| add(sum, section[at * width]));
                }
            }
            return;
        }
        for (at, sum) in (middle.min(last)..).zip(&mut self.sums) {
            *sum += i16::from(pixels[line + at.saturating_sub(half).min(last) * stride]);
        }
    }
}
