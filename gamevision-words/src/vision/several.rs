//! Reads a tile of several letters, such as Qu, PRO-, or U/L, which stands for either.
//!
//! The cell reader says how likely such a tile is, and the line reader what it spells.

use gamevision_core::ndarray::ArrayView3;
use gamevision_core::ocr::{self, CellGuess, Content, Guess};

use super::alphabet::{Alphabet, capital, in_both_cases};
use super::tile::Tile;
use crate::puzzle::{OR, REST};
use crate::{Puzzle, Result};

/// The most letters on a tile.
const MOST_LETTERS: usize = 3;
/// They fill at most this part of its width.
const WIDEST: f32 = 0.75;
/// The cell reader takes some pairs for one letter, as In for M, so it rules out nothing.
const LEAST_CHANCE: f32 = 0.05;

/// Gives `tile` the letters of what was `seen` in a cell that is `pitch` wide, if they are several.
pub(super) fn read(
    rgb: ArrayView3<'_, u8>,
    seen: &CellGuess,
    pitch: f32,
    alphabet: Alphabet,
    tile: &mut Tile,
) -> Result<()> {
    // The cell reader knows how high the letters are, but may not have seen them all.
    let ink = seen.bounds();
    let reach = (WIDEST * pitch / ink.across().norm()).max(1.0) / 2.0;
    let outline = ink.part([0.5 - reach, 0.5 + reach], [0.0, 1.0]);
    let plain = in_both_cases(&alphabet.narrowed(|_| false));
    let line = ocr::read_line(rgb, &outline, &format!("{plain}{OR}{REST}"))?;

    // A tile starts with a capital, unless its board has none.
    let as_a_tile = |text: &str| -> String {
        let letters = text.chars().filter(|&own| own != ' ').enumerate();
        let is_an_i = |own| own == (0, 'l') && !alphabet.is_lower_case;
        letters.map(|own| if is_an_i(own) { 'I' } else { capital(own.1) }).collect()
    };
    let text = as_a_tile(&line.text());
    let same = line.alternatives().iter().filter(|other| as_a_tile(&other.0) == text);
    let as_a_line: f32 = same.map(|other| other.1).sum();
    let is_tile = (2..=MOST_LETTERS).contains(&text.matches(char::is_alphabetic).count())
        && Puzzle::from_rows([[&text]]).is_ok()
        && as_a_line + seen.probability(Content::Several).max(LEAST_CHANCE) > 1.0;
    if is_tile {
        let mut letters = text.chars();
        tile.guess = Guess::new(letters.next().map(|first| (first, as_a_line)), 1.0 - as_a_line);
        tile.rest = letters.collect();
    }
    Ok(())
}
