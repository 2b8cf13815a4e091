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
const SCATTER_RATIO: f32 = 2.0;
const SCATTER_FLOOR: f32 = 0.06;
/// A letter read with this confidence counts even at an odd size, as while it is animated.
const UNMISTAKABLE: f32 = 0.95;

/// The worth from which a line joins the grid, stays in it, raises a doubt, and is looked past.
const JOINS: f32 = 0.62;
const STAYS: f32 = 0.45;
const MAY_JOIN: f32 = 0.33;
const SHOWS_THROUGH: f32 = 0.12;
/// The share of letters among ink from which the rest of it is studied.
const PROMISING: f32 = 0.3;

/// What a line of cells holds.
#[derive(Debug, Default)]
pub(super) struct Census {
    cells: usize,
    blanks: usize,
    /// For all ink that stands alone like a letter: its offset from the cell's centre, across and
    /// down, and its height, all in cells.
    poses: Vec<[f32; 3]>,
    /// How much of that ink is letters. Each counts by the square of its confidence, since the best
    /// of many ways to cut an icon is a middling letter.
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
            self.poses.push([own.x, own.y, size.y]);
            self.letters += tile.guess.confidence().powi(2);
        }
    }

    /// Whether enough of the ink is letters for the rest to deserve a closer look.
    pub(super) fn is_promising(&self) -> bool {
        self.letters >= PROMISING * self.inked().max(self.cells / 2) as f32
    }

    /// Whether a line on the rim stays in `grid`. It was found by its regularity, so less is asked
    /// of it.
    pub(super) fn stays_in(&self, grid: &Self, shaped: bool) -> bool {
        self.joins(grid, shaped)
            || (shaped || self.is_inked())
                && self.is_in_line(grid, 2.0)
                && self.worth(grid) >= STAYS
    }

    /// Whether a line beyond the rim joins `grid`: it has letters as good in most cells or, if the
    /// grid is `shaped`, in all that aren't blank.
    pub(super) fn joins(&self, grid: &Self, shaped: bool) -> bool {
        let enough = if shaped && self.poses.len() == self.inked() {
            self.letters > JOINS * grid.quality() * self.inked() as f32
        } else {
            self.is_inked() && self.worth(grid) >= JOINS
        };
        enough && self.is_in_line(grid, 1.0)
    }

    /// Whether a line that was left out of `grid` is too much like it to be ignored.
    pub(super) fn may_join(&self, grid: &Self) -> bool {
        let worth = self.worth(grid);
        self.letters > 1.0 && (worth >= MAY_JOIN && self.is_in_line(grid, 1.5) || worth >= JOINS)
    }

    /// Whether this could be a line of `grid` with something over it: some letters show.
    pub(super) fn may_be_hidden(&self, grid: &Self) -> bool {
        self.is_inked() && self.worth(grid) >= SHOWS_THROUGH
    }

    /// Whether nearly all cells hold ink of some kind.
    pub(super) fn is_inked(&self) -> bool {
        5 * self.blanks <= self.cells
    }

    pub(super) fn has_blanks(&self) -> bool {
        self.blanks > 0
    }

    /// Its letters, as a share of those that a line of `grid` would have.
    pub(super) fn worth(&self, grid: &Self) -> f32 {
        self.letters / (self.cells as f32 * grid.quality())
    }

    fn inked(&self) -> usize {
        self.cells - self.blanks
    }

    /// How clear the letters are on average.
    fn quality(&self) -> f32 {
        self.letters / self.poses.len().max(1) as f32
    }

    fn is_in_line(&self, grid: &Self, leniency: f32) -> bool {
        self.scatter() <= leniency * (SCATTER_FLOOR + SCATTER_RATIO * grid.scatter())
    }

    /// How far the letters are from their usual pose, on average.
    fn scatter(&self) -> f32 {
        let deviation = |part: usize| {
            let values = || self.poses.iter().map(|pose| pose[part]);
            let usual = median(values()).unwrap_or(0.0);
            values().map(|value| (value - usual).abs()).sum::<f32>()
        };
        (0..3).map(deviation).sum::<f32>() / self.poses.len().max(1) as f32
    }
}
