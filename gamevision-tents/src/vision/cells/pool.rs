//! Sorts cells into kinds by template matching, so that a look that the network has never seen is
//! still taken for one thing throughout the board.

use gamevision_core::grid::{self, Gallery, Lattice};
use gamevision_core::ndarray::{ArrayView3, s};
use gamevision_core::template::Measure;

use crate::{Cell, Result};

/// Two cells are alike if they differ, in levels, by less than this much and this part of the first
/// one's own contrast, since a busy picture changes more when it is shifted or compressed.
const TOLERANCE: (f32, f32) = (6.0, 0.4);
/// With more kinds than this the picture is noisy, and the other cells stand alone.
const MOST_KINDS: usize = 48;
/// A cell is sampled with this many pixels a side. The outermost are left out: they show the rules,
/// and trees that reach in from below.
const SIDE: usize = 12;
/// So many cells each way are sampled at once, which is quicker, and still follows a curled page.
const BLOCK: usize = 6;

/// The cells of each kind.
pub(super) fn kinds(rgb: ArrayView3<u8>, lattice: &Lattice) -> Result<Vec<Vec<Cell>>> {
    let [down, across] = [lattice.rows(), lattice.columns()].map(|cells| cells.div_ceil(BLOCK));
    let sample = |block: Cell| {
        let (top, left) = (BLOCK * block.row, BLOCK * block.column);
        let [high, wide] =
            [lattice.rows() - top, lattice.columns() - left].map(|rest| rest.min(BLOCK));
        let area = lattice.span(left as f32, top as f32, wide as f32, high as f32);
        grid::sample(rgb, &area, SIDE * wide, SIDE * high)
    };
    let blocks = Cell::all(down, across).map(sample).collect::<Result<Vec<_>, _>>()?;
    let middle = |Cell { row, column }| {
        let [y, x] = [row, column].map(|at| at % BLOCK * SIDE);
        let block = &blocks[row / BLOCK * across + column / BLOCK];
        block.slice(s![y + 1..y + SIDE - 1, x + 1..x + SIDE - 1, ..])
    };
    let cell = |index| Cell::new(index / lattice.columns(), index % lattice.columns());
    let kinds = look_alikes(&Vec::from_iter(lattice.cells().map(middle)))?;
    Ok(kinds.into_iter().map(|kind| kind.into_iter().map(cell).collect()).collect())
}

/// The indices of each set of pictures that are alike.
fn look_alikes(middles: &[ArrayView3<u8>]) -> Result<Vec<Vec<usize>>> {
    let (mut kinds, mut left) = (Vec::new(), Vec::from_iter(0..middles.len()));
    while !left.is_empty() && kinds.len() < MOST_KINDS {
        let views: Vec<_> = left.iter().map(|&index| middles[index]).collect();
        let mut differences = Gallery::new(&views)?.compare(0, Measure::SquaredDifference)?;
        differences[0] = 0.0;
        let (values, variance) = spread(middles[left[0]]);
        let limit = values * (TOLERANCE.0 + TOLERANCE.1 * variance.sqrt()).powi(2);
        let mut differences = differences.into_iter();
        kinds.push(left.extract_if(.., |_| differences.next() <= Some(limit)).collect());
    }
    kinds.extend(left.into_iter().map(|index| vec![index]));
    Ok(kinds)
}

/// How many values of a picture are compared, and their variance within each channel.
fn spread(middle: ArrayView3<u8>) -> (f32, f32) {
    let inner = middle.slice(s![1..middle.dim().0 - 1, 1..middle.dim().1 - 1, ..]);
    let pixels = inner.len() as f32 / 3.0;
    let variance = |channel: usize| {
        let levels = inner.slice(s![.., .., channel]);
        let sum =
            |power| levels.fold(0.0, |sum, &level| sum + f32::from(level).powi(power)) / pixels;
        (sum(2) - sum(1).powi(2)).max(0.0)
    };
    (inner.len() as f32, (0..3).map(variance).sum::<f32>() / 3.0)
}

#[cfg(test)]
mod tests {
    use gamevision_core::ndarray::Array3;

    use super::*;

    fn cell(ground: u8, square_at: Option<usize>) -> Array3<u8> {
        let mut cell = Array3::from_elem((10, 10, 3), ground);
        square_at.into_iter().for_each(|x| cell.slice_mut(s![3..7, x..x + 4, ..]).fill(20));
        cell
    }

    #[test]
    fn a_shift_or_a_slight_shade_makes_no_new_kind() {
        let cells =
            [(200, Some(3)), (200, None), (204, Some(4)), (120, None), (197, None), (200, Some(2))];
        let cells = cells.map(|(ground, square)| cell(ground, square));
        let kinds = look_alikes(&cells.each_ref().map(|cell| cell.view())).unwrap();
        assert_eq!(kinds, [vec![0, 2, 5], vec![1, 4], vec![3]]);
    }
}
