//! Judges whether a row or a column is part of the grid, by what its cells hold.
//!
//! The grid's own letters stand alone, and in line. A title or a listed word that happens to cross
//! a cell has neighbours too close, and falls anywhere in the cell.

use std::ops::Range;

use gamevision_core::geometry::Vector;

use super::median;
use crate::vision::blobs::Blob;
use crate::vision::cell::{Font, Spot, Tile};

/// How far a letter may be from its cell's centre, in cells.
const SLACK: f32 = 0.3;
/// Another letter this many cells to the side makes a letter part of a word.
const WORD_SPACING: Range<f32> = 0.2..0.7;
/// Ink with less than this share of a letter's contrast is no neighbour of it in a word.
const NEIGHBOR_CONTRAST: f32 = 0.4;
/// How much a line's letters may scatter: this many times as much as the grid's, and this much of
/// a cell besides.
const SCATTER_RATIO: f32 = 2.5;
const SCATTER_FLOOR: f32 = 0.05;
/// A letter read with this confidence counts even at an odd size, as while it is animated.
const UNMISTAKABLE: f32 = 0.95;

/// What a line of cells holds.
#[derive(Debug, Default)]
pub(super) struct Census {
    cells: usize,
    blanks: usize,
    /// The offset from its cell's centre, in cells, of all ink that stands alone like a letter.
    offsets: Vec<Vector>,
    /// How much of that ink is letters, as a sum of probabilities.
    letters: f32,
}

impl Census {
    /// Counts one more cell. `blobs` are the picture's that have a letter's size.
    pub(super) fn count(&mut self, tile: &Tile, spot: &Spot, font: Font, blobs: &[Blob]) {
        self.cells += 1;
        let Some(cut) = &tile.cut else {
            self.blanks += 1;
            return;
        };
        let to_cells =
            Vector::new(spot.across.norm(), spot.down.norm()).map(|pitch| spot.height / pitch);
        let (own, size) = (cut.offset.component_mul(&to_cells), cut.size.component_mul(&to_cells));
        let is_next_letter = |blob: &Blob| {
            let gap = (spot.steps_to(blob.center) - own).abs();
            blob.polarity == cut.polarity
                && blob.contrast >= NEIGHBOR_CONTRAST * f32::from(cut.contrast)
                && gap.y < WORD_SPACING.start
                && gap.x > size.x / 2.0
                && WORD_SPACING.contains(&gap.x)
        };
        let enlarged = cut.size.y > 1.0 && tile.guess.confidence() >= UNMISTAKABLE;
        if (tile.is_sized(font) || enlarged)
            && own.amax() <= SLACK
            && !blobs.iter().any(is_next_letter)
        {
            self.offsets.push(own);
            self.letters += tile.guess.confidence();
        }
    }

    /// Whether enough of the ink is letters for the rest to deserve a closer look.
    pub(super) fn is_promising(&self) -> bool {
        self.letters >= 0.3 * (self.cells - self.blanks).max(self.cells / 2) as f32
    }

    /// Whether a line on the rim stays in `grid`. It was found by its regularity, so little more is
    /// asked of it.
    pub(super) fn stays_in(&self, grid: &Self) -> bool {
        self.joins(grid)
            || self.is_in_line(grid, 2.0) && self.share(self.letters) >= 0.5 * grid.quality()
    }

    /// Whether a line beyond the rim joins `grid`: it has letters as good in most cells or, around
    /// a shaped grid, in all that aren't blank.
    pub(super) fn joins(&self, grid: &Self) -> bool {
        let inked = (self.cells - self.blanks) as f32;
        let shaped =
            grid.blanks > 0 && self.offsets.len() + self.blanks == self.cells && inked > 0.0;
        let cells = if shaped { inked } else { self.cells as f32 };
        self.is_in_line(grid, 1.0) && self.letters >= 0.65 * grid.quality() * cells
    }

    /// Whether a line that was left out of `grid` is too much like it to be ignored.
    pub(super) fn may_join(&self, grid: &Self) -> bool {
        let share = self.share(self.letters) / grid.quality();
        self.letters >= 1.5 && (share >= 0.33 && self.is_in_line(grid, 1.5) || share >= 0.7)
    }

    /// Whether most cells hold ink of some kind.
    pub(super) fn is_inked(&self) -> bool {
        3 * self.blanks <= self.cells
    }

    /// Whether this could be a line of the grid with something over it: some letters show.
    pub(super) fn may_be_hidden(&self) -> bool {
        self.is_inked() && self.share(self.letters) >= 0.15
    }

    fn share(&self, count: f32) -> f32 {
        count / self.cells as f32
    }

    /// How clear the letters are on average.
    fn quality(&self) -> f32 {
        self.letters / self.offsets.len().max(1) as f32
    }

    fn is_in_line(&self, grid: &Self, leniency: f32) -> bool {
        self.scatter() <= leniency * (SCATTER_FLOOR + SCATTER_RATIO * grid.scatter())
    }

    /// The typical distance of the letters from their usual place, along the rows.
    fn scatter(&self) -> f32 {
        let across = || self.offsets.iter().map(|offset| offset.x);
        let usual = median(across()).unwrap_or(0.0);
        across().map(|x| (x - usual).abs()).sum::<f32>() / self.offsets.len().max(1) as f32
    }
}
