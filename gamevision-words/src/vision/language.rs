//! Weighs accents by the board's language.
//!
//! An accent is a few pixels, so one alone is easily missed or mistaken. But all those of a board belong
//! to one language.

use gamevision_core::network::softmax;
use gamevision_core::ocr::Guess;

use super::tile::Tile;
use crate::letters::base;

/// Languages by the letters that they add, each with its rough share of the world's puzzles. The first
/// stands for all that add none or print none, and the last for any other.
const LANGUAGES: [(&str, f32); 16] = [
    ("", 0.7),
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
    ("ЁЙ", 0.7),
    ("ЁЄІЇЙЎ", 0.1),
    ("ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜ", 0.002),
    ("ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßĀĂĄĆČĎĒĖĘĚĞĪİŁŃŇŐŘŚŞŠŤŪŮŰŹŻŽЈ", 0.001),
];
/// How much commoner than the networks expect such a letter is in its own language, and in another.
const AT_HOME: f32 = 10.0;
const ABROAD: f32 = 0.01;
/// The share of a board's cells that each of its language's added letters takes.
const SHARE: f32 = 0.008;

/// Revises each tile's guess.
pub(super) fn weigh(tiles: &mut [Tile]) {
    let odds = |letter: char, added: &str| match letter {
        _ if letter.is_ascii() => 1.0,
        _ if added.contains(letter) => AT_HOME,
        _ if LANGUAGES.iter().any(|other| other.0.contains(letter)) => ABROAD,
        _ => 1.0,
    };
    let mut chances = LANGUAGES.map(|(added, share)| {
        let likelihood = |tile: &Tile| {
            let each = tile.guess.alternatives().iter().map(|&(letter, p)| p * odds(letter, added));
            let total = 1.0 + SHARE * added.chars().count() as f32;
            tile.lettered() * (each.sum::<f32>().max(ABROAD) / total).ln()
        };
        share.ln() + tiles.iter().map(likelihood).sum::<f32>()
    });
    softmax(&mut chances);
    let mean = |letter| LANGUAGES.iter().zip(chances).map(|(own, p)| p * odds(letter, own.0)).sum();
    tiles.iter_mut().for_each(|tile| tile.guess = tile.guess.weighed(mean));
}

/// A die may lie on its head, where the dot or the line at a letter's foot looks just like an accent.
pub(super) fn or_marked_at_its_foot(guess: &Guess) -> Guess {
    let marked = guess.map(|letter| if "ĖİŻĒĪ".contains(letter) { base(letter) } else { letter });
    Guess::mean([(1.0, guess.clone()), (1.0, marked)])
}
