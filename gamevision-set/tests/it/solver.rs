//! The rule, the solver, disjoint sets and hints, against brute force and known facts.

use std::collections::HashSet;

use gamevision_set::{Budget, Card, HintKind, Puzzle, is_set, mismatches, third};
use proptest::prelude::*;

use crate::{seeded, tables};

fn values(card: Card) -> [i32; 4] {
    [card.number() as i32, card.color() as i32, card.shading() as i32, card.shape() as i32]
}

/// The rule as the box states it.
fn broken_attributes(cards: [Card; 3]) -> usize {
    (0..4).filter(|&i| HashSet::from(cards.map(|card| values(card)[i])).len() == 2).count()
}

fn triples(count: usize) -> impl Iterator<Item = [usize; 3]> {
    let pairs = (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)));
    pairs.flat_map(move |(a, b)| (b + 1..count).map(move |c| [a, b, c]))
}

fn most_disjoint(sets: &[[usize; 3]]) -> usize {
    let Some((first, rest)) = sets.split_first() else { return 0 };
    let apart: Vec<_> =
        rest.iter().copied().filter(|set| set.iter().all(|card| !first.contains(card))).collect();
    most_disjoint(rest).max(1 + most_disjoint(&apart))
}

#[test]
fn the_deck_has_1080_sets_and_splits_into_27() {
    let deck = Puzzle::new(Card::deck()).unwrap();
    assert_eq!(deck.solve().sets().len(), 1080);
    let packing = deck.disjoint_sets();
    assert!(packing.is_optimal());
    assert_eq!(packing.sets().iter().flatten().collect::<HashSet<_>>().len(), 81);
}

#[test]
fn the_largest_cap_has_20_cards_and_no_set() {
    // The cone over an elliptic quadric, without its apex.
    let on_cone = |card: &Card| {
        let [w, x, y, z] = values(*card);
        [w, x, y, z] != [0; 4] && (w * w + x * x + y * z) % 3 == 0
    };
    let cap = Puzzle::new(Card::deck().filter(on_cone)).unwrap();
    assert_eq!((cap.cards().len(), cap.solve().sets().len()), (20, 0));
    assert_eq!(cap.hints().len(), 1);
    assert_eq!(serde_json::to_string(&cap.solve()).unwrap(), r#"{"sets":[]}"#);
}

#[test]
fn a_search_that_runs_out_says_so() {
    let deck = Puzzle::new(Card::deck()).unwrap();
    assert!(deck.solve_within(&Budget::steps(3240)).is_complete());
    assert!(!deck.solve_within(&Budget::steps(3239)).is_complete());
    assert!(!deck.solve_within(&Budget::unlimited().with_cancel(|| true)).is_complete());
    let packing = deck.disjoint_sets_within(&Budget::steps(3000));
    assert!(!packing.is_optimal() && !packing.sets().is_empty());
}

#[test]
fn one_card_three_times_is_no_set() {
    assert!(Card::deck().all(|card| third(card, card) == card && !is_set([card; 3])));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_solver_agrees_with_brute_force(table in tables(81, 21)) {
        let cards = table.cards();
        let sets = triples(cards.len()).filter(|set| broken_attributes(set.map(|i| cards[i])) == 0);
        prop_assert_eq!(table.solve().sets().to_vec(), sets.collect::<Vec<_>>());
    }

    #[test]
    fn every_broken_attribute_is_explained(table in tables(81, 6)) {
        for cards in triples(table.cards().len()).map(|set| set.map(|i| table.cards()[i])) {
            let reasons = mismatches(cards);
            prop_assert_eq!(reasons.len(), broken_attributes(cards));
            prop_assert_eq!(reasons.is_empty(), is_set(cards));
            for reason in reasons {
                let value = |by| values(cards[(reason.odd_one() + by) % 3])[reason.attribute() as usize];
                prop_assert!(value(0) != value(1) && value(1) == value(2));
            }
        }
    }

    #[test]
    fn disjoint_sets_agree_with_brute_force(table in tables(36, 18)) {
        let (outcome, packing) = (table.solve(), table.disjoint_sets());
        prop_assert!(packing.is_optimal());
        prop_assert!(packing.sets().iter().all(|set| outcome.sets().contains(set)));
        let used: HashSet<_> = packing.sets().iter().flatten().collect();
        prop_assert_eq!(used.len(), 3 * packing.sets().len());
        prop_assert_eq!(packing.sets().len(), most_disjoint(outcome.sets()));
    }

    #[test]
    fn each_hint_adds_one_card_of_the_same_set(table in tables(81, 15)) {
        let (outcome, hints) = (table.solve(), table.hints());
        prop_assert_eq!((hints[0].kind(), hints[0].set_count()), (HintKind::Count, outcome.sets().len()));
        let last = hints.last().unwrap().cards();
        prop_assert!(outcome.sets().is_empty() || outcome.sets().iter().any(|set| set == last));
        for (shown, hint) in hints.iter().enumerate() {
            prop_assert_eq!(hint.cards(), &last[..shown]);
        }
    }
}

#[test]
fn a_deal_follows_its_seed_and_has_the_sets_asked_for() {
    use gamevision_set::{Error, Generator};
    let deal = |seed| Generator::new(12).with_seed(seed).generate().unwrap();
    assert!(deal(1) == deal(1) && deal(1) != deal(2));
    for sets in 0..=6 {
        assert_eq!(
            Generator::new(12).with_sets(sets).generate().unwrap().solve().sets().len(),
            sets
        );
    }
    assert_eq!(Generator::new(81).generate().unwrap().solve().sets().len(), 1080);
    assert!(matches!(Generator::new(82).generate(), Err(Error::DealSize { .. })));
    assert!(matches!(Generator::new(3).with_sets(2).generate(), Err(Error::NoSuchDeal { .. })));
}
