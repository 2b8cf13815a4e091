//! The rows and columns that clues count.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Cell;

/// A row or a column, counted from zero. It prints counted from one, as people count.
///
/// In JSON it is `{"row": 0}` or `{"column": 0}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Line {
    /// The row with this many above it.
    Row(usize),
    /// The column with this many to its left.
    Column(usize),
}

impl Line {
    /// The row and the column of `cell`.
    pub(crate) fn through(cell: Cell) -> [Self; 2] {
        [Self::Row(cell.row), Self::Column(cell.column)]
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(index) => write!(f, "row {}", index.saturating_add(1)),
            Self::Column(index) => write!(f, "column {}", index.saturating_add(1)),
        }
    }
}
