//! Says where the boards of a lattice end, from the probability that each cell has a letter.

use std::ops::Range;

use gamevision_core::grid::best_rectangle;
use gamevision_core::ndarray::{Array2, ArrayView2, Axis, s};
use gamevision_core::ocr::Content;

use super::sight::Sight;
use crate::Puzzle;

/// What a cell adds to a board if it has no letter, and if its letter is hidden, where one that shows adds
/// 1. So a half full row is left out, and so is one of which nothing can be read.
const ABSENT: f32 = -1.2;
const HIDDEN: f32 = -0.15;
const LEAST_SIDE: usize = 3;
/// A board may go on where the row beside it has traces of this share of its letters, or the next has the
/// second share.
const OPEN: [f32; 2] = [0.4, 0.8];
/// A letter is plain if it is more likely than this.
const PLAIN: f32 = 0.9;
/// A line in which this share of the cells is empty parts two boards.
const EMPTY: f32 = 0.8;

/// The probabilities that a cell shows a letter, that it shows a trace of one, and that it plainly has none.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chances {
    pub(super) shown: f32,
    pub(super) trace: f32,
    pub(super) absence: f32,
}

impl Chances {
    pub(super) fn of(sight: &Sight) -> Self {
        let (presence, view) = (sight.presence(), sight.view());
        let unlike = view.probability(Content::Blank) + view.probability(Content::Other);
        let foreign = sight.lettered() * (1.0 - presence);
        // What the detector missed counts for half: a plain letter, or one that the picture's edge cuts.
        let missed =
            if sight.is_cut { view.remnant() } else { f32::from(sight.lettered() > PLAIN) };
        Self {
            shown: presence * sight.lettered(),
            trace: presence * (1.0 - unlike - foreign) + (1.0 - presence) * missed / 2.0,
            absence: (1.0 - presence) * f32::from(!sight.is_cut),
        }
    }
}

/// A side of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

/// Where a board lies in its lattice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Extent {
    /// Its rows and its columns.
    pub(super) spans: [Range<usize>; 2],
    /// Whether it lacks its corners by design, as a heart does.
    pub(super) is_shaped: bool,
    /// The sides beyond which it may go on.
    pub(super) open_sides: Vec<Side>,
}

/// A shape, or else the rectangles in which letters most outnumber blanks. An empty row parts two.
pub(super) fn extents(cells: ArrayView2<'_, Chances>) -> Vec<Extent> {
    if let Some(spans) = shape(cells.map(|cell| cell.shown > 0.5).view()) {
        return vec![Extent { spans, is_shaped: true, open_sides: Vec::new() }];
    }
    let mut scores = cells.map(|cell| {
        cell.shown + ABSENT * cell.absence + HIDDEN * (1.0 - cell.shown - cell.absence)
    });
    for axis in [Axis(0), Axis(1)] {
        for (line, mut scores) in cells.axis_iter(axis).zip(scores.axis_iter_mut(axis)) {
            if line.iter().map(|cell| cell.absence).sum::<f32>() > EMPTY * line.len() as f32 {
                scores.fill(f32::NEG_INFINITY);
            }
        }
    }
    let mut found = Vec::new();
    while let Some(spans) = best_rectangle(scores.view())
        .filter(|spans| spans.iter().all(|span| span.len() >= LEAST_SIDE))
    {
        scores.slice_mut(s![spans[0].clone(), spans[1].clone()]).fill(f32::NEG_INFINITY);
        found.push(spans);
    }
    found.retain(|spans| spans.iter().all(|span| span.len() <= Puzzle::MAX_SIDE));
    let extent = |spans: &[Range<usize>; 2]| {
        // Boards of one size stand side by side on a worksheet. Another size may be the rest of this one.
        let mut others: Array2<f32> = cells.map(|cell| cell.trace);
        for twin in
            found.iter().filter(|other| (0..2).all(|axis| other[axis].len() == spans[axis].len()))
        {
            others.slice_mut(s![twin[0].clone(), twin[1].clone()]).fill(0.0);
        }
        let sides = [Side::Top, Side::Bottom, Side::Left, Side::Right];
        let open_sides =
            sides.into_iter().filter(|&side| is_open(others.view(), spans, side)).collect();
        Extent { spans: spans.clone(), is_shaped: false, open_sides }
    };
    found.iter().map(extent).collect()
}

