//! Tries one lattice: a few cells first, and all of them only if those hold letters.

use gamevision_core::grid::MarkedLattice;
use gamevision_core::ocr::{DIGITS, LETTERS};
use gamevision_core::threshold::Polarity;

use super::extent::Extent;
use super::{Board, median, verdict};
use crate::Result;
use crate::vision::blobs::Blob;
use crate::vision::cell::{Font, Tile, TileReader};
use crate::vision::source::Source;

/// How many cells are sampled.
const SAMPLE: usize = 12;
/// Letters whose two cases differ in shape, and which are not taken for another letter's.
const TELLING_CASE: &str = "ABDEFGHMNQRT";

/// Whether `marked` could be a better board than `best`: a larger one elsewhere, or, while `best`
/// is unclear, one of about its size.
pub(super) fn may_beat(marked: &MarkedLattice, best: &Board) -> bool {
    let cells = marked.lattice().cells().count();
    cells > best.tiles.len() || !best.is_clear() && cells > best.letters()
}

/// The board on `marked`, if it is one.
pub(super) fn read(
    source: &Source,
    marked: &MarkedLattice,
    blobs: &[Blob],
) -> Result<Option<Board>> {
    let own = || marked.marks().map(|(_, blob)| blobs[blob]);
    let Some(height) = median(own().map(|blob| blob.height)) else { return Ok(None) };
    let dark = own().filter(|blob| blob.polarity == Polarity::Dark).count();
    let polarity = if 2 * dark >= own().count() { Polarity::Dark } else { Polarity::Bright };
    let font = Font { height, polarity, lower_case: false };
    let reader = TileReader { source, lattice: marked.lattice(), font };
    let Some(font) = sampled_font(&reader, marked)? else { return Ok(None) };
    let board = Extent::settle(TileReader { font, ..reader }, blobs)?;
    Ok(board.filter(|board| verdict::is_word_search(board, blobs)))
}

/// The font as a sample of the cells shows it, if they mostly hold letters.
fn sampled_font(reader: &TileReader, marked: &MarkedLattice) -> Result<Option<Font>> {
    let all: Vec<_> =
        marked.marks().map(|(cell, _)| [cell.row as i32, cell.column as i32]).collect();
    let count = SAMPLE.min(all.len());
    let sites: Vec<_> = (0..count).map(|i| all[i * (all.len() - 1) / (count - 1).max(1)]).collect();
    let tiles = reader.glance(&sites, &[LETTERS, DIGITS].concat())?;
    let letters: Vec<_> = tiles.iter().filter(|tile| is_letter(tile)).collect();
    if 2 * letters.len() < count {
        return Ok(None);
    }
    let weight = |cases: &str| -> f32 {
        letters
            .iter()
            .flat_map(|tile| cases.chars().map(|letter| tile.guess.probability(letter)))
            .sum()
    };
    let lower_case = weight(&TELLING_CASE.to_lowercase()) > weight(TELLING_CASE).max(0.5);
    let height = median(letters.iter().filter_map(|tile| Some(tile.cut.as_ref()?.size.y)));
    Ok(height.map(|height| Font { height: height * reader.font.height, lower_case, ..reader.font }))
}

/// Whether a tile that was read among letters and digits may well be a letter.
fn is_letter(tile: &Tile) -> bool {
    let digit: f32 = DIGITS.chars().map(|digit| tile.guess.probability(digit)).sum();
    (1.0 - digit) * (1.0 - tile.guess.no_character()) >= 0.3
}
