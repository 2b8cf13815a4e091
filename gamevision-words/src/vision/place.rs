//! The parts of a word search that a doubt can be about.

use std::fmt;

use gamevision_core::Cell;
use serde::Serialize;

/// A part of a word search.
///
/// In JSON it is `{"cell": [row, column]}`, `{"word": index}`, `"board"` or `"list"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Place {
    /// One cell.
    Cell(Cell),
    /// A listed word, by its index in [`Puzzle::words`](crate::Puzzle::words).
    Word(usize),
    /// The grid as a whole: where it ends.
    Board,
    /// The printed list as a whole: whether it has more words.
    List,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Word(index) => write!(f, "word {} of the list", index.saturating_add(1)),
            Self::Board => f.write_str("the grid"),
            Self::List => f.write_str("the list"),
        }
    }
}
