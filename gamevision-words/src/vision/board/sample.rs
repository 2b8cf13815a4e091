//! Reads a few of a lattice's cells, to see whether it holds letters, and in what font.
//!
//! That settles their case, their height, and the way of cutting them out that reads best.

use gamevision_core::ocr::{DIGITS, LETTERS};

use super::median;
use crate::Result;
use crate::vision::cell::{Cleaning, Font, Site, Tile, TileReader, opposite};

/// How many cells are sampled.
const SAMPLE: usize = 12;
/// A sample's score is the mean of how like a letter its cells are. Below the first figure a
/// lattice is hopeless, from the second it is read whole, and from the third no other way of
/// cutting is tried.
const HOPEFUL: f32 = 0.2;
const PROMISING: f32 = 0.5;
const PLAIN: f32 = 0.9;
/// How much better another way of cutting must score to be preferred.
const IMPROVEMENT: f32 = 0.04;
/// Letters whose two cases differ in shape, and which are not taken for another letter's.
const TELLING_CASE: &str = "ABDEFGHMNQRT";

/// A few of `all`, from the first to the last.
pub(super) fn choose<T: Copy>(all: &[T]) -> Vec<T> {
    let count = SAMPLE.min(all.len());
    (0..count).map(|index| all[index * (all.len() - 1) / (count - 1).max(1)]).collect()
}

/// The font of the letters at `sites`, if they are letters. The reader's own is a first guess.
pub(super) fn font(reader: TileReader, sites: &[Site]) -> Result<Option<Font>> {
    Ok(Sample::best(reader, sites)?.font())
}

/// A few cells, read as letters of either case or as digits.
struct Sample {
    font: Font,
    tiles: Vec<Tile>,
}

impl Sample {
    fn best(reader: TileReader, sites: &[Site]) -> Result<Self> {
        let take = |font| -> Result<Self> {
            let tiles = TileReader { font, ..reader }.glance(sites, &[LETTERS, DIGITS].concat())?;
            Ok(Self { font, tiles })
        };
        let changes: [fn(Font) -> Font; 4] = [
            // The blobs may be the outlines of letters, whose fillings are smaller.
            |font| Font { polarity: opposite(font.polarity), height: 0.78 * font.height, ..font },
            |font| Font { cleaning: Cleaning::Smoothed, ..font },
            |font| Font { cleaning: Cleaning::Firm, ..font },
            |font| Font { cleaning: Cleaning::Unruled, ..font },
        ];
        let mut best = take(reader.font)?;
        for change in changes {
            if (HOPEFUL..PLAIN).contains(&best.score()) {
                let other = take(change(best.font))?;
                best = if other.score() > best.score() + IMPROVEMENT { other } else { best };
            }
        }
        Ok(best)
    }

    fn score(&self) -> f32 {
        self.tiles.iter().map(letter_likeness).sum::<f32>() / self.tiles.len() as f32
    }

    /// The font as the sample shows it, if that holds letters.
    fn font(&self) -> Option<Font> {
        let letters = || self.tiles.iter().filter(|tile| letter_likeness(tile) >= 0.5);
        let weight = |cases: &str| -> f32 {
            letters().flat_map(|tile| cases.chars().map(|c| tile.guess.probability(c))).sum()
        };
        let lower_case = weight(&TELLING_CASE.to_lowercase()) > weight(TELLING_CASE).max(0.5);
        let height = median(letters().filter_map(|tile| Some(tile.cut.as_ref()?.size.y)))?;
        let font = Font { height: height * self.font.height, lower_case, ..self.font };
        (self.score() >= PROMISING).then_some(font)
    }
}

/// The probability that a tile holds a letter. A close call with a digit, as O has with 0, counts
/// for the letter.
fn letter_likeness(tile: &Tile) -> f32 {
    let digit: f32 = DIGITS.chars().map(|digit| tile.guess.probability(digit)).sum();
    (4.0 * (1.0 - digit)).clamp(0.0, 1.0) * (1.0 - tile.guess.no_character())
}
