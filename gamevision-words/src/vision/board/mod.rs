//! Finds the board: the lattice whose cells hold letters.
//!
//! The picture is searched at the size that suits most boards, and then, only while no board is
//! clear, finer, coarser and in other tones.

mod candidate;
mod census;
mod extent;
mod kin;
mod sample;
mod verdict;

use gamevision_core::grid::Lattice;
use gamevision_core::{Stages, image::RgbImage};

pub(super) use self::candidate::Candidate;
pub(super) use self::extent::Side;
use super::blobs::{self, Search};
use super::cell::{Font, Tile};
use super::source::{Source, Tone};
use super::{median, stages};
use crate::Result;

/// The first search sees at most this many pixels: enough for 40 letters across a phone's screen.
const FIRST_PIXELS: f64 = 1.3e6;
/// The shortest side, in pixels, that holds three rows of letters.
const MIN_SIDE: usize = 24;
/// How many of the first search's candidates are also read sideways and upside down.
const TURNED_CANDIDATES: usize = 2;
/// The share of its cells that such a board must get right, since half of all letters look like
/// letters upside down too.
const TURNED_MERIT: f32 = 0.88;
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
    /// Whether it reaches past the blobs that it was found by, where cells are placed less well.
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

    /// Whether its blank cells are the corners of a symmetrical shape, such as a heart, rather than
    /// letters that went unseen.
    pub(super) fn is_shaped(&self) -> bool {
        let rows = || self.tiles.chunks(self.lattice.columns());
        let blank = |tile: &Tile| tile.cut.is_none();
        rows().any(|row| blank(&row[0]))
            && self.tiles.len() - self.inked() >= 6
            && rows().all(|row| !row.iter().all(blank))
            && rows().all(|row| row.iter().map(blank).eq(row.iter().rev().map(blank)))
    }

    /// How many of its letters are expected to be right.
    fn merit(&self) -> f32 {
        let letters = self.tiles.iter().filter(|tile| tile.is_sized(self.font));
        letters.map(|tile| tile.guess.confidence()).sum()
    }

    fn is_clear(&self) -> bool {
        self.open_sides.is_empty() && !self.extended && self.is_legible()
    }

    fn is_legible(&self) -> bool {
        self.letters() as f32 >= CLEAR_SHARE * self.inked() as f32
    }
}

/// The board with the most letters, if the picture shows any.
pub(super) fn find(
    picture: &RgbImage,
    source: &Source,
    stages: &mut Stages,
) -> Result<Option<Board>> {
    let side = picture.width().min(picture.height()) as usize;
    if side < MIN_SIDE {
        return Ok(None);
    }
    let mut best: Option<Board> = None;
    let searches =
        searches(source.bounds().area()).filter(|search| side / search.factor >= MIN_SIDE);
    for (index, search) in searches.enumerate() {
        let blobs = blobs::find(source, search)?;
        let candidates = candidate::propose(&blobs);
        stages.show("lattices", || stages::lattices(picture, &blobs, &candidates));
        let consider = |candidate: &Candidate,
                        least: f32,
                        best: &mut Option<Board>|
         -> Result<()> {
            if best.as_ref().is_none_or(|best| candidate.may_beat(best)) {
                let board = candidate.read(source, search.tone, &blobs)?;
                let board = board.filter(|board| board.merit() >= least * board.tiles.len() as f32);
                let boards = board.filter(verdict::is_word_search).into_iter().chain(best.take());
                *best = boards.max_by(|a, b| a.merit().total_cmp(&b.merit()));
            }
            Ok(())
        };
        candidates.iter().try_for_each(|candidate| consider(candidate, 0.0, &mut best))?;
        // A camera that looks straight down can't tell which way is up.
        for mut candidate in candidates.into_iter().take(TURNED_CANDIDATES) {
            for _ in ["sideways", "upside down", "the other way"] {
                if index == 0 && !best.as_ref().is_some_and(Board::is_clear) {
                    candidate = candidate.turned()?;
                    consider(&candidate, TURNED_MERIT, &mut best)?;
                }
            }
        }
        if best.as_ref().is_some_and(Board::is_clear) {
            break;
        }
    }
    let Some(mut board) = best else { return Ok(None) };
    kin::compare(&mut board);
    Ok((!verdict::is_under_a_banner(&board, source)?).then_some(board))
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
