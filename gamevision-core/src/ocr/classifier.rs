//! The embedded glyph reader: a small network, trained on glyphs rendered from many fonts.

use std::sync::LazyLock;

use ndarray::{Array3, ArrayView2};

use super::form::{Forms, SHAPE_COUNT};
use super::glyph::SIDE;
use super::text::crop;
use super::{Glyph, GlyphReader, Guess, Line};
use crate::Result;
use crate::network::{Network, PADDING, softmax};

/// After the shapes come the outputs for a mark and for several characters, and then the accents.
const ACCENTS: usize = SHAPE_COUNT + 2;

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(include_bytes!("../../data/glyphs.model")).expect("it is embedded whole")
});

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
            let mut shapes = NETWORK.classify(glyph_input(glyph).view())?;
            let mut accents = shapes.split_off(ACCENTS);
            let mut kinds = shapes.clone();
            shapes.truncate(SHAPE_COUNT);
            [&mut kinds, &mut shapes, &mut accents].into_iter().for_each(|head| softmax(head));
            let character = 1.0 - kinds[SHAPE_COUNT..].iter().sum::<f32>();
            Ok(Forms { shapes, accents }.among(alphabet, character))
        };
        glyphs.iter().map(guess).collect()
    }

    fn read_line(&mut self, ink: ArrayView2<'_, u8>, alphabet: &str) -> Result<Line> {
        crop::read_ink(ink, alphabet)
    }
}

/// What the network is shown of a glyph.
pub fn glyph_input(glyph: &Glyph) -> Array3<u8> {
    Array3::from_shape_fn((SIDE, SIDE, 1), |(y, x, _)| PADDING + glyph.pixels[y * SIDE + x] / 2)
}
