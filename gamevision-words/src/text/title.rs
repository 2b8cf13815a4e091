//! Tells a title from a first row by how it differs from the rows under it.
//!
//! A first row with a slip in it must stay an error, so a length that is off is never enough.

use super::row::Row;
use crate::puzzle::usual_width;
use crate::{Dictionary, Puzzle, letters};

/// A slip adds or drops one cell. A line that is further off is something else.
const SLIP: usize = 1;

pub(super) fn is_title(rows: &[Row<'_>]) -> bool {
    let [first, grid @ ..] = rows else { return false };
    let Some(second) = grid.first() else { return false };
    let widths: Vec<_> = grid.iter().map(width).collect();
    let misfit = width(first).abs_diff(usual_width(&widths));
    let is_english = Dictionary::english().commonness(first.text()).is_some();
    let stands_apart = grid.windows(2).any(|pair| pair[1].line() == pair[0].line() + 1)
        && second.line() > first.line() + 1;
    let is_written_otherwise = grid.iter().all(|row| row.is_separated() != first.is_separated());
    let has_other_signs = first.text().contains(|c: char| c.is_numeric() || ":=!".contains(c));

    (is_capitalized(first) && !grid.iter().any(has_small_letters))
        || (is_phrase(first) && !grid.iter().any(is_phrase))
        || (is_english && is_written_otherwise)
        || (misfit > 0 && is_capitalized(first) && is_english && !grid.iter().any(is_capitalized))
        || (misfit > 0 && !first.text().contains(char::is_alphabetic) && has_other_signs)
        || (misfit > SLIP
            && (is_english || stands_apart || is_written_otherwise || has_other_signs))
}

fn width(row: &Row<'_>) -> usize {
    row.cells().take(Puzzle::MAX_SIDE + 1).count()
}

fn has_small_letters(row: &Row<'_>) -> bool {
    row.text().contains(char::is_lowercase)
}

/// Whether it is written like `Animals`.
fn is_capitalized(row: &Row<'_>) -> bool {
    let mut chars = row.text().chars();
    chars.next().is_some_and(char::is_uppercase)
        && chars.take(2).filter(|c| c.is_lowercase()).count() == 2
}

/// Whether it is made of words, where a row is made mostly of single letters.
fn is_phrase(row: &Row<'_>) -> bool {
    let lengths = || row.cells().map(letters::length);
    let words = lengths().filter(|&length| length > 1).count();
    row.is_separated()
        && !row.text().contains('[')
        && (2 * words > width(row) || lengths().any(|length| length > Puzzle::MAX_TILE_LENGTH))
}
