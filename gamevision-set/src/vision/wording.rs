//! Finds a word for each of the table's kinds: its standard one, unless it plainly looks otherwise.

use gamevision_core::statistics::{median, sort_by_number};

use super::deck::{DRAWN, Deck};
use super::detect::frame::NEARLY_A_CIRCLE;
use super::detect::network::{Head, WORDS};
use super::groups::Group;
use crate::Card;

/// How much likelier another word must be to replace the standard one.
const PLAINLY: f32 = 4.0;

/// For further shapes without a name, after "figure".
const SPARE_SHAPES: [&str; 2] = ["emblem", "motif"];

/// The deck that these cards are from.
pub(super) fn deck(cards: &[(Card, &Group)]) -> Deck {
    let mut words = [0, 1, 2].map(|attribute| words(cards, attribute));
    for (value, word) in words[2].iter_mut().enumerate() {
        let own = cards.iter().filter(|(card, _)| card.shape() as usize == value);
        let elongation = median(own.map(|(_, group)| group.frame.elongation()));
        let has_long_symbols = |(_, group): &(Card, &Group)| group.is_familiar();
        // A low camera makes ovals round too, but not the whole table.
        let is_round = elongation.is_some_and(|elongation| elongation < NEARLY_A_CIRCLE)
            && 2 * cards.iter().filter(|card| has_long_symbols(card)).count() < cards.len();
        *word = match *word {
            "oval" if is_round => "circle",
            "rectangle" if is_round => "square",
            other => other,
        };
    }
    Deck { words }
}

/// Three different words for one attribute's values, given out surest first.
fn words(cards: &[(Card, &Group)], attribute: usize) -> [&'static str; 3] {
    let mut claims = Vec::new();
    for value in 0..3 {
        let own = cards.iter().filter(|(card, _)| card.digit(DRAWN[attribute]) == value);
        let count = own.clone().count().max(1) as f32;
        let mut chances: Head = own.map(|(_, group)| group.appearances[attribute].words).sum();
        chances[value] = PLAINLY * chances[value].max(f32::EPSILON);
        let known = WORDS[attribute].iter().zip(&chances);
        for (&word, chance) in known {
            let spares = SPARE_SHAPES.into_iter().filter(|_| word == "figure");
            claims
                .extend([word].into_iter().chain(spares).map(|word| (chance / count, value, word)));
        }
    }
    sort_by_number(&mut claims, |claim| -claim.0);
    let mut words = [""; 3];
    for (_, value, word) in claims {
        if words[value].is_empty() && !words.contains(&word) {
            words[value] = word;
        }
    }
    words
}
