//! Seams: places where one step from a row or a column to the next is wider than all the others.
//!
//! A lattice bends to take in uneven print. So it also runs on into a like board beside its own, and
//! steps over a row that something hides.

use gamevision_core::Cell;
use gamevision_core::grid::Lattice;
use gamevision_core::statistics::median;

use super::board::Board;
use crate::Result;

/// A step that is so many times the usual one, between equal halves, parts two boards.
const MARGIN: f32 = 1.2;
/// One that is so many times has room for another line.
const HOLE: f32 = 1.6;
/// A board has at least so many rows and columns.
const FEWEST_LINES: usize = 3;

/// The boards that `board` consists of.
pub(super) fn split(board: Board) -> Result<Vec<Board>> {
    let size = [board.lattice.rows(), board.lattice.columns()];
    let is_halved = |&axis: &usize| {
        let (line, width) = widest_step(&board.lattice, axis);
        2 * line == size[axis] && line >= FEWEST_LINES && (MARGIN..HOLE).contains(&width)
    };
    let Some(axis) = (0..2).find(is_halved) else { return Ok(vec![board]) };
    let mut half = size;
    half[axis] /= 2;
    let mut tiles = [Vec::new(), Vec::new()];
    for (cell, tile) in board.lattice.cells().zip(board.tiles) {
        tiles[[cell.row, cell.column][axis] / half[axis]].push(tile);
    }
    let mut boards = Vec::new();
    for (index, tiles) in tiles.into_iter().enumerate() {
        let [top, left] = [0, 1].map(|own| index * (size[own] - half[own]));
        let corner =
            |node: Cell| board.lattice.at((left + node.column) as f32, (top + node.row) as f32);
        let part = Board::new(Lattice::from_fn(half[0], half[1], corner)?, tiles);
        let open_sides = board.open_sides.clone();
        boards.extend(split(Board { open_sides, is_shaken: board.is_shaken, ..part })?);
    }
    Ok(boards)
}

/// The row (axis 0) or column, counted from 0, before which there is room for another.
pub(super) fn hole(lattice: &Lattice, axis: usize) -> Option<usize> {
    let (line, width) = widest_step(lattice, axis);
    (width >= HOLE).then_some(line)
}

/// The line that the widest step leads to, and that step over those nearby.
///
/// A cell reaches halfway to its neighbours, so half of a step's excess shows in the two next to it.
/// The steps after those are the measure: unlike the whole board's, they share its perspective.
fn widest_step(lattice: &Lattice, axis: usize) -> (usize, f32) {
    let size = [lattice.rows(), lattice.columns()];
    let center = |line: usize, other: usize| {
        lattice.center([Cell::new(line, other), Cell::new(other, line)][axis])
    };
    let step = |line: usize| {
        let steps =
            (0..size[1 - axis]).map(|other| (center(line, other) - center(line - 1, other)).norm());
        median(steps).unwrap_or(0.0)
    };
    let steps: Vec<_> = (1..size[axis]).map(step).collect();
    let widths = (0..steps.len()).filter_map(|index| {
        let nearby = [index.wrapping_sub(2), index + 2].map(|other| steps.get(other).copied());
        let usual = nearby.into_iter().flatten().reduce(f32::max)?;
        Some((index + 1, 2.0 * steps[index] / usual - 1.0))
    });
    widths.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Three rows of letters, whose columns stand at these places.
    fn board(places: &[f32]) -> Board {
        let (first, last) = (places[0] - 0.5, places[places.len() - 1] + 0.5);
        let between = places.windows(2).map(|pair| pair[0].midpoint(pair[1]));
        let sides: Vec<_> = [first].into_iter().chain(between).chain([last]).collect();
        let corner = |node: Cell| [sides[node.column], node.row as f32].into();
        let lattice = Lattice::from_fn(3, places.len(), corner).unwrap();
        Board { lattice, ..Board::fake(&[&"ABCDEFGH"[..places.len()]; 3]) }
    }

    fn first_rows(places: &[f32]) -> Vec<String> {
        let first_row = |part: &Board| part.texts()[..part.lattice.columns()].concat();
        split(board(places)).unwrap().iter().map(first_row).collect()
    }

    #[test]
    fn only_a_margin_between_equal_halves_parts_two_boards() {
        assert_eq!(first_rows(&[0.0, 1.0, 2.0, 3.0, 4.3, 5.3, 6.3, 7.3]), ["ABCD", "EFGH"]);
        assert_eq!(first_rows(&[0.0, 1.0, 2.0, 3.3, 4.3, 5.3, 6.3, 7.3]), ["ABCDEFGH"]);
    }

    #[test]
    fn a_double_step_is_a_hole_but_perspective_is_none() {
        assert_eq!(hole(&board(&[0.0, 1.0, 2.0, 4.0, 5.0, 6.0]).lattice, 1), Some(3));
        assert_eq!(hole(&board(&[0.0, 0.7, 1.5, 2.4, 3.4, 4.5, 5.7, 7.0]).lattice, 1), None);
    }
}
