//! Things for scenes to say: words, scores, timers and prices, in three scripts.

use fastrand::Rng;

use crate::chance::Draws;
use crate::library::Library;
use crate::scripts::{FOREIGN, LOWERCASE, UPPERCASE};

/// Round and upright characters come often, since those are the ones that resemble symbols.
const LABELS: [&str; 48] = [
    "Score", "Sets", "Deal", "New", "Game", "Hint", "Menu", "Cards", "left", "SET", "Time", "No",
    "Player", "OK", "more", "DOOR", "SOS", "the", "found", "Settings", "Next", "Level", "Play",
    "Continue", "Best", "Moves", "Lives", "Pause", "Undo", "Retry", "Claim", "Skip", "Lv.", "XP",
    "of", "a", "I", "to", "in", "Words", "Points", "AM", "PM", "Exit", "Start", "Coins", "Quit",
    "Win",
];
/// The vowels and the consonants of made-up words. Each has the letters that set a language apart.
/// The first two have those that differ in little but their size or a dot.
const SOUNDS: [[&str; 2]; 10] = [
    ["iiiiou", "llllltfn"],
    ["ooooiu", "ccsswwvxzn"],
    ["aeiouäöüåæø", "bcdfghjklmnprstvwzß"],
    ["aeiouáéíóúãõâêô", "bcdfgjlmnpqrstvñçx"],
    ["aeiouàèéêëîïùûœ", "bcdfglmnprstvç"],
    ["aeiouyąęóěůýáíőűăāēīūėı", "bcdklmnprstzćłńśźżčďňřšťžğşđ"],
    ["аеиоуыэюяёаеио", "бвгджзйклмнпрстфхцчшщъьклмнрст"],
    ["аеиоуюяєіїаео", "бвгджзйклмнпрстфхцчшщьјў"],
    ["αεηιουωάέήίόύώαεο", "βγδζθκλμνξπρσςτφχψκλμνρτ"],
    ["αεηιουω", "βγδζθκλμνξπρστφχψ"],
];
const SIGNS: &str = "!\"#$%&'()*+,-./:;<=>?@[\\]_{|}~€£×°«»¿¡";

/// So many words and numbers of the kind that games show.
pub fn phrase(words: usize, rng: &mut Rng) -> String {
    let word = |_| if rng.chance(0.25) { number(rng) } else { (*rng.pick(&LABELS)).to_owned() };
    (0..words).map(word).collect::<Vec<_>>().join(" ")
}

/// A score, a timer, a price or the like.
pub fn number(rng: &mut Rng) -> String {
    let mut whole = |digits: f32| (10_f32.powf(rng.within(0.0..digits)) - 1.0) as u32;
    let (small, middling, large, tiny) = (whole(2.0), whole(4.0), whole(7.0), whole(1.0));
    let [sixtieths, more, hundredths] = [60, 60, 100].map(|end| rng.u8(..end));
    match rng.u8(..24) {
        0..4 => small.to_string(),
        4..6 => middling.to_string(),
        6..8 => large.to_string(),
        8 => format!("{:01$}", middling, rng.usize(2..7)),
        9 | 10 => format!("{}{middling}", rng.character("--+")),
        11 => format!("{small}{}{hundredths:02}", rng.character("...,")),
        12 => {
            format!("{}{tiny}.{}", rng.pick(&["", "", "-"]), rng.u16(..1000) / rng.pick(&[1, 100]))
        }
        13 => format!("{}{}{:03}", small + 1, rng.character(",,. '"), rng.u16(..1000)),
        14..17 => format!("{:01$}:{sixtieths:02}", small % 24, rng.usize(1..3)),
        17 => format!("{tiny}:{sixtieths:02}{}{more:02}", rng.character("::.")),
        18 => format!("{small}{}{middling}", rng.pick(&["/", "/", " / ", "-"])),
        19 => format!(
            "{small}{}",
            rng.pick(&["%", "%", "s", "x", "×", "°", "K", "M", "L", "W", " €"])
        ),
        20 => format!("{}{small}", rng.character("$€£#x×")),
        21 => format!("({}{small})", rng.pick(&["", "+"])),
        _ => (0..rng.u8(2..7))
            .map(|_| rng.pick(&[1, 1, 1, 2, 3, tiny, small % 16]).to_string())
            .collect::<Vec<_>>()
            .join(" "),
    }
}

