//! What one cell holds, and how sure that is.

use gamevision_core::geometry::Vector;
use gamevision_core::ndarray::aview2;
use gamevision_core::ocr::{Glyph, Guess};

/// How much rarer a blot is in a grid of letters than among the network's examples, as a factor on its
/// odds.
const BLOT_ODDS: f32 = 0.4;

/// What one cell holds.
#[derive(Clone, Debug)]
pub(super) struct Tile {
    /// Its letter, or the first of several. A blank has none.
    pub(super) guess: Guess,
    /// The letters after the first.
    pub(super) rest: Vec<Guess>,
    /// The probabilities that it is blank, that it is covered, and that its letter is part of a word.
    pub(super) blank: f32,
    pub(super) covered: f32,
    pub(super) crowding: f32,
    /// How far its letter is from where the grid's stand, and how high it is, in their heights.
    pub(super) offset: Vector,
    pub(super) height: f32,
    pub(super) glyph: Glyph,
    /// The factor on the odds that it is no letter.
    pub(super) blot_odds: f32,
}

impl Tile {
    pub(super) fn is_blank(&self) -> bool {
        self.blank > 0.5
    }

    /// The probability that it holds letters, whichever they are.
    pub(super) fn lettered(&self) -> f32 {
        self.guesses().map(|guess| 1.0 - guess.no_character()).product()
    }

    /// The probability that all of it is read right, given that it is part of a grid.
    pub(super) fn confidence(&self) -> f32 {
        let right = |guess: &Guess| {
            guess.confidence() / (1.0 - guess.no_character() * (1.0 - self.blot_odds))
        };
        self.guesses().map(right).product()
    }

    /// Its likeliest letters as capitals, or `.` if it has none.
    pub(super) fn text(&self) -> String {
        self.guesses().flat_map(|guess| guess.best().unwrap_or('.').to_uppercase()).collect()
    }

    /// An upright letter, alone in the middle of its cell.
    pub(super) fn new(guess: Guess) -> Self {
        let glyph = Glyph::from_ink(aview2::<u8, 0>(&[]));
        let (rest, offset) = (Vec::new(), Vector::zeros());
        Self {
            guess,
            rest,
            blank: 0.0,
            covered: 0.0,
            crowding: 0.0,
            offset,
            height: 1.0,
            glyph,
            blot_odds: BLOT_ODDS,
        }
    }

    /// A plain capital, a letter of a word in lower case, a blank for `.`, a cover for `#`, and
    /// otherwise an icon.
    #[cfg(test)]
    pub(super) fn fake(symbol: char) -> Self {
        let letter = Some((symbol.to_ascii_uppercase(), 1.0)).filter(|_| symbol.is_alphabetic());
        let [blank, covered] = ['.', '#'].map(|own| f32::from(symbol == own));
        let crowding = f32::from(symbol.is_lowercase());
        Self { blank, covered, crowding, ..Self::new(Guess::new(letter, 0.001)) }
    }

    fn guesses(&self) -> impl Iterator<Item = &Guess> {
        [&self.guess].into_iter().chain(&self.rest)
    }
}
