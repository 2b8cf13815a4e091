//! What solving a puzzle comes to.

use std::fmt;

use serde::Serialize;

use crate::puzzle::symbols;
use crate::{Cause, Cell, Puzzle, Tile};

/// The verdict on a puzzle, with the solutions that were found. It prints as those and a sentence.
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

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unique { solution } => writeln!(f, "{solution}\nThis is the only solution."),
            Self::Multiple { solution, other } => {
                writeln!(
                    f,
                    "{solution}\n\n{other}\nThere are several solutions, and these are two."
                )
            }
            Self::None { cause } => writeln!(f, "There is no solution: {cause}."),
            Self::Undecided { solution: Some(solution) } => {
                writeln!(f, "{solution}\nThis is a solution, but perhaps not the only one.")
            }
            Self::Undecided { solution: None } => writeln!(f, "The search was cut short."),
        }
    }
}

/// Where the tents stand. It prints a line for each row, and in JSON is a string for each row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution {
    columns: usize,
    /// In reading order.
    tiles: Vec<Tile>,
}

impl Solution {
    pub(crate) fn new(puzzle: &Puzzle, tents: impl Iterator<Item = Cell>) -> Self {
        let mut tiles = puzzle.unmarked_tiles();
        tents.for_each(|tent| tiles[puzzle.index(tent)] = Tile::Tent);
        Self { columns: puzzle.columns(), tiles }
    }

    /// The tents, in reading order.
    pub fn tents(&self) -> impl Iterator<Item = Cell> + Clone {
        Cell::all(self.tiles.len() / self.columns, self.columns).filter(|&cell| self.has_tent(cell))
    }

    /// Whether a tent stands on `cell`.
    pub fn has_tent(&self, cell: Cell) -> bool {
        let row = self.tiles.chunks(self.columns).nth(cell.row);
        row.and_then(|row| row.get(cell.column)) == Some(&Tile::Tent)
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

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<_> = self.tiles.chunks(self.columns).map(symbols).collect();
        f.write_str(&rows.join("\n"))
    }
}

impl Serialize for Solution {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.tiles.chunks(self.columns).map(symbols))
    }
}
