//! Dealing tables from a shuffled deck.

use fastrand::Rng;

use crate::card::DECK_SIZE;
use crate::{Card, Error, Puzzle, Result};

/// The pairs of cards that are looked at in search of a deal: a fraction of a second's work.
const PAIRS_TO_TRY: usize = 20_000_000;

/// Deals tables.
///
/// ```
/// let table = gamevision_set::Generator::new(12).with_sets(6).with_seed(7).generate()?;
/// assert_eq!((table.cards().len(), table.solve().sets().len()), (12, 6));
/// # Ok::<(), gamevision_set::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    cards: usize,
    sets: Option<usize>,
    seed: u64,
}

impl Generator {
    /// For tables of so many cards, with any number of sets, from seed zero.
    pub fn new(cards: usize) -> Self {
        Self { cards, sets: None, seed: 0 }
    }

    /// Deals again until the table has exactly so many sets.
    #[must_use]
    pub fn with_sets(self, sets: usize) -> Self {
        Self { sets: Some(sets), ..self }
    }

    /// Sets the seed. In one version of this crate, the same settings give the same table.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Deals the table.
    ///
    /// # Errors
    /// [`Error::DealSize`] unless there are from 1 to 81 cards, and [`Error::NoSuchDeal`] if tables
    /// with that many sets are too rare to come up.
    pub fn generate(&self) -> Result<Puzzle> {
        let Self { cards, sets, seed } = *self;
        if !(1..=DECK_SIZE).contains(&cards) {
            return Err(Error::DealSize { cards });
        }
        let mut rng = Rng::with_seed(seed);
        let mut deck: Vec<_> = Card::deck().collect();
        let mut deal = || {
            // `Rng::shuffle` draws `usize`s, and so differs between 32-bit and 64-bit machines.
            (0..cards).for_each(|at| deck.swap(at, rng.u8(at as u8..DECK_SIZE as u8).into()));
            Puzzle::new(deck[..cards].iter().copied())
        };
        let Some(sets) = sets else { return deal() };
        for _ in 0..PAIRS_TO_TRY / (cards * cards + DECK_SIZE) {
            let table = deal()?;
            if table.solve().sets().len() == sets {
                return Ok(table);
            }
        }
        Err(Error::NoSuchDeal { cards, sets })
    }
}
