//! What one cell holds, and how sure that is.

use gamevision_core::geometry::Quad;
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::network::{log_odds, sigmoid};
use gamevision_core::ocr::{self, Content, Guess};

use super::alphabet::Alphabet;
use super::sight::Sight;
use crate::{Puzzle, Result};

/// How much rarer an icon or a blank is among a grid's letters than the cell reader expects.
const RARITY: f32 = 0.1;
/// A cell that is less likely to hold several letters isn't shown to the line reader.
const WORTH_READING: f32 = 0.02;
/// Several letters may fill this part of their cell's width.
const WIDEST: f32 = 0.8;

/// What one cell holds.
#[derive(Clone, Debug)]
pub(super) enum Tile {
    /// Nothing, with this probability.
    Blank(f32),
    /// A capital. Where the guess says that there is no character, it is hidden, and may be any.
    Letter(Guess),
    /// Letters such as `QU`, with this probability.
    Several(String, f32),
}

impl Tile {
    /// `guess` says which letter it is, if it is one.
    pub(super) fn new(
        rgb: ArrayView3<'_, u8>,
        cell: &Quad,
        sight: &Sight,
        guess: &Guess,
        alphabet: Alphabet,
    ) -> Result<Self> {
        let chance = |content| sight.mean(|view| view.probability(content));
        let (one, several) = (chance(Content::Character), chance(Content::Several));
        let empty = sight.absence() * (1.0 - one - several);
        if empty > 0.5 {
            return Ok(Self::Blank(empty * chance(Content::Blank) / (1.0 - one - several)));
        }
        let rare = chance(Content::Blank) + chance(Content::Other);
        let legible = sight.lettered() / (1.0 - rare * (1.0 - RARITY));
        let mut is_several = several / (one + several);
        if several > WORTH_READING {
            let readings = readings(rgb, cell, sight, alphabet)?;
            let longer = || readings.iter().filter(|reading| reading.0.chars().count() > 1);
            let share: f32 = longer().map(|reading| reading.1).sum();
            is_several = sigmoid(
                log_odds(is_several) + log_odds(share.clamp(WORTH_READING, 1.0 - WORTH_READING)),
            );
            if let Some((text, _)) = longer().next().filter(|_| is_several > 0.5) {
                let same: f32 =
                    longer().filter(|other| other.0 == *text).map(|other| other.1).sum();
                return Ok(Self::Several(text.clone(), legible * is_several * same / share));
            }
        }
        Ok(Self::Letter(guess.with_no_character(1.0 - legible * (1.0 - is_several))))
    }

    /// Its guess, if it has one letter.
    pub(super) fn guess(&self) -> Option<&Guess> {
        if let Self::Letter(guess) = self { Some(guess) } else { None }
    }

    /// The probability that it shows letters, whichever they are.
    pub(super) fn lettered(&self) -> f32 {
        match self {
            Self::Blank(_) => 0.0,
            Self::Letter(guess) => 1.0 - guess.no_character(),
            Self::Several(..) => 1.0,
        }
    }

    /// The probability that it is read right.
    pub(super) fn confidence(&self) -> f32 {
        match self {
            Self::Blank(chance) | Self::Several(_, chance) => *chance,
            Self::Letter(guess) => guess.confidence(),
        }
    }

    /// Its likeliest letters, as a puzzle has them.
    pub(super) fn text(&self) -> String {
        match self {
            Self::Blank(_) => ".".to_owned(),
            Self::Letter(guess) => guess
                .best()
                .map_or_else(|| "?".to_owned(), |letter| letter.to_uppercase().collect()),
            Self::Several(text, _) => text.clone(),
        }
    }
}

/// What the line reader makes of a cell, as far as that can be a tile, the likeliest first.
fn readings(
    rgb: ArrayView3<'_, u8>,
    cell: &Quad,
    sight: &Sight,
    alphabet: Alphabet,
) -> Result<Vec<(String, f32)>> {
    // The cell reader knows how high the letters are, but may not have seen them all.
    let ink = sight.view().bounds();
    let reach = WIDEST / 2.0 * cell.area().sqrt() / (ink.at(1.0, 0.5) - ink.at(0.0, 0.5)).norm();
    let outline = Quad::new(
        [(-reach, 0.0), (reach, 0.0), (reach, 1.0), (-reach, 1.0)].map(|(x, y)| ink.at(0.5 + x, y)),
    );
    let line = ocr::read_line(rgb, &outline, &(alphabet.in_both_cases() + "/-0123456789"))?;
    let tile = |(text, chance): &(String, f32)| {
        // A digit is the tile's score.
        let text = text.replace(|own: char| own == ' ' || own.is_ascii_digit(), "");
        Some((Puzzle::from_rows([[text]]).ok()?.distinct_tiles()[0].clone(), *chance))
    };
    Ok(line.alternatives().iter().filter_map(tile).collect())
}
