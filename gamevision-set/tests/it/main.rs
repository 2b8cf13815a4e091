//! The crate through its public API.

#[cfg(feature = "vision")]
mod decks;
#[cfg(feature = "vision")]
mod hidden;
#[cfg(feature = "vision")]
mod reader;
#[cfg(feature = "vision")]
mod reading;
mod solver;
#[cfg(feature = "vision")]
mod tables;
mod text;

use gamevision_set::{Card, Puzzle};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(81), failure_persistence: None, ..Default::default() }
}

/// Tables of up to `most` cards, in any order, from the first `pool` cards of the deck.
fn tables(pool: usize, most: usize) -> impl Strategy<Value = Puzzle> {
    proptest::sample::subsequence(Card::deck().take(pool).collect::<Vec<_>>(), 1..=most)
        .prop_shuffle()
        .prop_map(|cards| Puzzle::new(cards).unwrap())
}
