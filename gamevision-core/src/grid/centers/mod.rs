//! Finds lattices among scattered marks, such as the centres of glyphs or tiles.
//!
//! A mark with evenly spaced neighbours on all four sides is a seed. From it the lattice grows cell
//! by cell, each predicted from the cells around it, so that it follows perspective and a curled
//! page without a model of either. The well-filled rectangle of what grew is the board.

mod frame;
mod growth;
mod index;
mod rectangle;
mod seed;
#[cfg(test)]
mod tests;

use self::growth::Growth;
use self::index::Index;
use self::rectangle::Area;
pub use self::rectangle::best_rectangle;
use self::seed::Rows;
use super::Lattice;
use crate::Cell;
use crate::geometry::Point;
use crate::statistics::sort_by_number;

/// The fewest rows, and the fewest columns, in which regularity is more than chance.
const MIN_SIDE: usize = 3;
/// Two marks are alike if neither is more than this many times as large as the other.
const SIZE_RATIO: f32 = 1.5;
/// How far from its predicted place a mark may be, in cells; and how far at a steep angle.
const SLACK: f32 = 0.3;
const STEEP_SLACK: f32 = 0.45;
/// Growth gives up after placing each mark this many times on average, which bounds the work.
const PLACEMENTS_PER_MARK: usize = 8;

/// Something that may stand in a cell: a glyph, a tile, a disc.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    center: Point,
    size: f32,
}

impl Mark {
    /// A mark around `center`. `size`, in pixels, should be much the same for all of a board's
    /// marks: the height serves for glyphs, whose widths differ.
    pub fn new(center: Point, size: f32) -> Self {
        Self { center, size }
    }

    fn is_usable(&self) -> bool {
        self.center.iter().all(|value| value.is_finite())
            && self.size.is_normal()
            && self.size > 0.0
    }

    fn is_about(&self, size: f32) -> bool {
        self.size <= size * SIZE_RATIO && size <= self.size * SIZE_RATIO
    }
}

/// A lattice, and the marks that stand on it.
#[derive(Clone, Debug, PartialEq)]
pub struct MarkedLattice {
    lattice: Lattice,
    marks: Vec<Option<usize>>,
}

impl MarkedLattice {
    /// Where the cells lie. Those without a mark are placed by their neighbours.
    pub fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    /// Each cell that holds a mark, in reading order, with the mark's index among those given.
    pub fn marks(&self) -> impl Iterator<Item = (Cell, usize)> {
        self.lattice.cells().zip(&self.marks).filter_map(|(cell, mark)| Some((cell, (*mark)?)))
    }
}

/// The lattices that `marks` stand on, the one with most marks first.
///
/// A lattice has at least 3 rows and columns, and a mark in most cells. It may be tilted by up to
/// 35 degrees, seen in perspective and unevenly spaced, with neighbours up to seven times a mark's
/// size apart. Marks that belong to no lattice do no harm, and nor do those that aren't finite.
/// Tiles and the glyphs on them give a lattice each. One with a side above 128 may come in parts.
///
/// ```
/// use gamevision_core::{Cell, geometry::Point, grid::{Mark, find_marked}};
///
/// let at = |cell: Cell| Point::new(40.0 * cell.column as f32, 50.0 * cell.row as f32);
/// let mut marks: Vec<_> = Cell::all(4, 6).map(|cell| Mark::new(at(cell), 20.0)).collect();
/// marks.push(Mark::new(Point::new(100.0, -70.0), 20.0));
///
/// let found = find_marked(&marks);
/// assert_eq!((found[0].lattice().rows(), found[0].lattice().columns()), (4, 6));
/// ```
pub fn find_marked(marks: &[Mark]) -> Vec<MarkedLattice> {
    find(marks, Rows::Level, SLACK, |growth| rectangle::best_area(growth))
}

/// Like [`find_marked`], for marks that a detector has already told from other things.
///
/// A lattice may have any tilt and any shape, and two rows or columns in a row may lack marks. It spans
/// all its marks, so a stray one adds a row: [`best_rectangle`] tells where a board ends.
pub fn find_spanning(marks: &[Mark]) -> Vec<MarkedLattice> {
    find(marks, Rows::Any, STEEP_SLACK, |growth| {
        growth.leap();
        Area::around(growth)
    })
}

fn find(
    marks: &[Mark],
    rows: Rows,
    slack: f32,
    area: impl Fn(&mut Growth) -> Option<Area>,
) -> Vec<MarkedLattice> {
    let index = Index::new(marks);
    let mut growth = Growth::new(&index, slack);
    let mut reached: Vec<bool> = marks.iter().map(|mark| !mark.is_usable()).collect();
    let mut placements = 0;
    let mut found = Vec::new();
    for start in 0..marks.len() {
        if reached[start] || placements > PLACEMENTS_PER_MARK * marks.len() {
            continue;
        }
        let Some(frame) = seed::frame_at(&index, start, rows) else { continue };
        growth.grow(start, frame);
        let area = area(&mut growth);
        for placed in growth.placed() {
            reached[placed.mark] = true;
            placements += 1;
        }
        found.extend(area.and_then(|area| rectangle::board(&growth, &area, marks)));
    }
    sort_by_number(&mut found, |board| -(board.marks().count() as f64));
    found
}
