//! Plans the taps that take a board from where it stands to its solution.

use gamevision_core::geometry::Point;
use gamevision_core::statistics::sort_by_number;

use super::Reading;
use crate::{Cell, Solution, Tile};

/// What an app does when an empty cell is tapped again and again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TapCycle {
    /// A tent, and then none. Whether grass comes before the cell is empty again makes no
    /// difference to a plan. So it is in Simon Tatham's version, where a tap also clears grass.
    TentFirst,
    /// Grass, a tent, and empty again, as in the mobile game.
    GrassFirst,
}

impl TapCycle {
    /// The cycle in which one tap turns `before` into `after`, if only one does.
    pub fn detect(before: Tile, after: Tile) -> Option<Self> {
        match (before, after) {
            (Tile::Empty, Tile::Tent) | (Tile::Tent, Tile::Grass) | (Tile::Grass, Tile::Empty) => {
                Some(Self::TentFirst)
            }
            (Tile::Empty, Tile::Grass) | (Tile::Grass, Tile::Tent) => Some(Self::GrassFirst),
            _ => None,
        }
    }
}

/// A cell that must gain or lose a tent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    cell: Cell,
    point: Point,
    from: Tile,
}

impl Move {
    /// The cell.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// Its centre in the picture.
    pub fn point(&self) -> Point {
        self.point
    }

    /// What it holds now.
    pub fn from(&self) -> Tile {
        self.from
    }

    /// What it should hold: a tent, or in place of a wrong tent [`Tile::Empty`], for which grass
    /// will do as well.
    pub fn to(&self) -> Tile {
        if self.from == Tile::Tent { Tile::Empty } else { Tile::Tent }
    }

    /// How many taps that takes.
    pub fn taps(&self, cycle: TapCycle) -> usize {
        match (self.from, cycle) {
            (Tile::Empty, TapCycle::GrassFirst) | (Tile::Grass, TapCycle::TentFirst) => 2,
            _ => 1,
        }
    }
}

impl Reading {
    /// The moves that bring the board to `solution`: first away with each wrong tent, and then each
    /// missing one, in reading order. Games don't ask for the grass, so none is laid.
    pub fn moves(&self, solution: &Solution) -> Vec<Move> {
        let tiles = self.puzzle().tiles();
        let differs = tiles.filter(|&(cell, tile)| {
            tile != Tile::Tree && (tile == Tile::Tent) != solution.has_tent(cell)
        });
        let mut moves: Vec<_> = differs
            .map(|(cell, from)| Move { cell, point: self.layout().center(cell), from })
            .collect();
        sort_by_number(&mut moves, |planned| planned.from != Tile::Tent);
        moves
    }

    /// The points to tap, in order, to make all of [`Self::moves`].
    pub fn taps(&self, solution: &Solution, cycle: TapCycle) -> Vec<Point> {
        let repeated = |planned: Move| std::iter::repeat_n(planned.point, planned.taps(cycle));
        self.moves(solution).into_iter().flat_map(repeated).collect()
    }
}
