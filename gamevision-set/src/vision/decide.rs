//! Names all cards of a table jointly, and says which are in doubt.
//!
//! Each has one of the table's kinds of ink, fill and shape, and no card lies twice. The surest takes
//! its name first, and each later one the likeliest name that is still free.

use gamevision_core::DoubtKind;
use gamevision_core::statistics::sort_by_number;

use super::classify::Candidate;
use super::deck::{DRAWN, Deck};
use super::kinds::Sortings;
use super::reading::{Cause, Concern, Gap, Seen};
use super::wording::{self, WORDS};
use crate::Card;
use crate::card::DECK_SIZE;

/// A name that is less likely than this is no alternative.
const FAR_FETCHED: f32 = 0.01;

/// The most alternatives that a doubt lists.
const MOST_ALTERNATIVES: usize = 3;

/// A card's probability of each name.
struct Names([f32; DECK_SIZE]);

impl Names {
    fn new(weight: impl Fn(Card) -> f32) -> Self {
        let total: f32 = Card::deck().map(&weight).sum();
        let mut chances = [0.0; DECK_SIZE];
        Card::deck().for_each(|card| chances[card.index()] = weight(card) / total);
        Self(chances)
    }

    fn of(&self, card: Card) -> f32 {
        self.0[card.index()]
    }

    /// All names, the likeliest first.
    fn ranked(&self) -> Vec<Card> {
        let mut names: Vec<Card> = Card::deck().collect();
        sort_by_number(&mut names, |&card| -self.of(card));
        names
    }

    fn best(&self) -> Card {
        self.ranked()[0]
    }
}

/// The table's cards in order, those left out because they repeat another, and their deck.
pub(super) fn name_cards(
    candidates: &[Candidate],
    least_confidence: f32,
) -> (Vec<Seen>, Vec<Gap>, Deck) {
    let (alone, deck) = by_their_looks(candidates);
    // A name is free for a card as far as all the others aren't that card.
    let jointly = |own: usize| {
        let others = || alone.iter().enumerate().filter(move |other| other.0 != own);
        let freedom = |card| others().map(|(_, names)| 1.0 - names.of(card)).product::<f32>();
        Names::new(|card| alone[own].of(card) * freedom(card).max(f32::EPSILON))
    };
    let jointly: Vec<Names> = (0..alone.len()).map(jointly).collect();
    let mut surest_first: Vec<usize> = (0..alone.len()).collect();
    sort_by_number(&mut surest_first, |&index| -alone[index].of(alone[index].best()));
    let mut names = vec![None; alone.len()];
    for index in surest_first {
        let is_open =
            |card: &Card| alone[index].of(*card) > FAR_FETCHED && !names.contains(&Some(*card));
        names[index] = jointly[index].ranked().into_iter().find(is_open);
    }
    let left_out = (0..alone.len()).filter(|&index| names[index].is_none());
    let gap = |index: usize| Gap {
        quad: candidates[index].quad,
        cause: Cause::Repeats(alone[index].best()),
    };
    let gaps: Vec<Gap> = left_out.map(gap).collect();
    let confidence =
        |index: usize| Some(candidates[index].readable * jointly[index].of(names[index]?));
    let lowest_trusted = lowest_trusted((0..alone.len()).filter_map(confidence), least_confidence);
    let seen = |index: usize| {
        let (card, confidence) = (names[index]?, confidence(index)?);
        let (alone, jointly) = (&alone[index], &jointly[index]);
        let concern = if gaps.iter().any(|gap| gap.cause == Cause::Repeats(card)) {
            Some(concern(DoubtKind::Inconsistent, "looks just like another card", card, jointly))
        } else if alone.best() != card && alone.of(alone.best()) >= least_confidence {
            Some(concern(
                DoubtKind::Overridden,
                "looks more like a card that lies elsewhere",
                card,
                alone,
            ))
        } else {
            (confidence < lowest_trusted)
                .then(|| concern(DoubtKind::Uncertain, "is hard to make out", card, jointly))
        };
        Some(Seen { card, quad: Some(candidates[index].quad), confidence, concern })
    };
    ((0..alone.len()).filter_map(seen).collect(), gaps, deck)
}

/// The lowest confidence that needs no doubt. One wrong card spoils a set, so the surest cards are
/// trusted only while any three of them are all right with the probability `least_confidence`.
fn lowest_trusted(confidences: impl Iterator<Item = f32>, least_confidence: f32) -> f32 {
    let mut confidences: Vec<f32> = [1.0; 2].into_iter().chain(confidences).collect();
    sort_by_number(&mut confidences, |&confidence| -confidence);
    let trusted = confidences.array_windows().take_while(|[a, b, c]| a * b * c >= least_confidence);
    trusted.last().map_or(f32::INFINITY, |&[.., lowest]| lowest)
}

/// Each card's names, given the table's kinds, and the words for those.
fn by_their_looks(candidates: &[Candidate]) -> (Vec<Names>, Deck) {
    let mut deck = Deck::default();
    let values = [0, 1, 2].map(|attribute| {
        let embeddings: Vec<_> = candidates.iter().map(|card| card.embeddings[attribute]).collect();
        let sortings = Sortings::new(&embeddings);
        let words = candidates.iter().map(|card| &card.words[attribute][..]);
        deck.words[attribute] =
            wording::words(WORDS[attribute], sortings.best().iter().copied().zip(words));
        sortings.marginals(deck.words[attribute] != DRAWN[attribute].value_names())
    });
    let names = |(index, candidate): (usize, &Candidate)| {
        Names::new(|card| {
            let looks =
                DRAWN.iter().zip(&values).map(|(&each, values)| values[index][card.digit(each)]);
            candidate.numbers[card.number() as usize] * looks.product::<f32>()
        })
    };
    (candidates.iter().enumerate().map(names).collect(), deck)
}

fn concern(kind: DoubtKind, reason: &'static str, card: Card, names: &Names) -> Concern {
    let others =
        names.ranked().into_iter().filter(|&other| other != card && names.of(other) > FAR_FETCHED);
    Concern { kind, reason, alternatives: others.take(MOST_ALTERNATIVES).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_risks_of_three_cards_add_up_to_a_doubt() {
        assert_eq!(lowest_trusted([0.95; 81].into_iter(), 0.8), 0.95);
        assert_eq!(lowest_trusted([0.85, 1.0, 0.99].into_iter(), 0.8), 0.85);
        assert_eq!(lowest_trusted([0.85, 0.92, 0.9].into_iter(), 0.8), 0.9);
        assert!(lowest_trusted([0.7].into_iter(), 0.8) > 0.7);
    }
}
