//! The embedded reader: a small convolutional network, trained on glyphs rendered from many fonts.
//!
//! `cargo run --release -p xtask --bin train-glyphs` makes `data/glyphs.model` again.

mod network;

use std::sync::LazyLock;

use self::network::{Network, ONE, Scratch};
use super::{Glyph, GlyphReader, Guess};
use crate::Result;

/// What the network's first outputs stand for. The others are kinds of "no character".
const CLASSES: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/// How likely a character outside the alphabet is, beside one inside. It is small enough that a 0
/// isn't doubted for looking like an O, and large enough that a plain A is no digit.
const OUTSIDE_ALPHABET: f32 = 0.005;

const MODEL: &[u8] = include_bytes!("../../../data/glyphs.model");
const _: () = assert!(MODEL.len() <= 1_000_000, "every dependent's program carries the model");

static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(MODEL).expect("the embedded model is whole"));

/// Reads 0 to 9, A to Z and a to z in any font, with nothing to install or teach.
///
/// A letter with an accent is read as the plain letter. It gives the same results on every target.
#[derive(Clone, Debug, Default)]
pub struct Classifier {
    scratch: Scratch,
}

impl Classifier {
    /// The classifier. The model is shared, so making one costs nothing.
    pub fn new() -> Self {
        Self::default()
    }

    fn guess(&mut self, glyph: &Glyph, allowed: &[bool]) -> Guess {
        if glyph.is_blank() {
            return Guess::nothing();
        }
        let scores = NETWORK.run(&glyph.pixels, &mut self.scratch);
        let best = scores.iter().copied().fold(i16::MIN, i16::max);
        let mut weights = scores.iter().map(|&score| decay(best.abs_diff(score)));
        let mut characters = Vec::with_capacity(CLASSES.len());
        let mut no_character = 0.0;
        for ((character, &allowed), weight) in CLASSES.chars().zip(allowed).zip(&mut weights) {
            if allowed {
                characters.push((character, weight));
            } else {
                no_character += OUTSIDE_ALPHABET * weight;
            }
        }
        Guess::new(characters, no_character + weights.sum::<f32>())
    }
}

impl GlyphReader for Classifier {
    fn read(&mut self, glyphs: &[Glyph], alphabet: &str) -> Result<Vec<Guess>> {
        let allowed: Vec<bool> = CLASSES.chars().map(|class| alphabet.contains(class)).collect();
        Ok(glyphs.iter().map(|glyph| self.guess(glyph, &allowed)).collect())
    }
}

/// `exp(-shortfall / ONE)` by repeated squaring, since `exp` itself differs between platforms.
fn decay(shortfall: u16) -> f32 {
    const SQUARINGS: u32 = 12;
    let root = 1.0 - f64::from(shortfall) / f64::from(ONE << SQUARINGS);
    (0..SQUARINGS).fold(root, |power, _| power * power) as f32
}
