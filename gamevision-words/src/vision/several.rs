//! Reads a tile of several letters, such as Qu, PRO-, or U/L, which stands for either.
//!
//! The cell reader says how likely such a tile is, and the line reader what it spells.

use gamevision_core::ndarray::ArrayView3;
use gamevision_core::ocr::{self, CellGuess, Content, Guess};

use super::alphabet::{capital, in_both_cases};
use super::tile::spell;
use crate::puzzle::{OR, REST};
use crate::{Puzzle, Result};

/// The most letters on a tile.
const MOST_LETTERS: usize = 3;
/// They fill at most this part of its width.
const WIDEST: f32 = 0.75;
/// The cell reader takes some pairs for one letter, as In for M, so it rules out nothing.
const LEAST_CHANCE: f32 = 0.2;

/// The letters of what was `seen` in a cell that is `pitch` wide. There are none if it is no such tile.
pub(super) fn read(
    rgb: ArrayView3<'_, u8>,
    seen: &CellGuess,
    pitch: f32,
    alphabet: &str,
) -> Result<Vec<Guess>> {
    // The cell reader knows how high the letters are, but may not have seen them all.
    let ink = seen.bounds();
    let reach = (WIDEST * pitch / ink.across().norm()).max(1.0) / 2.0;
    let outline = ink.part([0.5 - reach, 0.5 + reach], [0.0, 1.0]);
    let line = ocr::read_line(rgb, &outline, &format!("{}{OR}{REST}", in_both_cases(alphabet)))?;

    // A tile starts with a capital, unless its board has none.
    let has_capitals = alphabet.starts_with(char::is_uppercase);
    let letters = |text: &str| match text.strip_prefix('l') {
        Some(rest) if has_capitals => letters(&format!("I{rest}")),
        _ => letters(text),
    };
    let count = letters(&line.text()).len();
    let guesses = spell(&line, count, letters);
    let as_a_line = guesses.first().map_or(0.0, |first| 1.0 - first.no_character());
    let as_a_cell = seen.probability(Content::Several).max(LEAST_CHANCE);
    let is_tile = (2..=MOST_LETTERS).contains(&line.text().matches(char::is_alphabetic).count())
        && as_a_line + as_a_cell > 1.0;
    Ok(if is_tile { guesses } else { Vec::new() })
}

/// A text as a tile, if it can be one.
fn letters(text: &str) -> Vec<char> {
    let tile: String = text.chars().filter(|&own| own != ' ').map(capital).collect();
    if Puzzle::from_rows([[&tile]]).is_ok() { tile.chars().collect() } else { Vec::new() }
}
