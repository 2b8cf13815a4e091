//! Solving as a person does, a step at a time: for hints, explanations and grades.

mod grade;
mod guide;
mod hint;
mod position;
mod reasoner;
mod refutation;
mod rules;
mod step;

use serde::Serialize;

use self::guide::Guide;
pub use self::hint::Hint;
pub use self::refutation::Refutation;
pub use self::step::{Rule, Step};
use crate::solve::{self, default_budget};
use crate::{Budget, Difficulty, Outcome, Puzzle};

/// The whole way from a bare board to a solution.
///
/// In JSON it is `{"steps": […], "solution": …}`, the latter being the [`Outcome`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Explanation {
    steps: Vec<Step>,
    #[serde(rename = "solution")]
    outcome: Outcome,
}

impl Explanation {
    /// The steps, which mark every cell without a tree once. There are none without a solution.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The verdict on the puzzle. The steps lead to its first solution.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }
}

impl Puzzle {
    /// Solves the puzzle from the start, always by the simplest rule that gives something. The
    /// player's marks are ignored.
    ///
    /// ```
    /// let puzzle: gamevision_tents::Puzzle = "1 0\n1 . T".parse()?;
    /// assert_eq!(
    ///     puzzle.explain().steps()[0].to_string(),
    ///     "Row 1 needs every cell that it has left, so put a tent at row 1, column 1."
    /// );
    /// # Ok::<(), gamevision_tents::Error>(())
    /// ```
    pub fn explain(&self) -> Explanation {
        self.explain_within(&default_budget())
    }

    /// Like [`explain`](Self::explain), within `budget`. If that runs out after a solution is found,
    /// the steps still reach it, by the easy rules and [`Rule::Search`].
    pub fn explain_within(&self, budget: &Budget) -> Explanation {
        let meter = &mut budget.meter();
        let outcome = solve::outcome(self, meter);
        let steps = outcome.solution().map_or_else(Vec::new, |solution| {
            Guide::new(self.without_marks(), solution, outcome.is_unique(), meter).collect()
        });
        Explanation { steps, outcome }
    }
}
