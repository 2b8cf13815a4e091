//! What the network is shown of a cell.

use ndarray::{Array3, ArrayView3};

use crate::geometry::Quad;
use crate::ocr::contrast::normalized;
use crate::{Result, grid};

/// The patch's side in pixels.
const SIDE: usize = 32;
/// The patch reaches a little past the cell, since a lattice is never exact.
const REACH: f32 = 1.1;
/// The pixels this near its rim show rules and neighbours.
const RIM: usize = 7;

/// The cell's upright pixels, whatever their shade and contrast.
///
/// # Errors
/// As for [`read_cell`](super::read_cell).
pub fn cell_input(rgb: ArrayView3<'_, u8>, cell: &Quad) -> Result<Array3<u8>> {
    Ok(normalized(grid::sample(rgb, &cell.scaled(REACH), SIDE, SIDE)?, [RIM; 2]))
}
