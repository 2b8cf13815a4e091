//! Grows a seed into a whole lattice, a row or a column at a time.
//!
//! A new column is taken if the level lines run on through it, like the rungs of a ladder. That
//! needs no border around the board, and stops at clues, frames and whatever else stands beside it.
//! Each side that is seen improves the map, which says where to look next.

mod covers;

use std::ops::Range;

use super::gauge::Gauge;
use super::projection::Projection;
use super::seeds::Seed;
use super::{Direction, MAX_SIDE, MIN_SIDE, RuledLattice};
use crate::Cell;
use crate::geometry::{Point, Vector};
use crate::grid::Lattice;
use crate::statistics::quantile;

/// The part of a side that is measured. Its ends may be rounded, or crossed by bold lines.
const MEASURED: Range<f32> = 0.13..0.87;
/// The widest line, or gap between tiles, in cells.
const WIDEST_GAP: f32 = 0.3;
/// How far, in cells, a side is looked for beside its expected place.
const SEARCH: f32 = 0.06;
/// The least mean presence of the sides of a lattice.
const LEAST_SUPPORT: f32 = 0.5;
/// The least mean presence of a new column's rungs, as a part of that of the sides so far.
const LEAST_RUNGS: f32 = 0.5;
/// Rungs are faint below this part of the strength of the weaker sides so far.
const FAINT_RUNGS: f32 = 0.4;
/// The parts of a rung that still show when a tall picture stands across it.
const STUBS: [Range<f32>; 2] = [0.13..0.28, 0.72..0.87];
/// Cells are clear if edges are this much less present through them than along their sides.
const CLEAR: f32 = 0.2;
/// So many sides, evenly spread, speak for a whole row of them.
const MOST_MEASURED: usize = 12;
/// A page is curled if that moves its sides by this many cells, and a third of a pixel, on average.
const LEAST_CURL: f32 = 0.01;
/// At least this part of a seed's sides have an edge at just the same offset.
const LEAST_AGREEMENT: f32 = 0.35;
/// An edge is part of the boundary between cells if it is this common against the commonest.
const BOUNDARY_EDGE: f32 = 0.55;
/// No cell is this many times larger or smaller than the seed's.
const MOST_FORESHORTENING: f32 = 2.2;
/// A seed with edges this strong, against its own, through its cells has too long a pitch.
const SUBDIVIDED: f32 = 0.75;
/// A seed's corners may lie on either edge of a line, so they weigh little against a side.
const SEED_WEIGHT: f32 = 0.05;

/// One side of one cell: on which line of its direction it lies, and beside which cell of that.
#[derive(Clone, Copy)]
struct Side {
    direction: Direction,
    line: f32,
    cell: i32,
}

impl Side {
    fn place(self, along: f32) -> [f32; 2] {
        self.direction.pair(self.cell as f32 + along, self.line)
    }
}

/// One of the four ends of a lattice: the start or the end of the lines of a direction.
#[derive(Clone, Copy)]
struct End {
    direction: Direction,
    is_start: bool,
}

impl End {
    fn all() -> impl Iterator<Item = Self> {
        let both = |direction| [true, false].map(|is_start| Self { direction, is_start });
        Direction::BOTH.into_iter().flat_map(both)
    }

    /// What is measured of a rung at this end, if it shows only so far out.
    fn inner_part(self, depth: f32) -> Range<f32> {
        if self.is_start { 1.0 - depth..1.0 - MEASURED.start } else { MEASURED.start..depth }
    }
}

/// A lattice that is growing.
pub(super) struct Growth<'a> {
    gauge: Gauge<'a>,
    projection: Projection,
    /// The columns, and the rows.
    cells: [Range<i32>; 2],
    /// The width of the seed's cells, in pixels.
    pitch: f32,
    /// The width of a line or a gap, in cells.
    gap: f32,
    presence: Mean,
    /// Of each side that was seen.
    strengths: Vec<f32>,
}

/// The mean presence of a row of sides, and the median and upper quartile of their strength.
struct Survey {
    presence: f32,
    strength: f32,
    upper_strength: f32,
}

#[derive(Default)]
struct Mean {
    sum: f32,
    count: usize,
}

impl Mean {
    fn add(&mut self, value: f32) {
        self.sum += value;
        self.count += 1;
    }

    fn get(&self) -> f32 {
        self.sum / self.count.max(1) as f32
    }
}

