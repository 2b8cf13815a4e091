//! The crate's one error type.

use gamevision_core::{Cell, ErrorKind};

/// A result whose error is this crate's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a picture, a grid or a list of words was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or a picture was refused.
    #[error(transparent)]
    Core(#[from] gamevision_core::Error),
    /// The picture shows no grid of letters.
    #[error("no grid of letters was found in the picture")]
    NoBoard,
    /// A correction or a transcription is not the size of the grid in the picture.
    #[error("the grid has {} rows and {} columns in the picture, but {} and {} in the text",
        expected[0], expected[1], actual[0], actual[1])]
    #[non_exhaustive]
    SizeMismatch {
        /// The rows and columns in the picture.
        expected: [usize; 2],
        /// The rows and columns given.
        actual: [usize; 2],
    },
    /// The grid has no letters.
    #[error("the grid has no letters")]
    EmptyGrid,
    /// A list of words or a dictionary has no entries.
    #[error("there are no words: put one on each line")]
    NoWords,
    /// A row is longer or shorter than most.
    #[error("row {} has {actual} cells, where the other rows have {expected}", row + 1)]
    #[non_exhaustive]
    RaggedRow {
        /// The row, counted from zero.
        row: usize,
        /// The length of most rows.
        expected: usize,
        /// The length of this one.
        actual: usize,
    },
    /// A line above or below the grid could be a row with a mistake, or no row at all.
    #[error("line {line}: row {} has {actual} cells, where the other rows have {expected}; {advice}", row + 1)]
    #[non_exhaustive]
    AmbiguousLine {
        /// The line of the text, counted from one.
        line: usize,
        /// The row that it would be, counted from zero.
        row: usize,
        /// The length of most rows.
        expected: usize,
        /// The length of this one.
        actual: usize,
        /// How to say that it is no row.
        advice: &'static str,
    },
    /// Lines below the grid could be more rows, or words to find that are not in it.
    #[error(
        "line {line}: are these rows, or words to find? Put `words:` before them, or take the \
         blank line out"
    )]
    #[non_exhaustive]
    AmbiguousList {
        /// The first of the lines, counted from one.
        line: usize,
    },
    /// A dictionary's lines could be words with their definitions, or several words each.
    #[error(
        "line {line}: is this a word with its definition, or several words? Put a colon after the \
         word, or commas between the words"
    )]
    #[non_exhaustive]
    AmbiguousEntry {
        /// The first such line, counted from one.
        line: usize,
    },
    /// A transcription is not of the grid in the picture.
    #[error(
        "the text is not the picture's grid: {differing} of {cells} letters differ, the first at {first}"
    )]
    #[non_exhaustive]
    WrongTranscription {
        /// The first cell at which they differ.
        first: Cell,
        /// At how many cells they differ.
        differing: usize,
        /// How many cells there are.
        cells: usize,
    },
    /// A cell holds something that is no tile.
    #[error(
        "{cell} holds {text:?}: a tile is a letter or a few, `U/L` for either, `?` for any, or `.` for none"
    )]
    #[non_exhaustive]
    BadTile {
        /// The cell.
        cell: Cell,
        /// The start of what it holds.
        text: String,
    },
    /// A text is no pattern for an answer.
    #[error("{text:?} is no pattern: give a length such as 5, or letters and dots such as T.A..")]
    #[non_exhaustive]
    BadPattern {
        /// The start of the text.
        text: String,
    },
    /// A text is no value of a tile.
    #[error("{text:?} is no value of a tile: give a whole number")]
    #[non_exhaustive]
    BadValue {
        /// The start of the text.
        text: String,
    },
    /// There is not one value, or one bonus, for each cell.
    #[error("there are {actual} {what}, where the grid has {expected} cells")]
    #[non_exhaustive]
    NotOneEach {
        /// What was counted, as a plural noun.
        what: &'static str,
        /// The number of cells.
        expected: usize,
        /// How many were given.
        actual: usize,
    },
    /// A saved dictionary can't be loaded.
    #[error("the saved dictionary {reason}")]
    #[non_exhaustive]
    BadDictionary {
        /// What is wrong, as the rest of a sentence.
        reason: &'static str,
    },
    /// No roll of the dice had as many words as were asked for.
    #[error("no board was rolled with {wanted} words: the best had {most}")]
    #[non_exhaustive]
    TooFewWords {
        /// How many were asked for.
        wanted: usize,
        /// The most that a board had.
        most: usize,
    },
    /// A cell was named that the grid doesn't have.
    #[error("{cell} is outside the grid")]
    #[non_exhaustive]
    OutsideGrid {
        /// The cell.
        cell: Cell,
    },
    /// An entry is longer than [`Puzzle::MAX_WORD_LENGTH`](crate::Puzzle::MAX_WORD_LENGTH).
    #[error("the word that starts {start:?} is too long: put one word on each line")]
    #[non_exhaustive]
    WordTooLong {
        /// Its first letters.
        start: String,
    },
    /// A rule, a direction or a tier has a name that is not known.
    #[error("unknown {what} {name:?}: expected {expected}")]
    #[non_exhaustive]
    UnknownName {
        /// What was being named.
        what: &'static str,
        /// The start of the name given.
        name: String,
        /// The names that are known.
        expected: &'static str,
    },
    /// JSON that is no board.
    #[error("not a word search board: {reason}")]
    #[non_exhaustive]
    Json {
        /// What is wrong, and where.
        reason: String,
    },
    /// The generator found no way to fit all the words in.
    #[error("no room was found for {word} in {rows} rows and {columns} columns: try a larger grid")]
    #[non_exhaustive]
    NoRoom {
        /// A word that was left over.
        word: String,
        /// The rows that were asked for.
        rows: usize,
        /// The columns that were asked for.
        columns: usize,
    },
    /// The input is past a stated limit.
    #[error("too many {what}: the limit is {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// What was counted, as a plural noun.
        what: &'static str,
        /// How many are allowed.
        limit: usize,
    },
}

impl Error {
    /// What sort of failure it is.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Core(cause) => cause.kind(),
            Self::NoBoard => ErrorKind::NoBoard,
            Self::TooLarge { .. } => ErrorKind::TooLarge,
            Self::BadDictionary { .. } => ErrorKind::Damaged,
            _ => ErrorKind::BadPuzzle,
        }
    }

    pub(crate) fn check_limit(what: &'static str, actual: usize, limit: usize) -> Result<()> {
        if actual > limit { Err(Self::TooLarge { what, limit }) } else { Ok(()) }
    }

    pub(crate) fn unknown_name(what: &'static str, name: &str, expected: &'static str) -> Self {
        Self::UnknownName { what, name: excerpt(name), expected }
    }
}

/// As much of a user's text as a message should quote.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(24).collect()
}
