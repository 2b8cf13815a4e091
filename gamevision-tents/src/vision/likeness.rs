//! Whether a reading explains the picture, or some other puzzle was taken for a board.
//!
//! With few clues anything has a solution, and a nonogram has numbers where clues would be. So a board
//! must also have a fair share of trees, and about as many as its clues count.

use super::cells::{Kind, count, share};
use super::clues::{Clue, ClueLine};
use super::decide::Version;
use crate::{Puzzle, Tile};

/// So many legible clues are no accident.
const FEW: f32 = 2.5;
/// The least and the greatest part of a board's cells that hold a tree. It is mostly a fifth.
const DENSITY: std::ops::RangeInclusive<f32> = 0.06..=0.28;
/// Trees and clues may disagree by one, and by one more for so many trees.
const TREES_PER_SLIP: usize = 5;

/// Whether enough numbers stand beside a grid.
pub(super) fn has_clues(pair: [&ClueLine; 2]) -> bool {
    evidence(pair) >= FEW
}

/// Whether a fair share of the cells look like trees. Tents may look like them too.
pub(super) fn has_trees(kinds: &[Kind]) -> bool {
    let (trees, pictures) = (
        share(kinds, |kind| kind.chance(Tile::Tree) > 0.5),
        share(kinds, |kind| kind.pictured() > 0.5),
    );
    trees.max(pictures / 2.0) >= *DENSITY.start() && pictures / 2.0 <= *DENSITY.end()
}

/// Whether far more cells were taken for tents than a player would place, as the digits of Minesweeper
/// may be. Two full sides of clues outweigh that.
pub(super) fn has_stray_tents(marked: &Puzzle, pair: [&ClueLine; 2]) -> bool {
    let [tents, trees] = [Tile::Tent, Tile::Tree].map(|tile| marked.cells_with(tile).count());
    tents > 2 * trees && !pair.into_iter().all(ClueLine::is_plain)
}

/// Above 0.9 if the board is firm, below 0.5 if it breaks the rules, and `None` if it is no board.
pub(super) fn of(
    best: &Version,
    kinds: &[Kind],
    pair: [&ClueLine; 2],
    is_firm: bool,
) -> Option<f32> {
    let shown = evidence(pair) / (pair[0].clues.len() + pair[1].clues.len()) as f32;
    let (puzzle, plain_sides) = (&best.puzzle, pair.iter().filter(|line| line.is_plain()).count());
    let trees = puzzle.cells_with(Tile::Tree).count();
    let shows_both = pair.iter().all(|line| line.is_shown);
    if best.outcome.is_some() {
        let is_plausible = plain_sides == 2 || has_trees(kinds) && (shows_both || adds_up(puzzle));
        is_plausible.then_some(if is_firm { 0.9 + 0.1 * shown } else { 0.5 + 0.4 * shown })
    } else {
        let is_near = misfit(puzzle, kinds) <= 1 + trees / TREES_PER_SLIP;
        let is_covered = kinds.iter().any(|kind| kind.is_hidden);
        let is_plausible = has_trees(kinds) && plain_sides + usize::from(is_covered) >= 2;
        let has_room = trees <= puzzle.rows().div_ceil(2) * puzzle.columns().div_ceil(2);
        (is_near && is_plausible && has_room).then_some(0.5 * shown)
    }
}

/// Whether it may be what is left of a board: trees alone, and a side whose clues count most of them.
pub(super) fn may_be_part(best: &Version, kinds: &[Kind], pair: [&ClueLine; 2]) -> bool {
    let trees = best.puzzle.cells_with(Tile::Tree).count();
    let fits = |line: &&ClueLine| {
        let sum: usize = line.clues.iter().filter_map(Clue::best).sum();
        line.is_plain() && 2 * trees <= 3 * sum + 2
    };
    has_trees(kinds) && pair.iter().any(fits) && share(kinds, Kind::is_foreign) < *DENSITY.start()
}

/// How much a version explains, in clues.
pub(super) fn merit(best: &Version, kinds: &[Kind], pair: [&ClueLine; 2]) -> f32 {
    evidence(pair) - best.cost / 2.0 - misfit(&best.puzzle, kinds) as f32
}

/// Whether a side shows all its clues, and they add up to the trees.
pub(super) fn adds_up(puzzle: &Puzzle) -> bool {
    let trees = Some(puzzle.cells_with(Tile::Tree).count());
    [puzzle.row_clues(), puzzle.column_clues()]
        .iter()
        .any(|side| side.iter().copied().sum::<Option<_>>() == trees)
}

/// By how many the trees and the sums of the two sides differ, whatever is covered or hidden.
fn misfit(puzzle: &Puzzle, kinds: &[Kind]) -> usize {
    let side = |clues: &[Option<usize>], length: usize| {
        let total = |hidden: usize| clues.iter().map(|clue| clue.unwrap_or(hidden)).sum::<usize>();
        [total(0), total(length.div_ceil(2))]
    };
    let is_tree = |kind: &Kind| puzzle.tile(kind.cells[0]) == Some(Tile::Tree);
    let seen = count(kinds, |kind| is_tree(kind) && !kind.is_covered());
    let totals = [
        [seen, seen + count(kinds, Kind::is_covered)],
        side(puzzle.row_clues(), puzzle.columns()),
        side(puzzle.column_clues(), puzzle.rows()),
    ];
    let least = totals.iter().fold(0, |least, total| total[0].max(least));
    totals.iter().fold(0, |misfit, total| least.saturating_sub(total[1]).max(misfit))
}

fn evidence([rows, columns]: [&ClueLine; 2]) -> f32 {
    rows.evidence() + columns.evidence()
}

#[cfg(test)]
mod tests {
    use super::super::cells::fakes::kinds;
    use super::super::decide::decide;
    use super::*;

    /// Of a board in doubt.
    fn likeness(rows: [&str; 4], clues: [&str; 2]) -> Option<f32> {
        let (kinds, pair) = (kinds(&rows, &[]), ClueLine::fakes(clues));
        let verdict = decide(&kinds, pair.each_ref().map(|line| &line.clues[..])).unwrap();
        of(verdict.best(), &kinds, pair.each_ref(), false)
    }

    #[test]
    fn a_misprint_is_a_board_and_numbers_that_count_something_else_are_not() {
        let board = ["T...", "....", "..T.", "...."];
        assert!(likeness(board, ["1010", "0200"]) > Some(0.5));
        assert_eq!(likeness(board, ["1110", "0200"]), Some(0.5));
        assert_eq!(likeness(board, ["2121", "1212"]), None);
    }

    #[test]
    fn a_grid_that_is_half_trees_is_no_board() {
        assert_eq!(likeness(["TT..", "..TT", "TT..", "..TT"], ["2222", "2222"]), None);
    }
}
