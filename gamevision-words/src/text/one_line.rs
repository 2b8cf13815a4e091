//! A grid that is typed all on one line.

use super::row::Row;
use super::title::is_phrase;
use crate::{Error, Puzzle, Result};

/// Boggle's smallest board has this side. Fewer letters under a title may be a row with a slip.
const SMALLEST_SIDE: usize = 3;

/// Parts the last row where it holds several: `tops/eart`, `tops eart` or `t o p s, e a r t`.
pub(super) fn unfold(rows: &mut Vec<Row<'_>>) -> Result<()> {
    let Some(last) = rows.pop() else { return Ok(()) };
    if rows.last().is_some_and(|above| has_either_or_tiles(&last, above)) {
        rows.push(last);
        return Ok(());
    }
    let parts = |separators: &[char]| -> Vec<_> {
        let parts = split_outside_brackets(last.text(), separators).map(|it| last.with_text(it));
        parts.filter(|part| !part.text().is_empty()).take(Puzzle::MAX_SIDE + 1).collect()
    };
    let fewest = match rows[..] {
        _ if last.text().contains(['/', '[']) => usize::MAX,
        [] => 2,
        [title] if !title.cells().map(str::len).eq(last.cells().map(str::len)) => SMALLEST_SIDE,
        _ => usize::MAX,
    };
    let is_grid = |parts: &Vec<Row<'_>>| {
        parts.len() >= fewest && parts.iter().all(|part| part.width() >= fewest)
    };
    let by_other_marks =
        [&[';'][..], &['|'], &[','], &[' ', '\t']].into_iter().map(parts).find(is_grid);
    let unfolded = by_other_marks.unwrap_or_else(|| parts(&['/']));
    Error::check_limit("rows", unfolded.len(), Puzzle::MAX_SIDE)?;
    rows.extend(unfolded);
    Ok(())
}

/// Whether the slashes of `row` are within tiles, as in `U/L`: it is then like the row above it.
fn has_either_or_tiles(row: &Row<'_>, above: &Row<'_>) -> bool {
    row.text().contains('/')
        && !row.cells().any(|cell| cell.starts_with('/') || cell.ends_with('/'))
        && above.is_separated()
        && above.is_like(row)
        && !is_phrase(above)
}

fn split_outside_brackets<'a>(text: &'a str, separators: &[char]) -> impl Iterator<Item = &'a str> {
    let mut is_inside = false;
    text.split(move |c| {
        is_inside = c == '[' || (is_inside && c != ']');
        !is_inside && separators.contains(&c)
    })
}

/// The square that a board of one row makes, row by row, if it has the tiles for one. A `Q` and
/// the `U` after it are one tile where that is what it takes.
pub(super) fn square(puzzle: &Puzzle) -> Option<Puzzle> {
    let tiles: Vec<_> = puzzle.tile_rows().next().filter(|_| puzzle.rows() == 1)?.collect();
    let pairs = tiles.chunk_by(|&first, &second| (first, second) == ("Q", "U"));
    let with_qu = pairs.map(|tile| if tile.len() > 1 { "QU" } else { tile[0] }).collect();
    [tiles.clone(), with_qu].into_iter().find_map(|tiles: Vec<_>| {
        let side = tiles.len().isqrt();
        let is_square = side >= SMALLEST_SIDE && side * side == tiles.len();
        is_square.then(|| Puzzle::from_rows(tiles.chunks(side)).ok())?
    })
}