impl<'a> Growth<'a> {
    /// Starts from a seed, if the picture bears it out.
    pub(super) fn new(seed: &Seed, gauge: Gauge<'a>) -> Option<Self> {
        let cells = seed.size.map(|size| 0..size);
        let projection = project(seed, [0.0; 2])?;
        let (presence, strengths) = Default::default();
        let mut growth =
            Self { gauge, projection, cells, pitch: seed.pitch, gap: 0.0, presence, strengths };
        let (down, level_gap) = growth.find_boundary(Direction::Level)?;
        let (across, upright_gap) = growth.find_boundary(Direction::Upright)?;
        growth.projection = project(seed, [across, down])?;
        growth.gap = level_gap.min(upright_gap);
        growth.observe_all()?;
        if growth.presence.get() < LEAST_SUPPORT {
            return None;
        }
        // The seed may reach past its board, or across to another.
        End::all().for_each(|end| while growth.retract(end) {});
        let is_whole = |direction: Direction| {
            let mut cells = growth.cells[direction.index()].clone();
            cells.len() > 1 && cells.all(|cell| growth.has_rungs(direction, cell, MEASURED))
        };
        Direction::BOTH.into_iter().all(is_whole).then_some(growth)
    }

    /// Grows as far as the lines go. `to_picture` maps the corners to the caller's coordinates.
    pub(super) fn finish(mut self, to_picture: impl Fn(Point) -> Point) -> Option<RuledLattice> {
        self.complete()?;
        let is_cut_off = End::all().any(|end| self.runs_out_of_the_picture(end));
        let (lattice, gap, support) = (self.lattice(to_picture)?, self.gap, self.presence.get());
        (lattice.rows().min(lattice.columns()) >= MIN_SIDE && support >= LEAST_SUPPORT)
            .then_some(RuledLattice { lattice, gap, support, is_cut_off })
    }

    fn complete(&mut self) -> Option<()> {
        self.grow()?;
        if self.projection.allow_curl(LEAST_CURL * self.pitch + 0.3)? {
            self.projection.refit()?;
            for _ in 0..2 {
                self.observe_all()?;
                self.grow()?;
            }
        }
        // What was taken on the evidence of a few rungs may not hold along the whole board.
        End::all().for_each(|end| while self.retract(end) {});
        Some(())
    }

    fn lattice(&self, to_picture: impl Fn(Point) -> Point) -> Option<Lattice> {
        let [columns, rows] = &self.cells;
        let corner = |Cell { row, column }| {
            let place = [columns.start + column as i32, rows.start + row as i32];
            to_picture(self.projection.at(place.map(|at| at as f32)))
        };
        Lattice::from_fn(rows.len(), columns.len(), corner).ok()
    }

    fn grow(&mut self) -> Option<()> {
        while End::all().filter(|&end| self.extend(end)).count() > 0 {
            self.projection.refit()?;
        }
        Some(())
    }

    fn observe_all(&mut self) -> Option<()> {
        self.presence = Mean::default();
        for direction in Direction::BOTH {
            self.sides(direction, self.inner_lines(direction)).for_each(|side| self.observe(side));
        }
        self.projection.refit()
    }

    /// Lays the seed's sides over one another, to find the middle and the width of the boundary
    /// between two cells: a line has two edges, and a gap between outlined tiles has more.
    fn find_boundary(&mut self, direction: Direction) -> Option<(f32, f32)> {
        let pitch = self.pitch(Side { direction, line: 1.0, cell: 0 })?;
        let reach = (pitch / 2.0) as usize + 1;
        let mut folded = vec![0.0; 2 * reach + 1];
        let sides = self.sides(direction, self.inner_lines(direction));
        let stretches: Vec<_> = sides.map(|side| self.stretch(side, MEASURED)).collect();
        self.gauge.allow_for_grain(&stretches, direction, reach);
        for &stretch in &stretches {
            self.gauge.measure(stretch, direction, reach);
            folded.iter_mut().zip(self.gauge.profile()).for_each(|(sum, value)| *sum += value);
        }
        let offsets = (0..).map(|index| (index as f32 - reach as f32) / pitch);
        // However small the cells, a line and its blur take up a few pixels.
        let widest = WIDEST_GAP.max(4.5 / pitch);
        let (near, far): (Vec<_>, Vec<_>) = offsets.zip(folded).partition(|e| e.0.abs() <= widest);
        let peak = |edges: &[(f32, f32)]| edges.iter().fold(0.0, |most, edge| edge.1.max(most));
        if peak(&near) < (LEAST_AGREEMENT * stretches.len() as f32).max(peak(&far) / SUBDIVIDED) {
            return None;
        }
        let least = BOUNDARY_EDGE * peak(&near);
        let mut edges = near.iter().filter(|edge| edge.1 >= least).map(|edge| edge.0);
        let first = edges.next()?;
        let last = edges.next_back().unwrap_or(first);
        // A slope spreads each edge by a pixel.
        Some(((first + last) / 2.0, (last - first - 2.0 / pitch).clamp(0.0, WIDEST_GAP)))
    }

