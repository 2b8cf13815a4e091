//! What all games have in common, so that a program can answer a file of whichever game it is.
//!
//! A game implements [`Puzzle`] for its text and its solver and, to be read from pictures, `Reader`
//! and `Reading`. `Games` then tells the games apart. The game crates have the same methods on the
//! types themselves, so a program for one game needs none of this.

#[cfg(feature = "vision")]
mod board;
#[cfg(feature = "vision")]
mod doubts;
#[cfg(feature = "vision")]
mod erased;
#[cfg(feature = "vision")]
mod games;
#[cfg(feature = "vision")]
mod look;
#[cfg(feature = "vision")]
mod mark;
mod name;
#[cfg(feature = "vision")]
mod order;
#[cfg(feature = "vision")]
mod part;
#[cfg(feature = "vision")]
mod reader;
#[cfg(feature = "vision")]
mod recognize;
#[cfg(feature = "vision")]
mod report;
#[cfg(all(test, feature = "vision"))]
mod tests;

use std::fmt::Display;
use std::str::FromStr;

use serde::Serialize;

pub use self::name::Game;
#[cfg(feature = "vision")]
pub use self::{
    board::Board,
    doubts::ReportedDoubt,
    games::Games,
    look::Look,
    mark::{Mark, draw_marks},
    order::sort_for_reading,
    part::{Part, Witness},
    reader::{Reader, Reading},
    report::{Hint, Report},
};
use crate::sheet::Sheet;
use crate::{Budget, ErrorKind};

/// A game's puzzle. It parses from text, and in JSON it is a report's `board`.
pub trait Puzzle: FromStr<Err: GameError> + Display + Serialize + Send + Sync + 'static {
    /// The game's name in JSON, such as `tents`.
    const GAME: &'static str;

    /// Its name for a person, such as "Tents and Trees".
    const TITLE: &'static str = Self::GAME;

    /// What solving comes to.
    type Outcome: Outcome;

    /// One step of help.
    type Hint: Display + Serialize + Send + Sync + 'static;

    /// How much `text` looks like this game, from 0 to 1, whether or not it parses.
    fn text_likeness(text: &str) -> f32;

    /// What it holds at the place of a doubt, which is given in JSON. With `None`, the doubt is about
    /// the whole puzzle, and any correction settles it.
    fn text_at(&self, place: &str) -> Option<String> {
        let _ = place;
        None
    }

    /// Solves it, within the game's own limit on the search.
    fn solve(&self) -> Self::Outcome;

    /// Solves it within `budget`, if its search can be cut short.
    fn solve_within(&self, budget: &Budget) -> Self::Outcome {
        let _ = budget;
        self.solve()
    }

    /// Hints that give the answer away. Each assumes that those before it were followed.
    fn hints(&self) -> impl Iterator<Item = Self::Hint>;

    /// Like [`Self::hints`], once it is solved, and within `budget` if there is one.
    fn hints_to(
        &self,
        outcome: &Self::Outcome,
        budget: Option<&Budget>,
    ) -> impl Iterator<Item = Self::Hint> {
        let _ = (outcome, budget);
        self.hints()
    }

    /// The puzzle to print, with its `outcome` drawn in if there is one.
    fn sheet(&self, outcome: Option<&Self::Outcome>) -> Option<Sheet> {
        let _ = outcome;
        None
    }
}

/// What solving a puzzle comes to. In JSON it is a report's `solution`.
pub trait Outcome: Display + Serialize + Send + Sync + 'static {
    /// Whether it answers the puzzle. "No set on this table" does; "no solution" doesn't, and nor
    /// does a search that was cut short.
    fn is_answer(&self) -> bool;
}

/// A game's error type.
pub trait GameError: std::error::Error + Send + Sync + 'static {
    /// What sort of failure it is.
    fn kind(&self) -> ErrorKind;
}

impl GameError for crate::Error {
    fn kind(&self) -> ErrorKind {
        self.kind()
    }
}
