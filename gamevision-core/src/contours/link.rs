//! Links the sides of runs into rings.
//!
//! Run `i` has a left side `2i` and a right side `2i + 1`. A contour keeps the blob on its left
//! hand, so it goes down left sides and up right ones. Along the line between two rows it runs
//! wherever one row is set and the other isn't. So if the sides of both rows are merged from left
//! to right, the first is joined to the second, the third to the fourth, and so on.

use std::hint::select_unpredictable as select;
use std::ops::Range;

use crate::components::Runs;

pub(super) fn is_right(side: usize) -> bool {
    side % 2 == 1
}

/// Writes, for each side of a run, the side that its contour comes to next.
pub(super) fn link_sides(runs: &Runs, next: &mut Vec<u32>) {
    let xs = runs.all().as_flattened();
    next.resize(xs.len(), 0);
    let mut above = 0..0;
    for row in runs.rows().chain(std::iter::once(0..0)) {
        let row = 2 * row.start..2 * row.end;
        link_rows(xs, above, row.clone(), next);
        above = row;
    }
}

fn link_rows(xs: &[u32], mut upper: Range<usize>, mut lower: Range<usize>, next: &mut [u32]) {
    // At the same x a left side comes first, which joins runs that touch at a corner.
    let order = |sides: &Range<usize>| {
        let x = xs[sides.start.min(xs.len() - 1)];
        select(sides.start < sides.end, 2 * x + u32::from(is_right(sides.start)), u32::MAX)
    };
    let pairs = (upper.len() + lower.len()) / 2;
    // The leftmost side still to be linked, and whether the contour comes from it to the line.
    let mut take = || {
        let from_upper = order(&upper) <= order(&lower);
        let side = select(from_upper, upper.start, lower.start);
        upper.start += usize::from(from_upper);
        lower.start += usize::from(!from_upper);
        (side, from_upper != is_right(side))
    };
    for _ in 0..pairs {
        let ((left, left_arrives), (right, _)) = (take(), take());
        let (from, to) = select(left_arrives, (left, right), (right, left));
        next[from] = to as u32;
    }
}
