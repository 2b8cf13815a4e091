//! Places beside a board, measured in cells.

use gamevision_core::geometry::Quad;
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
    pub(super) fn pair(self, along: f32, across: f32) -> [f32; 2] {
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
    /// The upright area of `size` whose middle is `along` this side and `out` from the board.
    pub(in crate::vision) fn area(
        self,
        lattice: &Lattice,
        [along, out]: [f32; 2],
        size: [f32; 2],
    ) -> Quad {
        let across = if self.is_after { self.axis.extent(lattice).1 as f32 + out } else { -out };
        let ([x, y], [wide, high]) =
            (self.axis.pair(along, across), self.axis.pair(size[0], size[1]));
        lattice.span(x - wide / 2.0, y - high / 2.0, wide, high)
    }
}
