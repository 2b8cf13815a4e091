//! What the boards of rows and columns share.

use gamevision_core::Cell;
use gamevision_core::geometry::{Point, Quad};
use gamevision_core::grid::Lattice;

use crate::Result;
use crate::view::Ruler;

/// The side of a cell where there is no picture.
pub(crate) const PITCH: f32 = 64.0;

/// A browser draws more cells than this too slowly to be of use.
const MOST_CELLS: usize = 128 * 128;

/// The cells of a puzzle that came as text.
pub(crate) fn plain(rows: usize, columns: usize) -> Result<Lattice> {
    if rows * columns > MOST_CELLS {
        return Err(format!("the page shows {MOST_CELLS} cells at most: use the command").into());
    }
    let corner = |at: Cell| Point::new(PITCH * at.column as f32, PITCH * at.row as f32);
    Ok(Lattice::from_fn(rows, columns, corner)?)
}

/// A ruler for each row and then each column, which begins at the grid's edge.
pub(crate) fn rulers(lattice: &Lattice) -> impl Iterator<Item = Ruler> {
    let ruler = |index: usize, from: Point, to: Point| Ruler {
        number: index + 1,
        from: from.into(),
        to: to.into(),
        clue: None,
    };
    let [height, width] = [lattice.rows(), lattice.columns()].map(|count| count as f32);
    let rows = (0..lattice.rows()).map(move |row| {
        let down = row as f32 + 0.5;
        ruler(row, lattice.at(0.0, down), lattice.at(width, down))
    });
    rows.chain((0..lattice.columns()).map(move |column| {
        let across = column as f32 + 0.5;
        ruler(column, lattice.at(across, 0.0), lattice.at(across, height))
    }))
}

pub(crate) fn quads(lattice: &Lattice, cells: &[Cell]) -> Vec<Quad> {
    cells.iter().map(|&cell| lattice.quad(cell)).collect()
}
