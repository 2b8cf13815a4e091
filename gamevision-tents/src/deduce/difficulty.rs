//! How hard a puzzle is: the hardest rule that it can't be solved without.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::reasoner::Reasoner;
use crate::{Error, Puzzle};

/// How hard a puzzle or a [`Rule`](crate::Rule) is. It prints and parses as its name.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Difficulty {
    /// Counting the cells of a line, and the options of a tree.
    Easy,
    /// Also the room that a tree needs, and the runs of empty cells in a line.
    #[default]
    Medium,
    /// Also what runs force in the next line, and matching groups of trees with tents.
    Hard,
    /// Also trying a mark to see where it leads.
    Expert,
}

impl Difficulty {
    /// From the easiest to the hardest.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }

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

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = Self::ALL.iter().find(|it| it.name().eq_ignore_ascii_case(text.trim()));
        named.copied().ok_or_else(|| Error::UnknownDifficulty { name: text.to_owned() })
    }
}

impl Puzzle {
    /// How hard the puzzle is from the start. Returns `None` unless [`solve`](Self::solve) finds
    /// exactly one solution.
    pub fn grade(&self) -> Option<Difficulty> {
        let is_unique = self.solve().is_unique();
        is_unique.then(|| Difficulty::Hard.deduce(self).unwrap_or(Difficulty::Expert))
    }
}
