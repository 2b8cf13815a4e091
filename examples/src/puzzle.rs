//! A puzzle of any game.

use std::fmt;

use gamevision_core::game::ReportedDoubt;
use serde::Serialize;

use crate::{Game, Result};

/// A puzzle of any game. In JSON it is that game's `board`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Puzzle {
    /// Tents and Trees.
    Tents(gamevision_tents::Puzzle),
    /// SET.
    Set(gamevision_set::Puzzle),
    /// Word search.
    Words(gamevision_words::Puzzle),
}

impl Puzzle {
    /// Parses any of the text forms of `game`, or of the game that the text looks like.
    ///
    /// # Errors
    /// When the text is no puzzle of that game.
    pub fn parse(text: &str, game: Option<Game>) -> Result<Self> {
        Ok(match game.map_or_else(|| Game::of_text(text), Ok)? {
            Game::Tents => Self::Tents(text.parse()?),
            Game::Set => Self::Set(text.parse()?),
            Game::Words => Self::Words(text.parse()?),
        })
    }

    /// The doubts that still stand in the text that it was parsed from, if that is a report.
    ///
    /// # Errors
    /// When they are not in their form.
    pub fn doubts_in(&self, text: &str) -> Result<Vec<ReportedDoubt>> {
        Ok(match self {
            Self::Tents(puzzle) => ReportedDoubt::of_text(text, puzzle),
            Self::Set(puzzle) => ReportedDoubt::of_text(text, puzzle),
            Self::Words(puzzle) => ReportedDoubt::of_text(text, puzzle),
        }?)
    }

    /// Whose puzzle it is.
    pub fn game(&self) -> Game {
        match self {
            Self::Tents(_) => Game::Tents,
            Self::Set(_) => Game::Set,
            Self::Words(_) => Game::Words,
        }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tents(puzzle) => puzzle.fmt(f),
            Self::Set(puzzle) => puzzle.fmt(f),
            Self::Words(puzzle) => puzzle.fmt(f),
        }
    }
}
