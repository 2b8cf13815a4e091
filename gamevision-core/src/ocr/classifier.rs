//! The embedded glyph reader: a small network, trained on glyphs rendered from many fonts.

use std::sync::LazyLock;

use super::{Glyph, GlyphReader, Guess};
use crate::Result;
use crate::network::{Network, softmax};

/// The characters that the embedded networks know, in the order of their outputs.
pub const CHARACTERS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/// How likely a character outside the alphabet is, beside one inside. It is small enough that a 0
/// isn't doubted for looking like an O, and large enough that a plain A is no digit.
const OUTSIDE_ALPHABET: f32 = 0.005;

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(include_bytes!("../../data/glyphs.model")).expect("it is embedded whole")
});

/// Reads 0 to 9, A to Z and a to z in any font, with nothing to install or teach.
///
/// A letter with an accent is read as the plain letter. It gives the same results on every target.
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
            let mut chances = NETWORK.run(&glyph_input(glyph))?;
            softmax(&mut chances);
            let (characters, others) = chances.split_at(CHARACTERS.len());
            Ok(within(alphabet, characters, others.iter().sum()))
        };
        glyphs.iter().map(guess).collect()
    }
}

/// What the network is shown of a glyph.
pub fn glyph_input(glyph: &Glyph) -> Vec<i8> {
    glyph.pixels.iter().map(|&ink| (ink / 4) as i8).collect()
}

/// The guess among `alphabet`, from the probability of each of [`CHARACTERS`] and that of none.
pub(super) fn within(alphabet: &str, characters: &[f32], no_character: f32) -> Guess {
    let (inside, outside): (Vec<_>, Vec<_>) = (CHARACTERS.chars().zip(characters.iter().copied()))
        .partition(|&(character, _)| alphabet.contains(character));
    let outside: f32 = outside.iter().map(|&(_, probability)| probability).sum();
    Guess::new(inside, no_character + OUTSIDE_ALPHABET * outside)
}
