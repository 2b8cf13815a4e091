//! Hints: one set is chosen, and given away a card at a time.

use std::fmt;

use serde::Serialize;

use crate::{Attribute, Card, Puzzle};

/// One step of help.
///
/// In JSON it is `{"kind": "one_card", "sets": 2, "cards": [4], "message": "…"}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Hint {
    kind: HintKind,
    sets: usize,
    cards: Vec<usize>,
    message: String,
}

/// How much a [`Hint`] gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HintKind {
    /// How many sets there are.
    Count,
    /// One card of a set.
    OneCard,
    /// Two cards of that set.
    TwoCards,
    /// All three.
    WholeSet,
}

impl Hint {
    /// How much it gives away.
    pub fn kind(&self) -> HintKind {
        self.kind
    }

    /// How many sets the table has.
    pub fn set_count(&self) -> usize {
        self.sets
    }

    /// The cards given away so far, as indices into [`Puzzle::cards`].
    pub fn cards(&self) -> &[usize] {
        &self.cards
    }

    /// A sentence for a person, which counts cards from one. Its wording may change.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Puzzle {
    /// Hints that each give away more: how many sets, one card of the easiest, two, all three.
    /// A table without a set has the first alone.
    ///
    /// ```
    /// let table: gamevision_set::Puzzle = "1 red open oval, 2 red open oval, 3 red open oval".parse()?;
    /// assert_eq!(table.hints()[0].message(), "There is 1 set.");
    /// assert_eq!(table.hints()[2].cards(), [0, 1]);
    /// # Ok::<(), gamevision_set::Error>(())
    /// ```
    pub fn hints(&self) -> Vec<Hint> {
        self.hints_naming(&|card| card.to_string())
    }

    pub(crate) fn hints_naming(&self, name: &dyn Fn(Card) -> String) -> Vec<Hint> {
        let outcome = self.solve();
        let sets = outcome.sets().len();
        let hint =
            |kind, cards: &[usize], message| Hint { kind, sets, cards: cards.into(), message };
        let count = match sets {
            0 => "There is no set.".to_owned(),
            1 => "There is 1 set.".to_owned(),
            _ => format!("There are {sets} sets."),
        };
        let mut hints = vec![hint(HintKind::Count, &[], count)];
        if let Some(set) = outcome.sets().iter().min_by_key(|set| self.differences(set)) {
            let [a, b, c] =
                set.map(|index| format!("{} ({})", index + 1, name(self.cards()[index])));
            hints.extend([
                hint(HintKind::OneCard, &set[..1], format!("Card {a} is in a set.")),
                hint(HintKind::TwoCards, &set[..2], format!("Cards {a} and {b} are in a set.")),
                hint(HintKind::WholeSet, set, format!("Cards {a}, {b} and {c} make a set.")),
            ]);
        }
        hints
    }

    /// In how many attributes a set's cards differ. The fewer, the easier it is to see.
    fn differences(&self, &[a, b, _]: &[usize; 3]) -> usize {
        let (a, b) = (self.cards()[a], self.cards()[b]);
        Attribute::ALL.into_iter().filter(|&each| a.digit(each) != b.digit(each)).count()
    }
}
