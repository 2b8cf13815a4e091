//! Whether the edge of the picture cuts a board.

use gamevision_core::geometry::Rect;
use gamevision_core::grid::Lattice;

use super::clues::{Axis, ClueLine, Side};
use super::doubts::Assessment;
use super::likeness::adds_up;
use crate::{Doubt, DoubtKind, Tile};

/// Clues need this much room beside a board, in cells.
const CLUE_ROOM: f32 = 0.7;
/// With less room than this, the grid finder can't tell whether the lines run on.
const AT_THE_FRAME: f32 = 0.3;
/// With less room than this, the picture ends on the board's last line.
const NO_MARGIN: f32 = 0.08;

/// A board in its picture.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub(super) bounds: Rect,
    pub(super) lattice: &'a Lattice,
    /// Whether the board's lines go on to the picture's edge.
    pub(super) runs_on: bool,
}

impl Frame<'_> {
    /// A board is cut off where its lines run out of the picture on a side without clues, unless it is
    /// square and keeps the rules. If the picture ends just at a line, either of those makes it whole.
    pub(super) fn cuts(self, assessment: &Assessment, pair: [&ClueLine; 2]) -> bool {
        let Assessment { puzzle, doubts, .. } = assessment;
        let mut kinds = doubts.iter().map(Doubt::kind);
        let breaks_rules =
            kinds.any(|kind| matches!(kind, DoubtKind::Overridden | DoubtKind::Inconsistent));
        pair.into_iter().zip([puzzle.row_clues(), puzzle.column_clues()]).any(|(line, clues)| {
            let Side { axis, is_after } = line.side;
            let (lines, length) = axis.extent(self.lattice);
            if !line.is_shown {
                let [before, after] =
                    [false, true].map(|end| self.ends_within(axis, end, CLUE_ROOM));
                let is_short = length != lines && !adds_up(puzzle);
                return before && after || (before || after) && (self.runs_on || is_short);
            }
            let trees = puzzle.cells_with(Tile::Tree).count();
            // One tree short may be a misprint, unless there is no margin at all.
            let is_short = clues.iter().flatten().sum::<usize>() > trees + 1;
            let least_room = if is_short { AT_THE_FRAME } else { NO_MARGIN };
            self.runs_on
                && (breaks_rules || length != lines)
                && self.ends_within(axis, !is_after, 1.0)
                || breaks_rules && length != lines && self.ends_within(axis, !is_after, least_room)
        })
    }

    /// Whether a square board would be cut. The rules can't tell if what it lost has no tree.
    pub(super) fn may_cut(self) -> bool {
        Axis::BOTH.into_iter().any(|axis| {
            let (lines, length) = axis.extent(self.lattice);
            length < lines
                && [false, true].iter().any(|&end| self.ends_within(axis, end, NO_MARGIN))
        })
    }

    /// Whether the picture ends within `room` cells of the middle of a side.
    fn ends_within(self, axis: Axis, is_after: bool, room: f32) -> bool {
        let middle = axis.extent(self.lattice).0 as f32 / 2.0;
        !self.bounds.contains(Side { axis, is_after }.at(self.lattice, middle, room))
    }
}

#[cfg(test)]
mod tests {
    use gamevision_core::geometry::Point;

    use super::super::cells::fakes::kinds;
    use super::super::decide::decide;
    use super::*;
    use crate::Cell;

    /// Whether a picture of this height cuts, and may cut, a board that reaches down to 130.
    fn cuts(rows: [&str; 3], height: u32, runs_on: bool) -> [bool; 2] {
        let node =
            |at: Cell| Point::new(at.column as f32, at.row as f32).map(|at| 40.0 + 30.0 * at);
        let lattice = &Lattice::from_fn(3, 4, node).unwrap();
        let frame = Frame { bounds: Rect::new(0, 0, 200, height), lattice, runs_on };
        let (kinds, pair) = (kinds(&rows, &[]), ClueLine::fakes(["101", "0200"]));
        let clues = pair.each_ref().map(|line| &line.clues[..]);
        let assessment = Assessment::new(&decide(&kinds, clues).unwrap(), &kinds, clues, 0.8);
        [frame.cuts(&assessment.unwrap(), pair.each_ref()), frame.may_cut()]
    }

    #[test]
    fn lines_that_run_on_are_cut_and_a_board_with_a_margin_is_not() {
        let whole = ["T...", "....", "..T."];
        assert_eq!(cuts(whole, 145, true), [true, false]);
        assert_eq!(cuts(whole, 145, false), [false, false]);
    }

    #[test]
    fn at_the_very_edge_the_rules_tell_and_the_shape_warns() {
        assert_eq!(cuts(["T...", "....", "...."], 131, false), [true, true]);
        assert_eq!(cuts(["T...", "....", "..T."], 131, false), [false, true]);
    }
}
