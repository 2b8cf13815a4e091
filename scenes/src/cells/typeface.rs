//! The letters of one board: one script and case, in one font.

use fastrand::Rng;

use super::{Content, Layout};
use crate::chance::Draws;
use crate::fonts::Face;
use crate::library::Library;
use crate::scripts::{CYRILLIC, FOREIGN, GREEK, LANGUAGES, UPPERCASE};

/// Some boards are filled with letters as common as they are in English.
const ENGLISH: &str = "EEEEEEEETTTTTAAAAAOOOOIIIINNNNSSSSRRRRHHLLLDDCCUUMMPPGGBBFWYVKXJQZ";

/// How a board is lettered.
#[derive(Clone, Debug)]
pub(crate) struct Typeface {
    /// The letters that it may show, each as often as it is to be drawn.
    letters: String,
    pub(crate) face: Face,
    /// It bends each letter in its own way, which makes one font into many.
    pub(super) seed: u64,
    /// Whether no two prints of a letter are the same.
    pub(super) is_by_hand: bool,
    /// Whether each letter lies its own way up.
    pub(crate) is_shaken: bool,
    /// The part of the cells that hold several letters.
    several: f32,
}

impl Typeface {
    pub(crate) fn random(layout: &Layout, library: &Library, rng: &mut Rng) -> Self {
        let capitals = match rng.u8(..100) {
            0..12 if layout.dice.is_none() => CYRILLIC.to_owned(),
            12..20 if layout.dice.is_none() => GREEK.to_owned(),
            20..48 => UPPERCASE.to_owned() + &rng.pick(&LANGUAGES).repeat(2),
            48..51 => (*rng.pick(&FOREIGN)).to_owned(),
            51..62 => ENGLISH.to_owned(),
            _ => UPPERCASE.to_owned(),
        };
        let small = |letter: char| letter.to_lowercase().next().filter(|_| letter != 'İ');
        let is_lower_case = layout.dice.is_none() && rng.chance(0.15);
        let letters =
            if is_lower_case { capitals.chars().filter_map(small).collect() } else { capitals };
        let Some(face) = library.face_with(&letters, rng) else {
            return Self::random(layout, library, rng);
        };
        let is_game =
            layout.counts().iter().all(|&count| count <= 6) && letters.is_ascii() && !is_lower_case;
        let several = if is_game && layout.pitch[0] > 1.5 * layout.height {
            rng.sometimes(0.5, 0.03..0.2)
        } else {
            0.0
        };
        Self {
            letters,
            face,
            seed: rng.u64(..),
            is_by_hand: rng.chance(0.07),
            is_shaken: false,
            several,
        }
    }

    /// What a cell is to hold.
    pub(super) fn text(&self, rng: &mut Rng) -> (Content, String) {
        if !rng.chance(self.several) {
            let letter = rng.character(&self.letters);
            return (Content::Character(letter), letter.into());
        }
        let [first, second, third] = [(); 3].map(|()| rng.character(ENGLISH));
        let text = match rng.u8(..10) {
            0..4 if self.face.has_lower_case() => {
                (*rng.pick(&["Qu", "Qu", "In", "Th", "He", "Er", "An"])).to_owned()
            }
            4 => format!("{first}/{second}"),
            5 => format!("{first}{second}{third}{}", rng.pick(&["", "-"])),
            6 => format!("-{first}{second}"),
            7 => format!("I{second}"),
            _ => format!("{first}{second}"),
        };
        (Content::Several, text)
    }
}
