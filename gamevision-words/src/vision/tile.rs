//! What one cell holds, and how sure that is.

use std::ops::Range;

use gamevision_core::geometry::Vector;
use gamevision_core::ndarray::aview2;
use gamevision_core::ocr::{Glyph, Guess, Line};

use super::sight::Sight;

/// How much rarer an icon or a blot is in a grid of letters than the network expects, as a factor on its
/// odds. Half of what looks like a cover is one.
const BLOT_ODDS: f32 = 0.15;
/// How far a letter of the grid may be from its place, and how low and high it may be, in letters' heights.
const SLACK: f32 = 0.45;
const HEIGHTS: Range<f32> = 0.65..2.0;

/// What one cell holds.
#[derive(Clone, Debug)]
pub(super) struct Tile {
    /// Its letter, or the first of several. A blank has none.
    pub(super) guess: Guess,
    /// The letters after the first.
    pub(super) rest: Vec<Guess>,
    /// What the network saw of a single letter, in any alphabet.
    pub(super) sight: Option<Sight>,
    /// The probabilities that it is blank, that it is covered, that a part of a letter shows, and that
    /// its letter is part of a word.
    pub(super) blank: f32,
    pub(super) covered: f32,
    pub(super) remnant: f32,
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
        1.0 - self.guess.no_character()
    }

    /// The probability that it holds a letter that stands as those of a grid do. `is_crowded` says
    /// whether they stand as close as in words.
    pub(super) fn belonging(&self, is_crowded: bool) -> f32 {
        let alone = if is_crowded { 1.0 } else { 1.0 - self.crowding };
        let is_in_place = self.offset.amax() <= SLACK && HEIGHTS.contains(&self.height);
        self.lettered() * alone * f32::from(is_in_place)
    }

    /// Whether it shows a part of far larger lettering than the grid's.
    pub(super) fn is_under_a_banner(&self) -> bool {
        !self.is_blank() && self.height >= HEIGHTS.end
    }

    /// Forgets what was read, since that belongs to something that lies over the cell.
    pub(super) fn hide(&mut self) {
        *self = Self { covered: 1.0, ..Self::new(Guess::new([], 1.0)) };
    }

    /// The probability that all of it is read right, given that it is part of a grid.
    pub(super) fn confidence(&self) -> f32 {
        if self.is_blank() && self.guess.best().is_none() {
            return self.blank;
        }
        let blot = (self.guess.no_character() - self.covered / 2.0).max(0.0);
        let first = self.guess.confidence() / (1.0 - blot * (1.0 - self.blot_odds));
        // That there are letters at all is counted once, with the first.
        let likeliest = |guess: &Guess| guess.alternatives().first().map_or(0.0, |best| best.1);
        let rest: f32 = self.rest.iter().map(likeliest).product();
        first * rest * f32::from(!self.is_under_a_banner())
    }

    /// Its likeliest letters as capitals, or `.` if it has none.
    pub(super) fn text(&self) -> String {
        let guesses = [&self.guess].into_iter().chain(&self.rest);
        guesses.flat_map(|guess| guess.best().unwrap_or('.').to_uppercase()).collect()
    }

    /// An upright letter, alone in the middle of its cell.
    pub(super) fn new(guess: Guess) -> Self {
        let glyph = Glyph::from_ink(aview2::<u8, 0>(&[]));
        let (rest, offset) = (Vec::new(), Vector::zeros());
        Self {
            guess,
            rest,
            sight: None,
            remnant: 0.0,
            blank: 0.0,
            covered: 0.0,
            crowding: 0.0,
            offset,
            height: 1.0,
            glyph,
            blot_odds: BLOT_ODDS,
        }
    }

    /// A plain capital, a letter of a word in lower case, a blank for `.`, a cover for `#`,
    /// half a letter for `^`, a banner's letter for `!`, and otherwise an icon.
    #[cfg(test)]
    pub(super) fn fake(symbol: char) -> Self {
        if symbol == '!' {
            return Self { height: 2.5, ..Self::fake('Y') };
        }
        let letter = Some((symbol.to_ascii_uppercase(), 1.0)).filter(|_| symbol.is_alphabetic());
        let [blank, covered, remnant] = ['.', '#', '^'].map(|own| f32::from(symbol == own));
        let crowding = f32::from(symbol.is_lowercase());
        Self { blank, covered, remnant, crowding, ..Self::new(Guess::new(letter, 0.001)) }
    }
}

/// A guess for each letter of a line that has `count` of them. `letters` gives those of a text.
pub(super) fn spell(line: &Line, count: usize, letters: impl Fn(&str) -> Vec<char>) -> Vec<Guess> {
    let readings = line.alternatives().iter().map(|(text, chance)| (letters(text), *chance));
    let fitting: Vec<_> = readings.filter(|(letters, _)| letters.len() == count).collect();
    let rest = 1.0 - fitting.iter().map(|(_, chance)| chance).sum::<f32>();
    let guess =
        |at| Guess::new(fitting.iter().map(|(letters, chance)| (letters[at], *chance)), rest);
    (0..count).map(guess).collect()
}
