//! Reads glyphs by comparing them with examples whose characters are known.
//!
//! Both are blurred a little and correlated. A character's odds fall steeply with the distance to
//! its nearest example, and "no character" stands at a fixed distance, so that a character of which
//! there is no example isn't confidently taken for the nearest one.

mod format;

use std::collections::BTreeMap;
use std::fmt;

use super::glyph::{AREA, SIDE};
use super::{Glyph, GlyphReader, Groups, Guess};
use crate::{Error, Result};

/// The distance, 1 less the correlation, that is usual between prints of one character.
const SAME_PRINT: f32 = 0.01;
/// The distance at which a glyph is as likely to be something else, as F is from E.
const STRANGER: f32 = 0.1;
/// Odds fall with this power of the distance.
const STEEPNESS: usize = 6;

/// Reads the one font that it has been taught, in any script.
///
/// ```
/// use gamevision_core::ndarray::array;
/// use gamevision_core::ocr::{Glyph, GlyphReader, Templates};
///
/// let ge = Glyph::from_ink(array![[255, 255], [255, 0], [255, 0]].view());
/// let pe = Glyph::from_ink(array![[255, 255, 255], [255, 0, 255], [255, 0, 255]].view());
/// let saved = Templates::learn(&[ge, pe.clone()], "Г П")?.to_bytes();
///
/// let guesses = Templates::from_bytes(&saved)?.read(&[pe], "ГП")?;
/// assert_eq!(guesses[0].best(), Some('П'));
/// # Ok::<(), gamevision_core::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Templates {
    examples: Vec<Example>,
}

#[derive(Clone, PartialEq)]
struct Example {
    character: char,
    pixels: [u8; AREA],
    pattern: Pattern,
}

impl Templates {
    /// The most examples that can be kept. Look-alikes count as one.
    pub const MAX_EXAMPLES: usize = 4096;

    /// Learns from `glyphs` and their `transcription`: a character for each, in order. White space
    /// in it is ignored, and so is the character of a blank glyph.
    ///
    /// # Errors
    /// When the numbers of glyphs and characters differ, no glyph has ink, or there are more than
    /// [`Self::MAX_EXAMPLES`].
    pub fn learn(glyphs: &[Glyph], transcription: &str) -> Result<Self> {
        let characters = transcription.chars().filter(|character| !character.is_whitespace());
        let count = characters.clone().count();
        if count != glyphs.len() {
            let reason = format!("has {count} characters for {} glyphs", glyphs.len());
            return Err(Error::parameter("transcription", reason));
        }
        let mut prints: BTreeMap<char, Vec<Glyph>> = BTreeMap::new();
        for (character, glyph) in characters.zip(glyphs).filter(|(_, glyph)| !glyph.is_blank()) {
            prints.entry(character).or_default().push(glyph.clone());
        }
        let mut examples = Vec::new();
        for (character, prints) in prints {
            let groups = Groups::new(&prints);
            check_count(examples.len() + groups.means().len())?;
            examples.extend(groups.means().iter().map(|mean| Example::new(character, mean.pixels)));
        }
        if examples.is_empty() {
            return Err(Error::parameter("glyphs", "must have some ink to learn from"));
        }
        Ok(Self { examples })
    }

    /// The characters that it has examples of, each once.
    pub fn alphabet(&self) -> String {
        self.by_character().map(|examples| examples[0].character).collect()
    }

    fn by_character(&self) -> impl Iterator<Item = &[Example]> {
        self.examples.chunk_by(|a, b| a.character == b.character)
    }

    fn guess(&self, glyph: &Glyph, alphabet: &str) -> Guess {
        if glyph.is_blank() {
            return Guess::nothing();
        }
        let pattern = Pattern::of(&glyph.pixels);
        let odds =
            |distance: f32| [SAME_PRINT / (SAME_PRINT + distance); STEEPNESS].iter().product();
        let allowed =
            self.by_character().filter(|examples| alphabet.contains(examples[0].character));
        let characters = allowed.map(|examples| {
            let distances = examples.iter().map(|example| example.pattern.distance(&pattern));
            (examples[0].character, odds(distances.fold(f32::MAX, f32::min)))
        });
        Guess::new(characters, odds(STRANGER))
    }
}

impl GlyphReader for Templates {
    fn read(&mut self, glyphs: &[Glyph], alphabet: &str) -> Result<Vec<Guess>> {
        Ok(glyphs.iter().map(|glyph| self.guess(glyph, alphabet)).collect())
    }

    fn taught(&self) -> String {
        self.alphabet()
    }
}

impl fmt::Debug for Templates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Templates").field("alphabet", &self.alphabet()).finish_non_exhaustive()
    }
}

impl Example {
    fn new(character: char, pixels: [u8; AREA]) -> Self {
        Self { character, pixels, pattern: Pattern::of(&pixels) }
    }
}

fn check_count(examples: usize) -> Result<()> {
    if examples <= Templates::MAX_EXAMPLES {
        return Ok(());
    }
    Err(Error::TooLarge {
        what: "templates",
        actual: examples as u64,
        limit: Templates::MAX_EXAMPLES as u64,
    })
}

/// A glyph's pixels, blurred and less their mean.
#[derive(Clone, PartialEq)]
struct Pattern([i16; AREA]);

impl Pattern {
    fn of(pixels: &[u8; AREA]) -> Self {
        // A glyph's rim is all but blank, so the blur may run from one row into the next.
        let blurred = [1, SIDE].into_iter().fold(pixels.map(i16::from), |levels, step| {
            let at = |index: usize| levels.get(index).copied().unwrap_or(0);
            std::array::from_fn(|i| (at(i.wrapping_sub(step)) + 2 * at(i) + at(i + step)) / 4)
        });
        let mean = blurred.iter().map(|&level| i32::from(level)).sum::<i32>() / AREA as i32;
        Self(blurred.map(|level| level - mean as i16))
    }

    fn dot(&self, other: &Self) -> f32 {
        self.0.iter().zip(&other.0).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum::<i32>() as f32
    }

    fn distance(&self, other: &Self) -> f32 {
        (1.0 - self.dot(other) / (self.dot(self) * other.dot(other)).sqrt().max(1.0)).max(0.0)
    }
}
