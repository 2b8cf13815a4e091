//! Chooses the script, the case and the language once for a whole board.
//!
//! One letter seldom tells, since P is Latin, Greek and Cyrillic alike, and an accent is a few pixels. All
//! of them together do.

use gamevision_core::network::softmax;
use gamevision_core::ocr::{DIGITS, Guess, UPPERCASE};

use super::sight::Sight;

/// The likelihood of a cell that is misread or a stray, where one that says nothing has 1.
const STRAY: f32 = 0.05;
/// How common a letter is beside a plain one: if the board's language adds it, and if it doesn't.
const AT_HOME: f32 = 0.2;
const ABROAD: f32 = 1e-5;
/// Some fonts' capitals look like small letters, and the other way round.
const OTHER_CASE: f32 = 0.003;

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
        (Self::Other, 0.001),
        (Self::Digits, 0.3),
    ];

    /// The capitals that all of its languages have.
    fn capitals(self) -> &'static str {
        match self {
            Self::Latin => UPPERCASE,
            Self::Cyrillic => "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ",
            Self::Greek => "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
            Self::Other => "\u{fffd}",
            Self::Digits => DIGITS,
        }
    }

    /// Its languages by the letters that they add, each with its rough share of puzzles. The last stands
    /// for any other.
    fn languages(self) -> &'static [(&'static str, f32)] {
        match self {
            Self::Latin => &[
                ("", 0.8),
                ("ÄÖÜß", 0.04),
                ("ÅÄÖ", 0.02),
                ("ÅÆØ", 0.01),
                ("Ñ", 0.03),
                ("ÁÉÍÑÓÚÜ", 0.03),
                ("ÀÂÇÈÉÊËÎÏÔÙÛ", 0.02),
                ("ÀÁÂÃÇÉÊÍÓÔÕÚ", 0.02),
                ("ĄĆĘŁŃÓŚŹŻ", 0.01),
                ("ÁČĎÉĚÍŇÓŘŠŤÚŮÝŽ", 0.005),
                ("ÁÉÍÓÖŐÚÜŰ", 0.003),
                ("ÇĞİÖŞÜ", 0.005),
                ("ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßĀĂĄĆČĎĒĖĘĚĞĪİŁŃŇŐŘŚŞŠŤŪŮŰŹŻŽ", 0.001),
            ],
            Self::Cyrillic => &[("", 0.4), ("Ё", 0.4), ("ЄІЇ", 0.15), ("ЁЄІЇЈЎ", 0.05)],
            _ => &[("", 1.0)],
        }
    }

    fn added(self) -> &'static str {
        self.languages().last().map_or("", |language| language.0)
    }
}

/// A script in one case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Alphabet {
    pub(super) script: Script,
    is_lower_case: bool,
}

impl Alphabet {
    pub(super) const LATIN: Self = Self { script: Script::Latin, is_lower_case: false };