/// Words in one language and one case.
#[derive(Clone, Copy, Debug)]
pub struct Language<'a> {
    library: &'a Library,
    /// There are none for English.
    sounds: Option<[&'static str; 2]>,
    case: Case,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Case {
    Upper,
    Title,
    Lower,
}

impl<'a> Language<'a> {
    /// Mostly English.
    pub fn random(library: &'a Library, rng: &mut Rng) -> Self {
        let case = *rng.pick(&[Case::Upper, Case::Title, Case::Lower]);
        Self { library, sounds: rng.chance(0.34).then(|| *rng.pick(&SOUNDS)), case }
    }

    /// Any word.
    pub fn word(&self, rng: &mut Rng) -> String {
        self.cased(&match self.sounds {
            None if rng.chance(0.15) => rng.pick(&LABELS).to_lowercase(),
            None => rng.pick(&self.library.words).clone(),
            Some(sounds) => {
                let (mut is_vowel, length) = (rng.bool(), rng.u8(2..10));
                let letter = |_| {
                    is_vowel ^= rng.chance(0.8);
                    rng.character(sounds[usize::from(!is_vowel)])
                };
                (0..length).map(letter).collect()
            }
        })
    }

    /// A few words, with numbers and punctuation.
    pub fn line(&self, rng: &mut Rng) -> String {
        let part = |rng: &mut Rng| match rng.u8(..40) {
            0..5 => number(rng),
            5..13 => format!("{}{}", self.word(rng), rng.character(":::,,,..!!?;-")),
            13 => format!("{}{}{}", self.word(rng), rng.character("-'/&_."), self.word(rng)),
            14 => {
                let [open, close] =
                    *rng.pick(&[['(', ')'], ['"', '"'], ['[', ']'], ['«', '»'], ['\'', '\'']]);
                format!("{open}{}{close}", self.word(rng))
            }
            15 => format!("{}{}", rng.u8(1..30), rng.character("..)")),
            16 => rng.character(SIGNS).into(),
            _ => self.word(rng),
        };
        (0..*rng.pick(&[1, 1, 1, 2, 2, 3])).map(|_| part(rng)).collect::<Vec<_>>().join(" ")
    }

    fn cased(&self, word: &str) -> String {
        let letter = |(index, letter): (usize, char)| match self.case {
            Case::Lower => letter,
            Case::Title if index > 0 => letter,
            _ => letter.to_uppercase().next().unwrap_or(letter),
        };
        word.chars().enumerate().map(letter).collect()
    }
}

/// Any line at all: words, a number, a tile, a row of a grid, or another script.
pub fn any_line(library: &Library, rng: &mut Rng) -> String {
    let random = |alphabet: &str, count: usize, rng: &mut Rng| {
        (0..count).map(|_| rng.character(alphabet)).collect::<String>()
    };
    match rng.u8(..100) {
        0..25 => number(rng),
        25..31 => random(UPPERCASE, rng.usize(3..14), rng),
        31..33 => random(LOWERCASE, rng.usize(2..10), rng),
        33..37 => {
            random(&[UPPERCASE, LOWERCASE, SIGNS, "0123456789"].concat(), rng.usize(1..8), rng)
        }
        37..42 | 44..48 => {
            let first = rng.character("QQIIIETCAABDFGHJKLMNOPRSUVWXYZ");
            let rest = random(
                if rng.bool() { UPPERCASE } else { "uunnhhreadtsil" },
                *rng.pick(&[0, 1, 1, 1, 2]),
                rng,
            );
            match rng.u8(..8) {
                0 => format!("{first}/{}", rng.uppercase()),
                1 => format!("{first}{rest}-"),
                2 => format!("-{first}{rest}"),
                _ => format!("{first}{rest}"),
            }
        }
        42..44 => random(rng.pick::<&str>(&FOREIGN), rng.usize(1..6), rng),
        // Thin strokes side by side are hard to count, and to tell apart.
        48..52 => {
            let strokes =
                rng.character("IIIIiLl").to_string() + &random("llli", rng.usize(1..4), rng);
            strokes
                .replace("lll", "ll")
                .chars()
                .chain(rng.pick(&library.words).chars().take(4))
                .collect()
        }
        _ => Language::random(library, rng).line(rng),
    }
}
