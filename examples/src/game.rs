//! The games, and telling which one a text is meant to be.

use std::fmt;

use gamevision_core::game::recognize_text;
use serde::{Deserialize, Serialize};

use crate::Result;

/// A game that can be read and solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "command", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Game {
    /// Tents and Trees
    Tents,
    /// The card game SET
    Set,
    /// Word search
    Words,
}

impl Game {
    /// The game that a puzzle's text or JSON is meant to be.
    ///
    /// # Errors
    /// When it looks like none.
    pub fn of_text(text: &str) -> Result<Self> {
        let likenesses = [
            (Self::Tents, gamevision_tents::Puzzle::text_likeness(text)),
            (Self::Set, gamevision_set::Puzzle::text_likeness(text)),
            (Self::Words, gamevision_words::Puzzle::text_likeness(text)),
        ];
        Ok(recognize_text(text, likenesses)?)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Tents => "Tents and Trees",
            Self::Set => "SET",
            Self::Words => "word search",
        })
    }
}
