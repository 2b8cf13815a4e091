//! Tells a word search from other things in rows and columns: text, icons, a covered board.

use std::collections::BTreeMap;

use gamevision_core::geometry::Point;

use super::Board;
use crate::Result;
use crate::vision::blobs::{self, Blob, Search};
use crate::vision::cell::Tile;
use crate::vision::source::{Source, Tone};

/// The least share of all cells, and of the inked ones, that hold a letter.
const FILLED_SHARE: f32 = 0.5;
const LETTER_SHARE: f32 = 0.7;
/// The most of a board that one letter may be. Rows of icons read as one letter, if any.
const SAME_SHARE: f32 = 0.6;
/// Columns closer than this, in heights of a capital, are set as text is.
const TEXT_PITCH: f32 = 1.3;
/// Letters that take up more than this share of their columns are text if they stand irregularly.
const TEXT_WIDTH: f32 = 0.55;
/// A capital's height, in heights of the median lower-case letter.
const CAPITAL_HEIGHT: f32 = 1.4;
/// The fewest cells, and the least share with a letter, of a grid that is set as text.
const TEXT_CELLS: usize = 25;
const TEXT_SHARE: f32 = 0.95;
/// How far its letters may be from their cells' centres on average, in letter heights. Those of
/// prose have their own widths, and fall anywhere.
const TEXT_SCATTER: f32 = 0.06;
/// Runs of keys on the usual keyboards, long enough not to come about by chance.
const KEY_RUNS: [&str; 6] = ["WERT", "ERTY", "ZERT", "SDFG", "DFGH", "XCVB"];
/// A banner has at least this many letters, each at least this many times as high as the grid's.
const BANNER_LETTERS: usize = 3;
const BANNER_HEIGHT: f32 = 2.0;
/// It is sought with pixels of these sizes, in cells, at which the grid's own strokes fade.
const BANNER_SCALES: [f32; 2] = [0.06, 0.14];
/// A letter read with less confidence may be hidden.
const HIDDEN: f32 = 0.8;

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
    let cuts = board.tiles.iter().filter_map(|tile| tile.cut.as_ref());
    let width = cuts.clone().map(|cut| cut.size.x).sum::<f32>() / board.inked() as f32;
    let scatter = cuts.map(|cut| cut.offset.x.abs()).sum::<f32>() / board.tiles.len() as f32;
    let block = board.tiles.len() >= TEXT_CELLS
        && board.inked() == board.tiles.len()
        && scatter <= TEXT_SCATTER
        && board.open_sides.is_empty()
        && board.letters() as f32 >= TEXT_SHARE * board.tiles.len() as f32;
    let capital = board.font.height * if board.font.lower_case { CAPITAL_HEIGHT } else { 1.0 };
    let pairs = board.tiles.iter().filter(|tile| !tile.rest.is_empty()).count();
    let is_irregular = pairs > 2 || scatter > 2.0 * TEXT_SCATTER;
    let is_close = width * board.font.height > TEXT_WIDTH * pitch;
    pitch < TEXT_PITCH * capital && !block || is_close && is_irregular
}

fn is_keyboard(board: &Board) -> bool {
    let rows = board.tiles.chunks(board.lattice.columns());
    let texts = rows.map(|row| row.iter().map(Tile::text).collect::<String>());
    let keyed = texts.filter(|text| KEY_RUNS.iter().any(|run| text.contains(run))).count();
    2 * keyed >= board.lattice.rows()
}

/// Whether a line of large letters, such as "YOU WIN", hides cells.
pub(super) fn is_under_a_banner(board: &Board, source: &Source) -> Result<bool> {
    let cells = board.lattice.cells().zip(&board.tiles);
    let unread = cells.filter(|(_, tile)| tile.cut.is_some() && tile.guess.confidence() < HIDDEN);
    let hidden: Vec<_> = unread.map(|(cell, _)| board.lattice.center(cell)).collect();
    if hidden.len() < 2 {
        return Ok(false);
    }
    let (pitch, outline) = (board.lattice.pitch(), board.lattice.outline());
    let least = (BANNER_HEIGHT * board.font.height).max(1.1 * pitch);
    let is_tile = |blob: &Blob| {
        let mut centers = board.lattice.cells().map(|cell| board.lattice.center(cell));
        centers.any(|center| (center - blob.center).amax() <= 0.12 * pitch)
    };
    for cells_per_pixel in BANNER_SCALES {
        let factor = (pitch * cells_per_pixel).ceil() as usize;
        let mut large = blobs::find(source, Search { tone: Tone::Luma, factor, faint: false })?;
        large
            .retain(|blob| blob.height >= least && outline.contains(blob.center) && !is_tile(blob));
        if large.iter().any(|first| starts_a_banner(first, &large, &hidden)) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn starts_a_banner(first: &Blob, large: &[Blob], hidden: &[Point]) -> bool {
    let slack = 0.15 * first.height;
    let line = large.iter().filter(|other| {
        other.polarity == first.polarity
            && (other.height - first.height).abs() <= slack
            && (other.center.y - first.center.y).abs() <= slack
    });
    let in_its_band = |cell: &&Point| (cell.y - first.center.y).abs() <= first.height / 2.0;
    // Most of what can't be read lies under the banner, which is not so under highlights.
    line.count() >= BANNER_LETTERS
        && 3 * hidden.iter().filter(in_its_band).count() >= 2 * hidden.len()
}
