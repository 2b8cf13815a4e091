//! What one cell holds, and how sure that is.

use gamevision_core::ndarray::aview2;
use gamevision_core::ocr::{Glyph, Guess};

use super::Font;
use super::cut::Cut;

/// What is known of a cell's ink besides its shape, for and against its being a blot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::vision) enum Standing {
    /// Nothing: it was picked from many ways of cutting, or read by a reader that knows this font.
    Unknown,
    /// It is what a cell of a letter grid plainly holds.
    InGrid,
    /// Another cell holds the very same.
    Repeated,
}

impl Standing {
    /// How much rarer a blot is here than among the classifier's examples, as a factor on its odds.
    fn blot_odds(self) -> f32 {
        match self {
            Self::Unknown => 1.0,
            Self::InGrid => 0.3,
            Self::Repeated => 0.02,
        }
    }
}

/// What one cell holds.
#[derive(Clone, Debug)]
pub(in crate::vision) struct Tile {
    /// Its ink, unless it is blank.
    pub(in crate::vision) cut: Option<Cut>,
    /// Its letter, or the first of several.
    pub(in crate::vision) guess: Guess,
    /// The letters after the first.
    pub(in crate::vision) rest: Vec<Guess>,
    pub(in crate::vision) standing: Standing,
}

impl Tile {
    pub(super) fn unread(cut: Option<Cut>) -> Self {
        Self { cut, guess: Guess::new([], 1.0), rest: Vec::new(), standing: Standing::Unknown }
    }

    /// The probability that all of it is read right.
    pub(in crate::vision) fn confidence(&self) -> f32 {
        let odds = self.standing.blot_odds();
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
