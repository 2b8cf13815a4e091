//! Cuts the board out of what grew: the rectangle in which marks most outnumber gaps.
//!
//! Its cells are placed by a local fit, which evens out marks that are off centre. Each row and
//! column is then moved by its marks' median error, which restores uneven pitch.

use std::ops::Range;

use super::growth::{Growth, Placed, Site};
use super::{MIN_SIDE, Mark, MarkedLattice};
use crate::Cell;
use crate::geometry::{Point, Quad, Vector};
use crate::grid::Lattice;
use crate::statistics::median;

/// What a mark adds to a rectangle's score, and a gap. A row that is just half full is left out.
const MARK_SCORE: i32 = 5;
const GAP_SCORE: i32 = -6;

/// Columns and rows of sites.
#[derive(Clone, Debug)]
struct Area {
    columns: Range<i32>,
    rows: Range<i32>,
}

impl Area {
    fn contains(&self, site: Site) -> bool {
        self.columns.contains(&site.x) && self.rows.contains(&site.y)
    }

    fn sites(&self) -> impl Iterator<Item = Site> {
        self.rows.clone().flat_map(|y| self.columns.clone().map(move |x| Site::new(x, y)))
    }
}

/// The board in `growth`, if it holds one.
pub(super) fn board(growth: &Growth, marks: &[Mark]) -> Option<MarkedLattice> {
    let area = best_area(growth)?;
    let (rows, columns) = (area.rows.len(), area.columns.len());
    if rows.min(columns) < MIN_SIDE {
        return None;
    }
    let placed: Vec<_> = area.sites().map(|site| growth.at(site).map(|p| p.mark)).collect();
    let mut centers: Vec<_> =
        area.sites().map(|s| center(growth, &area, s)).collect::<Option<_>>()?;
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

/// The rectangle with the highest score, by Kadane's scan for each span of rows.
fn best_area(growth: &Growth) -> Option<Area> {
    let sites = || growth.placed().iter().map(|placed| placed.site);
    let (first, last) = (sites().reduce(|a, b| a.inf(&b))?, sites().reduce(|a, b| a.sup(&b))?);
    let (mut best, mut best_score) = (None, 0);
    for top in first.y..=last.y {
        let mut sums = vec![0; (first.x..last.x + 1).len()];
        for bottom in top..=last.y {
            let (mut left, mut score) = (first.x, 0);
            for (x, sum) in (first.x..).zip(&mut sums) {
                *sum += growth.at(Site::new(x, bottom)).map_or(GAP_SCORE, |_| MARK_SCORE);
                if score <= 0 {
                    (left, score) = (x, 0);
                }
                score += *sum;
                if score > best_score {
                    best = Some(Area { columns: left..x + 1, rows: top..bottom + 1 });
                    best_score = score;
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
    Some(growth.predict(from, site, growth.around(site).filter(inside)).center)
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
