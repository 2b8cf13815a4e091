//! A user's correction: each card of the new table is matched to a place in the old reading, by the
//! firmest clue that there is.

use gamevision_core::geometry::{Point, Quad};

use super::reading::{Reading, Seen};
use crate::{Attribute, Card, Puzzle, Result};

/// A card that the user vouches for.
fn stated(card: Card, quad: Option<Quad>) -> Seen {
    Seen { card, quad, confidence: 1.0, concern: None }
}

impl Reading {
    /// The same picture with the cards as a user has corrected them: changed, added or removed.
    ///
    /// A card lies where its `corners` say, if it came from JSON that has them. Otherwise it keeps
    /// its place, or takes that of the most similar card that is gone, or that of a card that could
    /// not be read, or has none. The doubts at changed places are settled.
    ///
    /// # Errors
    /// None: any table is a valid correction. The result is as in the other games' crates.
    pub fn with_puzzle(self, puzzle: Puzzle) -> Result<Self> {
        let to_quad =
            |corners: [[f64; 2]; 4]| Quad::new(corners.map(|at| Point::from(at.map(|v| v as f32))));
        let mut cards: Vec<Seen> =
            puzzle.places().map(|(card, corners)| stated(card, corners.map(to_quad))).collect();
        let origins = self.origins(&cards);
        let mut gaps = self.gaps.clone();
        gaps.retain(|gap| !cards.iter().any(|new| lies_on(new, gap.quad)));
        for (new, origin) in cards.iter_mut().zip(origins) {
            match origin.map(|index| &self.cards[index]) {
                Some(old) if old.card == new.card => {
                    *new = Seen { quad: new.quad.or(old.quad), ..old.clone() }
                }
                Some(old) => new.quad = new.quad.or(old.quad),
                None if new.quad.is_none() && !gaps.is_empty() => {
                    new.quad = Some(gaps.remove(0).quad);
                }
                None => {}
            }
        }
        Self::new(cards, gaps, self.deck().clone(), self.likeness())
    }

    /// For each new card, the index of the old card in whose place it lies.
    fn origins(&self, cards: &[Seen]) -> Vec<Option<usize>> {
        let kept = cards.iter().zip(&self.cards).filter(|(new, old)| new.card == old.card).count();
        let is_edited_in_place = cards.len() == self.cards.len() && 2 * kept >= cards.len();
        let cost = |index: usize, origin: usize| {
            let (new, old) = (&cards[index], &self.cards[origin]);
            let differs = |each: &&Attribute| new.card.digit(**each) != old.card.digit(**each);
            match new.quad {
                Some(_) => lies_on(new, old.quad?).then_some(0),
                None if is_edited_in_place && index == origin => Some(1),
                None => Some(2 + Attribute::ALL.iter().filter(differs).count()),
            }
        };
        let pairs =
            (0..cards.len()).flat_map(|new| (0..self.cards.len()).map(move |old| (new, old)));
        let mut pairs: Vec<_> = pairs
            .filter_map(|(new, old)| Some((cost(new, old)?, new.abs_diff(old), new, old)))
            .collect();
        pairs.sort_unstable();
        let mut origins = vec![None; cards.len()];
        for (_, _, new, old) in pairs {
            if origins[new].is_none() && !origins.contains(&Some(old)) {
                origins[new] = Some(old);
            }
        }
        origins
    }
}

fn lies_on(card: &Seen, place: Quad) -> bool {
    card.quad.is_some_and(|quad| place.contains(quad.center()))
}
