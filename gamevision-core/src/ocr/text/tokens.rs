//! The line reader's outputs, and the characters that they spell.
//!
//! Letters that look the same, such as the Latin, Greek and Cyrillic A, are one token, and the rest of
//! the word says which is meant. An accent is a token of its own, after its letter.

use std::sync::LazyLock;

use unicode_normalization::char::{compose, decompose_canonical};

use crate::{Error, Result};

/// What CTC puts between characters.
pub(super) const BLANK: char = '\0';
/// A character that is partly hidden or of an unknown script, or that the alphabet lacks.
pub(super) const UNREADABLE: char = char::REPLACEMENT_CHARACTER;

/// The tokens, in the order of the network's outputs.
pub(super) static TOKENS: LazyLock<Vec<char>> = LazyLock::new(|| {
    "\0 \u{fffd}0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz\
    !\"#$%&'()*+,-./:;<=>?@[\\]_{|}~€£×°«»¿¡ÆØŁŒĐßæøłœđı\
    БГДЖЗИЛПУФЦЧШЩЪЫЬЭЮЯЄбвгджзиклмнптфцчшщъыьэюяєΔΘΛΞΣΨΩαβγδεζηθιλμξπρσςτυχψω\
    \u{300}\u{301}\u{302}\u{303}\u{308}\u{30a}\u{30c}\u{306}\u{307}\u{304}\u{30b}\u{327}\u{328}"
        .chars()
        .collect()
});
/// Cyrillic and Greek letters, and typographers' signs, each above the token that it shares.
const HOMOGLYPHS: [[&str; 2]; 3] = [
    ["АВЕКМНОРСТХІЈЅаеорсухіјѕ", "ABEKMHOPCTXIJSaeopcyxijs"],
    ["ΑΒΓΕΖΗΙΚΜΝΟΠΡΤΥΦΧκνοφ", "ABГEZHIKMNOПPTYФXкvoф"],
    ["−–’‘“”", "--''\"\""],
];

/// The alphabet of all that the line reader knows: digits, punctuation, and Latin, Cyrillic and Greek
/// letters with their accents.
pub const PRINTABLE: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz\
    !\"#$%&'()*+,-./:;<=>?@[\\]_{|}~€£×°«»¿¡\
    ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝĀĂĄĆČĎĐĒĖĘĚĞĪİŁŃŇŐŒŘŚŞŠŤŪŮŰŹŻŽ\
    àáâãäåæçèéêëìíîïñòóôõöøùúûüýāăąćčďđēėęěğīıłńňőœřśşšťūůűźżžß\
    АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯЄІЇЈЎабвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїјў\
    ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩΆΈΉΊΌΎΏαβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋ";

/// A character's token, and that of its accent or else [`BLANK`].
pub(super) fn of(character: char) -> [char; 2] {
    if character.is_ascii() {
        return [character, BLANK];
    }
    let [base, accent] = parts(character);
    let shared = |[letters, tokens]: [&str; 2]| {
        tokens.chars().nth(letters.chars().position(|own| own == base)?)
    };
    [HOMOGLYPHS.into_iter().find_map(shared).unwrap_or(base), accent]
}

/// The tokens that spell a text.
pub(super) fn spelling(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(of).filter(|&token| token != BLANK)
}

/// The indices of those tokens among the network's outputs, if it has them all.
pub fn indices(text: &str) -> Option<Vec<usize>> {
    spelling(text).map(|token| TOKENS.iter().position(|&own| own == token)).collect()
}

pub(super) fn is_accent(token: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&token)
}

/// A letter and its accent. One that has several parts is left whole.
fn parts(character: char) -> [char; 2] {
    let mut parts = Vec::new();
    decompose_canonical(character, |part| parts.push(part));
    match parts[..] {
        [base, accent] if is_accent(accent) => [base, accent],
        _ => [character, BLANK],
    }
}

/// Latin, Cyrillic or Greek, from 0. What they share counts as Latin.
fn script(character: char) -> usize {
    match character {
        '\u{400}'..='\u{4ff}' => 1,
        '\u{370}'..='\u{3ff}' => 2,
        _ => 0,
    }
}

/// The characters that a line may have.
#[derive(Clone, Debug)]
pub(super) struct Alphabet {
    characters: String,
    /// Each token, with a character without accent that it may stand for. They are sorted.
    meanings: Vec<(char, char)>,
}

impl Alphabet {
    /// For a reader that knows any characters.
    pub(super) fn of_any(characters: &str) -> Self {
        let meanings = characters.chars().chain([' ']).flat_map(|character| {
            let ([token, accent], [base, _]) = (of(character), parts(character));
            [(token, base), (accent, accent)]
        });
        let mut meanings: Vec<_> = meanings.collect();
        meanings.sort_unstable();
        meanings.dedup();
        Self { characters: characters.to_owned(), meanings }
    }

    /// For the network, which must know them all.
    pub(super) fn new(characters: &str) -> Result<Self> {
        static WHOLE: LazyLock<Alphabet> = LazyLock::new(|| Alphabet::of_any(PRINTABLE));
        if characters == PRINTABLE {
            return Ok(WHOLE.clone());
        }
        match characters
            .chars()
            .find(|&character| of(character).iter().any(|token| !TOKENS.contains(token)))
        {
            Some(unknown) => Err(Error::parameter(
                "alphabet",
                format!("has {unknown:?}, which can't be read in a line"),
            )),
            None => Ok(Self::of_any(characters)),
        }
    }

    pub(super) fn has(&self, token: char) -> bool {
        self.meanings(token).next().is_some()
    }

    /// For each script, how many of these tokens it has.
    pub(super) fn votes(&self, tokens: &[char]) -> [usize; 3] {
        let is_in =
            |token: char, wanted: usize| self.meanings(token).any(|own| script(own) == wanted);
        [0, 1, 2].map(|wanted| {
            tokens.iter().filter(|&&token| token.is_alphabetic() && is_in(token, wanted)).count()
        })
    }

    /// The text that these tokens spell, in one script as far as they can. An accent that the alphabet
    /// lacks leaves the plain letter.
    pub(super) fn text(&self, tokens: &[char], wanted: usize) -> String {
        let mut text = String::new();
        for &token in tokens {
            if !is_accent(token) {
                text.extend(self.meanings(token).min_by_key(|&own| script(own) != wanted));
            } else if let Some(whole) =
                text.chars().next_back().and_then(|last| compose(last, token))
                && self.characters.contains(whole)
            {
                text.pop();
                text.push(whole);
            }
        }
        text
    }

    fn meanings(&self, token: char) -> impl Iterator<Item = char> {
        let first = self.meanings.partition_point(|meaning| meaning.0 < token);
        self.meanings[first..]
            .iter()
            .take_while(move |meaning| meaning.0 == token)
            .map(|meaning| meaning.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_that_is_printable_comes_back_from_its_tokens() {
        let alphabet = Alphabet::new(PRINTABLE).unwrap();
        for character in PRINTABLE.chars() {
            let text = character.to_string();
            assert!(indices(&text).is_some(), "{character}");
            assert_eq!(
                alphabet.text(&spelling(&text).collect::<Vec<_>>(), script(character)),
                text
            );
        }
    }

    #[test]
    fn a_character_that_can_not_be_read_is_refused_by_name() {
        let refusal = Alphabet::new("01あ").unwrap_err().to_string();
        assert_eq!(refusal, "`alphabet` has 'あ', which can't be read in a line");
    }
}
