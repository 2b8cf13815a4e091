//! Grows a lattice on past what lies over it, and tells which cells that hides.

use super::{End, Growth, MEASURED, Side};
use crate::Cell;
use crate::geometry::Point;
use crate::grid::lines::{CoveredLattice, Direction, MAX_SIDE};

/// The most rows or columns in one run that may be hidden.
const LONGEST_LEAP: i32 = 3;
/// How far out a last row must show, in cells.
const LEAST_SHOWN: f32 = 0.4;

impl Growth<'_> {
    /// Like [`Self::finish`], but `None` unless some cell is hidden.
    pub(in crate::grid::lines) fn finish_behind_covers(
        mut self,
        to_picture: impl Fn(Point) -> Point,
    ) -> Option<CoveredLattice> {
        self.complete()?;
        while End::all().any(|end| self.leap(end)) {
            self.grow()?;
        }
        End::all().for_each(|end| self.take_half_hidden(end));
        let lattice = self.lattice(to_picture)?;
        let hidden: Vec<_> = lattice.cells().filter(|&cell| self.is_hidden(cell)).collect();
        (!hidden.is_empty()).then_some(CoveredLattice { lattice, hidden })
    }

    /// Takes in the rows or columns up to one that plainly belongs, if there is one within reach.
    fn leap(&mut self, end: End) -> bool {
        let End { direction, is_start } = end;
        let (next, step) = (self.next_cell(end), if is_start { -1 } else { 1 });
        let room = (MAX_SIDE - self.cells[direction.index()].len()) as i32;
        let landing = (1..room.min(LONGEST_LEAP + 1)).map(|gap| next + step * gap).find(|&cell| {
            // Rungs alone may be those of the next board, which is seldom in step with this one.
            let is_in_step = |growth: &mut Self, line: i32| {
                let sides = growth.sides(direction.other(), line..line + 1);
                let presence = growth.survey(sides, MEASURED).presence;
                growth.is_there(presence)
            };
            self.is_visible(direction, cell, MEASURED)
                && self.belongs(end, cell)
                && is_in_step(self, cell + i32::from(!is_start))
        });
        landing.inspect(|&cell| self.include(direction, cell)).is_some()
    }

    /// Takes in the next row or column if its rungs set out plainly, though they don't arrive.
    fn take_half_hidden(&mut self, end: End) {
        let (direction, cell) = (end.direction, self.next_cell(end));
        let stubs = self.survey(self.rungs(direction, cell), end.inner_part(LEAST_SHOWN));
        if self.is_visible(direction, cell, MEASURED)
            && stubs.strength >= self.faint()
            && self.is_there(stubs.presence)
        {
            self.include(direction, cell);
        }
    }

    /// Whether the sides that a cell shares with others are mostly missing. A cover's own edge may
    /// run along two of them, so it is enough that those of one direction are.
    fn is_hidden(&mut self, Cell { row, column }: Cell) -> bool {
        let place = [self.cells[0].start + column as i32, self.cells[1].start + row as i32];
        Direction::BOTH.into_iter().any(|direction| {
            let (cell, first) = (place[direction.index()], place[direction.other().index()]);
            let inner = self.inner_lines(direction);
            let lines = first.max(inner.start)..(first + 2).min(inner.end);
            let sides = lines.map(|line| Side { direction, line: line as f32, cell });
            let presence = self.survey(sides, MEASURED).presence;
            !self.is_there(presence)
        })
    }
}
