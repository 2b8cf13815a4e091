//! Every set on a table: for each pair of cards, look its third up.

use std::fmt;

use serde::Serialize;

use crate::{Budget, Puzzle, third};

/// The sets on a table. It prints a line for each, with the cards counted from one.
///
/// In JSON it is `{"sets": [[0, 3, 7]]}`, with `"undecided": true` if a budget ended the search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Outcome {
    sets: Vec<[usize; 3]>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    undecided: bool,
}

impl Outcome {
    /// Each set as indices into [`Puzzle::cards`], in ascending order within and between sets.
    pub fn sets(&self) -> &[[usize; 3]] {
        &self.sets
    }

    /// Whether these are all the sets. Only a budget can end the search early.
    pub fn is_complete(&self) -> bool {
        !self.undecided
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for [a, b, c] in self.sets.iter().map(|set| set.map(|card| card + 1)) {
            writeln!(f, "Cards {a}, {b} and {c} make a set.")?;
        }
        match self.sets[..] {
            _ if self.undecided => writeln!(f, "The search was cut short."),
            [] => writeln!(f, "There is no set."),
            _ => Ok(()),
        }
    }
}

impl Puzzle {
    /// Finds every set, in time quadratic in the number of cards.
    pub fn solve(&self) -> Outcome {
        self.solve_within(&Budget::unlimited())
    }

    /// Like [`Puzzle::solve`]. A step is one pair of cards, so 3,240 steps are enough for any table.
    pub fn solve_within(&self, budget: &Budget) -> Outcome {
        let (cards, indices) = (self.cards(), self.indices());
        let mut meter = budget.meter();
        let mut sets = Vec::new();
        for second_from in 1..cards.len() {
            if meter.spend((cards.len() - second_from) as u64).is_err() {
                return Outcome { sets, undecided: true };
            }
            let first = second_from - 1;
            sets.extend((second_from..cards.len()).filter_map(|second| {
                let last = indices[third(cards[first], cards[second]).index()]?;
                (last > second).then_some([first, second, last])
            }));
        }
        Outcome { sets, undecided: false }
    }
}
