//! Settles which letters have accents, and which accents.
//!
//! An accent is a few pixels, so one alone is easily missed or mistaken. But the glyph classifier sees
//! it larger than the cell reader does, and all those of a board belong to one language.

use gamevision_core::ocr::{Classifier, GlyphReader, Guess};

use super::alphabet::{Alphabet, capital, plain};
use super::sight::weighed;
use super::tile::Tile;
use crate::Result;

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
/// How often cleaning a glyph wipes its accent away, as a speck.
const WIPED: f32 = 0.1;
/// Unless some cell is this likely to hold such a letter, the board is left as it is.
const WORTH_A_LOOK: f32 = 0.02;

/// Revises the guess of each single letter.
pub(super) fn settle(tiles: &mut [Tile], alphabet: &Alphabet) -> Result<()> {
    let is_added = |letter: char| LANGUAGES.iter().any(|added| added.0.contains(capital(letter)));
    let may_be_added = |tile: &Tile| {
        let added = tile
            .guess
            .alternatives()
            .iter()
            .filter(|letter| !letter.0.is_ascii() && is_added(letter.0));
        added.map(|letter| letter.1).sum::<f32>() >= WORTH_A_LOOK
    };
    let mut singles: Vec<_> = tiles.iter_mut().filter(|tile| tile.sight.is_some()).collect();
    if !singles.iter().any(|tile| tile.lettered() > 0.5 && may_be_added(tile)) {
        return Ok(());
    }
    let glyphs: Vec<_> = singles.iter().map(|tile| tile.glyph.clone()).collect();
    for (tile, closer) in
        singles.iter_mut().zip(Classifier::new().read(&glyphs, alphabet.letters())?)
    {
        tile.guess = with_accents_of(&tile.guess, &closer);
    }
    let odds = |letter: char, added: &str| match is_added(letter) {
        true if added.contains(capital(letter)) => AT_HOME,
        true => ABROAD,
        false => 1.0,
    };
    let scores = LANGUAGES.map(|(added, share)| {
        let likelihood = |tile: &&mut Tile| {
            let likely =
                tile.guess.alternatives().iter().take_while(|letter| letter.1 > ABROAD / AT_HOME);
            let letters: f32 = likely.map(|&(letter, p)| p * odds(letter, added)).sum();
            (letters.max(ABROAD) / (1.0 + SHARE * added.chars().count() as f32)).ln()
        };
        share.ln() + singles.iter().map(likelihood).sum::<f32>()
    });
    let best = scores.into_iter().fold(f32::NEG_INFINITY, f32::max);
    let weights = scores.map(|score| (score - best).exp());
    let mean_odds = |letter: char| {
        let each =
            LANGUAGES.iter().zip(weights).map(|(added, weight)| weight * odds(letter, added.0));
        (letter, each.sum::<f32>())
    };
    let all: Vec<_> = alphabet.letters().chars().map(mean_odds).collect();
    let odds_of = |letter| all.iter().find(|own| own.0 == letter).map_or(0.0, |own| own.1);
    singles
        .iter_mut()
        .for_each(|tile| tile.guess = weighed(&tile.guess, |letter, p| p * odds_of(letter)));
    Ok(())
}

/// `guess`, with the chances of its likeliest letter's accents shared out again by both guesses.
fn with_accents_of(guess: &Guess, closer: &Guess) -> Guess {
    let Some(best) = guess.best().map(plain) else { return guess.clone() };
    let forms: Vec<_> = guess.alternatives().iter().filter(|form| plain(form.0) == best).collect();
    let is_bare = closer.best().is_none_or(|letter| letter == plain(letter));
    let least = if is_bare { WIPED } else { ABROAD / AT_HOME };
    // They see the same ink, so the two count as one and a half.
    let together = |letter: char, p: f32| p.sqrt() * (closer.probability(letter) + least);
    let before: f32 = forms.iter().map(|form| form.1).sum();
    let after: f32 = forms.iter().map(|form| together(form.0, form.1)).sum();
    weighed(guess, |letter, p| match forms.iter().any(|form| form.0 == letter) {
        true => together(letter, p) * before / after,
        false => p,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_closer_look_moves_the_accent_but_not_the_letter() {
        let cell = Guess::new([('O', 0.5), ('Ö', 0.3), ('Q', 0.2)], 0.0);
        let both = with_accents_of(&cell, &Guess::new([('Ö', 0.6), ('D', 0.4)], 0.0));
        assert!(both.probability('Ö') > 0.79 && (both.probability('Q') - 0.2).abs() < 1e-3);
    }
}
