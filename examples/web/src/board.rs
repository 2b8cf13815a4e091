//! Gives each game's board the form in which the page corrects it.

use gamevision_core::game;

use crate::Result;
use crate::set::SetBoard;
use crate::tents::TentsBoard;
use crate::view::Board;
use crate::words::WordsBoard;

pub(crate) fn of(board: &game::Board) -> Result<Box<dyn Board>> {
    Ok(if let Some(reading) = board.reading().cloned() {
        Box::new(TentsBoard::of_reading(reading))
    } else if let Some(reading) = board.reading().cloned() {
        Box::new(SetBoard::of_reading(reading))
    } else if let Some(reading) = board.reading().cloned() {
        Box::new(WordsBoard::of_reading(reading))
    } else if let Some(puzzle) = board.puzzle().cloned() {
        Box::new(TentsBoard::of_puzzle(puzzle)?)
    } else if let Some(puzzle) = board.puzzle() {
        Box::new(SetBoard::of_puzzle(puzzle))
    } else if let Some(puzzle) = board.puzzle().cloned() {
        Box::new(WordsBoard::of_puzzle(puzzle)?)
    } else {
        return Err(format!("this page can't show {}", board.game()).into());
    })
}