    /// Adds the next row or column, if it belongs.
    fn extend(&mut self, end: End) -> bool {
        let End { direction, is_start } = end;
        let cell = self.next_cell(end);
        let cells = self.cells[direction.index()].clone();
        if cells.len() >= MAX_SIDE
            || !self.is_visible(direction, cell, MEASURED)
            || !self.belongs(end, cell)
        {
            return false;
        }
        self.rungs(direction, cell).for_each(|rung| self.observe(rung));
        // Outer lines are never fitted: beside tiles they have only one of their two edges.
        let old_border = if is_start { cells.start } else { cells.end };
        for side in self.sides(direction.other(), old_border..old_border + 1) {
            self.observe(side);
        }
        self.include(direction, cell);
        true
    }

    fn include(&mut self, direction: Direction, cell: i32) {
        let cells = &mut self.cells[direction.index()];
        *cells = cells.start.min(cell)..cells.end.max(cell + 1);
    }

    /// Drops the outermost row or column, unless it belongs.
    fn retract(&mut self, end: End) -> bool {
        let End { direction, is_start } = end;
        let cells = self.cells[direction.index()].clone();
        let cell = if is_start { cells.start } else { cells.end - 1 };
        let drop = cells.len() > 1 && !self.belongs(end, cell);
        if drop {
            self.cells[direction.index()] =
                if is_start { cell + 1..cells.end } else { cells.start..cell };
        }
        drop
    }

    /// Whether the next row or column is partly in the picture, and has rungs that far.
    fn runs_out_of_the_picture(&mut self, end: End) -> bool {
        let cell = self.next_cell(end);
        let parts = [MEASURED.end, 0.6, 0.4, 0.25].map(|depth| end.inner_part(depth));
        match parts.iter().position(|part| self.is_visible(end.direction, cell, part.clone())) {
            None | Some(0) => false,
            Some(index) => self.has_rungs(end.direction, cell, parts[index].clone()),
        }
    }

    fn next_cell(&self, end: End) -> i32 {
        let cells = &self.cells[end.direction.index()];
        if end.is_start { cells.start - 1 } else { cells.end }
    }

    /// Whether this part of most of the rungs beside `cell` is in the picture.
    fn is_visible(&self, direction: Direction, cell: i32, part: Range<f32>) -> bool {
        let sees = |&rung: &Side| {
            self.stretch(rung, part.clone()).iter().all(|&end| self.gauge.sees(end, 1.0))
        };
        2 * self.rungs(direction, cell).filter(sees).count() > self.inner_lines(direction).len()
    }

    /// Whether a row or a column at this end is part of the grid. It needs rungs. A shaded or
    /// mottled background makes faint ones, so those count only with a far side and clear cells.
    /// So do a few strong ones, since there is no rung between two cells that are filled in.
    fn belongs(&mut self, End { direction, is_start }: End, cell: i32) -> bool {
        let rungs = self.survey(self.rungs(direction, cell), MEASURED);
        let faint = self.faint();
        if rungs.strength >= faint && self.is_there(rungs.presence) {
            return true;
        }
        let far = cell + i32::from(!is_start);
        let far_side = self.survey(self.sides(direction.other(), far..far + 1), MEASURED);
        if !self.is_there(far_side.presence) {
            return false;
        }
        let between =
            self.rungs(direction, cell).map(|rung| Side { line: rung.line + 0.5, ..rung });
        let is_clear = self.survey(between, MEASURED).presence < rungs.presence - CLEAR;
        is_clear && (self.is_there(rungs.presence) || rungs.upper_strength >= faint)
            || STUBS.into_iter().all(|part| {
                let stubs = self.survey(self.rungs(direction, cell), part);
                stubs.strength >= faint && self.is_there(stubs.presence)
            })
    }

