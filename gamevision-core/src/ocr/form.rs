//! A character as the networks see it: a shape, and an accent on it.
//!
//! Characters that look the same, such as the Latin, Greek and Cyrillic A, are one shape, and the
//! alphabet says which is meant. Accents are learnt apart, so that each serves every letter.

use std::sync::LazyLock;

use unicode_normalization::char::decompose_canonical;

use super::Guess;

/// The shapes, in the order of the networks' outputs. The last is a letter of any other script.
pub(super) const SHAPES: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzÆØŁßæøł\
    БГДЖЗИЛПУФЦЧШЩЪЫЬЭЮЯЄбфΔΘΛΞΣΨΩαβγδεζηθιλμξρσςτυχψω/\u{fffd}";
/// How many shapes there are.
pub(super) const SHAPE_COUNT: usize = 121;
/// The accents, after the first output, which is for none: grave, acute, circumflex, tilde,
/// diaeresis, ring, caron, breve, dot, macron, double acute, cedilla and ogonek.
const ACCENTS: &str =
    "\u{300}\u{301}\u{302}\u{303}\u{308}\u{30a}\u{30c}\u{306}\u{307}\u{304}\u{30b}\u{327}\u{328}";
/// How many outputs they take.
pub(super) const ACCENT_COUNT: usize = 14;
/// Cyrillic and Greek letters, each above the shape that it shares. Most small Cyrillic letters
/// are capitals in all but size.
const HOMOGLYPHS: [[&str; 2]; 4] = [
    ["АВЕКМНОРСТХІЈЅаеорсухіјѕ", "ABEKMHOPCTXIJSaeopcyxijs"],
    ["вгджзиклмнптцчшщъыьэюяє", "BГДЖЗИKЛMHПTЦЧШЩЪЫЬЭЮЯЄ"],
    ["ΑΒΓΕΖΗΙΚΜΝΟΠΡΤΥΦΧ", "ABГEZHIKMNOПPTYФX"],
    ["κνοπφı", "KvoПфι"],
];
/// How likely a character outside the alphabet is, beside one inside. It is small enough that a 0
/// isn't doubted for looking like an O, and large enough that a plain A is no digit.
pub(super) const OUTSIDE_ALPHABET: f32 = 0.005;

/// Indices among the networks' outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    /// Among the shapes.
    pub shape: usize,
    /// It is 0 for none.
    pub accent: usize,
}

impl Form {
    /// The form of a character, if the networks know it.
    pub fn of(character: char) -> Option<Self> {
        static UP_TO_CYRILLIC: LazyLock<Vec<Option<Form>>> =
            LazyLock::new(|| ('\0'..='џ').map(Form::decomposed).collect());
        let known = UP_TO_CYRILLIC.get(character as usize).copied();
        known.unwrap_or_else(|| Self::decomposed(character))
    }

    fn decomposed(character: char) -> Option<Self> {
        let mut parts = Vec::new();
        decompose_canonical(character, |part| parts.push(part));
        let index = |all: &str, wanted: char| all.chars().position(|own| own == wanted);
        let accent = match parts[1..] {
            [] => 0,
            [accent] => 1 + index(ACCENTS, accent)?,
            _ => return None,
        };
        let shared = |[letters, shapes]: [&str; 2]| shapes.chars().nth(index(letters, parts[0])?);
        let shape = HOMOGLYPHS.into_iter().find_map(shared).unwrap_or(parts[0]);
        Some(Self { shape: index(SHAPES, shape)?, accent })
    }
}

/// The probability of each shape and of each accent.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Forms {
    pub(super) shapes: Vec<f32>,
    pub(super) accents: Vec<f32>,
}

impl Forms {
    /// The probability that the shape is one of `alphabet`'s.
    pub(super) fn fit(&self, alphabet: &str) -> f32 {
        let mut is_claimed = [false; SHAPE_COUNT];
        alphabet.chars().filter_map(Form::of).for_each(|form| is_claimed[form.shape] = true);
        self.shapes.iter().zip(is_claimed).filter(|shape| shape.1).map(|shape| shape.0).sum()
    }

    /// The guess among `alphabet`, given the probability that there is a character at all. An accent
    /// that the alphabet lacks leaves the plain letter.
    pub(super) fn among(&self, alphabet: &str, character: f32) -> Guess {
        let letters: Vec<_> = alphabet.chars().filter_map(|c| Some((c, Form::of(c)?))).collect();
        let mut claims = [[0_u16; ACCENT_COUNT]; SHAPE_COUNT];
        for (_, Form { shape, accent }) in &letters {
            claims[*shape][*accent] = claims[*shape][*accent].saturating_add(1);
        }
        let weight = |Form { shape, accent }: Form| {
            let is_own = |other: usize| other == accent || accent == 0 && claims[shape][other] == 0;
            let accents = (0..ACCENT_COUNT).filter(|&other| is_own(other));
            let accent_chance: f32 = accents.map(|other| self.accents[other]).sum();
            character * self.shapes[shape] * accent_chance / f32::from(claims[shape][accent])
        };
        let inside: Vec<_> = letters.iter().map(|&(letter, form)| (letter, weight(form))).collect();
        let outside = character - inside.iter().map(|letter| letter.1).sum::<f32>();
        Guess::new(inside, 1.0 - character + OUTSIDE_ALPHABET * outside.max(0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seen(character: char) -> Forms {
        let Form { shape, accent } = Form::of(character).unwrap();
        let only = |index, count| (0..count).map(|own| f32::from(own == index)).collect();
        Forms { shapes: only(shape, SHAPE_COUNT), accents: only(accent, ACCENT_COUNT) }
    }

    #[test]
    fn the_tables_agree() {
        assert_eq!(SHAPES.chars().count(), SHAPE_COUNT);
        assert_eq!(ACCENTS.chars().count() + 1, ACCENT_COUNT);
        for (shape, character) in SHAPES.chars().enumerate() {
            assert_eq!(Form::of(character), Some(Form { shape, accent: 0 }));
        }
        for letter in ('А'..='я').chain('Α'..='Ρ').chain('Σ'..='Ω').chain('α'..='ω') {
            assert!(Form::of(letter).is_some(), "{letter}");
        }
    }

    #[test]
    fn the_alphabet_says_which_letter_a_shape_is() {
        assert_eq!(seen('P').among("ПРС", 1.0).best(), Some('Р'));
        assert_eq!(seen('Й').among("ИЙ", 1.0).alternatives(), [('Й', 1.0)]);
        assert_eq!(seen('Ñ').among("MN", 1.0).alternatives(), [('N', 1.0)]);
        assert_eq!(seen('B').among("Вв", 1.0).confidence(), 0.5);
        assert_eq!((seen('Ж').fit("ABC"), seen('Ä').fit("ABC")), (0.0, 1.0));
    }
}
