//! Solving a puzzle of any game, with the user's choices.

use gamevision_core::Budget;
use gamevision_core::game::Outcome as _;
use gamevision_words::Search;
use serde::Serialize;

use crate::Puzzle;

/// How to solve.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    /// Takes the place of each game's own limit on its search.
    pub budget: Option<Budget>,
    /// What to look for in a letter grid.
    pub search: Search,
}

impl Solver {
    /// Solves the puzzle.
    pub fn solve(&self, puzzle: &Puzzle) -> Outcome {
        match (puzzle, &self.budget) {
            (Puzzle::Tents(puzzle), None) => Outcome::Tents(puzzle.solve()),
            (Puzzle::Tents(puzzle), Some(budget)) => Outcome::Tents(puzzle.solve_within(budget)),
            (Puzzle::Set(puzzle), None) => Outcome::Set(puzzle.solve()),
            (Puzzle::Set(puzzle), Some(budget)) => Outcome::Set(puzzle.solve_within(budget)),
            (Puzzle::Words(puzzle), None) => Outcome::Words(self.search.run(puzzle)),
            (Puzzle::Words(puzzle), Some(budget)) => {
                Outcome::Words(self.search.run_within(puzzle, budget))
            }
        }
    }
}

/// What solving a puzzle of any game gave. In JSON it is that game's `solution`.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Outcome {
    /// Tents and Trees.
    Tents(gamevision_tents::Outcome),
    /// SET.
    Set(gamevision_set::Outcome),
    /// Word search.
    Words(gamevision_words::Outcome),
}

impl Outcome {
    /// Whether it answers the puzzle. "No set on this table" does; "no solution" doesn't, and nor
    /// does a search that ran out of time.
    pub fn is_answer(&self) -> bool {
        match self {
            Self::Tents(outcome) => outcome.is_answer(),
            Self::Set(outcome) => outcome.is_answer(),
            Self::Words(outcome) => outcome.is_answer(),
        }
    }
}
