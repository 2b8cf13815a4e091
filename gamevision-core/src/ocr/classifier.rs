//! The embedded glyph reader: the cell reader's network for a glyph, and the line reader for a line.

use ndarray::{Array3, ArrayView2};

use super::cell::{self, CellGuess, cell_input};
use super::glyph::{FILLED, SIDE};
use super::text::crop;
use super::{Glyph, GlyphReader, Guess, Line};
use crate::Result;
use crate::geometry::{Quad, Rect};

/// A glyph is shown in a cell that is this many times its size.
const CELL: f32 = 1.75;

/// Reads digits, and Latin, Greek and Cyrillic letters, in any font, with nothing to install or teach.
///
/// A letter with an accent that the alphabet lacks is read as the plain letter. It gives the same
/// results on every target.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Classifier {}

impl Classifier {
    /// The classifier. The model is shared, so making one costs nothing.
    pub fn new() -> Self {
        Self::default()
    }
}

impl GlyphReader for Classifier {
    fn read(&mut self, glyphs: &[Glyph], alphabet: &str) -> Result<Vec<Guess>> {
        let guess = |glyph: &Glyph| {
            if glyph.is_blank() {
                return Ok(Guess::nothing());
            }
            let outputs = cell::NETWORK.classify(glyph_input(glyph)?.view())?;
            Ok(CellGuess::new(&outputs, &cell_of_glyph(), alphabet).character().clone())
        };
        glyphs.iter().map(guess).collect()
    }

    fn read_line(&mut self, ink: ArrayView2<'_, u8>, alphabet: &str) -> Result<Line> {
        crop::read_ink(ink, alphabet)
    }
}

/// What the network is shown of a glyph.
///
/// # Errors
/// None: a glyph has pixels, and its cell an area.
pub fn glyph_input(glyph: &Glyph) -> Result<Array3<u8>> {
    // The rim is repeated outside the picture, so it must be bare.
    let ink =
        |y: usize, x: usize| glyph.pixels().get((y.wrapping_sub(1), x.wrapping_sub(1))).copied();
    let rgb = Array3::from_shape_fn((SIDE + 2, SIDE + 2, 3), |(y, x, _)| ink(y, x).unwrap_or(0));
    cell_input(rgb.view(), &cell_of_glyph())
}

fn cell_of_glyph() -> Quad {
    Quad::from(Rect::new(1, 1, SIDE as u32, SIDE as u32)).scaled(CELL * FILLED / SIDE as f32)
}
