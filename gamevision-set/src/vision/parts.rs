//! A reading taken apart and put together again, for a tracker: the table, each card, each gap.

use gamevision_core::game::{Part, Witness};

use super::reading::{Cause, Gap, Reading, Seen};

impl Reading {
    pub(crate) fn parts(&self) -> Vec<Part> {
        let part = |text, outline, is_doubted| Part { text, outline, is_doubted };
        let cards =
            self.cards.iter().map(|it| part(it.card.to_string(), it.quad, it.concern.is_some()));
        let gaps = self.gaps.iter().map(|gap| part("?".to_owned(), Some(gap.quad), true));
        [part(String::new(), None, false)].into_iter().chain(cards).chain(gaps).collect()
    }

    pub(crate) fn assembled(&self, witnesses: &[Witness<Self>]) -> Option<Self> {
        let (mut cards, mut gaps) = (Vec::<Seen>::new(), Vec::new());
        for &Witness { reading, part, outline } in witnesses.get(1..)? {
            let (index, quad) = (part.checked_sub(1)?, outline?);
            match reading.cards.get(index) {
                // No one frame has a card twice, but two frames may have it in two places.
                Some(seen) if cards.iter().any(|other| other.card == seen.card) => {
                    gaps.push(Gap { quad, cause: Cause::Repeats(seen.card) });
                }
                Some(seen) => cards.push(Seen { quad: Some(quad), ..seen.clone() }),
                None => gaps.push(Gap { quad, ..*reading.gaps.get(index - reading.cards.len())? }),
            }
        }
        Self::new(cards, gaps, self.deck().clone(), self.likeness()).ok()
    }
}
