//! Guesses at a few cells of a lattice: edges that cross another edge at even steps.

use super::segments::{Segment, Segments};
use super::{Direction, MIN_PITCH};
use crate::geometry::{Point, Quad, Vector};
use crate::statistics::sort_by_number;

/// The shortest edge, in cells, that counts as a line. Pictures in cells have shorter ones.
const SHORTEST_LINE: f32 = 1.4;
/// How far, in cells, a line may lie from where its neighbours put it.
const UNEVENNESS: f32 = 0.07;
/// Cells are at most this much longer than wide, at a slant too.
const MOST_OBLONG: f32 = 1.7;
/// A line's neighbour is among this many next edges.
const NEIGHBOURS: usize = 12;
/// A seed has at most this many lines each way.
const SEED_LINES: usize = 5;

/// A few neighbouring corners of a lattice.
#[derive(Debug)]
pub(super) struct Seed {
    /// Each corner's column and row, and its place in the picture.
    pub(super) corners: Vec<([i32; 2], Point)>,
    /// How many columns and rows of cells they span.
    pub(super) size: [i32; 2],
    /// The width of a cell, in pixels.
    pub(super) pitch: f32,
}

/// Edges at even steps, each with its number of steps from the first.
#[derive(Default)]
struct Chain<'a> {
    lines: Vec<(i32, &'a Segment)>,
    pitch: f32,
    /// Lines found less lines missing, so that half the true pitch scores no better than double.
    score: i32,
}

impl Seed {
    /// The seed on a level edge, if edges cross it evenly and one of those is crossed evenly too.
    /// Crossings in the `skipped` areas don't count, since an edge may run on through several boards.
    pub(super) fn on(number: usize, segments: &Segments, skipped: &[Quad]) -> Option<Self> {
        let probe = &segments.level[number];
        let ends = probe.ends(Direction::Level);
        if skipped.iter().any(|area| ends.iter().all(|&end| area.contains(end))) {
            return None;
        }
        let is_free = |edge: &Segment, direction, along| {
            !skipped.iter().any(|area| area.contains(edge.point(direction, along)))
        };
        let pitches = [MIN_PITCH, probe.seen / SHORTEST_LINE];
        let across = best_chain(probe, &segments.upright, pitches, &|at| {
            is_free(probe, Direction::Level, at)
        })?;
        let (least, most) = (across.pitch / MOST_OBLONG, across.pitch * MOST_OBLONG);
        // Edges try different parts of their chains, which may run through two boards.
        let columns = across.around([2, 1, 3][number % 3] * across.lines.len() / 4);
        let chains = columns.iter().filter_map(|(_, line)| {
            best_chain(line, &segments.level, [least.max(MIN_PITCH), most], &|at| {
                is_free(line, Direction::Upright, at)
            })
        });
        let down = chains.max_by_key(|chain| chain.score)?;
        let height = |level: &Segment| columns[0].1.meeting(level);
        let rows = down.around(down.lines.partition_point(|line| height(line.1) < height(probe)));
        let corners = rows.iter().flat_map(|&(row, level)| {
            columns.iter().map(move |&(column, upright)| ([column, row], level.corner(upright)))
        });
        let size = [columns.last()?.0, rows.last()?.0];
        Some(Self { corners: corners.collect(), size, pitch: across.pitch })
    }

    /// The mean of the corners.
    pub(super) fn center(&self) -> Point {
        let sum: Vector = self.corners.iter().map(|(_, at)| at.coords).sum();
        Point::from(sum / self.corners.len() as f32)
    }
}

impl<'a> Chain<'a> {
    /// Steps on from the first of `crossings` until two lines in a row are missing.
    fn follow(&mut self, crossings: &[(f32, &'a Segment)], mut pitch: f32) {
        let (mut at, first) = crossings[0];
        let (mut rest, mut number, mut steps) = (&crossings[1..], 0, 1);
        self.lines.clear();
        self.lines.push((number, first));
        (self.pitch, self.score) = (pitch, 1);
        while steps <= 2 {
            let (expected, tolerance) = (at + steps as f32 * pitch, 1.0 + UNEVENNESS * pitch);
            rest = &rest[rest.iter().take_while(|c| c.0 < expected - tolerance).count()..];
            let near = rest.iter().take_while(|c| c.0 <= expected + tolerance);
            let long = near.filter(|c| c.1.seen >= SHORTEST_LINE * pitch);
            let miss = |crossing: &(f32, _)| (crossing.0 - expected).abs();
            let Some(&(found, line)) = long.min_by(|a, b| miss(a).total_cmp(&miss(b))) else {
                steps += 1;
                continue;
            };
            // The pitch follows perspective, but not each line's own error.
            pitch = (pitch + 0.3 * (found - expected) / steps as f32).max(MIN_PITCH);
            number += steps;
            self.lines.push((number, line));
            self.score += 2 - steps;
            (at, steps) = (found, 1);
            self.pitch = (at - crossings[0].0) / number as f32;
        }
    }

    /// The few lines around one, numbered from zero.
    fn around(&self, middle: usize) -> Vec<(i32, &'a Segment)> {
        let last_start = self.lines.len().saturating_sub(SEED_LINES);
        let lines = &self.lines[middle.saturating_sub(SEED_LINES / 2).min(last_start)..];
        lines.iter().take(SEED_LINES).map(|&(number, line)| (number - lines[0].0, line)).collect()
    }
}

/// The best chain of at least three `others` across `probe`, with a pitch from `least` to `most`.
fn best_chain<'a>(
    probe: &Segment,
    others: &'a [Segment],
    [least, most]: [f32; 2],
    is_free: &dyn Fn(f32) -> bool,
) -> Option<Chain<'a>> {
    let long = others.iter().take_while(|other| other.seen >= SHORTEST_LINE * least);
    let mut crossings: Vec<_> = long
        .map(|other| (probe.meeting(other), other))
        .filter(|&(at, other)| probe.reaches(at) && other.reaches(other.meeting(probe)))
        .filter(|&(at, _)| is_free(at))
        .collect();
    sort_by_number(&mut crossings, |crossing| crossing.0);
    let (mut best, mut chain) = (Chain::default(), Chain::default());
    for (index, &(at, first)) in crossings.iter().enumerate() {
        let is_line = |pitch: f32, line: &Segment| line.seen >= SHORTEST_LINE * pitch;
        let later = crossings[index + 1..].iter().map(|&(next, line)| (next - at, line));
        let in_range = later.take_while(|&(pitch, _)| pitch <= most && is_line(pitch, first));
        let neighbours = in_range.filter(|&(pitch, line)| pitch >= least && is_line(pitch, line));
        for (pitch, _) in neighbours.take(NEIGHBOURS) {
            let room = (crossings[crossings.len() - 1].0 - at) / pitch + 1.5;
            if room < (best.score + 1) as f32 {
                break;
            }
            chain.follow(&crossings[index..], pitch);
            if chain.score > best.score && (least..=most).contains(&chain.pitch) {
                std::mem::swap(&mut best, &mut chain);
            }
        }
    }
    (best.score >= 3).then_some(best)
}
