//! Why an input gave no board.

use gamevision_core::game::GameError;
use gamevision_core::{Error as Core, ErrorKind};
use gamevision_set::Error as Set;
use gamevision_tents::Error as Tents;
use gamevision_words::Error as Words;
use serde::ser::{Serialize, SerializeStruct, Serializer};

/// A result whose error is this crate's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an input gave no board. In JSON it is `{"kind": …, "message": …}`.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file is neither a picture nor text that can be read.
    #[error(transparent)]
    Core(#[from] Core),
    /// Taken as Tents and Trees, it was refused.
    #[error("Tents and Trees: {0}")]
    Tents(#[from] Tents),
    /// Taken as SET, it was refused.
    #[error("SET: {0}")]
    Set(#[from] Set),
    /// Taken as a word search, it was refused.
    #[error("word search: {0}")]
    Words(#[from] Words),
    /// No game's reader found a board.
    #[error("no Tents board, SET cards or letter grid found in the picture")]
    NoBoard,
}

impl Error {
    /// The error's `kind` in JSON.
    pub fn kind(&self) -> &'static str {
        GameError::kind(self).name()
    }

    /// Whether a picture was read, and shows no board.
    pub fn is_no_board(&self) -> bool {
        GameError::kind(self) == ErrorKind::NoBoard
    }

    /// Whether a picture was read, and shows only part of a board.
    pub fn is_cut_off(&self) -> bool {
        GameError::kind(self) == ErrorKind::CutOff
    }
}

impl GameError for Error {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Core(cause) => cause.kind(),
            Self::Tents(cause) => cause.kind(),
            Self::Set(cause) => cause.kind(),
            Self::Words(cause) => cause.kind(),
            Self::NoBoard => ErrorKind::NoBoard,
        }
    }
}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut error = serializer.serialize_struct("Error", 2)?;
        error.serialize_field("kind", self.kind())?;
        error.serialize_field("message", &self.to_string())?;
        error.end()
    }
}
