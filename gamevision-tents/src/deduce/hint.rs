//! The next thing to tell a player: a mark to take back, or else the simplest move.

use std::fmt;

use gamevision_core::{Exhausted, Meter};
use serde::{Serialize, Serializer};

use super::guide::Guide;
use super::step::capitalized;
use super::{Refutation, Step};
use crate::solve::{self, default_budget};
use crate::{Budget, Cause, Cell, Outcome, Puzzle, Solution, Tile};

/// What to do next. It prints as a sentence that gives the reason first, and whose wording may
/// change.
///
/// In JSON it is an object with `"kind"`, the variant's fields, and that sentence as `"message"`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// No solution agrees with all the player's marks, and this is one to take back.
    #[non_exhaustive]
    WrongMark {
        /// Where the mark is.
        cell: Cell,
        /// The mark.
        tile: Tile,
        /// Why it is wrong.
        reason: Refutation,
    },
    /// The marks are right, and this is the simplest move.
    #[non_exhaustive]
    Move {
        /// The move, which marks at least one cell.
        step: Step,
    },
    /// Every tent is in place.
    Solved,
    /// The puzzle has no solution, whatever the marks.
    #[non_exhaustive]
    NoSolution {
        /// Why not.
        cause: Cause,
    },
    /// The budget ran out before it was known whether the marks are right.
    Undecided,
}

impl Hint {
    /// The reason for a move or against a mark, as a sentence that doesn't say what to do. An app
    /// that teaches shows this first.
    pub fn reason(&self) -> Option<String> {
        match self {
            Self::WrongMark { reason, .. } => Some(capitalized(&reason.to_string()) + "."),
            Self::Move { step } => Some(step.reason()),
            _ => None,
        }
    }

    /// The position once the hint is followed, if it says to do anything.
    fn followed(&self, mut puzzle: Puzzle) -> Option<Puzzle> {
        match self {
            &Self::WrongMark { cell, .. } => puzzle.put(cell, Tile::Empty),
            Self::Move { step } => {
                step.tents().iter().for_each(|&cell| puzzle.put(cell, Tile::Tent));
                step.grass().iter().for_each(|&cell| puzzle.put(cell, Tile::Grass));
            }
            _ => return None,
        }
        Some(puzzle)
    }
}

impl Puzzle {
    /// One [`hint`](Self::hint) after another, each assuming that those before it were followed: the
    /// wrong marks, the moves, and last of all one that says to do nothing.
    pub fn hints(&self) -> impl Iterator<Item = Hint> + use<> {
        self.hints_within(&default_budget())
    }

    /// Like [`hints`](Self::hints), with `budget` for each.
    pub fn hints_within(&self, budget: &Budget) -> impl Iterator<Item = Hint> + use<> {
        let (mut position, budget) = (Some(self.clone()), budget.clone());
        std::iter::from_fn(move || {
            let puzzle = position.take()?;
            let hint = puzzle.hint_within(&budget);
            position = hint.followed(puzzle);
            Some(hint)
        })
    }

    /// The next move from the player's position, or first a mark that is wrong. Where there are
    /// several solutions, marks that agree with any one of them are right.
    pub fn hint(&self) -> Hint {
        self.hint_within(&default_budget())
    }

    /// Like [`hint`](Self::hint), within `budget`.
    pub fn hint_within(&self, budget: &Budget) -> Hint {
        let meter = &mut budget.meter();
        let (solution, is_unique) = match solve::outcome(self, meter) {
            Outcome::None { cause } => return Hint::NoSolution { cause },
            Outcome::Unique { solution } => (solution, true),
            outcome => match closest_solution(self, &outcome, meter) {
                Ok(Some(solution)) => (solution, false),
                Ok(None) | Err(_) => return Hint::Undecided,
            },
        };
        if let Some(&cell) = solution.wrong_marks(self).first() {
            let tile = if solution.has_tent(cell) { Tile::Grass } else { Tile::Tent };
            let reason = Refutation::of(self, cell, &solution, meter);
            return Hint::WrongMark { cell, tile, reason };
        }
        if solution.tents().eq(self.cells_with(Tile::Tent)) {
            return Hint::Solved;
        }
        let step = Guide::new(self.clone(), &solution, is_unique, meter).find(Step::has_marks);
        step.map_or(Hint::Solved, |step| Hint::Move { step })
    }
}

/// A solution that agrees with all the marks, or else with as many of the first marks as can be: its
/// first wrong mark is then one that no solution shares with those before it.
fn closest_solution(
    puzzle: &Puzzle,
    outcome: &Outcome,
    meter: &mut Meter<'_>,
) -> Result<Option<Solution>, Exhausted> {
    let Some(mut closest) = outcome.solution().cloned() else { return Ok(None) };
    if !closest.wrong_marks(puzzle).is_empty()
        && let Some(agreeing) = solve::completion(puzzle, meter)?
    {
        return Ok(Some(agreeing));
    }
    while let Some(&wrong) = closest.wrong_marks(puzzle).first() {
        let mut so_far = puzzle.clone();
        let later = puzzle.tiles().filter(|&(cell, tile)| cell > wrong && tile != Tile::Tree);
        later.for_each(|(cell, _)| so_far.put(cell, Tile::Empty));
        match solve::completion(&so_far, meter)? {
            Some(closer) => closest = closer,
            None => break,
        }
    }
    Ok(Some(closest))
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongMark { cell, tile, reason } => {
                write!(f, "{}, so the {tile} at {cell} is wrong.", capitalized(&reason.to_string()))
            }
            Self::Move { step } => step.fmt(f),
            Self::Solved => f.write_str("Every tent is in place."),
            Self::NoSolution { cause } => write!(f, "There is no solution: {cause}."),
            Self::Undecided => f.write_str("The search ended before it found a hint."),
        }
    }
}

impl Serialize for Hint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(tag = "kind", rename_all = "snake_case")]
        enum Json<'a> {
            WrongMark { cell: Cell, tile: Tile, reason: &'a Refutation, message: String },
            Move { step: &'a Step, message: String },
            Solved { message: String },
            NoSolution { cause: &'a Cause, message: String },
            Undecided { message: String },
        }
        let message = self.to_string();
        match self {
            &Self::WrongMark { cell, tile, ref reason } => {
                Json::WrongMark { cell, tile, reason, message }
            }
            Self::Move { step } => Json::Move { step, message },
            Self::Solved => Json::Solved { message },
            Self::NoSolution { cause } => Json::NoSolution { cause, message },
            Self::Undecided => Json::Undecided { message },
        }
        .serialize(serializer)
    }
}
