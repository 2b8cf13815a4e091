//! A table: distinct cards in order, checked once on the way in, and its JSON.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::card::DECK_SIZE;
use crate::{Card, Error, Result};

/// Where a card lies in a picture: its four corners, as `[x, y]`.
pub(crate) type Corners = [[f64; 2]; 4];

/// The cards on a table: from 1 to 81, all different, in order.
///
/// It parses from text as people type it and from JSON, and prints as one card a line. In JSON it
/// is `{"cards": […]}`, where a card that was read from a picture also has its `corners`. Two
/// tables are equal when their cards are, wherever those lie.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Board", into = "Board")]
pub struct Puzzle {
    cards: Vec<Card>,
    corners: Vec<Option<Corners>>,
}

impl Puzzle {
    /// A table of these cards.
    ///
    /// # Errors
    /// When there are none, or one comes twice.
    pub fn new(cards: impl IntoIterator<Item = Card>) -> Result<Self> {
        Self::placed(cards.into_iter().map(|card| (card, None)))
    }

    /// Like [`Puzzle::new`], with each card's place in a picture where that is known.
    pub(crate) fn placed(cards: impl IntoIterator<Item = (Card, Option<Corners>)>) -> Result<Self> {
        let mut table = Self { cards: Vec::new(), corners: Vec::new() };
        for (card, corners) in cards {
            if let Some(earlier) = table.cards.iter().position(|&other| other == card) {
                let (first, second) = (earlier + 1, table.cards.len() + 1);
                return Err(Error::RepeatedCard { card, first, second });
            }
            table.cards.push(card);
            table.corners.push(corners);
        }
        if table.cards.is_empty() { Err(Error::NoCards) } else { Ok(table) }
    }

    /// The cards. Sets, hints and doubts name a card by its index here.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// Each card with its place in a picture, where that is known.
    pub(crate) fn places(&self) -> impl Iterator<Item = (Card, Option<Corners>)> {
        self.cards.iter().copied().zip(self.corners.iter().copied())
    }

    /// For each card of the deck, its index on the table.
    pub(crate) fn indices(&self) -> [Option<usize>; DECK_SIZE] {
        let mut indices = [None; DECK_SIZE];
        for (index, card) in self.cards.iter().enumerate() {
            indices[card.index()] = Some(index);
        }
        indices
    }
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        self.cards == other.cards
    }
}

impl Eq for Puzzle {}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cards.iter().try_for_each(|card| writeln!(f, "{card}"))
    }
}

/// A table as it stands in JSON.
#[derive(Serialize, Deserialize)]
pub(crate) struct Board {
    pub(crate) cards: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Entry {
    #[serde(flatten)]
    card: Card,
    #[serde(skip_serializing_if = "Option::is_none")]
    corners: Option<Corners>,
}

impl TryFrom<Board> for Puzzle {
    type Error = Error;

    fn try_from(board: Board) -> Result<Self> {
        Self::placed(board.cards.into_iter().map(|entry| (entry.card, entry.corners)))
    }
}

impl From<Puzzle> for Board {
    fn from(table: Puzzle) -> Self {
        Self { cards: table.places().map(|(card, corners)| Entry { card, corners }).collect() }
    }
}
