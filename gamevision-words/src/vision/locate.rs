//! Finds the lattices of a picture: the detector gives each letter's steps to its neighbours, and a
//! lattice is what points at itself.

use gamevision_core::grid::{self, Lattice, Mark};
use gamevision_core::image::RgbImage;
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::ocr::{GridLetter, Scan};
use gamevision_core::pixels;
use gamevision_core::statistics::median;

use crate::Result;

/// The search ends once it has seen so many letters at this height, in its own pixels. It has then seen
/// a list of a third their size too.
const ENOUGH_LETTERS: usize = 16;
const CLOSE_ENOUGH: f32 = 13.0;
/// A lattice is worth reading if it is expected to have so many letters.
const LEAST_LETTERS: f32 = 5.0;

/// A lattice that may hold boards.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub(super) lattice: Lattice,
    /// The height of its capitals, in pitches.
    pub(super) height: f32,
}

/// Searches the picture from large letters to small ones, until it has a grid's.
pub(super) fn scan(rgb: ArrayView3<'_, u8>) -> Result<Scan<'_>> {
    let mut scan = Scan::new(rgb)?;
    while scan.look_closer()? {
        let least = CLOSE_ENOUGH * scan.pixel_size();
        let is_plain = |letter: &&GridLetter| letter.chance > 0.9 && letter.height >= least;
        if scan.letters().iter().filter(is_plain).count() >= ENOUGH_LETTERS {
            break;
        }
    }
    Ok(scan)
}

/// How likely the detector alone thinks a word search: even odds for the fewest letters worth reading.
pub(crate) fn glance(thumbnail: &RgbImage) -> Result<f32> {
    let letters: f32 = Scan::whole(pixels::rgb_view(thumbnail))?
        .letters()
        .iter()
        .map(|letter| letter.chance)
        .sum();
    Ok(letters / (letters + LEAST_LETTERS))
}

/// The one with most letters comes first.
pub(super) fn candidates(letters: &[GridLetter]) -> Vec<Candidate> {
    let mark = |GridLetter { cell, height, .. }: &GridLetter| {
        Mark::new(cell.center, *height).with_steps([0, 1].map(|axis| 2.0 * cell.axes.column(axis)))
    };
    let found = grid::find_linked(&letters.iter().map(mark).collect::<Vec<_>>());
    let candidate = |found: &grid::MarkedLattice| {
        let own =
            || found.marks().map(|(cell, index)| (found.lattice().quad(cell), &letters[index]));
        let height = median(own().map(|(cell, letter)| letter.height / cell.area().sqrt()))?;
        let expected: f32 = own().map(|(_, letter)| letter.chance).sum();
        (expected >= LEAST_LETTERS).then(|| Candidate { lattice: found.lattice().clone(), height })
    };
    found.iter().filter_map(candidate).collect()
}
