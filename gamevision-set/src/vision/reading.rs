//! What was read: the cards, where they lie, and the doubts, which are worded here.

use std::fmt;

use gamevision_core::geometry::{Point, Quad};
use gamevision_core::{Doubt, DoubtKind};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::deck::Deck;
use crate::{Card, Puzzle, Result};

/// A place on the table. In JSON it is `{"card": 3}` or `{"spot": [x, y]}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Place {
    /// A card, by its index in [`Puzzle::cards`]. It prints counted from one.
    Card(usize),
    /// The pixel, as `x` and `y`, in the middle of a card that is not in the puzzle.
    Spot(u32, u32),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Card(index) => write!(f, "card {}", index.saturating_add(1)),
            Self::Spot(x, y) => write!(f, "the card at x {x}, y {y}"),
        }
    }
}

/// Where each card lies in the picture.
///
/// In JSON it is `{"centers": [[x, y], …]}`, with `null` for a card that a correction added without
/// a place.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    quads: Vec<Option<Quad>>,
}

impl Layout {
    /// The outline of the card with this index, clockwise from its top left corner.
    pub fn quad(&self, card: usize) -> Option<Quad> {
        *self.quads.get(card)?
    }

    /// The middle of the card with this index.
    pub fn center(&self, card: usize) -> Option<Point> {
        Some(self.quad(card)?.center())
    }
}

impl Serialize for Layout {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let centers: Vec<_> =
            (0..self.quads.len()).map(|card| self.center(card).map(tenths)).collect();
        let mut layout = serializer.serialize_struct("Layout", 1)?;
        layout.serialize_field("centers", &centers)?;
        layout.end()
    }
}

/// A card of the puzzle.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Seen {
    pub(super) card: Card,
    pub(super) quad: Option<Quad>,
    pub(super) confidence: f32,
    pub(super) concern: Option<Concern>,
}

/// A doubt about a card, not yet tied to its index, which a correction may change.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Concern {
    pub(super) kind: DoubtKind,
    /// The rest of a sentence about the card.
    pub(super) reason: &'static str,
    pub(super) alternatives: Vec<Card>,
}

/// A card in the picture that is not in the puzzle.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Gap {
    pub(super) quad: Quad,
    pub(super) cause: Cause,
}

/// Why a card is left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cause {
    Unreadable,
    /// It looks like this card of the puzzle.
    Repeats(Card),
    /// It lies far from the others, as a discard pile does.
    Apart,
}

impl Gap {
    fn place(&self) -> Place {
        let center = self.quad.center();
        Place::Spot(center.x.round() as u32, center.y.round() as u32)
    }

    fn doubt(&self, deck: &Deck) -> Doubt<Place> {
        let place = self.place();
        let (kind, reason, card) = match self.cause {
            Cause::Unreadable => (DoubtKind::Unreadable, "could not be read".to_owned(), None),
            Cause::Repeats(card) => {
                let reason = format!("looks like a second {}", deck.describe(card));
                (DoubtKind::Inconsistent, reason, Some(card))
            }
            Cause::Apart => (DoubtKind::Uncertain, "lies apart from the others".to_owned(), None),
        };
        Doubt::new(kind, place, format!("{place} {reason}, and is left out"))
            .with_alternatives(card)
    }
}

/// A table as read from a picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub(super) cards: Vec<Seen>,
    pub(super) gaps: Vec<Gap>,
    puzzle: Puzzle,
    layout: Layout,
    deck: Deck,
    doubts: Vec<Doubt<Place>>,
    likeness: f32,
}

impl Reading {
    pub(super) fn new(cards: Vec<Seen>, gaps: Vec<Gap>, deck: Deck, likeness: f32) -> Result<Self> {
        let corners = |seen: &Seen| Some(seen.quad?.corners().map(tenths));
        let puzzle = Puzzle::placed(cards.iter().map(|seen| (seen.card, corners(seen))))?;
        let layout = Layout { quads: cards.iter().map(|seen| seen.quad).collect() };
        let doubt = |(index, seen): (usize, &Seen)| {
            let Concern { kind, reason, alternatives } = seen.concern.as_ref()?;
            let place = Place::Card(index);
            let message = format!("{place}, read as {}, {reason}", deck.describe(seen.card));
            Some(Doubt::new(*kind, place, message).with_alternatives(alternatives))
        };
        let doubts = cards
            .iter()
            .enumerate()
            .filter_map(doubt)
            .chain(gaps.iter().map(|gap| gap.doubt(&deck)));
        Ok(Self { doubts: doubts.collect(), cards, gaps, puzzle, layout, deck, likeness })
    }

    /// The cards, row by row from the top left.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// What each colour, shading and shape looks like in this picture's deck.
    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    /// The same reading, moved by `offset`: as it lies in the picture that a crop was cut from.
    #[must_use]
    pub fn translated(self, offset: crate::Vector) -> Self {
        self.mapped(|corner| corner + offset)
    }

    pub(crate) fn mapped(mut self, map: impl Fn(Point) -> Point) -> Self {
        let quads = self.cards.iter_mut().filter_map(|seen| seen.quad.as_mut());
        for quad in quads.chain(self.gaps.iter_mut().map(|gap| &mut gap.quad)) {
            *quad = Quad::new(quad.corners().map(&map));
        }
        Self::new(self.cards, self.gaps, self.deck, self.likeness).expect("the cards are the same")
    }

    /// Where each card lies.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// What may be wrong or missing. With any, "no set" holds only for the cards as read.
    pub fn doubts(&self) -> &[Doubt<Place>] {
        &self.doubts
    }

    /// How sure the reading of a place is, from 0 to 1, if the reading has that place.
    pub fn confidence(&self, place: Place) -> Option<f32> {
        match place {
            Place::Card(index) => Some(self.cards.get(index)?.confidence),
            Place::Spot(..) => self.gaps.iter().any(|gap| gap.place() == place).then_some(0.0),
        }
    }

    /// How much the picture looks like SET, from 0 to 1. Above 0.9 it is sure.
    pub fn likeness(&self) -> f32 {
        self.likeness
    }

    /// Where to touch the screen to take a set. `None` if one of its cards has no place.
    pub fn taps(&self, set: [usize; 3]) -> Option<[Point; 3]> {
        let [a, b, c] = set.map(|card| self.layout.center(card));
        Some([a?, b?, c?])
    }
}

/// A point as it stands in JSON.
fn tenths(point: Point) -> [f64; 2] {
    [point.x, point.y].map(|value| (f64::from(value) * 10.0).round() / 10.0)
}
