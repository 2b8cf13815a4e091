//! The games, and telling which one a text is meant to be.
//!
//! The look of the text decides, not which parser accepts it: a Tents board with a slip in it
//! should get Tents' error, and never be searched for words.

use std::fmt;

use serde::{Deserialize, Serialize};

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
    pub fn of_text(text: &str) -> Self {
        let likenesses = [
            (Self::Tents, gamevision_tents::Puzzle::text_likeness(text)),
            (Self::Set, gamevision_set::Puzzle::text_likeness(text)),
            (Self::Words, gamevision_words::Puzzle::text_likeness(text)),
        ];
        let likest = likenesses.into_iter().max_by(|(_, a), (_, b)| a.total_cmp(b));
        likest.map_or(Self::Words, |(game, _)| game)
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
