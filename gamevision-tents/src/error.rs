//! The crate's one error type.

use crate::{Cell, Line};

/// A result whose error is this crate's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a picture, a text or an argument was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or a picture was refused.
    #[error(transparent)]
    Core(#[from] gamevision_core::Error),
    /// The picture shows no board.
    #[error("no Tents and Trees board was found in the picture")]
    NoBoard,
    /// The picture shows only part of a board.
    #[error("the board is cut off by the edge of the picture: take it again, with all its clues")]
    CutOff,
    /// The board has no cells, or is past the limit.
    #[error(
        "a board of {rows} rows and {columns} columns: each must be from 1 to {}",
        crate::Puzzle::MAX_SIDE
    )]
    #[non_exhaustive]
    Size {
        /// How many rows it has.
        rows: usize,
        /// How many columns it has.
        columns: usize,
    },
    /// A board is not of the size that is needed, as when a correction doesn't fit its picture.
    #[error(
        "the board has {} rows and {} columns, where {} and {} are needed",
        actual.0, actual.1, expected.0, expected.1
    )]
    #[non_exhaustive]
    SizeMismatch {
        /// The rows and columns that it needs.
        expected: (usize, usize),
        /// The rows and columns that it has.
        actual: (usize, usize),
    },
    /// A cell is not on the board.
    #[error("the board has no {cell}")]
    #[non_exhaustive]
    NoSuchCell {
        /// The cell.
        cell: Cell,
    },
    /// A row or a column is not on the board.
    #[error("the board has no {line}")]
    #[non_exhaustive]
    NoSuchLine {
        /// The row or column.
        line: Line,
    },
    /// A text is not a puzzle.
    #[error("line {line}, column {column}: {reason}")]
    #[non_exhaustive]
    Syntax {
        /// The line of the text, counted from one.
        line: usize,
        /// The character of that line, counted from one.
        column: usize,
        /// What is wrong there.
        reason: String,
    },
}
