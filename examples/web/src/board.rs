//! A board of any game, from a picture or from text.

use std::fmt::Debug;

use gamevision::{Game, Puzzle, Reading};
use gamevision_core::geometry::Quad;

use crate::Result;
use crate::request::Progress;
use crate::set::SetBoard;
use crate::tents::TentsBoard;
use crate::view::Content;
use crate::words::WordsBoard;

/// A board as it was read.
pub(crate) trait Board: Debug {
    fn game(&self) -> Game;

    /// Where it lies.
    fn outline(&self) -> Quad;

    /// Corrects a copy, solves that, and says what there is to show.
    fn content(&self, progress: &Progress) -> Result<Content>;
}

pub(crate) fn of_reading(reading: Reading) -> Box<dyn Board> {
    match reading {
        Reading::Tents(reading) => Box::new(TentsBoard::of_reading(reading)),
        Reading::Set(reading) => Box::new(SetBoard::of_reading(reading)),
        Reading::Words(reading) => Box::new(WordsBoard::of_reading(reading)),
    }
}

pub(crate) fn of_puzzle(puzzle: Puzzle) -> Result<Box<dyn Board>> {
    Ok(match puzzle {
        Puzzle::Tents(puzzle) => Box::new(TentsBoard::of_puzzle(puzzle)?),
        Puzzle::Set(puzzle) => Box::new(SetBoard::of_puzzle(&puzzle)),
        Puzzle::Words(puzzle) => Box::new(WordsBoard::of_puzzle(puzzle)?),
    })
}
