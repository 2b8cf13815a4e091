//! How hard a puzzle is: the hardest rule that it can't be solved without.

use std::fmt;

use serde::{Deserialize, Serialize};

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

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
