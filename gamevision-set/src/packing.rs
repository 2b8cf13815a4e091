//! The most sets that share no card, by branch and bound.
//!
//! Each node takes the card that is in the fewest remaining sets, and tries each of them and then
//! none. A branch ends when the cards that are still in some set are too few to beat the best.

use gamevision_core::{Exhausted, Meter};
use serde::Serialize;

use crate::card::DECK_SIZE;
use crate::{Attribute, Budget, Card, Puzzle};

type Set = [usize; 3];

/// Enough to prove the answer for the tables of real games many times over.
const DEFAULT_STEPS: u64 = 20_000_000;

/// Sets that share no card, so that all can be taken from the table at once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Packing {
    sets: Vec<Set>,
    optimal: bool,
}

impl Packing {
    /// Each set as indices into [`Puzzle::cards`], in ascending order within and between sets.
    pub fn sets(&self) -> &[[usize; 3]] {
        &self.sets
    }

    /// Whether no choice has more sets. If not, this is the best found within the budget.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }
}

impl Puzzle {
    /// The most sets that share no card, within a budget of twenty million steps.
    ///
    /// ```
    /// use gamevision_set::{Card, Puzzle};
    ///
    /// assert_eq!(Puzzle::new(Card::deck())?.disjoint_sets().sets().len(), 27);
    /// # Ok::<(), gamevision_set::Error>(())
    /// ```
    pub fn disjoint_sets(&self) -> Packing {
        self.disjoint_sets_within(&Budget::steps(DEFAULT_STEPS))
    }

    /// Like [`Puzzle::disjoint_sets`]. A step is one look at one set.
    pub fn disjoint_sets_within(&self, budget: &Budget) -> Packing {
        let (cards, meter) = (self.cards(), budget.meter());
        let mut search = Search { cards, meter, taken: Vec::new(), best: Vec::new() };
        let optimal = search.extend(self.solve().sets()).is_ok();
        search.best.sort_unstable();
        Packing { sets: search.best, optimal }
    }
}

struct Search<'a> {
    cards: &'a [Card],
    meter: Meter<'a>,
    taken: Vec<Set>,
    best: Vec<Set>,
}

impl Search<'_> {
    /// Tries to beat the best by adding to `taken` some of `open`, which share no card with it.
    fn extend(&mut self, open: &[Set]) -> Result<(), Exhausted> {
        if self.taken.len() > self.best.len() {
            self.best.clone_from(&self.taken);
        }
        self.meter.spend(open.len() as u64)?;
        let mut uses = [0_u8; DECK_SIZE];
        open.iter().flatten().for_each(|&card| uses[card] += 1);
        let live = (0..self.cards.len()).filter(|&card| uses[card] > 0);
        let Some(rarest) = live.clone().min_by_key(|&card| uses[card]) else { return Ok(()) };
        let bound = self.taken.len() + most_sets(live.map(|card| self.cards[card]));
        let without = |cards: &[usize]| -> Vec<Set> {
            open.iter().copied().filter(|set| !cards.iter().any(|c| set.contains(c))).collect()
        };
        for set in open.iter().filter(|set| set.contains(&rarest)) {
            if self.best.len() >= bound {
                return Ok(());
            }
            self.taken.push(*set);
            self.extend(&without(set))?;
            self.taken.pop();
        }
        if self.best.len() >= bound { Ok(()) } else { self.extend(&without(&[rarest])) }
    }
}

/// A bound on the disjoint sets among `cards`. Each set sums to zero in every attribute, so the
/// cards can all be used only if they do too.
fn most_sets(cards: impl Iterator<Item = Card> + Clone) -> usize {
    let sum = |attribute| cards.clone().map(|card| card.digit(attribute)).sum::<usize>();
    let balanced = Attribute::ALL.into_iter().all(|attribute| sum(attribute) % 3 == 0);
    (cards.clone().count() - usize::from(!balanced)) / 3
}
