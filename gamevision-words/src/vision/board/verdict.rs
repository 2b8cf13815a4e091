//! Tells a word search from other things in rows and columns: text, icons, a covered board.

use std::collections::BTreeMap;

use super::Board;
use crate::vision::blobs::Blob;
use crate::vision::cell::Tile;

/// The least share of all cells, and of the inked ones, that hold a letter.
const FILLED_SHARE: f32 = 0.5;
const LETTER_SHARE: f32 = 0.7;
/// The most of a board that one letter may be. Rows of icons read as one letter, if any.
const SAME_SHARE: f32 = 0.6;
/// Columns closer than this, in letter heights, are set as text is.
const TEXT_PITCH: f32 = 1.3;
/// The fewest cells, and the least share with a letter, of a grid that is set as text.
const TEXT_CELLS: usize = 25;
const TEXT_SHARE: f32 = 0.95;
/// Runs of keys on the usual keyboards, long enough not to come about by chance.
const KEY_RUNS: [&str; 6] = ["WERT", "ERTY", "ZERT", "SDFG", "DFGH", "XCVB"];
/// A banner has at least this many letters, each at least this many times as high as the grid's.
const BANNER_LETTERS: usize = 3;
const BANNER_HEIGHT: f32 = 2.0;

pub(super) fn is_word_search(board: &Board) -> bool {
    let letters = board.letters() as f32;

    letters >= FILLED_SHARE * board.tiles.len() as f32
        && letters >= LETTER_SHARE * board.inked() as f32
        && is_varied(board)
        && !is_text(board)
        && !is_keyboard(board)
}

fn is_varied(board: &Board) -> bool {
    let mut counts = BTreeMap::new();
    for letter in board.tiles.iter().filter_map(|tile| tile.guess.best()) {
        *counts.entry(letter).or_insert(0) += 1;
    }
    let most = SAME_SHARE * counts.values().sum::<usize>() as f32;
    counts.len() >= 3 && counts.values().all(|&count| count as f32 <= most)
}

/// Lines of text make a lattice too, but with spaces and ragged ends.
fn is_text(board: &Board) -> bool {
    let lattice = &board.lattice;
    let pitch = (lattice.at(lattice.columns() as f32, 0.0) - lattice.at(0.0, 0.0)).norm()
        / lattice.columns() as f32;
    let block = board.tiles.len() >= TEXT_CELLS
        && board.open_sides.is_empty()
        && board.letters() as f32 >= TEXT_SHARE * board.tiles.len() as f32;
    pitch < TEXT_PITCH * board.font.height && !block
}

fn is_keyboard(board: &Board) -> bool {
    let rows = board.tiles.chunks(board.lattice.columns());
    let texts = rows.map(|row| row.iter().map(Tile::text).collect::<String>());
    let keyed = texts.filter(|text| KEY_RUNS.iter().any(|run| text.contains(run))).count();
    2 * keyed >= board.lattice.rows()
}

/// Whether a line of large letters, such as "YOU WIN", hides cells.
pub(super) fn is_under_a_banner(board: &Board, blobs: &[Blob]) -> bool {
    let cells = board.lattice.cells().zip(&board.tiles);
    let unread = cells.filter(|(_, tile)| !tile.is_letter(board.font) || tile.confidence() < 0.8);
    let hidden: Vec<_> = unread.map(|(cell, _)| board.lattice.center(cell)).collect();
    let least = (BANNER_HEIGHT * board.font.height).max(1.1 * board.lattice.pitch());
    let hides = |blob: &&Blob| {
        let reach = blob.height / 2.0;
        blob.height >= least && hidden.iter().any(|cell| (cell - blob.center).amax() <= reach)
    };
    let large: Vec<_> = blobs.iter().filter(hides).collect();
    large.iter().any(|first| {
        let in_line = |other: &&&Blob| {
            let slack = 0.15 * first.height;
            other.polarity == first.polarity
                && (other.height - first.height).abs() <= slack
                && (other.center.y - first.center.y).abs() <= slack
        };
        large.iter().filter(in_line).count() >= BANNER_LETTERS
    })
}
