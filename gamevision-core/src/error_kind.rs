//! The sorts of failure, which are the same for every game.

use std::fmt;

use serde::{Serialize, Serializer};

/// What sort of failure an error is, for a program to act on. It prints as its name in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read or written.
    Io,
    /// The input has no bytes.
    Empty,
    /// The input is neither a picture nor text.
    UnknownFormat,
    /// The input is in a format that is known but not read.
    UnsupportedFormat,
    /// The input ends before its content does.
    Truncated,
    /// The input breaks its format's rules.
    Damaged,
    /// The input is past a stated limit.
    TooLarge,
    /// A program that was asked for is missing, or failed.
    Program,
    /// The picture shows no board.
    NoBoard,
    /// The picture shows only part of a board.
    CutOff,
    /// A puzzle, or a setting for one, makes no sense.
    BadPuzzle,
    /// None of these.
    Other,
}

impl ErrorKind {
    /// Its name in JSON, such as `no_board`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Io => "io",
            Self::Empty => "empty",
            Self::UnknownFormat => "unknown_format",
            Self::UnsupportedFormat => "unsupported_format",
            Self::Truncated => "truncated",
            Self::Damaged => "damaged",
            Self::TooLarge => "too_large",
            Self::Program => "program",
            Self::NoBoard => "no_board",
            Self::CutOff => "cut_off",
            Self::BadPuzzle => "bad_puzzle",
            Self::Other => "other",
        }
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for ErrorKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
