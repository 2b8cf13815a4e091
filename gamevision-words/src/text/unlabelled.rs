//! A list that stands below the grid without a heading. Its lines may be as wide as the rows, so
//! the grid decides: a list's words occur in it.

use super::list::entries;
use super::row::Row;
use super::title::is_phrase;
use crate::{Dictionary, Error, Puzzle, Result};

/// The row at which such a list may start: after two that are alike, set off by a blank line or
/// by being written otherwise. A grid may have blank lines too, so of several it is the first at
/// which the rows change, or else the last.
pub(super) fn start(rows: &[Row<'_>]) -> Option<usize> {
    let mut last_gap = None;
    for (at, window) in (2..).zip(rows.windows(3)) {
        let [before, above, row] = window else { break };
        if !before.is_like(above) {
            continue;
        }
        if !above.is_like(row) || is_phrase(row) && !is_phrase(above) {
            last_gap = if row.is_apart() || above.is_separated() { Some(at) } else { last_gap };
            break;
        }
        last_gap = if row.is_apart() && !above.is_apart() { Some(at) } else { last_gap };
    }
    last_gap.filter(|&at| rows[at..].iter().any(|row| !row.is_separated() || is_phrase(row)))
}

/// The `grid` with the lines `below` it as its list, or `None` if they are more rows.
pub(super) fn with_list(
    grid: Puzzle,
    above: &[Row<'_>],
    below: &[Row<'_>],
) -> Result<Option<Puzzle>> {
    let (Some(last), Some(first)) = (above.last(), below.first()) else { return Ok(None) };
    let columns = grid.columns();
    let Ok(listed) =
        grid.with_typed_words(entries(below.iter().map(|row| (row.line(), row.text()))))
    else {
        return Ok(None);
    };
    let could_be_rows = below.iter().all(|row| row.width() == columns);
    let (found, all) = (listed.holds(listed.words()).len(), listed.words().len());
    // Two letters occur anywhere by chance, and so may those of a row with gaps or wildcards.
    let are_long = columns > 2 && !below.iter().any(|row| row.text().contains(['.', '?', '*']));
    let is_telling = are_long || !could_be_rows;
    if is_telling && found > 0 && 2 * found >= all + usize::from(could_be_rows) {
        return Ok(Some(listed));
    }
    let is_english = |row: &Row<'_>| Dictionary::english().commonness(row.text()).is_some();
    let looks_like_list = !last.is_like(first)
        || (is_telling && below.iter().all(is_english) && !above.iter().all(is_english));
    if could_be_rows && first.is_apart() && looks_like_list {
        return Err(Error::AmbiguousList { line: first.line() });
    }
    Ok(None)
}
