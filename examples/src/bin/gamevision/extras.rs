//! What flags ask for beside the answer.

use std::num::NonZero;

use clap::Args;
use gamevision_core::Budget;
use gamevision_core::game::{Hint, Report};
use gamevision_tents::Step;
use serde::Serialize;

/// The flags of `solve` and `watch` that change what is said of a board.
#[derive(Args)]
pub(crate) struct ExtraArguments {
    /// Give a hint in place of the answer; `--hint=2` and so on give more away
    #[arg(long, value_name = "STEPS", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "1")]
    hint: Option<NonZero<usize>>,
    /// List every deduction on the way to the solution
    #[arg(long, conflicts_with = "hint", help_heading = "Tents and Trees")]
    pub(crate) explain: bool,
    /// Also find the most sets that share no card
    #[arg(long, conflicts_with = "hint", help_heading = "SET")]
    pub(crate) disjoint: bool,
    /// Print every place where a word lies, not only the first and their count
    #[arg(long, conflicts_with = "hint", help_heading = "Word search")]
    pub(crate) repeats: bool,
}

#[derive(Serialize)]
pub(crate) struct Extras {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) hints: Option<Vec<Hint>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) steps: Option<Vec<Step>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) disjoint: Option<gamevision_set::Packing>,
}

impl Extras {
    pub(crate) fn new(
        report: &Report,
        arguments: &ExtraArguments,
        budget: Option<&Budget>,
    ) -> Self {
        let steps = |puzzle: &gamevision_tents::Puzzle| {
            let path = budget.map_or_else(|| puzzle.explain(), |it| puzzle.explain_within(it));
            path.steps().to_vec()
        };
        let disjoint = |table: &gamevision_set::Puzzle| {
            budget.map_or_else(|| table.disjoint_sets(), |it| table.disjoint_sets_within(it))
        };
        Self {
            hints: arguments.hint.map(|count| report.hints(count.get(), budget)),
            steps: report.board().puzzle().filter(|_| arguments.explain).map(steps),
            disjoint: report.board().puzzle().filter(|_| arguments.disjoint).map(disjoint),
        }
    }
}
