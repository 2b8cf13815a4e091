//! What one cell holds, and how sure that is.

use gamevision_core::ndarray::aview2;
use gamevision_core::ocr::{Glyph, Guess};

use super::Font;
use super::cut::Cut;

/// How much rarer a blot is in a cell of a letter grid than among the classifier's examples, as a
/// factor on its odds. Rarer still is one that is printed twice.
const BLOT_ODDS: f32 = 0.3;
const TWIN_BLOT_ODDS: f32 = 0.02;

/// What one cell holds.
#[derive(Clone, Debug)]
pub(in crate::vision) struct Tile {
    /// Its ink, unless it is blank.
    pub(in crate::vision) cut: Option<Cut>,
    /// Its letter, or the first of several.
    pub(in crate::vision) guess: Guess,
    /// The letters after the first.
    pub(in crate::vision) rest: Vec<Guess>,
    /// Whether another cell has the very same print.
    pub(in crate::vision) has_twin: bool,
}

impl Tile {
    pub(super) fn unread(cut: Option<Cut>) -> Self {
        Self { cut, guess: Guess::new([], 1.0), rest: Vec::new(), has_twin: false }
    }

    /// The probability that all of it is read right, given that it is a cell of a letter grid.
    pub(in crate::vision) fn confidence(&self) -> f32 {
        let odds = if self.has_twin { TWIN_BLOT_ODDS } else { BLOT_ODDS };
        let right =
            |guess: &Guess| guess.confidence() / (1.0 - guess.no_character() * (1.0 - odds));
        self.guesses().map(right).product()
    }

    /// Its likeliest letters as capitals, or `.` if it has none.
    pub(in crate::vision) fn text(&self) -> String {
        self.guesses().flat_map(|guess| guess.best().unwrap_or('.').to_uppercase()).collect()
    }

    /// Whether it holds ink of a letter's size.
    pub(in crate::vision) fn is_sized(&self, font: Font) -> bool {
        self.cut.as_ref().is_some_and(|cut| font.allows(cut.size.y))
    }

    /// Whether it holds a letter of the board's size, even if it is unclear which.
    pub(in crate::vision) fn is_letter(&self, font: Font) -> bool {
        self.is_sized(font) && self.guess.no_character() < 0.5
    }

    pub(in crate::vision) fn glyph(&self) -> Glyph {
        let blank = || Glyph::from_ink(aview2::<u8, 0>(&[]));
        self.cut.as_ref().map_or_else(blank, |cut| cut.glyph.clone())
    }

    fn guesses(&self) -> impl Iterator<Item = &Guess> {
        [&self.guess].into_iter().chain(&self.rest)
    }
}
