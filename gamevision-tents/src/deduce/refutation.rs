//! Why a player's mark is wrong: a rule that it breaks, or the shortest way that is found to one.

use std::fmt;

use gamevision_core::Meter;
use serde::Serialize;

use super::guide::LONGEST_PROOF;
use super::reasoner::Reasoner;
use super::{Difficulty, Step};
use crate::{Cell, Line, Puzzle, Solution, Tile, Violation};

/// Why a mark is wrong. It prints as a clause, without a capital or a full stop.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Refutation {
    /// It breaks a rule as the board stands.
    #[non_exhaustive]
    Broken {
        /// The rule.
        violation: Violation,
    },
    /// With the player's right marks, it leads to a broken rule.
    #[non_exhaustive]
    Contradiction {
        /// What follows. Without any one of these, the rest don't reach the dead end.
        steps: Vec<Step>,
        /// The rule that is then broken.
        violation: Violation,
    },
    /// No short argument was found, but a full search shows it.
    Search,
}

impl Refutation {
    /// The reason against the mark on `cell`, which is wrong by `solution`.
    pub(super) fn of(puzzle: &Puzzle, cell: Cell, solution: &Solution, meter: &mut Meter) -> Self {
        let is_tent = puzzle.tile(cell) == Some(Tile::Tent);
        let concerns_mark = |violation: &Violation| match *violation {
            Violation::Touching { tents } => tents.contains(&cell),
            Violation::TooManyTents { line } => is_tent && Line::through(cell).contains(&line),
            Violation::TooFewTents { line } => !is_tent && Line::through(cell).contains(&line),
            Violation::TentWithoutTree { tent } => tent == cell,
            _ => false,
        };
        if let Some(violation) = puzzle.check_marks().into_iter().find(concerns_mark) {
            return Self::Broken { violation };
        }
        let mut board = puzzle.clone();
        let others = solution.wrong_marks(puzzle).into_iter().filter(|&other| other != cell);
        others.for_each(|other| board.put(other, Tile::Empty));
        match Reasoner::new(board, Difficulty::Hard).dead_end(meter) {
            Some((steps, violation)) if steps.is_empty() => Self::Broken { violation },
            Some((steps, violation)) if steps.len() <= LONGEST_PROOF => {
                Self::Contradiction { steps, violation }
            }
            _ => Self::Search,
        }
    }
}

impl fmt::Display for Refutation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Broken { violation } => violation.fmt(f),
            Self::Contradiction { steps, violation } => {
                let (count, plural) = (steps.len(), if steps.len() == 1 { "" } else { "s" });
                write!(f, "it follows from the marks in {count} step{plural} that {violation}")
            }
            Self::Search => f.write_str("a full search finds no solution with these marks"),
        }
    }
}
