//! Finds a word for each of a table's kinds.

use gamevision_core::statistics::sort_by_number;

/// What the network can call an ink, a fill and a shape. The standard values come first.
pub(super) const WORDS: [&[&str]; 3] = [
    &["red", "green", "purple", "orange", "yellow", "teal", "blue", "pink", "black"],
    &["solid", "striped", "open", "tinted", "dotted"],
    &["diamond", "oval", "squiggle", "rectangle", "triangle", "figure", "circle", "square"],
];

/// For further shapes without a name, after "figure".
const SPARE_SHAPES: [&str; 2] = ["emblem", "motif"];

/// Three different words for an attribute's values, given out surest first. `cards` has each card's
/// value, and its probability of each of `known`.
pub(super) fn words<'a>(
    known: &[&'static str],
    cards: impl Iterator<Item = (usize, &'a [f32])> + Clone,
) -> [&'static str; 3] {
    let mut claims = Vec::new();
    for value in 0..3 {
        let own = cards.clone().filter(|card| card.0 == value);
        let count = own.clone().count().max(1) as f32;
        // A value that no card has claims nothing, and so is left with the first: its standard word.
        for (index, &word) in known.iter().enumerate().cycle().skip(value).take(known.len()) {
            let chance =
                own.clone().map(|card| card.1[index]).fold(0.0, |sum, own| sum + own) / count;
            let spares = SPARE_SHAPES.into_iter().filter(|_| word == "figure");
            claims.extend([word].into_iter().chain(spares).map(|word| (chance, value, word)));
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
