//! What may stand at the end of one row or column.

use gamevision_core::geometry::Quad;
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::ocr::{self, CellGuess, Content, DIGITS, GlyphReader};
use gamevision_core::statistics::sort_by_number;

use crate::Result;

/// The rules may not choose a clue that looks less likely than this: a clear clue is never changed.
const RULED_OUT: f32 = 0.002;

/// Each clue that a place may show, or none, with its probability. The likeliest is first.
#[derive(Clone, Debug)]
pub(in crate::vision) struct Clue {
    chances: Vec<(Option<usize>, f32)>,
    /// The probability that a possible clue is written there, and that nothing is.
    legibility: f32,
    blank: f32,
}

/// Reads numbers up to `most`, with the cell reader or, if there is one, the user's glyph reader.
pub(super) struct NumberReader<'a, 'r> {
    pub(super) rgb: ArrayView3<'a, u8>,
    pub(super) glyphs: Option<&'a mut (dyn GlyphReader + 'r)>,
    pub(super) most: usize,
}

impl NumberReader<'_, '_> {
    /// Reads a `place`. A number of two digits may reach beyond it, and fill its `slot`.
    pub(super) fn read(&mut self, place: &Quad, slot: &Quad) -> Result<(Clue, CellGuess)> {
        let guess = ocr::read_cell(self.rgb, place, DIGITS)?;
        let (blank, digit) = (guess.probability(Content::Blank), guess.character());
        let mut numbers = vec![0.0; self.most + 1];
        let mut add = |text: &str, chance: f32| {
            let number = text.parse::<usize>().ok().filter(|number| number.to_string() == text);
            number.and_then(|n| numbers.get_mut(n)).into_iter().for_each(|sum| *sum += chance);
        };
        if let Some(reader) = &mut self.glyphs {
            let line = reader.read_line(guess.ink(self.rgb)?.view(), DIGITS)?;
            line.alternatives().iter().for_each(|(text, chance)| add(text, (1.0 - blank) * chance));
        } else {
            let one = 1.0 - digit.no_character();
            // Where numbers are set flush, a digit with a close neighbour may be the last of two.
            let crowded = if self.most >= 10 { one * guess.crowding() } else { 0.0 };
            for &(digit, chance) in digit.alternatives() {
                add(&digit.to_string(), (one - crowded) * chance);
            }
            let longer = guess.probability(Content::Several) + crowded;
            if longer > RULED_OUT {
                let line = ocr::read_crop(self.rgb, slot, DIGITS)?;
                line.alternatives().iter().for_each(|(text, chance)| add(text, longer * chance));
            }
        }
        Ok((Clue::new(&numbers, blank), guess))
    }
}

impl Clue {
    /// From the probability of each number from 0 up, and of a blank.
    pub(super) fn new(numbers: &[f32], blank: f32) -> Self {
        let mut chances = vec![(None, blank)];
        chances.extend((0..).map(Some).zip(numbers.iter().copied()));
        sort_by_number(&mut chances, |option| -option.1);
        Self { chances, legibility: numbers.iter().sum(), blank }
    }

    /// For a place that has a mark, or may show the bare face of a cover.
    pub(super) fn rule_out_a_blank(&mut self) {
        self.blank = 0.0;
        self.chances.iter_mut().filter(|option| option.0.is_none()).for_each(|none| none.1 = 0.0);
    }

    /// What is neither a number nor a blank may be any: no clue with the probability `none`.
    pub(super) fn spread_garbled(&mut self, none: f32) {
        let garbled = (1.0 - self.legibility - self.blank).max(0.0);
        let each = (1.0 - none) / (self.chances.len() - 1) as f32;
        for (clue, chance) in &mut self.chances {
            *chance += garbled * if clue.is_some() { each } else { none };
        }
        sort_by_number(&mut self.chances, |option| -option.1);
    }

    /// A place where nothing stands.
    pub(in crate::vision) fn hidden() -> Self {
        Self::new(&[], 1.0)
    }

    #[cfg(test)]
    pub(in crate::vision) fn fake(chances: &[(Option<usize>, f32)]) -> Self {
        let blank = chances.iter().find(|option| option.0.is_none()).map_or(0.0, |option| option.1);
        Self { chances: chances.to_vec(), legibility: 1.0 - blank, blank }
    }

    #[cfg(test)]
    pub(in crate::vision) fn garbled(self) -> Self {
        Self { legibility: 0.0, ..self }
    }

    /// The likeliest clue.
    pub(in crate::vision) fn best(&self) -> Option<usize> {
        self.chances[0].0
    }

    pub(in crate::vision) fn chance(&self, clue: Option<usize>) -> f32 {
        self.chances.iter().find(|option| option.0 == clue).map_or(0.0, |option| option.1)
    }

    /// The clues that the rules may choose among, with their probabilities.
    pub(in crate::vision) fn options(&self) -> Vec<(Option<usize>, f32)> {
        self.chances.iter().copied().filter(|option| option.1 >= RULED_OUT).collect()
    }

    /// Whether it most likely shows something other than a possible clue or a blank.
    pub(in crate::vision) fn is_garbled(&self) -> bool {
        self.legibility + self.blank < 0.5
    }

    pub(in crate::vision) fn legibility(&self) -> f32 {
        self.legibility
    }

    /// How much this place speaks for its line being the clues: 1 for a number, 0 for a blank, and
    /// -1/2 for anything else.
    pub(in crate::vision) fn evidence(&self) -> f32 {
        self.legibility - (1.0 - self.legibility - self.blank) / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clear_number_has_no_other_option_and_a_smudge_has_all() {
        let clear = Clue::new(&[0.0005, 0.999, 0.0], 0.0);
        assert_eq!((clear.options().len(), clear.best()), (1, Some(1)));
        let mut smudge = Clue::new(&[0.0, 0.2, 0.0], 0.0);
        smudge.spread_garbled(0.25);
        assert_eq!((smudge.options().len(), smudge.best()), (4, Some(1)));
        assert!(
            clear.evidence() > 0.99 && smudge.evidence() < 0.0 && Clue::hidden().evidence() == 0.0
        );
    }
}
