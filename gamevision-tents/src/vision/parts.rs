//! Which part of a grid is the board: clues may have cells of their own, and a board may be drawn
//! on squared paper or in a spreadsheet.

use std::ops::Range;

use gamevision_core::grid::{Lattice, RuledLattice};
use gamevision_core::image::RgbImage;

use super::cells::Kinds;
use super::clues::ClueLine;
use crate::{Cell, Result};

/// The fewest rows, and columns, of a board.
const MIN_SIDE: usize = 3;

/// Some rows and columns of a lattice, if they are enough for a board.
pub(super) fn cropped(
    lattice: &Lattice,
    rows: Range<usize>,
    columns: Range<usize>,
) -> Result<Option<Lattice>> {
    if rows.len().min(columns.len()) < MIN_SIDE {
        return Ok(None);
    }
    let corner = |Cell { row, column }| {
        lattice.at((columns.start + column) as f32, (rows.start + row) as f32)
    };
    Ok(Some(Lattice::from_fn(rows.len(), columns.len(), corner)?))
}

/// The longest run of rows, and of columns, that have something in them, unless that is all.
pub(super) fn used_part(picture: &RgbImage, grid: &RuledLattice) -> Result<Option<Lattice>> {
    let lattice = grid.lattice();
    let (mut rows, mut columns) = (vec![false; lattice.rows()], vec![false; lattice.columns()]);
    // A spreadsheet numbers every row and column.
    for cell in Kinds::new(picture, lattice, grid.gap()).figures() {
        rows[cell.row] |= cell.column > 0;
        columns[cell.column] |= cell.row > 0;
    }
    if !rows.contains(&false) && !columns.contains(&false) {
        return Ok(None);
    }
    cropped(lattice, longest_run(&rows), longest_run(&columns))
}

fn longest_run(used: &[bool]) -> Range<usize> {
    let run = |start: usize| start..start + used[start..].iter().take_while(|&&used| used).count();
    (0..used.len()).map(run).max_by_key(Range::len).unwrap_or_default()
}

/// Which of `count` rows or columns are left when those that hold `chosen`, or a repeat of it
/// among `others`, are taken off.
pub(super) fn without_clue_cells(
    count: usize,
    chosen: &ClueLine,
    others: &[ClueLine],
) -> Range<usize> {
    let repeats = |other: &ClueLine| {
        let same = chosen.clues.iter().zip(&other.clues).filter(|(a, b)| a.best() == b.best());
        other.side.is_inside
            && 4 * same.count() >= 3 * chosen.clues.len()
            && 2.0 * other.score() > chosen.score()
    };
    let holds = |is_after| {
        usize::from(others.iter().any(|other| other.side.is_after == is_after && repeats(other)))
    };
    holds(false)..count - holds(true)
}
