//! The crate's one error type.

use std::io;
use std::path::PathBuf;

use crate::ErrorKind;

/// A result whose error is this crate's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a file, a picture or an argument was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The input has no bytes.
    #[error("the file is empty")]
    Empty,
    /// The input is in no picture format that is known.
    #[error("not a picture: expected PNG, JPEG, WebP, GIF, BMP or TIFF")]
    NotAPicture,
    /// The input is binary, or text in another encoding.
    #[error("not text in the {encoding} encoding, at line {line}: if it is text, save it as UTF-8")]
    #[non_exhaustive]
    NotText {
        /// The encoding that was tried.
        encoding: &'static str,
        /// The first line that it doesn't fit, counted from one.
        line: usize,
    },
    /// The input is another kind of file, such as a web page or an archive.
    #[error("not a picture, nor plain text: the file's format is {format}")]
    #[non_exhaustive]
    OtherFormat {
        /// Its usual extension, in capitals.
        format: String,
    },
    /// The input is text that looks like no game's, such as what a failed download leaves.
    #[error("not a picture, nor a puzzle: it is text that starts {start:?}")]
    #[non_exhaustive]
    NotAPuzzle {
        /// Its first few words.
        start: String,
    },
    /// The input is in a format that is known but not read.
    #[error("{format} files can't be read: {advice}")]
    #[non_exhaustive]
    UnsupportedFormat {
        /// The format's usual name.
        format: &'static str,
        /// What to do instead.
        advice: &'static str,
    },
    /// The input ends before its content does.
    #[error("the {format} file is cut off: copy or download it again")]
    #[non_exhaustive]
    Truncated {
        /// The format's usual name.
        format: &'static str,
    },
    /// The input breaks its format's rules.
    #[error("the {format} file is damaged: {reason}")]
    #[non_exhaustive]
    Damaged {
        /// The format's usual name.
        format: &'static str,
        /// What is wrong, and where.
        reason: String,
    },
    /// The input is past a stated limit.
    #[error("too many {what}: {actual}, where the limit is {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// What was counted, as a plural noun.
        what: &'static str,
        /// How many there are, at least.
        actual: u64,
        /// How many are allowed.
        limit: u64,
    },
    /// Arrays that must agree in shape don't.
    #[error("`{name}` has shape {actual:?}, where {expected:?} is needed")]
    #[non_exhaustive]
    ShapeMismatch {
        /// The argument with the wrong shape.
        name: &'static str,
        /// The shape that it needs.
        expected: Vec<usize>,
        /// The shape that it has.
        actual: Vec<usize>,
    },
    /// A parameter makes no sense.
    #[error("`{name}` {reason}")]
    #[non_exhaustive]
    InvalidParameter {
        /// The parameter.
        name: &'static str,
        /// What it must be, as the rest of a sentence.
        reason: String,
    },
    /// The points given don't determine a shape or a map, as when they lie on one line.
    #[error("degenerate geometry: {reason}")]
    #[non_exhaustive]
    Degenerate {
        /// What is wrong with the points.
        reason: &'static str,
    },
    /// A program that was asked for is not installed.
    #[error("`{program}` is not installed, or not on PATH")]
    #[non_exhaustive]
    ProgramMissing {
        /// The program's name.
        program: String,
    },
    /// A program that was asked for failed.
    #[error("`{program}` failed: {reason}")]
    #[non_exhaustive]
    ProgramFailed {
        /// The program's name.
        program: String,
        /// What it said, or how it ended.
        reason: String,
    },
    /// None of the games that were tried found a board.
    #[error("no board of a known game was found in the picture")]
    NoBoard,
    /// The game that the input looks like refused it.
    #[error("{title}: {cause}")]
    #[non_exhaustive]
    Game {
        /// The game's name.
        game: &'static str,
        /// Its name for a person.
        title: &'static str,
        /// The kind of `cause`.
        kind: ErrorKind,
        /// The game's own error.
        cause: Box<dyn std::error::Error + Send + Sync>,
    },
}

impl Error {
    /// [`Self::NotAPuzzle`], for this text.
    pub fn not_a_puzzle(text: &str) -> Self {
        Self::NotAPuzzle { start: text.trim().chars().take(40).collect() }
    }

    /// What sort of failure it is.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Io { .. } => ErrorKind::Io,
            Self::Empty => ErrorKind::Empty,
            Self::NotAPicture
            | Self::NotText { .. }
            | Self::OtherFormat { .. }
            | Self::NotAPuzzle { .. } => ErrorKind::UnknownFormat,
            Self::UnsupportedFormat { .. } => ErrorKind::UnsupportedFormat,
            Self::Truncated { .. } => ErrorKind::Truncated,
            Self::Damaged { .. } => ErrorKind::Damaged,
            Self::TooLarge { .. } => ErrorKind::TooLarge,
            Self::ProgramMissing { .. } | Self::ProgramFailed { .. } => ErrorKind::Program,
            Self::ShapeMismatch { .. }
            | Self::InvalidParameter { .. }
            | Self::Degenerate { .. } => ErrorKind::Other,
            Self::NoBoard => ErrorKind::NoBoard,
            Self::Game { kind, .. } => *kind,
        }
    }
}

#[cfg(feature = "vision")]
impl Error {
    pub(crate) fn parameter(name: &'static str, reason: impl Into<String>) -> Self {
        Self::InvalidParameter { name, reason: reason.into() }
    }

    /// Checks that the argument `name` has the shape that it needs.
    pub(crate) fn check_shape(
        name: &'static str,
        expected: &[usize],
        actual: &[usize],
    ) -> Result<()> {
        if expected == actual {
            return Ok(());
        }
        Err(Self::ShapeMismatch { name, expected: expected.to_vec(), actual: actual.to_vec() })
    }
}
