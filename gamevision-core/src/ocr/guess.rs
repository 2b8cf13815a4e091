//! What a reader makes of one glyph.

use crate::statistics::sort_by_number;

/// Alternatives less likely than this are dropped: no evidence from elsewhere would revive them.
const NEGLIGIBLE: f32 = 1e-6;

/// The characters that a glyph may be, with their probabilities.
///
/// It answers two questions apart: whether the glyph is a character of the alphabet at all
/// ([`Guess::no_character`]), and if it is, which ([`Guess::alternatives`]).
#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    alternatives: Vec<(char, f32)>,
    no_character: f32,
}

impl Guess {
    /// A guess from weights in any unit: one for each character, and one for there being none.
    ///
    /// The weights of a repeated character add up. One that isn't finite and positive counts as 0.
    pub fn new(characters: impl IntoIterator<Item = (char, f32)>, no_character: f32) -> Self {
        let counts = |weight: f32| weight.is_finite() && weight > 0.0;
        let mut alternatives: Vec<_> = characters.into_iter().filter(|a| counts(a.1)).collect();
        let total: f64 = alternatives.iter().map(|&(_, weight)| f64::from(weight)).sum();
        alternatives
            .iter_mut()
            .for_each(|(_, weight)| *weight = (f64::from(*weight) / total) as f32);
        sort_by_number(&mut alternatives, |&(character, _)| u32::from(character));
        alternatives.dedup_by(|repeat, first| {
            first.1 += if repeat.0 == first.0 { repeat.1 } else { 0.0 };
            repeat.0 == first.0
        });
        alternatives.retain(|&(_, probability)| probability >= NEGLIGIBLE);
        sort_by_number(&mut alternatives, |each| -each.1);
        let rest = if counts(no_character) { f64::from(no_character) } else { 0.0 };
        let no_character = if total > 0.0 { (rest / (rest + total)) as f32 } else { 1.0 };
        Self { alternatives, no_character }
    }

    /// The mean of some guesses, each with its weight.
    pub fn mean(guesses: impl IntoIterator<Item = (f32, Self)>) -> Self {
        let (mut characters, mut none) = (Vec::new(), 0.0);
        for (weight, Self { alternatives, no_character }) in guesses {
            let share = weight * (1.0 - no_character).max(NEGLIGIBLE);
            characters.extend(alternatives.into_iter().map(|(own, chance)| (own, share * chance)));
            none += weight * no_character;
        }
        Self::new(characters, none)
    }

    /// Certainly no character.
    pub(super) fn nothing() -> Self {
        Self::new([], 1.0)
    }

    /// The likeliest character. A blank glyph has none.
    pub fn best(&self) -> Option<char> {
        self.alternatives.first().map(|&(character, _)| character)
    }

    /// The probability that the glyph is a character, and that [`Guess::best`] is the one.
    pub fn confidence(&self) -> f32 {
        self.alternatives.first().map_or(0.0, |best| best.1 * (1.0 - self.no_character))
    }

    /// Each character with its probability, likeliest first, supposing that the glyph is one.
    /// Negligible ones are left out.
    pub fn alternatives(&self) -> &[(char, f32)] {
        &self.alternatives
    }

    /// The probability of `character` among the alternatives.
    pub fn probability(&self, character: char) -> f32 {
        self.alternatives.iter().find(|other| other.0 == character).map_or(0.0, |found| found.1)
    }

    /// The probability that the glyph is no character of the alphabet: an icon, a blot, a part of a
    /// letter or several letters.
    pub fn no_character(&self) -> f32 {
        self.no_character
    }

    /// The guess with each character replaced, such as by its capital. Those that become one add up.
    #[must_use]
    pub fn map(&self, mut replace: impl FnMut(char) -> char) -> Self {
        self.revised(|character, probability| (replace(character), probability))
    }

    /// The guess after other evidence, which multiplies each character's odds by a factor.
    #[must_use]
    pub fn weighed(&self, factor: impl Fn(char) -> f32) -> Self {
        self.revised(|character, probability| (character, probability * factor(character)))
    }

    /// The same alternatives, with another probability of no character.
    #[must_use]
    pub fn with_no_character(&self, chance: f32) -> Self {
        let no_character = if self.alternatives.is_empty() { 1.0 } else { chance.clamp(0.0, 1.0) };
        Self { no_character, ..self.clone() }
    }

    /// The guess with each alternative changed, and as likely as before to be no character.
    fn revised(&self, mut revise: impl FnMut(char, f32) -> (char, f32)) -> Self {
        let revised = self.alternatives.iter().map(|&(character, p)| revise(character, p));
        Self { no_character: self.no_character, ..Self::new(revised, 0.0) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_become_ranked_probabilities() {
        let guess = Guess::new([('a', 1.0), ('B', 4.0), ('A', 1.0), ('B', 2.0)], 8.0);
        assert_eq!(guess.alternatives(), [('B', 0.75), ('A', 0.125), ('a', 0.125)]);
        assert_eq!(
            (guess.best(), guess.confidence(), guess.no_character()),
            (Some('B'), 0.375, 0.5)
        );
        assert_eq!(guess.map(|c| c.to_ascii_uppercase()).probability('A'), 0.25);
    }

    #[test]
    fn guesses_are_averaged_and_weighed() {
        let [plain, blurred] = [Guess::new([('E', 1.0)], 0.0), Guess::new([('F', 1.0)], 1.0)];
        let mean = Guess::mean([(1.0, plain), (2.0, blurred)]);
        assert_eq!((mean.probability('E'), mean.no_character()), (0.5, 1.0 / 3.0));
        let weighed = mean.weighed(|letter| if letter == 'F' { 3.0 } else { 1.0 });
        assert_eq!((weighed.probability('F'), weighed.no_character()), (0.75, 1.0 / 3.0));
        assert_eq!(weighed.with_no_character(0.5).confidence(), 0.375);
    }

    #[test]
    fn senseless_weights_count_as_nothing() {
        let guess = Guess::new([('a', f32::NAN), ('b', -1.0), ('c', f32::INFINITY)], f32::NAN);
        assert_eq!((guess.best(), guess.confidence(), guess.no_character()), (None, 0.0, 1.0));
    }
}
