//! Finds the board: the lattice whose cells hold letters.
//!
//! The picture is searched at the size that suits most boards, and then, only while no board is
//! clear, finer, coarser and in other tones.

mod candidate;
mod census;
mod extent;
mod kin;
mod verdict;

use gamevision_core::grid::{self, Lattice, Mark};
use gamevision_core::{Stages, image::RgbImage};

pub(super) use self::extent::Side;
use super::blobs::{self, Blob, Search};
use super::cell::{Font, Tile};
use super::source::{Source, Tone};
use super::stages;
use crate::Result;

/// The first search sees at most this many pixels: enough for 40 letters across a phone's screen.
const FIRST_PIXELS: f64 = 1.3e6;
/// The shortest side, in pixels, that holds three rows of letters.
const MIN_SIDE: usize = 24;
/// More blobs than this are grain or a pattern.
const MAX_BLOBS: usize = 20_000;
/// How many of one search's lattices are looked at.
const MAX_CANDIDATES: usize = 8;
/// A board with letters in this share of its inked cells needs no further search.
const CLEAR_SHARE: f32 = 0.9;

/// A grid of letters.
#[derive(Debug)]
pub(super) struct Board {
    pub(super) lattice: Lattice,
    pub(super) font: Font,
    /// Row by row.
    pub(super) tiles: Vec<Tile>,
    /// The sides beyond which the grid may go on.
    pub(super) open_sides: Vec<Side>,
    /// Whether it reaches past the blobs that it was found by, so that its far cells are placed less well.
    extended: bool,
}

impl Board {
    /// How many cells hold a letter.
    pub(super) fn letters(&self) -> usize {
        self.tiles.iter().filter(|tile| tile.is_letter(self.font)).count()
    }

    /// How many cells aren't blank.
    pub(super) fn inked(&self) -> usize {
        self.tiles.iter().filter(|tile| tile.cut.is_some()).count()
    }

    fn is_clear(&self) -> bool {
        self.open_sides.is_empty()
            && !self.extended
            && self.letters() as f32 >= CLEAR_SHARE * self.inked() as f32
    }
}

/// The board with the most letters, if the picture shows any.
pub(super) fn find(picture: &RgbImage, stages: &mut Stages) -> Result<Option<Board>> {
    let side = picture.width().min(picture.height()) as usize;
    if side < MIN_SIDE {
        return Ok(None);
    }
    let source = Source::new(picture)?;
    let mut best: Option<Board> = None;
    for search in searches(source.bounds().area()).filter(|search| side / search.factor >= MIN_SIDE)
    {
        let blobs = blobs::find(&source, search)?;
        let lattices = lattices(&blobs);
        stages.show("lattices", || stages::lattices(picture, &blobs, &lattices));
        for marked in &lattices {
            if best.as_ref().is_none_or(|best| candidate::may_beat(marked, best)) {
                let board = candidate::read(&source, search.tone, marked, &blobs)?;
                if board.as_ref().is_some_and(|board| verdict::is_under_a_banner(board, &blobs)) {
                    return Ok(None);
                }
                best = board
                    .filter(verdict::is_word_search)
                    .into_iter()
                    .chain(best)
                    .max_by_key(Board::letters);
            }
        }
        if best.as_ref().is_some_and(Board::is_clear) {
            break;
        }
    }
    best.iter_mut().for_each(kin::compare);
    Ok(best)
}

/// The ways to search a picture of so many pixels, the likeliest to succeed first.
fn searches(pixels: u64) -> impl Iterator<Item = Search> {
    let first = (pixels as f64 / FIRST_PIXELS).sqrt().ceil() as usize;
    let search = |tone, factor, faint| Search { tone, factor, faint };
    let searches = [
        search(Tone::Luma, first, false),
        // Grain, and letters drawn in outline or dots.
        search(Tone::Luma, 3 * first, false),
        // Small letters, and pale ones beside strong lines.
        search(Tone::Luma, first.div_ceil(2), true),
        search(Tone::Brightest, first, false),
        search(Tone::Darkest, 2 * first, false),
    ];
    searches.into_iter()
}

fn lattices(blobs: &[Blob]) -> Vec<grid::MarkedLattice> {
    if blobs.len() > MAX_BLOBS {
        return Vec::new();
    }
    let marks: Vec<_> = blobs.iter().map(|blob| Mark::new(blob.center, blob.height)).collect();
    let mut lattices = grid::lattices_from_marks(&marks);
    lattices.truncate(MAX_CANDIDATES);
    lattices
}

/// The middle one of `values`, if there are any.
fn median(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}
