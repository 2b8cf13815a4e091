//! Weighs each letter against the other prints on its board.
//!
//! The network knows letters in every font, but the board shows them in its own. So the mean of a letter's
//! prints is a template for it: a cell that matches it is that letter, and one that doesn't is another.

use gamevision_core::geometry::Quad;
use gamevision_core::grid;
use gamevision_core::ndarray::{Array1, ArrayView3};
use gamevision_core::ocr::Guess;
use gamevision_core::statistics::median;

use super::tile::Tile;
use crate::Result;

/// The pixels across a print.
const SIDE: usize = 16;
/// The templates are made so many times, each from the guesses that the last gave.
const ROUNDS: usize = 2;
/// Less likely letters take no part in a template.
const POSSIBLE: f32 = 1e-3;
/// So many prints must have a peer, to show how well the board's prints match.
const LEAST_PEERS: usize = 4;
/// A mismatch is 1 less the correlation. Even a screen's prints have this much.
const LEAST_MISMATCH: f32 = 0.002;
/// In the board's usual mismatches: what a letter with no other print counts as, and the most that counts,
/// since a highlight or a stain spoils any match.
const NO_PEER: f32 = 1.5;
const UNLIKE: f32 = 4.0;
/// Every letter counts as if it had so many more prints, so that one which the board lacks stays possible.
const UNSEEN: f32 = 3.0;

/// Revises the guess of each tile that has one letter. Its print is the part of the picture in `areas`.
pub(super) fn weigh(rgb: ArrayView3<'_, u8>, tiles: &mut [Tile], areas: &[Quad]) -> Result<()> {
    let is_single = |(tile, _): &(&mut Tile, &Quad)| tile.rest.is_empty() && !tile.glyph.is_blank();
    let (mut tiles, areas): (Vec<_>, Vec<_>) =
        tiles.iter_mut().zip(areas).filter(is_single).unzip();
    // The picture keeps what is faint, and the glyph is the same on any ground.
    let pictured = |area| {
        let pixels = grid::sample(rgb, area, SIDE, SIDE)?;
        let colors = pixels.as_slice().unwrap_or_default().chunks(3);
        Ok(standardized(
            colors.map(|color| color.iter().map(|&level| f32::from(level)).sum()).collect(),
        ))
    };
    let inked = |tile: &&mut Tile| {
        standardized(tile.glyph.pixels().iter().map(|&ink| f32::from(ink)).collect())
    };
    let looks = [
        areas.into_iter().map(pictured).collect::<Result<Vec<_>>>()?,
        tiles.iter().map(inked).collect(),
    ];

    let mut guesses: Vec<Guess> = tiles.iter().map(|tile| tile.guess.clone()).collect();
    for _ in 0..ROUNDS {
        let [Some(pictures), Some(glyphs)] =
            looks.each_ref().map(|prints| Templates::new(prints, &guesses))
        else {
            break;
        };
        let odds =
            |index, letter| (pictures.odds(index, letter) * glyphs.odds(index, letter)).sqrt();
        guesses = tiles
            .iter()
            .zip(0..)
            .map(|(tile, index)| tile.guess.weighed(|letter| odds(index, letter)))
            .collect();
    }
    tiles.iter_mut().zip(guesses).for_each(|(tile, guess)| tile.guess = guess);
    Ok(())
}

/// With mean 0 and length 1, so that a dot product is a correlation. Ink is positive, being the lesser part.
fn standardized(mut levels: Array1<f32>) -> Array1<f32> {
    levels -= levels.mean().unwrap_or(0.0);
    let skew: f32 = levels.iter().map(|level| level.powi(3)).sum();
    &levels / levels.dot(&levels).sqrt().max(f32::EPSILON).copysign(skew)
}

/// A letter's prints, added up by their probabilities.
struct Sum {
    letter: char,
    levels: Array1<f32>,
    /// The dot product of that with itself.
    square: f32,
    count: f32,
}

/// How a board prints each letter.
struct Templates<'a> {
    prints: &'a [Array1<f32>],
    guesses: &'a [Guess],
    sums: Vec<Sum>,
    /// The median mismatch of a print with its likeliest letter.
    usual: f32,
}

