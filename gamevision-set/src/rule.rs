//! The game's one rule: in a set, each attribute is all alike or all different.
//!
//! With values 0, 1 and 2, both cases are just those in which the three sum to a multiple of three.

use std::fmt;

use serde::Serialize;

use crate::{Attribute, Card};

/// The one card that makes a set with `a` and `b`. If they are the same card, it is that card.
///
/// ```
/// let (a, b) = ("1 red open oval".parse()?, "2 red solid oval".parse()?);
/// assert_eq!(gamevision_set::third(a, b).to_string(), "3 red striped oval");
/// # Ok::<(), gamevision_set::Error>(())
/// ```
pub fn third(a: Card, b: Card) -> Card {
    Card::from_digits(Attribute::ALL.map(|each| (6 - a.digit(each) - b.digit(each)) % 3))
}

/// Whether these are three different cards that make a set.
pub fn is_set([a, b, c]: [Card; 3]) -> bool {
    a != b && third(a, b) == c
}

/// Why three cards are not a set: each attribute in which two agree and the other doesn't.
///
/// It is empty for a set, and for one card given three times.
///
/// ```
/// let cards = ["1 red open oval", "2 red open oval", "3 green open oval"];
/// let reasons = gamevision_set::mismatches(cards.map(|card| card.parse().unwrap()));
/// assert_eq!(reasons[0].to_string(), "Two are red, but one is green.");
/// ```
pub fn mismatches(cards: [Card; 3]) -> Vec<Mismatch> {
    Attribute::ALL.into_iter().filter_map(|attribute| Mismatch::find(cards, attribute)).collect()
}

/// An attribute in which two of three cards agree and the other doesn't.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Mismatch {
    attribute: Attribute,
    odd_one: usize,
    message: String,
}

impl Mismatch {
    fn find(cards: [Card; 3], attribute: Attribute) -> Option<Self> {
        let values = cards.map(|card| card.digit(attribute));
        let after = |at: usize, by: usize| values[(at + by) % 3];
        let odd_one =
            (0..3).find(|&at| after(at, 1) == after(at, 2) && after(at, 1) != values[at])?;
        let [pair, odd] = [1, 0].map(|by| attribute.value_names()[after(odd_one, by)]);
        let message = match attribute {
            Attribute::Number if pair == "1" => format!("Two have 1 symbol, but one has {odd}."),
            Attribute::Number => format!("Two have {pair} symbols, but one has {odd}."),
            Attribute::Shape => format!("Two have {pair}s, but one has {odd}s."),
            Attribute::Color | Attribute::Shading => format!("Two are {pair}, but one is {odd}."),
        };
        Some(Self { attribute, odd_one, message })
    }

    /// The attribute that breaks the rule.
    pub fn attribute(&self) -> Attribute {
        self.attribute
    }

    /// Which of the three cards differs from the other two, counted from zero.
    pub fn odd_one(&self) -> usize {
        self.odd_one
    }
}

/// A sentence for a person. Its wording may change.
impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
