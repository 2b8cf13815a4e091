//! How a grid may print a word whose letters it doesn't use: `É` as `E`, `Ä` as `AE`, `Œ` as `OE`.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use crate::letters::{base, is_accent};

/// The letters for which dropping an accent is not all: each plain, and spelt out.
const SPECIAL: [(char, &str, &str); 12] = [
    ('Ä', "A", "AE"),
    ('Ö', "O", "OE"),
    ('Ü', "U", "UE"),
    ('Å', "A", "AA"),
    ('Ø', "O", "OE"),
    ('Æ', "AE", "AE"),
    ('Œ', "OE", "OE"),
    ('Ĳ', "IJ", "IJ"),
    ('Þ', "TH", "TH"),
    ('Ð', "D", "D"),
    ('Đ', "D", "DJ"),
    ('Ł', "L", "L"),
];

/// Grave, acute, circumflex and diaeresis, which even a grid with `Ñ` or `Ç` tends to drop.
const OFTEN_DROPPED: [char; 4] = ['\u{300}', '\u{301}', '\u{302}', '\u{308}'];

/// Such a grid has no tile for `Œ` either, and `İ` turns into `I` when a grid is typed in small letters.
const OFTEN_REPLACED: [char; 2] = ['Œ', 'İ'];

/// No grid prints these as the letters that Unicode composes them of.
const NEVER_REPLACED: [char; 3] = ['Й', 'Ї', 'Ў'];

/// A way to do without accents and ligatures.
#[derive(Clone, Copy)]
pub(crate) enum Spelling {
    /// `BÄR` is `BAER`.
    SpeltOut,
    /// `BÄR` is `BAR`.
    Plain,
}

impl Spelling {
    /// The longer comes first, since it is less often in a grid by chance.
    pub(crate) const ALL: [Self; 2] = [Self::SpeltOut, Self::Plain];

    pub(crate) fn of(self, word: &str) -> String {
        self.replacing(word, |_| true)
    }

    /// The word with only some of its letters replaced.
    pub(crate) fn replacing(self, word: &str, is_replaced: impl Fn(char) -> bool) -> String {
        let mut spelt = String::with_capacity(word.len());
        for letter in word.chars() {
            if letter.is_ascii() || !is_replaced(letter) {
                spelt.push(letter);
            } else if let Some((_, plain, spelt_out)) = SPECIAL.iter().find(|it| it.0 == letter) {
                spelt += if matches!(self, Self::Plain) { plain } else { spelt_out };
            } else if !is_accent(letter) {
                spelt.push(base(letter));
            }
        }
        spelt
    }
}

/// The letters of a dictionary's `alphabet` that a grid with the `printed` ones writes otherwise. If
/// it has no accent at all, that is every accented one. If it has some, a letter may be absent by
/// chance, so it is only those that are often dropped, and whose accent the grid never shows.
pub(crate) fn replaced(
    alphabet: impl Iterator<Item = char>,
    printed: &HashSet<char>,
) -> HashSet<char> {
    let is_replaceable = |letter: &char| {
        let alone = letter.to_string();
        !NEVER_REPLACED.contains(letter) && Spelling::Plain.of(&alone) != alone
    };
    let accents = |letter: char| letter.nfd().filter(|&c| is_accent(c));
    let shown: HashSet<_> = printed.iter().copied().flat_map(accents).collect();
    let is_plain = !printed.iter().any(is_replaceable);
    let is_dropped = |letter: char| {
        let is_absent = |accent| OFTEN_DROPPED.contains(&accent) && !shown.contains(&accent);
        accents(letter).next().is_some() && accents(letter).all(is_absent)
    };
    let absent = alphabet.filter(|letter| !printed.contains(letter)).filter(is_replaceable);
    absent.filter(|&it| is_plain || OFTEN_REPLACED.contains(&it) || is_dropped(it)).collect()
}
