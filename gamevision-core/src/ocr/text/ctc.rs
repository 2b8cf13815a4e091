//! Connectionist temporal classification (Graves and others, 2006).
//!
//! The network gives each narrow column of a line a probability for each token, and for a blank. A path
//! through the columns spells what is left when repeats are merged and blanks dropped, and a text is as
//! likely as all the paths that spell it.

use super::tokens::{Alphabet, BLANK, UNREADABLE, is_accent};
use crate::ocr::form::OUTSIDE_ALPHABET;
use crate::statistics::sort_by_number;

/// The probability of any token that a column has no note of.
pub(super) const NEGLIGIBLE: f32 = 1e-6;

/// What the network says of one column.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Column {
    /// The tokens that aren't negligible with their probabilities, the likeliest first.
    pub(super) tokens: Vec<(char, f32)>,
    /// The probabilities that the text is struck through there, and that it is covered.
    pub(super) struck: f32,
    pub(super) covered: f32,
}

impl Column {
    /// The weights of a repeated token add up.
    pub(super) fn new(weights: impl IntoIterator<Item = (char, f32)>) -> Self {
        let mut tokens = vec![(BLANK, 0.0)];
        for (token, weight) in weights {
            match tokens.iter_mut().find(|own| own.0 == token) {
                Some(own) => own.1 += weight,
                None => tokens.push((token, weight)),
            }
        }
        sort_by_number(&mut tokens, |token| -token.1);
        Self { tokens, struck: 0.0, covered: 0.0 }
    }

    pub(super) fn best(&self) -> char {
        self.tokens[0].0
    }

    /// The probability of any of the tokens that pass a test.
    pub(super) fn chance(&self, counts: impl Fn(char) -> bool) -> f32 {
        self.tokens.iter().filter(|token| counts(token.0)).fold(0.0, |sum, token| sum + token.1)
    }

    /// The column with all that `alphabet` lacks made unreadable. A character stays as likely to be
    /// there as it was, and its look-alikes in the alphabet gain.
    pub(super) fn narrowed(&self, alphabet: &Alphabet) -> Self {
        let is_character = |token: char| token != BLANK && token != ' ' && !is_accent(token);
        let inside = self.chance(|token| is_character(token) && alphabet.has(token));
        let outside = self.chance(|token| is_character(token) && !alphabet.has(token));
        let gain =
            (inside + outside) / (inside + OUTSIDE_ALPHABET * outside).max(f32::MIN_POSITIVE);
        let narrowed = self.tokens.iter().map(|&(token, chance)| {
            match (is_character(token), alphabet.has(token)) {
                (true, true) => (token, gain * chance),
                (true, false) => (UNREADABLE, gain * OUTSIDE_ALPHABET * chance),
                (false, true) => (token, chance),
                (false, false) => (BLANK, chance),
            }
        });
        Self { tokens: Self::new(narrowed).tokens, ..*self }
    }
}

/// The tokens that a path spells, each with the column in which it starts.
pub(super) fn collapse(path: impl IntoIterator<Item = char>) -> Vec<(usize, char)> {
    let mut last = BLANK;
    let starts = path
        .into_iter()
        .enumerate()
        .filter(|&(_, token)| std::mem::replace(&mut last, token) != token);
    starts.filter(|&(_, token)| token != BLANK).collect()
}

/// The probability of a text, by the forward algorithm. `blank` gives a column's probability of what
/// counts as a blank, and `emit` that of one of the text's symbols.
pub(super) fn probability<T: PartialEq>(
    columns: &[Column],
    text: &[T],
    blank: impl Fn(&Column) -> f32,
    emit: impl Fn(&Column, &T) -> f32,
) -> f32 {
    // After so many symbols: the paths that end on the last of them, and those that end on a blank.
    let mut paths = vec![[0.0, 0.0]; text.len() + 1];
    paths[0][1] = 1.0;
    for column in columns {
        let blank = f64::from(blank(column).max(NEGLIGIBLE));
        for count in (0..=text.len()).rev() {
            let [on, after] = paths[count];
            let symbol = count.checked_sub(1).map_or(0.0, |last| {
                let [before_on, before_after] = paths[last];
                // The same symbol twice needs a blank between.
                let arriving = before_after
                    + if last > 0 && text[last - 1] == text[last] { 0.0 } else { before_on };
                (on + arriving) * f64::from(emit(column, &text[last]).max(NEGLIGIBLE))
            });
            paths[count] = [symbol, (on + after) * blank];
        }
    }
    (paths[text.len()].iter().sum::<f64>() as f32).min(1.0)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    #[test]
    fn a_text_is_as_likely_as_all_its_paths() {
        const TOKENS: [char; 3] = [BLANK, 'a', 'b'];
        let rng = &mut Rng::with_seed(1);
        let columns =
            [(); 5].map(|()| Column::new(TOKENS.map(|token| (token, 0.05 + rng.f32() / 4.0))));
        let chance = |column: &Column, token: &char| column.chance(|own| own == *token);
        for text in ["", "a", "aa", "ab", "aba", "abb", "aaaa"] {
            let text: Vec<char> = text.chars().collect();
            let paths = (0..3_usize.pow(5))
                .map(|code| [1, 3, 9, 27, 81].map(|unit| TOKENS[code / unit % 3]));
            let own =
                paths.filter(|path| collapse(*path).iter().map(|token| token.1).eq(text.clone()));
            let expected: f32 = own
                .map(|path| columns.iter().zip(&path).map(|(c, t)| chance(c, t)).product::<f32>())
                .sum();
            let actual = probability(&columns, &text, |column| chance(column, &BLANK), chance);
            assert!((actual - expected).abs() <= 1e-5 * expected, "{text:?}");
        }
    }
}
