//! Lets a close call lean on a second opinion, and on the board's other prints of the same letter.
//!
//! The network knows letters in every font, but the board shows them in its own. Template matching
//! finds the cells that look just like an unsure one, and it takes the mean of all their guesses.

use std::slice;

use gamevision_core::grid::Gallery;
use gamevision_core::ndarray::Axis;
use gamevision_core::ocr::{Classifier, GlyphReader};
use gamevision_core::statistics::sort_by_number;
use gamevision_core::template::Measure;

use super::alphabet::plain;
use super::sight::{mixture, weighed};
use super::tile::Tile;
use crate::Result;

/// A letter that is read with this confidence needs no help.
const SURE: f32 = 0.95;
/// Less likely letters aren't looked for on the board.
const POSSIBLE: f32 = 0.02;
/// The odds that a stroke or a stain has spoilt the ink for the glyph classifier.
const SPOILT: f32 = 0.25;
/// Two prints of one letter correlate at least this well.
const SAME_PRINT: f32 = 0.9;
/// How many cells are compared with an unsure one, and how many of the most alike count.
const MOST_COMPARED: usize = 32;
const MOST_TWINS: usize = 3;

/// Weighs each unsure tile's letters by what the glyph classifier makes of its ink, which it sees larger.
pub(super) fn ask_again(tiles: &mut [Tile], alphabet: &str) -> Result<()> {
    let is_unsure = |tile: &&mut Tile| match tile.guess.alternatives() {
        // It has had its say on accents.
        [(first, _), (second, _), ..] => {
            tile.sight.is_some() && tile.confidence() < SURE && plain(*first) != plain(*second)
        }
        _ => false,
    };
    for tile in tiles.iter_mut().filter(is_unsure) {
        let closer = Classifier::new().read(slice::from_ref(&tile.glyph), alphabet)?.remove(0);
        let support = |letter| closer.probability(letter) * (1.0 - closer.no_character());
        tile.guess = weighed(&tile.guess, |letter, p| p * (SPOILT + support(letter)));
    }
    Ok(())
}

/// Revises each unsure tile's guess by its twins'.
pub(super) fn share(tiles: &mut [Tile]) -> Result<()> {
    let is_single = |tile: &Tile| tile.rest.is_empty() && !tile.glyph.is_blank();
    let mut revised = Vec::new();
    for (index, tile) in
        tiles.iter().enumerate().filter(|(_, t)| is_single(t) && t.confidence() < SURE)
    {
        // An accent is too little ink for a correlation to tell.
        let may_be = |letter: char| {
            let is_other_accent = |best: char| best != letter && plain(best) == plain(letter);
            tile.guess.probability(letter) >= POSSIBLE
                && !tile.guess.best().is_some_and(is_other_accent)
        };
        let may_match = |&(other, own): &(usize, &Tile)| {
            other != index && is_single(own) && own.guess.best().is_some_and(may_be)
        };
        let mut prints = vec![tile];
        prints.extend(
            tiles.iter().enumerate().filter(may_match).map(|own| own.1).take(MOST_COMPARED),
        );
        let views: Vec<_> =
            prints.iter().map(|print| print.glyph.pixels().insert_axis(Axis(2))).collect();
        let scores = Gallery::new(&views)?.compare(0, Measure::CoefficientNormalized)?;
        let mut twins: Vec<_> =
            prints.into_iter().zip(scores).skip(1).filter(|own| own.1 >= SAME_PRINT).collect();
        sort_by_number(&mut twins, |twin| -twin.1);
        let guesses = twins.iter().take(MOST_TWINS).map(|twin| &twin.0.guess).chain([&tile.guess]);
        revised.push((index, mixture(guesses.map(|guess| (1.0, guess.clone())))));
    }
    revised.into_iter().for_each(|(index, guess)| tiles[index].guess = guess);
    Ok(())
}

#[cfg(test)]
mod tests {
    use gamevision_core::ndarray::{Array2, s};
    use gamevision_core::ocr::{Glyph, Guess};

    use super::*;

    /// A stem with its bar at the top or at the bottom, taken for T with this probability, or else L.
    fn tile(bar: usize, tee: f32) -> Tile {
        let mut ink = Array2::zeros((20, 14));
        ink.slice_mut(s![.., 5..8]).fill(255);
        ink.slice_mut(s![bar..bar + 3, ..]).fill(255);
        let glyph = Glyph::from_ink(ink.view());
        Tile { glyph, ..Tile::new(Guess::new([('T', tee), ('L', 1.0 - tee)], 0.0)) }
    }

    #[test]
    fn a_close_call_goes_to_the_letter_that_it_looks_like() {
        let mut tiles = [tile(0, 0.4), tile(17, 0.0), tile(0, 1.0), tile(17, 0.0), tile(0, 1.0)];
        share(&mut tiles).unwrap();
        assert_eq!(tiles.iter().map(Tile::text).collect::<String>(), "TLTLT");
        assert!((tiles[0].confidence() - 0.8).abs() < 0.01);
    }
}
