//! Where each cell of a board lies in a picture.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::geometry::{Point, Quad, Rect, Vector, to_tenths};
use crate::warp::Homography;
use crate::{Cell, Error, Result};

/// The corners of a board's cells. Each is stored, so a lattice can follow perspective, uneven
/// pitch or a curled page.
///
/// In JSON it is `{"centers": [[[x, y], …], …]}`: the centre of each cell, row by row.
#[derive(Clone, Debug, PartialEq)]
pub struct Lattice {
    rows: usize,
    columns: usize,
    nodes: Vec<Point>,
}

impl Lattice {
    /// The most rows, and the most columns, that a lattice can have.
    pub const MAX_SIDE: usize = 1024;

    /// Builds a lattice from the top left corner of each cell. `corner` is also asked about one
    /// row and one column past the last.
    ///
    /// # Errors
    /// When a side is zero or above [`Self::MAX_SIDE`], or a corner is not finite.
    pub fn from_fn(rows: usize, columns: usize, corner: impl FnMut(Cell) -> Point) -> Result<Self> {
        for (name, side) in [("rows", rows), ("columns", columns)] {
            if !(1..=Self::MAX_SIDE).contains(&side) {
                let reason = format!("must be from 1 to {}, not {side}", Self::MAX_SIDE);
                return Err(Error::parameter(name, reason));
            }
        }
        let nodes: Vec<_> = Cell::all(rows + 1, columns + 1).map(corner).collect();
        if !nodes.iter().all(|node| node.x.is_finite() && node.y.is_finite()) {
            return Err(Error::Degenerate { reason: "a corner of the lattice is not finite" });
        }
        Ok(Self { rows, columns, nodes })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        Cell::all(self.rows, self.columns)
    }

    /// The point `down` cells below and `across` cells right of the board's top left corner.
    /// Outside the board, where clues stand, the nearest cell's shape is continued.
    pub fn at(&self, across: f32, down: f32) -> Point {
        let row = (down as usize).min(self.rows - 1);
        let column = (across as usize).min(self.columns - 1);
        let top = row * (self.columns + 1) + column;
        let bottom = top + self.columns + 1;
        let nearest = Quad::new([top, top + 1, bottom + 1, bottom].map(|node| self.nodes[node]));
        nearest.at(across - column as f32, down - row as f32)
    }

    /// The centre of a cell, which may lie past the last row or column.
    pub fn center(&self, cell: Cell) -> Point {
        self.at(cell.column as f32 + 0.5, cell.row as f32 + 0.5)
    }

    /// The outline of a cell, which may lie past the last row or column.
    pub fn quad(&self, cell: Cell) -> Quad {
        self.span(cell.column as f32, cell.row as f32, 1.0, 1.0)
    }

    /// The outline of the whole board.
    pub fn outline(&self) -> Quad {
        self.span(0.0, 0.0, self.columns as f32, self.rows as f32)
    }

    /// The outline of an area measured in cells, like the arguments of [`Self::at`].
    pub fn span(&self, across: f32, down: f32, width: f32, height: f32) -> Quad {
        let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)];
        Quad::new(corners.map(|(x, y)| self.at(across + x, down + y)))
    }

    /// The same cells, numbered as by a reader who has turned the picture so many quarters to the
    /// left. After one, the top right cell is the first.
    #[must_use]
    pub fn turned(&self, quarters: usize) -> Self {
        (0..quarters % 4).fold(self.clone(), |Self { rows, columns, nodes }, _| {
            let node = |Cell { row, column }| nodes[column * (columns + 1) + columns - row];
            let nodes = Cell::all(columns + 1, rows + 1).map(node).collect();
            Self { rows: columns, columns: rows, nodes }
        })
    }

    /// The same cells, moved by `offset`: where they lie in the picture that a crop was cut from.
    #[must_use]
    pub fn translated(&self, offset: Vector) -> Self {
        Self { nodes: self.nodes.iter().map(|node| node + offset).collect(), ..*self }
    }

    /// The same cells, as they lie once the picture has made this `motion`.
    ///
    /// # Errors
    /// When that takes a corner to infinity.
    pub fn moved(&self, motion: &Homography) -> Result<Self> {
        let node = |Cell { row, column }| self.nodes[row * (self.columns + 1) + column];
        Self::from_fn(self.rows, self.columns, |cell| motion.apply(node(cell)))
    }

    /// The smallest upright rectangle around the board.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.nodes.iter().copied())
    }

    /// The side, in pixels, of a square as large as the mean cell.
    pub fn pitch(&self) -> f32 {
        (self.outline().area() / (self.rows * self.columns) as f32).sqrt()
    }
}

impl Serialize for Lattice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let centers: Vec<_> = self.cells().map(|cell| to_tenths(self.center(cell))).collect();
        let mut layout = serializer.serialize_struct("Lattice", 1)?;
        layout.serialize_field("centers", &centers.chunks(self.columns).collect::<Vec<_>>())?;
        layout.end()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tens(cell: Cell) -> Point {
        Point::new(10.0 * cell.column as f32, 10.0 * cell.row as f32)
    }

    #[test]
    fn positions_continue_outside_the_board() {
        let lattice = Lattice::from_fn(2, 3, tens).unwrap();
        assert_eq!(lattice.at(-0.5, 2.5), Point::new(-5.0, 25.0));
        assert_eq!(lattice.center(Cell::new(1, 2)), Point::new(25.0, 15.0));
        assert_eq!(lattice.pitch(), 10.0);
    }

    #[test]
    fn a_turn_starts_from_the_next_corner() {
        let lattice = Lattice::from_fn(2, 3, tens).unwrap();
        let turned = lattice.turned(1);
        assert_eq!((turned.rows(), turned.columns()), (3, 2));
        assert_eq!(turned.center(Cell::new(0, 1)), lattice.center(Cell::new(1, 2)));
        assert_eq!(turned.turned(3), lattice);
    }

    #[test]
    fn json_lists_centres_row_by_row() {
        let json = serde_json::to_string(&Lattice::from_fn(2, 1, tens).unwrap()).unwrap();
        assert_eq!(json, r#"{"centers":[[[5.0,5.0]],[[5.0,15.0]]]}"#);
    }

    #[test]
    fn senseless_lattices_are_errors() {
        assert!(Lattice::from_fn(0, 3, tens).is_err());
        assert!(Lattice::from_fn(3, usize::MAX, tens).is_err());
        assert!(Lattice::from_fn(1, 1, |_| Point::new(f32::NAN, 0.0)).is_err());
    }
}
