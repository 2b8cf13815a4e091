//! What solving a puzzle comes to.

use std::fmt;

use serde::Serialize;

use crate::{Cell, Puzzle, Tile};

/// The verdict on a puzzle, with the solutions that were found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "status", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// There is exactly one solution.
    #[non_exhaustive]
    Unique {
        /// The solution.
        #[serde(rename = "grid")]
        solution: Solution,
    },
    /// There are at least two solutions.
    #[non_exhaustive]
    Multiple {
        /// One of them.
        #[serde(rename = "grid")]
        solution: Solution,
        /// Another.
        other: Solution,
    },
    /// There is no solution.
    #[non_exhaustive]
    None {
        /// Why not.
        cause: Cause,
    },
    /// The budget ran out first.
    #[non_exhaustive]
    Undecided {
        /// A solution, if one was found. It may not be the only one.
        #[serde(rename = "grid", skip_serializing_if = "Option::is_none")]
        solution: Option<Solution>,
    },
}

impl Outcome {
    /// The first solution, if any was found.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Unique { solution } | Self::Multiple { solution, .. } => Some(solution),
            Self::Undecided { solution } => solution.as_ref(),
            Self::None { .. } => None,
        }
    }

    /// Whether there is exactly one solution.
    pub fn is_unique(&self) -> bool {
        matches!(self, Self::Unique { .. })
    }
}

/// Why a puzzle has no solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// Every way of placing the tents breaks some rule.
    Exhaustive,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("every way of placing the tents breaks a rule")
    }
}

/// Where the tents stand. In JSON it is a string for each row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    board: Puzzle,
}

impl Solution {
    pub(crate) fn new(puzzle: &Puzzle, tents: impl IntoIterator<Item = Cell>) -> Self {
        let mut board = puzzle.without_marks();
        for tent in tents {
            board.set_tile(tent, Tile::Tent).expect("the solver places tents on the board");
        }
        Self { board }
    }

    /// The tents, in reading order.
    pub fn tents(&self) -> impl Iterator<Item = Cell> + Clone {
        self.board.cells_with(Tile::Tent)
    }

    /// Whether a tent stands on `cell`.
    pub fn has_tent(&self, cell: Cell) -> bool {
        self.board.tile(cell) == Some(Tile::Tent)
    }

    /// The cells where the player of `puzzle` has placed a tent or grass against this solution.
    pub fn wrong_marks(&self, puzzle: &Puzzle) -> Vec<Cell> {
        let is_wrong = |&(cell, tile): &(Cell, Tile)| match tile {
            Tile::Tent => !self.has_tent(cell),
            Tile::Grass => self.has_tent(cell),
            Tile::Empty | Tile::Tree => false,
        };
        puzzle.tiles().filter(is_wrong).map(|(cell, _)| cell).collect()
    }
}

impl Serialize for Solution {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.board.grid().serialize(serializer)
    }
}
