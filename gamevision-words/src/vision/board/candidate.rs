//! Proposes lattices of blobs, and reads those whose sample holds letters.
//!
//! The blobs that stand most regularly are not always the letters. They may be the tiles, or the
//! letters together with the gaps between their tiles; so each lattice proposes those variants too.

use gamevision_core::Cell;
use gamevision_core::grid::{self, Lattice, Mark, MarkedLattice};
use gamevision_core::threshold::Polarity;

use super::extent::Extent;
use super::{Board, median, sample};
use crate::Result;
use crate::vision::blobs::Blob;
use crate::vision::cell::{Cleaning, Font, GAME_CELLS, TileReader};
use crate::vision::source::{Source, Tone};

/// More blobs than this are grain or a pattern.
const MAX_BLOBS: usize = 20_000;
/// How many of one search's lattices are looked at.
const MAX_LATTICES: usize = 8;
/// Cells narrower than this share of their height may be halves of cells.
const HALF_CELL: f32 = 0.7;
/// Two sets of letters agree in their median width and contrast to within this factor.
const SAME_KIND: f32 = 1.35;
/// A blob at least this many cells high may be a tile, with a letter of this share of its height.
const TILE_HEIGHT: f32 = 0.6;
const LETTER_ON_TILE: std::ops::Range<f32> = 0.2..0.8;

/// A lattice, and the blobs in its cells.
pub(in crate::vision) struct Candidate {
    pub(in crate::vision) lattice: Lattice,
    marks: Vec<(Cell, Blob)>,
}

/// The candidates among `blobs`, the largest first.
pub(super) fn propose(blobs: &[Blob]) -> Vec<Candidate> {
    if blobs.len() > MAX_BLOBS {
        return Vec::new();
    }
    let marks: Vec<_> = blobs.iter().map(|blob| Mark::new(blob.center, blob.height)).collect();
    let candidate = |marked: MarkedLattice| Candidate {
        marks: marked.marks().map(|(cell, index)| (cell, blobs[index])).collect(),
        lattice: marked.lattice().clone(),
    };
    let found = grid::find_marked(&marks).into_iter().take(MAX_LATTICES).map(candidate);
    found.flat_map(Candidate::without_gaps).collect()
}

impl Candidate {
    /// Whether it could be a better board than `best`.
    pub(super) fn may_beat(&self, best: &Board) -> bool {
        let size = |lattice: &Lattice| (lattice.rows(), lattice.columns());
        if size(&self.lattice) == size(&best.lattice) {
            // The scores on a game's tiles stand as regularly as its letters, but are smaller.
            let above_scores = best.tiles.len() <= GAME_CELLS
                && median(self.marks.iter().map(|mark| mark.1.height))
                    > Some(SAME_KIND * best.font.height);
            best.extended || !best.is_legible() || above_scores
        } else {
            self.marks.len() > best.letters()
                || !best.is_clear() && self.lattice.cells().count() > best.letters()
        }
    }

    /// The letters on and around it, if it holds any. `blobs` are the picture's in `tone`.
    pub(super) fn read(
        &self,
        source: &Source,
        tone: Tone,
        blobs: &[Blob],
    ) -> Result<Option<Board>> {
        let sampled = sample::choose(&self.marks);
        let sites: Vec<_> =
            sampled.iter().map(|(cell, _)| [cell.row as i32, cell.column as i32]).collect();
        let own: Vec<_> = self.marks.iter().map(|mark| mark.1).collect();
        let inner: Vec<_> =
            sampled.iter().filter_map(|mark| self.letter_on(mark.1, blobs)).collect();
        let inner = Some(inner).filter(|inner| 2 * inner.len() > sampled.len());
        for font in inner.into_iter().chain([own]).filter_map(|letters| font_of(&letters, tone)) {
            let reader = TileReader { source, lattice: &self.lattice, font };
            if let Some(font) = sample::font(reader, &sites)? {
                return Extent::settle(TileReader { font, ..reader }, blobs);
            }
        }
        Ok(None)
    }

    /// The same cells, numbered as by a reader who has turned the picture a quarter to the left.
    pub(super) fn turned(&self) -> Result<Self> {
        let (rows, columns) = (self.lattice.columns(), self.lattice.rows());
        let corner = |node: Cell| self.lattice.at((rows - node.row) as f32, node.column as f32);
        let turn = |&(cell, blob): &(Cell, Blob)| {
            let blob = Blob { width: blob.height, height: blob.width, ..blob };
            (Cell::new(rows - 1 - cell.column, cell.row), blob)
        };
        let lattice = Lattice::from_fn(rows, columns, corner)?;
        Ok(Self { lattice, marks: self.marks.iter().map(turn).collect() })
    }

    /// The largest blob that could be a letter on `tile`.
    fn letter_on(&self, tile: Blob, blobs: &[Blob]) -> Option<Blob> {
        let blobs = Some(blobs).filter(|_| tile.height >= TILE_HEIGHT * self.lattice.pitch())?;
        let inside = blobs.iter().filter(|blob| {
            LETTER_ON_TILE.contains(&(blob.height / tile.height))
                && (blob.center - tile.center).amax() <= 0.15 * tile.height
        });
        inside.max_by(|a, b| a.height.total_cmp(&b.height)).copied()
    }

    /// Itself or, if odd and even columns hold different things, each of the two sets.
    fn without_gaps(self) -> Vec<Self> {
        let origin = self.lattice.at(0.0, 0.0);
        let [width, height] =
            [(1.0, 0.0), (0.0, 1.0)].map(|(x, y)| (self.lattice.at(x, y) - origin).norm());
        let halves: Vec<_> = (0..2).filter_map(|first| self.every_other_column(first)).collect();
        let differ = |measure: fn(&Blob) -> f32| {
            let typical = |half: &Self| median(half.marks.iter().map(|mark| measure(&mark.1)));
            let typical: Vec<_> = halves.iter().filter_map(typical).collect();
            matches!(typical[..], [a, b] if a.max(b) > SAME_KIND * a.min(b))
        };
        let darkness = |blob: &Blob| f32::from(blob.polarity == Polarity::Dark);
        let has_gaps = width < HALF_CELL * height
            && (differ(|blob| blob.width) || differ(|blob| blob.contrast) || differ(darkness));
        if has_gaps { halves } else { vec![self] }
    }

    fn every_other_column(&self, first: usize) -> Option<Self> {
        let columns = (self.lattice.columns() - first).div_ceil(2);
        let corner =
            |node: Cell| self.lattice.at((2 * node.column + first) as f32 - 0.5, node.row as f32);
        let lattice = Lattice::from_fn(self.lattice.rows(), columns, corner).ok()?;
        let kept = self.marks.iter().filter(|(cell, _)| cell.column % 2 == first);
        let marks =
            kept.map(|&(cell, blob)| (Cell::new(cell.row, cell.column / 2), blob)).collect();
        Some(Self { lattice, marks })
    }
}

/// The font that `letters` suggest, before any is read.
fn font_of(letters: &[Blob], tone: Tone) -> Option<Font> {
    let height = median(letters.iter().map(|blob| blob.height))?;
    let dark = letters.iter().filter(|blob| blob.polarity == Polarity::Dark).count();
    let polarity = if 2 * dark >= letters.len() { Polarity::Dark } else { Polarity::Bright };
    Some(Font { height, polarity, lower_case: false, tone, cleaning: Cleaning::Gentle })
}