fn is_open(traces: ArrayView2<'_, f32>, [rows, columns]: &[Range<usize>; 2], side: Side) -> bool {
    let beyond = match side {
        Side::Top => traces.slice_move(s![..rows.start;-1, columns.clone()]),
        Side::Bottom => traces.slice_move(s![rows.end.., columns.clone()]),
        Side::Left => traces.slice_move(s![rows.clone(), ..columns.start;-1]).reversed_axes(),
        Side::Right => traces.slice_move(s![rows.clone(), columns.end..]).reversed_axes(),
    };
    beyond.outer_iter().zip(OPEN).any(|(line, share)| line.sum() > share * line.len() as f32)
}

/// The rows and the columns of the letters, if they are their own mirror image and lack two corners.
fn shape(letters: ArrayView2<'_, bool>) -> Option<[Range<usize>; 2]> {
    let span = |axis| {
        let lines = || letters.axis_iter(Axis(axis));
        Some(
            lines().position(|line| line.iter().any(|&is| is))?
                ..lines().rposition(|line| line.iter().any(|&is| is))? + 1,
        )
    };
    let spans = [span(0)?, span(1)?];
    let whole = letters.slice_move(s![spans[0].clone(), spans[1].clone()]);
    let views = [s![..;1, ..;1], s![..;1, ..;-1], s![..;-1, ..;1], s![..;-1, ..;-1]]
        .map(|way| whole.slice_move(way));
    let lacks_a_corner = |view: &&ArrayView2<bool>| {
        [(0, 0), (0, 1), (1, 0)].iter().all(|&at| view.get(at) == Some(&false))
    };
    let has_no_empty_line = [0, 1]
        .iter()
        .all(|&axis| whole.axis_iter(Axis(axis)).all(|line| line.iter().any(|&is| is)));
    let is_shape = views.iter().filter(lacks_a_corner).count() >= 2
        && views[1..3].contains(&whole)
        && has_no_empty_line;
    (is_shape && spans.iter().all(|span| span.len() <= Puzzle::MAX_SIDE)).then_some(spans)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A letter shows, `#` hides one, and `.` is empty.
    fn extents_of(rows: &[&str]) -> Vec<Extent> {
        let cells = Array2::from_shape_fn((rows.len(), rows[0].len()), |(y, x)| {
            let sign = rows[y].as_bytes()[x];
            let [absence, shown] = [sign == b'.', sign.is_ascii_alphabetic()].map(f32::from);
            Chances { trace: 1.0 - absence, shown, absence }
        });
        extents(cells.view())
    }

    fn rectangle(spans: [Range<usize>; 2], open_sides: &[Side]) -> Extent {
        Extent { spans, is_shaped: false, open_sides: open_sides.into() }
    }

    #[test]
    fn a_stray_is_left_out_and_a_hidden_rim_leaves_its_side_open() {
        let found = extents_of(&[".A...", "#BCDE", "#####", "#FGHI", "#JKLM"]);
        assert_eq!(found, [rectangle([1..5, 1..5], &[Side::Left])]);
    }

    #[test]
    fn an_empty_line_parts_twins_but_leaves_unequal_parts_open() {
        assert_eq!(
            extents_of(&["ABC.DEF"; 3]),
            [0..3, 4..7].map(|columns| rectangle([0..3, columns], &[]))
        );
        assert_eq!(extents_of(&["ABCD.E"; 3]), [rectangle([0..3, 0..4], &[Side::Right])]);
    }

    #[test]
    fn a_shape_keeps_its_tips() {
        let found = extents_of(&["..A..", ".BCD.", "EFGHI", "....."]);
        assert_eq!(
            found,
            [Extent { spans: [0..3, 0..5], is_shaped: true, open_sides: Vec::new() }]
        );
    }
}
