//! Cuts the board out of what grew: the rectangle in which marks most outnumber gaps.
//!
//! Its cells are placed by a local fit, which evens out marks that are off centre. Each row and
//! column is then moved by its marks' median error, which restores uneven pitch.

use std::ops::Range;

use ndarray::{Array2, ArrayView2};

use super::growth::{Growth, Placed, Site};
use super::{MIN_SIDE, Mark, MarkedLattice};
use crate::Cell;
use crate::geometry::{Point, Quad, Vector};
use crate::grid::Lattice;
use crate::statistics::median;

/// What a mark adds to a rectangle's score, and a gap. A row that is just half full is left out.
const MARK_SCORE: f32 = 5.0;
const GAP_SCORE: f32 = -6.0;

/// Columns and rows of sites.
#[derive(Clone, Debug)]
pub(super) struct Area {
    columns: Range<i32>,
    rows: Range<i32>,
}

impl Area {
    /// The smallest that holds all that grew.
    pub(super) fn around(growth: &Growth) -> Option<Self> {
        let sites = || growth.placed().iter().map(|placed| placed.site);
        let (first, last) = (sites().reduce(|a, b| a.inf(&b))?, sites().reduce(|a, b| a.sup(&b))?);
        Some(Self { columns: first.x..last.x + 1, rows: first.y..last.y + 1 })
    }

    fn contains(&self, site: Site) -> bool {
        self.columns.contains(&site.x) && self.rows.contains(&site.y)
    }

    fn sites(&self) -> impl Iterator<Item = Site> {
        self.rows.clone().flat_map(|y| self.columns.clone().map(move |x| Site::new(x, y)))
    }
}

/// The board that fills `area`, if that is large enough for one.
pub(super) fn board(growth: &Growth, area: &Area, marks: &[Mark]) -> Option<MarkedLattice> {
    let (rows, columns) = (area.rows.len(), area.columns.len());
    if rows.min(columns) < MIN_SIDE {
        return None;
    }
    let placed: Vec<_> = area.sites().map(|site| growth.at(site).map(|p| p.mark)).collect();
    let mut centers: Vec<_> =
        area.sites().map(|s| center(growth, area, s)).collect::<Option<_>>()?;
    let found: Vec<_> = placed.iter().map(|mark| mark.map(|mark| marks[mark].center)).collect();
    for row in 0..rows {
        shift(&mut centers, &found, (row * columns..).take(columns));
    }
    for column in 0..columns {
        shift(&mut centers, &found, (column..).step_by(columns).take(rows));
    }
    let corner = |node: Cell| {
        let (row, column) = (node.row.clamp(1, rows - 1), node.column.clamp(1, columns - 1));
        let (above, below) = ((row - 1) * columns + column, row * columns + column);
        let between = Quad::new([above - 1, above, below, below - 1].map(|cell| centers[cell]));
        between.at(node.column as f32 - column as f32 + 0.5, node.row as f32 - row as f32 + 0.5)
    };
    Some(MarkedLattice { lattice: Lattice::from_fn(rows, columns, corner).ok()?, marks: placed })
}

/// The area in which marks most outnumber gaps.
pub(super) fn best_area(growth: &Growth) -> Option<Area> {
    let Area { columns, rows } = Area::around(growth)?;
    let site = |row: usize, column: usize| {
        Site::new(columns.start + column as i32, rows.start + row as i32)
    };
    let scores = Array2::from_shape_fn((rows.len(), columns.len()), |(y, x)| {
        growth.at(site(y, x)).map_or(GAP_SCORE, |_| MARK_SCORE)
    });
    let [down, across] = best_rectangle(scores.view())?;
    let [first, end] = [site(down.start, across.start), site(down.end, across.end)];
    Some(Area { columns: first.x..end.x, rows: first.y..end.y })
}

/// The rows and the columns whose scores have the greatest sum, if any is positive: where a board ends,
/// given what speaks for each cell. It is Kadane's scan for each span of rows.
pub fn best_rectangle(scores: ArrayView2<'_, f32>) -> Option<[Range<usize>; 2]> {
    let (mut best, mut best_score) = (None, 0.0);
    for top in 0..scores.nrows() {
        let mut sums = vec![0.0; scores.ncols()];
        for bottom in top..scores.nrows() {
            let (mut left, mut score) = (0, 0.0);
            for (x, (sum, own)) in sums.iter_mut().zip(scores.row(bottom)).enumerate() {
                *sum += own;
                if score <= 0.0 {
                    (left, score) = (x, 0.0);
                }
                score += *sum;
                if score > best_score {
                    (best, best_score) = (Some([top..bottom + 1, left..x + 1]), score);
                }
            }
        }
    }
    best
}

/// Where the marks inside `area` put the cell at `site`.
fn center(growth: &Growth, area: &Area, site: Site) -> Option<Point> {
    let inside = |placed: &&Placed| area.contains(placed.site);
    let distance = |placed: &&Placed| (placed.site - site).abs().sum();
    let nearest = || growth.placed().iter().filter(inside).min_by_key(distance);
    let from = growth.at(site).or_else(nearest)?;
    // The fewer cells a board has, the more its perspective changes from one to the next.
    let reach = area.rows.len().max(area.columns.len()) as i32 / 3;
    let is_near = |placed: &&Placed| (placed.site - site).amax() <= reach;
    Some(growth.predict(from, site, growth.around(site).filter(inside).filter(is_near)).center)
}

/// Moves a row or a column by the median distance to its marks.
fn shift(
    centers: &mut [Point],
    found: &[Option<Point>],
    line: impl Iterator<Item = usize> + Clone,
) {
    let errors: Vec<_> =
        line.clone().filter_map(|cell| Some(found[cell]? - centers[cell])).collect();
    let usual =
        Vector::from_fn(|axis, _| median(errors.iter().map(|error| error[axis])).unwrap_or(0.0));
    line.for_each(|cell| centers[cell] += usual);
}
