//! Grades a puzzle by solving it with the cheapest rules that will do, and parses a grade.

use std::str::FromStr;

use super::reasoner::Reasoner;
use crate::{Difficulty, Error, Puzzle};

impl Puzzle {
    /// How hard the puzzle is from the start. Returns `None` unless [`solve`](Self::solve) finds
    /// exactly one solution.
    pub fn grade(&self) -> Option<Difficulty> {
        let is_unique = self.solve().is_unique();
        is_unique.then(|| Difficulty::Hard.deduce(self).unwrap_or(Difficulty::Expert))
    }
}

impl Difficulty {
    /// The hardest rule that `puzzle` needs, if the rules up to this difficulty solve it without
    /// trying a mark. The puzzle must have a solution, which is then the only one.
    pub(crate) fn deduce(self, puzzle: &Puzzle) -> Option<Self> {
        let mut reasoner = Reasoner::new(puzzle.without_marks(), self);
        let steps = std::iter::from_fn(|| reasoner.advance().ok().flatten());
        // A rule that is harder than any before it counts only once it has led to a tent.
        let (_, hardest) = steps.fold((Self::Easy, Self::Easy), |(used, needed), step| {
            let used = used.max(step.rule.difficulty());
            (used, if step.tents.is_empty() { needed } else { used })
        });
        reasoner.has_all_tents().then_some(hardest)
    }
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = Self::ALL.iter().find(|it| it.name().eq_ignore_ascii_case(text.trim()));
        named.copied().ok_or_else(|| Error::UnknownDifficulty { name: text.to_owned() })
    }
}
