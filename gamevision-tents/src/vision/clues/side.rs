//! Places beside a board, measured in cells.

use gamevision_core::Cell;
use gamevision_core::geometry::{Point, Quad};
use gamevision_core::grid::Lattice;

/// Which lines of a board some clues count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::vision) enum Axis {
    Rows,
    Columns,
}

impl Axis {
    pub(in crate::vision) const BOTH: [Self; 2] = [Self::Rows, Self::Columns];

    /// How many such lines a lattice has, and how long each is.
    pub(in crate::vision) fn extent(self, lattice: &Lattice) -> (usize, usize) {
        match self {
            Self::Rows => (lattice.rows(), lattice.columns()),
            Self::Columns => (lattice.columns(), lattice.rows()),
        }
    }

    /// `[x, y]` from a distance along a line of such clues and one across it, or the reverse.
    pub(super) fn pair<T>(self, along: T, across: T) -> [T; 2] {
        match self {
            Self::Rows => [across, along],
            Self::Columns => [along, across],
        }
    }
}

/// Where clues may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::vision) struct Side {
    pub(in crate::vision) axis: Axis,
    /// To the right or below, rather than to the left or above.
    pub(in crate::vision) is_after: bool,
}

impl Side {
    /// The point that is `along` this side and `out` from the board.
    pub(in crate::vision) fn at(self, lattice: &Lattice, along: f32, out: f32) -> Point {
        let [x, y] = self.place(lattice, along, out);
        lattice.at(x, y)
    }

    /// The upright rectangle of this width and height around such a point.
    pub(super) fn area(
        self,
        lattice: &Lattice,
        [along, out]: [f32; 2],
        [wide, high]: [f32; 2],
    ) -> Quad {
        let [x, y] = self.place(lattice, along, out);
        lattice.span(x - wide / 2.0, y - high / 2.0, wide, high)
    }

    /// The cell at this end of a row or a column.
    pub(super) fn cell(self, lattice: &Lattice, line: usize) -> Cell {
        let last = self.axis.extent(lattice).1 - 1;
        let [column, row] = self.axis.pair(line, if self.is_after { last } else { 0 });
        Cell::new(row, column)
    }

    fn place(self, lattice: &Lattice, along: f32, out: f32) -> [f32; 2] {
        let across = if self.is_after { self.axis.extent(lattice).1 as f32 + out } else { -out };
        self.axis.pair(along, across)
    }
}
