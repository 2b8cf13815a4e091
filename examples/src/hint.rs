//! A hint of any game.

use std::fmt;

use gamevision_core::geometry::Quad;
use gamevision_core::image::RgbImage;
use gamevision_core::{Budget, game};
pub use gamevision_words::Hint as WordHint;
use serde::Serialize;

use crate::{Outcome, Puzzle, Reading, Report};

/// One step of help. It prints as a sentence, which JSON has as `message`.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Hint {
    /// Tents and Trees.
    Tents(gamevision_tents::Hint),
    /// SET.
    Set(gamevision_set::Hint),
    /// Word search.
    Words(WordHint),
}

impl Report {
    /// The first `count` hints, or as many as there are. Each assumes that those before it were
    /// followed.
    pub fn hints(&self, count: usize, budget: Option<&Budget>) -> Vec<Hint> {
        match (self.puzzle(), self.outcome(), budget) {
            (Puzzle::Tents(puzzle), _, None) => {
                puzzle.hints().take(count).map(Hint::Tents).collect()
            }
            (Puzzle::Tents(puzzle), _, Some(budget)) => {
                puzzle.hints_within(budget).take(count).map(Hint::Tents).collect()
            }
            (Puzzle::Set(puzzle), ..) => {
                let hints = match self.reading() {
                    Some(Reading::Set(reading)) => reading.hints(),
                    _ => puzzle.hints(),
                };
                hints.into_iter().take(count).map(Hint::Set).collect()
            }
            (_, Outcome::Words(outcome), _) => {
                outcome.hints().take(count).map(Hint::Words).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// What a hint says of a cell or a card, in these games' words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    /// It is part of a set or a word.
    Find,
    /// A tent goes here.
    Tent,
    /// Grass goes here.
    Grass,
    /// The player's mark here is wrong.
    Wrong,
}

impl From<game::Mark> for Mark {
    fn from(mark: game::Mark) -> Self {
        match mark {
            game::Mark::Place => Self::Tent,
            game::Mark::Exclude => Self::Grass,
            game::Mark::Wrong => Self::Wrong,
            _ => Self::Find,
        }
    }
}

impl Hint {
    /// The places that the hint names, in the picture that was read.
    pub fn marks(&self, reading: &Reading) -> Vec<(Mark, Quad)> {
        self.own_marks(reading).into_iter().map(|(mark, quad)| (mark.into(), quad)).collect()
    }

    /// Frames those places.
    pub fn draw(&self, reading: &Reading, picture: &mut RgbImage) {
        game::draw_marks(picture, &self.own_marks(reading));
    }

    fn own_marks(&self, reading: &Reading) -> Vec<(game::Mark, Quad)> {
        match (self, reading) {
            (Self::Tents(hint), Reading::Tents(reading)) => reading.hint_marks(hint),
            (Self::Set(hint), Reading::Set(reading)) => reading.hint_marks(hint),
            (Self::Words(hint), Reading::Words(reading)) => reading.hint_marks(hint),
            _ => Vec::new(),
        }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tents(hint) => hint.fmt(f),
            Self::Set(hint) => hint.fmt(f),
            Self::Words(hint) => hint.fmt(f),
        }
    }
}
