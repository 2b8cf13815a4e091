//! Cuts the letter out of one cell, and reads it.
//!
//! The cell is sampled upright (`patch`), whatever reaches in from outside is drained away
//! (`relief`), the pieces that make the letter are gathered (`cut`) and read (`tile_reader`).

mod cut;
mod patch;
mod relief;
mod tile;
mod tile_reader;

use gamevision_core::geometry::{Point, Vector};
use gamevision_core::grid::Lattice;
use gamevision_core::ocr::{LOWERCASE, UPPERCASE};
use gamevision_core::threshold::Polarity;

pub(super) use self::cut::Cleaning;
pub(super) use self::tile::{Standing, Tile};
pub(super) use self::tile_reader::TileReader;
use super::source::Tone;

/// Boards of up to this many cells may be games of tiles, with scores, pairs of letters and gaps.
pub(super) const GAME_CELLS: usize = 49;

/// A cell's row and column, which may lie outside its lattice.
pub(super) type Site = [i32; 2];

/// What a board's letters have in common.
#[derive(Clone, Copy, Debug)]
pub(super) struct Font {
    /// The median letter's height, in pixels.
    pub(super) height: f32,
    /// Whether most letters are dark or light.
    pub(super) polarity: Polarity,
    pub(super) lower_case: bool,
    /// The tone and the cleaning that show most letters best.
    pub(super) tone: Tone,
    pub(super) cleaning: Cleaning,
}

impl Font {
    pub(super) fn alphabet(self) -> &'static str {
        if self.lower_case { LOWERCASE } else { UPPERCASE }
    }

    /// Whether a letter may be this many times as high as the median one. Among capitals J and Q
    /// hang down; in lower case the median letter may be a short one or a tall one.
    pub(super) fn allows(self, height: f32) -> bool {
        if self.lower_case { 0.6..1.9 } else { 0.76..1.42 }.contains(&height)
    }
}

pub(super) fn opposite(polarity: Polarity) -> Polarity {
    if polarity == Polarity::Dark { Polarity::Bright } else { Polarity::Dark }
}

/// Where a cell lies in the picture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub(super) center: Point,
    /// The step to the next column.
    pub(super) across: Vector,
    /// The step to the next row.
    pub(super) down: Vector,
    /// How high a letter is here: perspective makes far ones smaller.
    pub(super) height: f32,
}

impl Spot {
    pub(super) fn new(lattice: &Lattice, [row, column]: Site, font: Font) -> Self {
        let at = |x: f32, y: f32| lattice.at(column as f32 + 0.5 + x, row as f32 + 0.5 + y);
        // Over three cells, so that one narrow row or column doesn't count as perspective.
        let across = (at(1.5, 0.0) - at(-1.5, 0.0)) / 3.0;
        let down = (at(0.0, 1.5) - at(0.0, -1.5)) / 3.0;
        let nearness = (across.perp(&down).abs().sqrt() / lattice.pitch()).clamp(0.5, 2.0);
        Self { center: at(0.0, 0.0), across, down, height: font.height * nearness }
    }

    /// How many columns and rows away `point` is.
    pub(super) fn steps_to(&self, point: Point) -> Vector {
        let offset = point - self.center;
        Vector::new(offset.perp(&self.down), self.across.perp(&offset))
            / self.across.perp(&self.down)
    }
}