    /// The alphabet that explains the cells best.
    pub(super) fn of(sights: &[&Sight]) -> Self {
        let score = |(alphabet, odds): (Self, f32)| {
            let letters: Vec<char> =
                alphabet.script.capitals().chars().map(|letter| alphabet.printed(letter)).collect();
            let mean = |sight: &Sight| {
                sight.mean(|view| {
                    letters.iter().map(|&letter| view.likelihood_of_shape(letter)).sum()
                }) / letters.len() as f32
            };
            (
                alphabet,
                odds.ln()
                    + sights
                        .iter()
                        .map(|sight| sight.shown() * (STRAY + mean(sight)).ln())
                        .sum::<f32>(),
            )
        };
        let all = Script::ODDS.into_iter().flat_map(|(script, odds)| {
            [(false, odds), (true, odds / 4.0)]
                .map(|(is_lower_case, odds)| (Self { script, is_lower_case }, odds))
        });
        all.map(score).max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Self::LATIN, |best| best.0)
    }

    /// Which capital each cell has, if it has one, by its own look and by the board's language.
    pub(super) fn guesses(self, sights: &[&Sight]) -> Vec<Guess> {
        let letters: Vec<char> = self.capitals().collect();
        let other = Self { is_lower_case: !self.is_lower_case, ..self };
        let likelihoods = |sight: &&Sight| -> Vec<f32> {
            let likelihood = |&letter: &char| {
                sight.mean(|view| {
                    view.likelihood(self.printed(letter))
                        + OTHER_CASE * view.likelihood(other.printed(letter))
                })
            };
            letters.iter().map(likelihood).collect()
        };
        let likelihoods: Vec<_> = sights.iter().map(likelihoods).collect();
        let shares = |&(added, _): &(&str, f32)| -> Vec<f32> {
            let weight = |&letter: &char| {
                if added.contains(letter) {
                    AT_HOME
                } else if self.script.added().contains(letter) {
                    ABROAD
                } else {
                    1.0
                }
            };
            let total: f32 = letters.iter().map(weight).sum();
            letters.iter().map(|letter| weight(letter) / total).collect()
        };
        let languages: Vec<_> = self.script.languages().iter().map(shares).collect();
        let fit = |shares: &[f32], cell: &[f32]| {
            shares.iter().zip(cell).map(|(share, likelihood)| share * likelihood).sum::<f32>()
        };
        let score = |(shares, language): (&Vec<f32>, &(&str, f32))| {
            let cells = sights
                .iter()
                .zip(&likelihoods)
                .map(|(sight, cell)| sight.shown() * (STRAY + fit(shares, cell)).ln());
            language.1.ln() + cells.sum::<f32>()
        };
        let mut chances: Vec<f32> =
            languages.iter().zip(self.script.languages()).map(score).collect();
        softmax(&mut chances);
        let guess = |cell: &Vec<f32>| {
            let weights: Vec<f32> = languages
                .iter()
                .zip(&chances)
                .map(|(shares, chance)| chance / fit(shares, cell))
                .collect();
            let share = |index: usize| {
                languages
                    .iter()
                    .zip(&weights)
                    .map(|(shares, weight)| weight * shares[index])
                    .sum::<f32>()
            };
            Guess::new(
                letters
                    .iter()
                    .enumerate()
                    .map(|(index, &letter)| (letter, share(index) * cell[index])),
                0.0,
            )
        };
        likelihoods.iter().map(guess).collect()
    }

    /// Its plain capitals, and then those that some languages add.
    pub(super) fn capitals(self) -> impl Iterator<Item = char> {
        self.script.capitals().chars().chain(self.script.added().chars())
    }

    /// Its plain letters and those of the others that are among `shown`, as they are printed.
    pub(super) fn narrowed(self, shown: &str) -> String {
        let added = self.script.added().chars().filter(|&letter| shown.contains(letter));
        self.script.capitals().chars().chain(added).map(|letter| self.printed(letter)).collect()
    }

    fn printed(self, capital: char) -> char {
        if self.is_lower_case { small(capital) } else { capital }
    }

    /// All its letters in both cases.
    pub(super) fn in_both_cases(self) -> String {
        self.capitals().flat_map(|capital| [capital, small(capital)]).collect()
    }
}

/// A letter's capital, if that is one letter.
pub(super) fn capital(letter: char) -> char {
    let mut upper = letter.to_uppercase();
    upper.next().filter(|_| upper.len() == 0).unwrap_or(letter)
}

fn small(letter: char) -> char {
    let mut lower = letter.to_lowercase();
    lower.next().filter(|_| lower.len() == 0).unwrap_or(letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_alphabet_narrows_to_the_added_letters_that_are_shown() {
        let small = Alphabet { script: Script::Latin, is_lower_case: true };
        assert_eq!(small.narrowed("AÑO"), "abcdefghijklmnopqrstuvwxyzñ");
    }
}