impl<'a> Templates<'a> {
    /// There are none where few letters come twice.
    fn new(prints: &'a [Array1<f32>], guesses: &'a [Guess]) -> Option<Self> {
        let mut sums: Vec<Sum> = Vec::new();
        for (print, guess) in prints.iter().zip(guesses) {
            for &(letter, _) in guess.alternatives().iter().take_while(|own| own.1 >= POSSIBLE) {
                let index = sums.iter().position(|sum| sum.letter == letter).unwrap_or_else(|| {
                    sums.push(Sum {
                        letter,
                        levels: Array1::zeros(print.len()),
                        square: 0.0,
                        count: 0.0,
                    });
                    sums.len() - 1
                });
                sums[index].levels.scaled_add(share(guess, letter), print);
                sums[index].count += share(guess, letter);
            }
        }
        sums.iter_mut().for_each(|sum| sum.square = sum.levels.dot(&sum.levels));
        let templates = Self { prints, guesses, sums, usual: 0.0 };
        let best = guesses
            .iter()
            .zip(0..)
            .filter_map(|(guess, index)| templates.mismatch(index, guess.best()?));
        let mismatches: Vec<_> = best.filter(|&(_, peers)| peers > 0.7).map(|own| own.0).collect();
        let usual =
            median(mismatches.iter().copied()).filter(|_| mismatches.len() >= LEAST_PEERS)?;
        Some(Self { usual: usual + LEAST_MISMATCH, ..templates })
    }

    /// The mismatch of a print with the other prints of a letter, and how many those are.
    fn mismatch(&self, index: usize, letter: char) -> Option<(f32, f32)> {
        let Sum { levels, square, count, .. } =
            self.sums.iter().find(|sum| sum.letter == letter)?;
        let (own, product) = (share(&self.guesses[index], letter), levels.dot(&self.prints[index]));
        let length = (square - 2.0 * own * product + own * own).max(f32::EPSILON).sqrt();
        Some(((1.0 - (product - own) / length).max(0.0), (count - own).max(0.0)))
    }

    /// How likely a print is to be a letter, by its look and by how often the board has that letter.
    fn odds(&self, index: usize, letter: char) -> f32 {
        let (mismatch, peers) = self.mismatch(index, letter).unwrap_or_default();
        let has_peer = peers.min(1.0);
        let look =
            has_peer * likelihood(mismatch / self.usual) + (1.0 - has_peer) * likelihood(NO_PEER);
        look * (UNSEEN + peers)
    }
}

/// Of a print that has so many times the usual mismatch. The curve was fitted to boards whose letters are known.
fn likelihood(mismatch: f32) -> f32 {
    (0.5 + mismatch.min(UNLIKE)).powi(-4)
}

/// The part that a print has in a letter's template.
fn share(guess: &Guess, letter: char) -> f32 {
    let chance = guess.probability(letter);
    if chance < POSSIBLE { 0.0 } else { chance * (1.0 - guess.no_character()) }
}

#[cfg(test)]
mod tests {
    use gamevision_core::geometry::Rect;
    use gamevision_core::ndarray::{Array3, s};
    use gamevision_core::ocr::Glyph;

    use super::*;

    /// The probability of T for each of some stems, which have a bar at this height and are taken for T
    /// with this probability, or else for L.
    fn weighed(stems: &[(usize, f32)]) -> Vec<f32> {
        let mut picture = Array3::zeros((20, 20 * stems.len(), 3));
        let (mut tiles, mut areas) = (Vec::new(), Vec::new());
        for (left, &(bar, tee)) in (0..).step_by(20).zip(stems) {
            let mut cell = picture.slice_mut(s![.., left..left + 20, ..]);
            cell.slice_mut(s![.., 8..11, ..]).fill(255);
            cell.slice_mut(s![bar..bar + 3, 3..17, ..]).fill(255);
            let glyph = Glyph::from_ink(cell.slice(s![.., .., 0]));
            tiles
                .push(Tile { glyph, ..Tile::new(Guess::new([('T', tee), ('L', 1.0 - tee)], 0.0)) });
            areas.push(Rect::new(left, 0, 20, 20).into());
        }
        weigh(picture.view(), &mut tiles, &areas).unwrap();
        tiles.iter().map(|tile| tile.guess.probability('T')).collect()
    }

    #[test]
    fn a_close_call_goes_to_the_letter_that_it_looks_like() {
        let tees = weighed(&[(0, 0.4), (17, 0.0), (0, 1.0), (17, 0.0), (0, 1.0)]);
        assert!(tees[0] > 0.95, "{tees:?}");
    }

    #[test]
    fn two_looks_are_not_one_letter() {
        let tees = weighed(&[(17, 0.9), (0, 1.0), (0, 1.0), (0, 1.0), (0, 1.0)]);
        assert!(tees[0] < 0.5, "{tees:?}");
    }

    #[test]
    fn of_two_letters_with_one_look_the_more_frequent_is_the_likelier() {
        let tees = weighed(&[(0, 0.5), (0, 0.0), (0, 1.0), (0, 1.0), (0, 1.0), (0, 1.0)]);
        assert!((0.6..0.7).contains(&tees[0]), "{tees:?}");
    }

    #[test]
    fn without_peers_a_guess_stands() {
        assert_eq!(weighed(&[(0, 0.75), (17, 0.25)]), [0.75, 0.25]);
    }
}
