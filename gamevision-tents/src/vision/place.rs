//! The parts of a board that a doubt can be about.

use std::fmt;

use serde::Serialize;

use crate::{Cell, Line};

/// A part of a board that a [`Doubt`](crate::Doubt) can be about.
///
/// In JSON it is `"board"`, `{"cell": [2, 0]}` or `{"clue": {"row": 2}}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Place {
    /// The board as a whole.
    Board,
    /// The clue of a row or a column.
    Clue(Line),
    /// A cell.
    Cell(Cell),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board => f.write_str("the board"),
            Self::Clue(line) => write!(f, "the clue of {line}"),
            Self::Cell(cell) => cell.fmt(f),
        }
    }
}
