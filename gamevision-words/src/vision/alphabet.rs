//! Chooses the script and the case once for a whole board.
//!
//! One letter seldom tells, since P is Latin, Greek and Cyrillic alike. All of them together do.

use gamevision_core::ocr::{CellGuess, Content, DIGITS, UPPERCASE};

/// How well a cell fits an alphabet at worst: it may be misread, or a stray.
const STRAY: f32 = 0.02;
/// The networks have seen other scripts so much less often that they are slow to name one.
const UNFAMILIAR: f32 = 6.0;
/// Capitals whose small letters have the same shape.
const CASE_TWINS: &str = "COSUVWXZОСХΟ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Script {
    Latin,
    Cyrillic,
    Greek,
    /// One that the networks can't read.
    Other,
    /// The board is some other puzzle.
    Digits,
}

impl Script {
    /// Each, with its odds before any cell is seen.
    const ODDS: [(Self, f32); 5] = [
        (Self::Latin, 1.0),
        (Self::Cyrillic, 0.03),
        (Self::Greek, 0.01),
        (Self::Other, 0.01),
        (Self::Digits, 0.3),
    ];

    /// The capitals that all of its languages have, and those that only some add.
    fn capitals(self) -> [&'static str; 2] {
        match self {
            Self::Latin => [UPPERCASE, "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßĀĂĄĆČĎĒĖĘĚĞĪİŁŃŇŐŘŚŞŠŤŪŮŰŹŻŽ"],
            Self::Cyrillic => ["АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ", "ЁЄІЇЈЎ"],
            Self::Greek => ["ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ", ""],
            Self::Other => ["\u{fffd}", ""],
            Self::Digits => [DIGITS, ""],
        }
    }
}

/// A script in one case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Alphabet {
    pub(super) script: Script,
    pub(super) is_lower_case: bool,
}

impl Alphabet {
    pub(super) fn latin(is_lower_case: bool) -> Self {
        Self { script: Script::Latin, is_lower_case }
    }

    /// The alphabet that explains the cells best.
    pub(super) fn of(cells: &[&CellGuess]) -> Self {
        let mut best = (f32::NEG_INFINITY, Self::latin(false));
        for (script, odds) in Script::ODDS {
            let rarity = if script == Script::Other { UNFAMILIAR } else { 1.0 };
            for alphabet in [false, true].map(|is_lower_case| Self { script, is_lower_case }) {
                let letters = alphabet.printed(script.capitals().concat().chars());
                let evidence = |cell: &&CellGuess| {
                    cell.probability(Content::Character)
                        * (STRAY + rarity * cell.fit(&letters)).ln()
                };
                let score = odds.ln() + cells.iter().map(evidence).sum::<f32>();
                best = if score > best.0 { (score, alphabet) } else { best };
            }
        }
        best.1
    }

    /// The letters that its cells are read as: Latin ones if its own can't be read. Those that differ from
    /// the other case only in size come in both.
    pub(super) fn letters(self) -> String {
        let own = self.narrowed(|_| true);
        let twins = CASE_TWINS
            .chars()
            .filter(|&letter| own.contains(self.printed([letter].into_iter()).as_str()));
        Self { is_lower_case: !self.is_lower_case, ..self }.printed(twins) + &own
    }

    /// Its plain letters, and the rarer ones whose capitals are shown.
    pub(super) fn narrowed(self, is_shown: impl Fn(char) -> bool) -> String {
        let script = if self.script == Script::Other { Script::Latin } else { self.script };
        let [plain, rare] = script.capitals().map(str::chars);
        self.printed(plain.chain(rare.filter(|&letter| is_shown(letter))))
    }

    fn printed(self, capitals: impl Iterator<Item = char>) -> String {
        let small = |letter: char| letter.to_lowercase().next().filter(|_| letter != 'İ');
        if self.is_lower_case { capitals.filter_map(small).collect() } else { capitals.collect() }
    }
}

/// A letter's capital, if that is one letter.
pub(super) fn capital(letter: char) -> char {
    let mut upper = letter.to_uppercase();
    upper.next().filter(|_| upper.len() == 0).unwrap_or(letter)
}

/// Each of `letters` as a capital and as a small letter.
pub(super) fn in_both_cases(letters: &str) -> String {
    let small = letters.chars().filter_map(|letter| letter.to_lowercase().next());
    let mut both: Vec<_> = letters.chars().map(capital).chain(small).collect();
    both.sort_unstable();
    both.dedup();
    both.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_alphabet_narrows_to_the_rare_letters_that_are_shown() {
        let small = Alphabet::latin(true);
        assert_eq!(small.narrowed(|letter| "AÑO".contains(letter)), "abcdefghijklmnopqrstuvwxyzñ");
        assert_eq!(in_both_cases("aßÑ"), "AaÑßñ");
    }
}
