//! Tells a title from a first row by how it differs from the rows under it.
//!
//! A first row with a slip in it must stay an error, so a length that is off is never enough.

use super::row::Row;
use crate::puzzle::{OR, usual_width};
use crate::{Dictionary, Puzzle, letters};

/// A slip adds or drops one cell. A line that is further off is something else.
const SLIP: usize = 1;

pub(super) fn is_title(rows: &[Row<'_>]) -> bool {
    let [first, grid @ ..] = rows else { return false };
    let Some(second) = grid.first() else { return false };
    let widths: Vec<_> = grid.iter().map(Row::width).collect();
    let misfit = first.width().abs_diff(usual_width(&widths));
    let is_english = Dictionary::english().commonness(first.text()).is_some();
    let stands_apart = grid.windows(2).any(|pair| pair[1].line() == pair[0].line() + 1)
        && second.line() > first.line() + 1;
    let is_written_otherwise = grid.iter().all(|row| row.is_separated() != first.is_separated());
    let is_a_word = is_english && !first.is_separated();
    let is_capitalized_alone = is_capitalized(first) && !grid.iter().any(is_capitalized);
    let signs = first.text().chars().filter(|&c| c.is_numeric() || ":=!/".contains(c)).count();

    let differs_in_style = (is_capitalized(first) && !grid.iter().any(has_small_letters))
        || (is_phrase(first) && !grid.iter().any(is_phrase))
        || (is_a_word && (is_written_otherwise || is_capitalized_alone));
    let is_no_slip = match misfit {
        0 => false,
        SLIP => signs > 1 || is_capitalized_alone,
        _ => signs > 0 || is_english || stands_apart || is_written_otherwise,
    };
    differs_in_style || is_no_slip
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

/// Whether it is made of words, where a row is made of single letters and a few pairs.
pub(super) fn is_phrase(row: &Row<'_>) -> bool {
    let is_either_or = |cell: &str| {
        let is_short = |part: &str| letters::length(part) <= 2 && part.contains(letters::is_letter);
        cell.contains(OR) && cell.split(OR).all(is_short)
    };
    let length = |cell| if is_either_or(cell) { 1 } else { letters::length(cell) };
    let lengths = || row.cells().map(length);
    let words = lengths().filter(|&length| length > 2).count();
    row.is_separated()
        && !row.text().contains('[')
        && (2 * words >= row.width() || lengths().any(|length| length > Puzzle::MAX_TILE_LENGTH))
}
