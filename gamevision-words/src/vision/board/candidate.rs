//! Tries one lattice: a few cells first, and all of them only if those hold letters.
//!
//! The sample also settles the font: its case, its height, and the way of cutting that reads best.

use gamevision_core::grid::MarkedLattice;
use gamevision_core::ocr::{DIGITS, LETTERS};
use gamevision_core::threshold::Polarity;

use super::extent::Extent;
use super::{Board, median};
use crate::Result;
use crate::vision::blobs::Blob;
use crate::vision::cell::{Cleaning, Font, Site, Tile, TileReader, opposite};
use crate::vision::source::{Source, Tone};

/// How many cells are sampled.
const SAMPLE: usize = 12;
/// A sample's score is the mean of how like a letter its cells are. Below the first figure a
/// lattice is hopeless, from the second it is read whole, and from the third no other way of
/// cutting is tried.
const HOPEFUL: f32 = 0.15;
const PROMISING: f32 = 0.5;
const PLAIN: f32 = 0.93;
/// How much better another way of cutting must score to be preferred.
const IMPROVEMENT: f32 = 0.04;
/// Letters whose two cases differ in shape, and which are not taken for another letter's.
const TELLING_CASE: &str = "ABDEFGHMNQRT";

/// Whether `marked` could be a better board than `best`: a larger one or, while `best` is unclear,
/// one of about its size.
pub(super) fn may_beat(marked: &MarkedLattice, best: &Board) -> bool {
    marked.marks().count() > best.letters()
        || !best.is_clear() && marked.lattice().cells().count() > best.letters()
}

/// The letters on and around `marked`, if it holds letters. `blobs` are those of the picture in `tone`.
pub(super) fn read(
    source: &Source,
    tone: Tone,
    marked: &MarkedLattice,
    blobs: &[Blob],
) -> Result<Option<Board>> {
    let own = || marked.marks().map(|(_, blob)| blobs[blob]);
    let Some(height) = median(own().map(|blob| blob.height)) else { return Ok(None) };
    let dark = own().filter(|blob| blob.polarity == Polarity::Dark).count();
    let polarity = if 2 * dark >= own().count() { Polarity::Dark } else { Polarity::Bright };
    let font = Font { height, polarity, lower_case: false, tone, cleaning: Cleaning::Gentle };
    let reader = TileReader { source, lattice: marked.lattice(), font };
    let Some(font) = Sample::best(reader, &sampled_sites(marked))?.font() else { return Ok(None) };
    Extent::settle(TileReader { font, ..reader }, blobs)
}

fn sampled_sites(marked: &MarkedLattice) -> Vec<Site> {
    let all: Vec<_> =
        marked.marks().map(|(cell, _)| [cell.row as i32, cell.column as i32]).collect();
    let count = SAMPLE.min(all.len());
    (0..count).map(|index| all[index * (all.len() - 1) / (count - 1).max(1)]).collect()
}

/// A few cells, read as letters of either case or as digits.
struct Sample {
    font: Font,
    tiles: Vec<Tile>,
}

impl Sample {
    fn best(reader: TileReader, sites: &[Site]) -> Result<Self> {
        let take = |font| -> Result<Self> {
            let tiles = TileReader { font, ..reader }.glance(sites, &[LETTERS, DIGITS].concat())?;
            Ok(Self { font, tiles })
        };
        let changes: [fn(Font) -> Font; 4] = [
            // The blobs may be the outlines of letters, whose fillings are smaller.
            |font| Font { polarity: opposite(font.polarity), height: 0.78 * font.height, ..font },
            |font| Font { cleaning: Cleaning::Smoothed, ..font },
            |font| Font { cleaning: Cleaning::Firm, ..font },
            |font| Font { cleaning: Cleaning::Unruled, ..font },
        ];
        let mut best = take(reader.font)?;
        for change in changes {
            if (HOPEFUL..PLAIN).contains(&best.score()) {
                let other = take(change(best.font))?;
                best = if other.score() > best.score() + IMPROVEMENT { other } else { best };
            }
        }
        Ok(best)
    }

    fn score(&self) -> f32 {
        self.tiles.iter().map(letter_likeness).sum::<f32>() / self.tiles.len() as f32
    }

    /// The font as the sample shows it, if that holds letters.
    fn font(&self) -> Option<Font> {
        let letters = || self.tiles.iter().filter(|tile| letter_likeness(tile) >= 0.5);
        let weight = |cases: &str| -> f32 {
            letters().flat_map(|tile| cases.chars().map(|c| tile.guess.probability(c))).sum()
        };
        let lower_case = weight(&TELLING_CASE.to_lowercase()) > weight(TELLING_CASE).max(0.5);
        let height = median(letters().filter_map(|tile| Some(tile.cut.as_ref()?.size.y)))?;
        let font = Font { height: height * self.font.height, lower_case, ..self.font };
        (self.score() >= PROMISING).then_some(font)
    }
}

/// The probability that a tile holds a letter. A close call with a digit, as O has with 0, counts
/// for the letter.
fn letter_likeness(tile: &Tile) -> f32 {
    let digit: f32 = DIGITS.chars().map(|digit| tile.guess.probability(digit)).sum();
    (4.0 * (1.0 - digit)).clamp(0.0, 1.0) * (1.0 - tile.guess.no_character())
}
