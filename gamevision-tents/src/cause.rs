//! Why a puzzle has no solution: a few checks that a person can confirm at a glance.

use std::fmt;

use serde::Serialize;

use crate::{Cell, Line, Puzzle, Tile};

/// Why a puzzle has no solution. It prints as a clause, without a capital or a full stop.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// The row clues can't add up to the number of trees.
    #[non_exhaustive]
    RowTotal {
        /// The sum of the visible row clues.
        tents: usize,
        /// The number of trees.
        trees: usize,
    },
    /// The column clues can't add up to the number of trees.
    #[non_exhaustive]
    ColumnTotal {
        /// The sum of the visible column clues.
        tents: usize,
        /// The number of trees.
        trees: usize,
    },
    /// Every cell beside a tree is a tree, or lies in a line whose clue is zero.
    #[non_exhaustive]
    TreeWithoutRoom {
        /// The tree.
        tree: Cell,
    },
    /// A clue asks for more tents than fit beside the trees.
    #[non_exhaustive]
    LineWithoutRoom {
        /// The row or column.
        line: Line,
        /// Its clue.
        clue: usize,
        /// The most tents that fit in it.
        room: usize,
    },
    /// There is no simple reason: every way of placing the tents breaks some rule.
    Exhaustive,
}

impl Cause {
    /// The simplest cause for a puzzle that is known to have no solution.
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        let trees = puzzle.cells_with(Tile::Tree).count();
        let rows = || wrong_total(puzzle.row_clues(), trees);
        let columns = || wrong_total(puzzle.column_clues(), trees);
        (rows().map(|tents| Self::RowTotal { tents, trees }))
            .or_else(|| columns().map(|tents| Self::ColumnTotal { tents, trees }))
            .or_else(|| lack_of_room(puzzle))
            .unwrap_or(Self::Exhaustive)
    }
}

fn wrong_total(clues: &[Option<usize>], trees: usize) -> Option<usize> {
    let total = clues.iter().flatten().fold(0, |total: usize, &clue| total.saturating_add(clue));
    (total > trees || (total < trees && !clues.contains(&None))).then_some(total)
}

fn lack_of_room(puzzle: &Puzzle) -> Option<Cause> {
    let is_free = |&cell: &Cell| {
        !puzzle.is_tree(cell)
            && Line::through(cell).iter().all(|&line| puzzle.clue(line) != Some(0))
    };
    let mut is_site = vec![false; puzzle.area()];
    for tree in puzzle.cells_with(Tile::Tree) {
        let sites = puzzle.beside(tree).filter(is_free);
        if sites.inspect(|&site| is_site[puzzle.index(site)] = true).count() == 0 {
            return Some(Cause::TreeWithoutRoom { tree });
        }
    }
    puzzle.lines().find_map(|line| {
        let clue = puzzle.clue(line)?;
        let (mut room, mut after_tent) = (0, false);
        for cell in puzzle.cells_in(line) {
            after_tent = !after_tent && is_site[puzzle.index(cell)];
            room += usize::from(after_tent);
        }
        (clue > room).then_some(Cause::LineWithoutRoom { line, clue, room })
    })
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::RowTotal { tents, trees } => {
                write!(f, "the row clues add up to {tents}, but the trees to {trees}")
            }
            Self::ColumnTotal { tents, trees } => {
                write!(f, "the column clues add up to {tents}, but the trees to {trees}")
            }
            Self::TreeWithoutRoom { tree } => {
                write!(f, "the tree at {tree} has no room for a tent")
            }
            Self::LineWithoutRoom { line, clue, room } => {
                write!(f, "the clue of {line} is {clue}, but there is room for {room}")
            }
            Self::Exhaustive => f.write_str("every way of placing the tents breaks a rule"),
        }
    }
}
