//! Looks in the grid for words that its list should have had.
//!
//! A part of a list may be hidden without a trace, but its words are still in the grid, and a long
//! word is seldom there by chance.

use std::collections::HashMap;

use super::entry::Entry;
use super::gap::Gap;
use crate::vision::board::Board;
use crate::{Cell, Commonness, Dictionary, Direction, Found, Puzzle, Result, Search};

/// Shorter words turn up in any grid.
const LEAST_LETTERS: usize = 6;
/// About how many words of one length the dictionary has.
const WORDS: f32 = 10_000.0;
/// A word was put there if fewer than this are to be expected by chance.
const BY_CHANCE: f32 = 0.2;

/// An entry that is a piece of one of the grid's words; or else two words that are no accident and lie
/// along none of the page's `entries`. One alone may be a secret word, which many puzzles have.
pub(super) fn find(board: &Board, entries: &[&Entry]) -> Result<Option<Gap>> {
    let (tiles, columns) = (board.texts(), board.lattice.columns());
    let puzzle = Puzzle::from_rows(tiles.chunks(columns))?;
    let outcome = Search::new().with_min_length(LEAST_LETTERS).run(&puzzle);
    let index = |cell: &Cell| cell.row * columns + cell.column;
    let shared = |found: &Found, entry: &Entry| -> Vec<&str> {
        let cells = found.cells().iter().map(index);
        let own = cells.filter(|&cell| entry.cells.iter().any(|own| own.0 == cell));
        own.map(|cell| tiles[cell].as_str()).collect()
    };

    let is_common = |word: &str| Dictionary::english().commonness(word) == Some(Commonness::Common);
    let completes = |found: &Found, entry: &Entry| {
        let piece = shared(found, entry);
        piece.len() + 1 >= LEAST_LETTERS && is_common(found.word()) && !is_common(&piece.concat())
    };
    let is_piece = |entry: &&&Entry| outcome.words().iter().any(|found| completes(found, entry));
    if let Some(piece) = entries.iter().find(is_piece) {
        return Ok(Some(Gap::Cut { at: piece.text.clone() }));
    }

    let mut shares = HashMap::new();
    tiles.iter().for_each(|tile| *shares.entry(tile).or_insert(0.0) += 1.0 / tiles.len() as f32);
    // About half of the lines leave the grid before they are long enough.
    let lines = (tiles.len() * Direction::ALL.len() / 2) as f32;
    let is_unlisted = |found: &&Found| {
        let chance: f32 = found.cells().iter().map(|cell| shares[&tiles[index(cell)]]).product();
        chance * WORDS * lines < BY_CHANCE
            && entries.iter().all(|entry| shared(found, entry).len() < 2)
    };
    let mut unlisted = outcome.words().iter().filter(is_unlisted);
    let Some(first) = unlisted.next() else { return Ok(None) };
    let crosses_at_most = |found: &&Found| {
        found.cells().iter().filter(|cell| first.cells().contains(cell)).count() < 2
    };
    let gap =
        |second| Gap::Unlisted { words: [first, second].map(|found| found.word().to_owned()) };
    Ok(unlisted.find(crosses_at_most).map(gap))
}