    /// The strength below which rungs are faint.
    fn faint(&self) -> f32 {
        FAINT_RUNGS * quantile(self.strengths.iter().copied(), 0.25).unwrap_or(0.0)
    }

    fn has_rungs(&mut self, direction: Direction, cell: i32, part: Range<f32>) -> bool {
        let rungs = self.survey(self.rungs(direction, cell), part);
        self.is_there(rungs.presence)
    }

    fn is_there(&self, presence: f32) -> bool {
        presence >= LEAST_RUNGS * self.presence.get().max(LEAST_SUPPORT)
    }

    fn survey(&mut self, sides: impl Iterator<Item = Side>, part: Range<f32>) -> Survey {
        let sides: Vec<_> = sides.collect();
        let (mut presence, mut strengths) = (Mean::default(), Vec::new());
        for &side in sides.iter().step_by(sides.len().div_ceil(MOST_MEASURED).max(1)) {
            let seen = self.measure(side, part.clone());
            presence.add(seen);
            strengths.push(if seen > 0.0 { self.gauge.strength() } else { 0.0 });
        }
        let [strength, upper_strength] =
            [0.5, 0.75].map(|share| quantile(strengths.iter().copied(), share).unwrap_or(0.0));
        Survey { presence: presence.get(), strength, upper_strength }
    }

    /// Measures a side, and adds it to the fit as far as it is there.
    fn observe(&mut self, side: Side) {
        let presence = self.measure(side, MEASURED);
        self.presence.add(presence);
        if presence > 0.0 {
            self.strengths.push(self.gauge.strength());
            let [from, to] = self.stretch(side, MEASURED);
            let [x, y] = side.direction.pair(0.0, self.gauge.offset());
            let seen = from.lerp(&to, 0.5) + Vector::new(x, y);
            let along = (to - from).normalize();
            self.projection.observe(side.place(0.5), seen, [-along.y, along.x].into(), presence);
        }
    }

    /// The presence of a part of a side.
    fn measure(&mut self, side: Side, part: Range<f32>) -> f32 {
        let Some(pitch) = self.pitch(side) else { return 0.0 };
        let reach = ((self.gap / 2.0 + SEARCH) * pitch + 2.0) as usize;
        self.gauge.measure(self.stretch(side, part), side.direction, reach);
        self.gauge.presence()
    }

    /// The distance in pixels from a side to the next line, unless the map has gone wild there.
    fn pitch(&self, side: Side) -> Option<f32> {
        let [here, next] = [side, Side { line: side.line + 1.0, ..side }]
            .map(|side| self.projection.at(side.place(0.5)));
        let pitch = (next - here).norm();
        let sane = self.pitch / MOST_FORESHORTENING..self.pitch * MOST_FORESHORTENING;
        (sane.contains(&pitch) && self.gauge.sees(here, 2.0)).then_some(pitch)
    }

    fn stretch(&self, side: Side, part: Range<f32>) -> [Point; 2] {
        [part.start, part.end].map(|along| self.projection.at(side.place(along)))
    }

    fn inner_lines(&self, direction: Direction) -> Range<i32> {
        let cells = &self.cells[direction.other().index()];
        cells.start + 1..cells.end
    }

    fn sides(&self, direction: Direction, lines: Range<i32>) -> impl Iterator<Item = Side> + use<> {
        let cells = self.cells[direction.index()].clone();
        lines.flat_map(move |line| {
            cells.clone().map(move |cell| Side { direction, line: line as f32, cell })
        })
    }

    /// The sides of the inner lines beside `cell`.
    fn rungs(&self, direction: Direction, cell: i32) -> impl Iterator<Item = Side> + use<> {
        self.inner_lines(direction).map(move |line| Side { direction, line: line as f32, cell })
    }
}

/// The map through a seed's corners, when the true corners lie `shift` cells past them.
fn project(seed: &Seed, shift: [f32; 2]) -> Option<Projection> {
    let mut projection = Projection::new(seed.center(), seed.pitch);
    for &([column, row], corner) in &seed.corners {
        let place = [column as f32 - shift[0], row as f32 - shift[1]];
        for normal in [[1.0, 0.0], [0.0, 1.0]] {
            projection.observe(place, corner, normal.into(), SEED_WEIGHT);
        }
    }
    projection.refit()?;
    Some(projection)
}
