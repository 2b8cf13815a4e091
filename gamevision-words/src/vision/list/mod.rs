//! Reads the list of words that is printed beside a grid.
//!
//! Each word near the grid is looked for in it (`runs`, `entry`), since the grid is what tells a list from
//! other text (`layout`). Where a listed word lies, the two settle each other's close calls. What the
//! list may lack is looked for on the page (`layout`) and in the grid (`unlisted`).

mod entry;
mod layout;
mod runs;
mod unlisted;

use std::collections::BTreeSet;

use gamevision_core::geometry::Quad;
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::ocr::Guess;

pub(super) use self::entry::Entry;
use self::entry::SURE;
pub(super) use self::layout::Gap;
use self::layout::Row;
use self::runs::Grid;
use super::alphabet::Script;
use super::board::Board;
use super::print;
use super::tile::Tile;
use crate::{Cell, Result};

/// A smaller grid hides too little for a list: words beside it are ones already found.
const MIN_CELLS: usize = 17;

/// A printed list, which is empty if there is none.
#[derive(Debug, Default)]
pub(super) struct List {
    /// The entries that aren't crossed out, each once, column by column.
    pub(super) words: Vec<Entry>,
    /// All the text that was considered.
    pub(super) print: Vec<Entry>,
    /// Cells that the list changed although they had been read with confidence, and what as.
    pub(super) overridden: Vec<(Cell, char)>,
    pub(super) gaps: Vec<Gap>,
}

/// Reads the list among some lines of text, and revises the cells of `board` that its words lie on.
pub(super) fn read(rgb: ArrayView3<'_, u8>, outlines: &[Quad], board: &mut Board) -> Result<List> {
    if board.tiles.len() < MIN_CELLS || board.is_shaken || board.alphabet.script == Script::Other {
        return Ok(List::default());
    }
    let (grid, page) = (Grid::new(board), board.lattice.outline());
    let lines = print::read(rgb, outlines, &page, &board.alphabet.in_both_cases())?;
    let rows: Vec<Row> =
        lines.iter().map(|line| Row { line, entries: entry::split(line, &grid) }).collect();
    let layout = layout::choose(&rows, &page);
    let (entries, mut gaps): (Vec<&Entry>, _) = (layout.entries().collect(), layout.gaps());
    // Found words may be crossed out past reading, or taken off the list.
    if gaps.is_empty() && !entries.is_empty() && !entries.iter().any(|entry| entry.is_struck) {
        // One alone may be a secret word, which many puzzles have.
        let words = unlisted::find(board, &entries)?;
        if words.len() > 1 || words.len() == 1 && layout.meets_a_cover(rgb)? {
            gaps.push(Gap::Unlisted(words));
        }
    }
    let mut seen = BTreeSet::new();
    let words = entries
        .iter()
        .copied()
        .filter(|entry| !entry.is_struck && seen.insert(&entry.text))
        .cloned()
        .collect();
    let overridden = entries
        .iter()
        .flat_map(|entry| &entry.cells)
        .filter_map(|(cell, said)| revise(board, *cell, said))
        .collect();
    Ok(List {
        words,
        print: rows.iter().flat_map(|row| row.entries.clone()).collect(),
        overridden,
        gaps,
    })
}

/// Gives a cell the letters that a listed word says it has, as far as that lies there. It gives the cell
/// and its old letter if that was sure.
fn revise(board: &mut Board, index: usize, said: &Guess) -> Option<(Cell, char)> {
    let before = board.tiles[index].guess().cloned().unwrap_or(Guess::new([], 1.0));
    let elsewhere = said.no_character();
    let kept = before
        .alternatives()
        .iter()
        .map(|&(letter, chance)| (letter, elsewhere * (1.0 - before.no_character()) * chance));
    let given =
        said.alternatives().iter().map(|&(letter, chance)| (letter, (1.0 - elsewhere) * chance));
    let after = Guess::new(kept.chain(given), elsewhere * before.no_character());
    let (seen, is_changed) = (before.best(), before.best() != after.best());
    if is_changed || after.confidence() > before.confidence() {
        board.tiles[index] = Tile::Letter(after);
    }
    let cell = Cell::new(index / board.lattice.columns(), index % board.lattice.columns());
    seen.filter(|_| is_changed && before.confidence() >= SURE).map(|seen| (cell, seen))
}
