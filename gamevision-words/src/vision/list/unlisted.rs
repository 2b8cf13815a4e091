//! Looks in the grid for words that its list should have had.
//!
//! A part of a list may be hidden without a trace, but its words are still in the grid, and a long
//! word is seldom there by chance.

use super::entry::Entry;
use crate::vision::board::Board;
use crate::vision::lexicon;
use crate::{Found, Puzzle, Result, Search};

/// Shorter words turn up in any grid.
const LEAST_LETTERS: usize = 6;
/// A word was put there if the odds of that are greater, for each cell of the grid.
const PUT_THERE: f32 = 0.3;

/// Words that are no accident, and lie along none of the `entries` and no other of them.
pub(super) fn find(board: &Board, entries: &[&Entry]) -> Result<Vec<String>> {
    let (columns, share) = (board.lattice.columns(), board.shares());
    let outcome = Search::new()
        .with_min_length(LEAST_LETTERS)
        .run(&Puzzle::from_rows(board.texts().chunks(columns))?);
    let mut taken: Vec<Vec<usize>> =
        entries.iter().map(|entry| entry.cells.iter().map(|cell| cell.0).collect()).collect();
    let mut is_unlisted = |found: &&Found| {
        let cells: Vec<usize> =
            found.cells().iter().map(|cell| cell.row * columns + cell.column).collect();
        let is_new =
            taken.iter().all(|other| other.iter().filter(|cell| cells.contains(cell)).count() < 2)
                && lexicon::evidence(found.word(), &share) > PUT_THERE * board.tiles.len() as f32;
        taken.extend(is_new.then_some(cells));
        is_new
    };
    Ok(outcome
        .words()
        .iter()
        .filter(|found| is_unlisted(found))
        .map(|found| found.word().to_owned())
        .collect())
}
