//! What flags ask for beside the answer.

use gamevision::{Hint, Puzzle, Report, Solver};
use gamevision_tents::Step;
use serde::Serialize;

use super::Arguments;

#[derive(Serialize)]
pub(super) struct Extras {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) hints: Option<Vec<Hint>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) steps: Option<Vec<Step>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) disjoint: Option<gamevision_set::Packing>,
}

impl Extras {
    pub(super) fn new(report: &Report, arguments: &Arguments, solver: &Solver) -> Self {
        let budget = solver.budget.as_ref();
        let hints = arguments.hint.map(|count| report.hints(count.get(), budget));
        let mut extras = Self { hints, steps: None, disjoint: None };
        match report.puzzle() {
            Puzzle::Tents(puzzle) if arguments.explain => {
                let path = budget.map_or_else(|| puzzle.explain(), |it| puzzle.explain_within(it));
                extras.steps = Some(path.steps().to_vec());
            }
            Puzzle::Set(puzzle) if arguments.disjoint => {
                let within = |budget| puzzle.disjoint_sets_within(budget);
                extras.disjoint = Some(budget.map_or_else(|| puzzle.disjoint_sets(), within));
            }
            _ => {}
        }
        extras
    }
}
