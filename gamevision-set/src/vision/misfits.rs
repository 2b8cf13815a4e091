//! Weighs each card against the others. Seen alone, a slip of paper or an icon may pass for a card of
//! some deck, but not for one of this table's.

use super::classify::Candidate;
use super::kinds::Sortings;
use super::reading::{Cause, Gap};
use super::table::Table;

/// Makes cards less likely to be readable as far as they don't fit in, and gaps of the unlikely.
pub(super) fn set_aside(Table { cards, gaps }: &mut Table) {
    for attribute in 0..3 {
        let embeddings: Vec<_> = cards.iter().map(|card| card.embeddings[attribute]).collect();
        let sortings = Sortings::new(&embeddings);
        for (index, Candidate { readable, .. }) in cards.iter_mut().enumerate() {
            // A card that is mostly hidden fits in too, so fitting in shows nothing.
            let weighed = *readable * sortings.belonging(&embeddings, index).min(0.0).exp();
            *readable = weighed / (weighed + 1.0 - *readable);
        }
    }
    let misfits = cards.extract_if(.., |card| !card.is_readable());
    gaps.extend(misfits.map(|card| Gap { quad: card.quad, cause: Cause::Unreadable }));
}
