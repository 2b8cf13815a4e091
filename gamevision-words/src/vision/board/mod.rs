//! Finds the board: the lattice whose cells hold letters.
//!
//! The picture is searched at the size that suits most boards, and then, only while no board is
//! clear, finer, coarser and in other tones.

mod candidate;
mod extent;
mod verdict;

use gamevision_core::grid::{self, Lattice, Mark};
use gamevision_core::{Stages, image::RgbImage};

pub(super) use self::extent::Side;
use super::blobs::{self, Blob};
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
/// A board with letters in this share of its cells needs no further search.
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
}

impl Board {
    /// How many cells hold a letter.
    pub(super) fn letters(&self) -> usize {
        self.tiles.iter().filter(|tile| tile.is_letter(self.font)).count()
    }

    fn is_clear(&self) -> bool {
        self.open_sides.is_empty() && self.letters() as f32 >= CLEAR_SHARE * self.tiles.len() as f32
    }
}

/// The board with the most letters, if the picture shows any.
pub(super) fn find(picture: &RgbImage, stages: &mut Stages) -> Result<Option<Board>> {
    let side = picture.width().min(picture.height()) as usize;
    if side < MIN_SIDE {
        return Ok(None);
    }
    let source = Source::new(picture)?;
    let first = (source.bounds().area() as f64 / FIRST_PIXELS).sqrt().ceil() as usize;
    let searches = [
        (Tone::Luma, first),
        (Tone::Luma, first / 2),
        (Tone::Luma, first * 2),
        (Tone::Brightest, first),
        (Tone::Darkest, first * 3),
    ];
    let mut best: Option<Board> = None;
    for (tone, factor) in searches {
        if factor == 0 || side / factor < MIN_SIDE || best.as_ref().is_some_and(Board::is_clear) {
            continue;
        }
        let blobs = blobs::find(&source, tone, factor)?;
        if blobs.len() <= MAX_BLOBS {
            let lattices = lattices(&blobs);
            stages.show("lattices", || stages::lattices(picture, &blobs, &lattices));
            for marked in &lattices {
                if best.as_ref().is_none_or(|best| candidate::may_beat(marked, best)) {
                    let board = candidate::read(&source, marked, &blobs)?;
                    let better =
                        |new: &Board| best.as_ref().is_none_or(|old| new.letters() > old.letters());
                    best = board.filter(better).or(best);
                }
            }
        }
    }
    Ok(best)
}

fn lattices(blobs: &[Blob]) -> Vec<grid::MarkedLattice> {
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
