//! Cells that look alike.

use std::ops::RangeInclusive;

use nalgebra::{Matrix2, Vector2};
use ndarray::ArrayView3;

use super::Partition;
use super::appearance::{self, Appearance};
use crate::grid::Lattice;
use crate::{Cell, Result};

/// Cells this near are surely of one kind, and cells this far surely not.
pub(super) const UNCLEAR: RangeInclusive<f32> = 2.0..=14.0;
/// Light that differs by less than this part across the board is even.
const EVEN_LIGHT: f32 = 0.04;

/// Sorts cells into kinds by their look: sweets, tiles, pieces, open and closed blanks.
///
/// There is no threshold to give. How much cells of one kind differ is learnt from the board itself,
/// and so is light that falls off across it. To tell which kind is which, use a [`Legend`](super::Legend).
///
/// ```
/// use gamevision_core::grid::{self, Lattice};
/// use gamevision_core::{geometry::Point, ndarray::{Array3, array}};
///
/// let board = Array3::from_shape_fn((20, 60, 3), |(_, x, _)| [200, 90, 201][x / 20]);
/// let lattice = Lattice::from_fn(1, 3, |at| 20.0 * Point::new(at.column as f32, at.row as f32))?;
/// assert_eq!(grid::find_kinds(board.view(), &lattice)?.labels(), array![[0, 1, 0]]);
/// # Ok::<(), gamevision_core::Error>(())
/// ```
///
/// # Errors
/// When there are over [`Partition::MAX_CELLS`] cells, a cell has no area, or `rgb` doesn't have three
/// channels.
pub fn find_kinds(rgb: ArrayView3<'_, u8>, lattice: &Lattice) -> Result<Partition> {
    Ok(Sorted::new(rgb, lattice)?.kinds)
}

/// A board's cells in reading order, under even light, and their kinds.
pub(super) struct Sorted {
    pub(super) cells: Vec<Appearance>,
    pub(super) kinds: Partition,
}

impl Sorted {
    pub(super) fn new(rgb: ArrayView3<'_, u8>, lattice: &Lattice) -> Result<Self> {
        Partition::check_size(lattice)?;
        let samples = lattice
            .cells()
            .map(|cell| appearance::sample(rgb, &lattice.quad(cell)).map(Appearance::new));
        let samples = samples.collect::<Result<Vec<_>>>()?;
        let first = Self::of(samples, lattice);
        let slope = first.slope_of_light();
        let span = slope.abs().dot(&place(Cell::new(lattice.rows(), lattice.columns())));
        if span < EVEN_LIGHT {
            return Ok(first);
        }
        // Only ever darker, so that no level is clipped.
        let darkest =
            lattice.cells().map(|cell| slope.dot(&place(cell))).fold(f32::INFINITY, f32::min);
        let even = |(cell, seen): (Cell, &Appearance)| {
            seen.lit([(darkest - slope.dot(&place(cell))).exp(); 3])
        };
        Ok(Self::of(lattice.cells().zip(&first.cells).map(even).collect(), lattice))
    }

    fn of(cells: Vec<Appearance>, lattice: &Lattice) -> Self {
        let originals = originals(&cells);
        let distance = |a: usize, b: usize| match [originals[a], originals[b]] {
            [one, other] if one == other => 0.0,
            both if both == [a, b] => cells[a].distance(&cells[b]),
            _ => f32::INFINITY,
        };
        Self { kinds: Partition::new(lattice, &distance, UNCLEAR), cells }
    }

    pub(super) fn at(&self, cell: Cell) -> &Appearance {
        &self.cells[cell.row * self.kinds.labels().ncols() + cell.column]
    }

    /// How the logarithm of the light grows from cell to cell, by least squares within each kind.
    fn slope_of_light(&self) -> Vector2<f32> {
        let light = |cell| self.at(cell).light().iter().sum::<f32>().ln();
        // With too few cells of a kind, the light counts as even.
        let (mut spread, mut moment) = (Matrix2::identity(), Vector2::zeros());
        for kind in 0..self.kinds.count() {
            let cells: Vec<_> = self.kinds.cells(kind).collect();
            let center =
                cells.iter().map(|&cell| place(cell)).sum::<Vector2<f32>>() / cells.len() as f32;
            for &cell in &cells {
                let offset = place(cell) - center;
                spread += offset * offset.transpose();
                moment += offset * (light(cell) - light(cells[0]));
            }
        }
        spread.try_inverse().map_or(Vector2::zeros(), |inverse| inverse * moment)
    }
}

/// For each cell, an earlier one that it is a mere copy of, or else itself. Most cells of a screenshot
/// are copies, which need no comparing with the rest.
fn originals(cells: &[Appearance]) -> Vec<usize> {
    /// Among more than this many, a copy is too unlikely to look for.
    const MOST_TRIED: usize = 64;
    let mut known = Vec::new();
    let original = |index: usize| {
        let is_copied =
            |&other: &usize| cells[other].is_within(&cells[index], UNCLEAR.start() / 2.0);
        known.iter().copied().take(MOST_TRIED).find(is_copied).unwrap_or_else(|| {
            known.push(index);
            index
        })
    };
    (0..cells.len()).map(original).collect()
}

fn place(cell: Cell) -> Vector2<f32> {
    Vector2::new(cell.column as f32, cell.row as f32)
}
