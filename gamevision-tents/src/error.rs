//! The crate's one error type.

use crate::{Cell, Difficulty, ErrorKind, Line};

/// Far more than the largest board takes in any form.
pub(crate) const MAX_TEXT_BYTES: usize = 8 << 20;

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
    #[error("a board of {rows} rows and {columns} columns: each must be from 1 to {limit}")]
    #[non_exhaustive]
    Size {
        /// How many rows it has.
        rows: usize,
        /// How many columns it has.
        columns: usize,
        /// The most that it may have of each.
        limit: usize,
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
    /// A format has no way to write a clue: a hidden one, or one far too large.
    #[error("{format} can't hold the clue of {line}")]
    #[non_exhaustive]
    Unwritable {
        /// The format.
        format: &'static str,
        /// The row or column.
        line: Line,
    },
    /// The generator found no puzzle as hard as was asked for.
    #[error(
        "no {difficulty} puzzle of {rows} rows and {columns} columns was found: try a larger board"
    )]
    #[non_exhaustive]
    TooSmall {
        /// The rows that were asked for.
        rows: usize,
        /// The columns that were asked for.
        columns: usize,
        /// The difficulty that was asked for.
        difficulty: Difficulty,
    },
    /// The generator found no puzzle that does without so many clues.
    #[error("no puzzle of this size and difficulty was found with {wanted} clues hidden")]
    #[non_exhaustive]
    TooManyHidden {
        /// How many were to be hidden.
        wanted: usize,
    },
    /// A word is not the name of a difficulty.
    #[error("`{name}` is not a difficulty: expected easy, medium, hard or expert")]
    #[non_exhaustive]
    UnknownDifficulty {
        /// The word.
        name: String,
    },
    /// A text is past the limit.
    #[error("too many bytes of text: {bytes}, where the limit is {}", MAX_TEXT_BYTES)]
    #[non_exhaustive]
    LongText {
        /// How long it is.
        bytes: usize,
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

impl Error {
    /// What sort of failure it is.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Core(cause) => cause.kind(),
            Self::NoBoard => ErrorKind::NoBoard,
            Self::CutOff => ErrorKind::CutOff,
            Self::Size { .. } => ErrorKind::TooLarge,
            _ => ErrorKind::BadPuzzle,
        }
    }
}
