//! A card is one byte: its four attributes are the digits of a number in base three.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Attribute, Color, Number, Shading, Shape};

/// How many cards a deck has.
pub(crate) const DECK_SIZE: usize = 81;

/// One of the 81 cards.
///
/// In JSON it is `{"number": 2, "color": "red", "shading": "striped", "shape": "oval"}`.
///
/// ```
/// use gamevision_set::{Card, Color, Number, Shading, Shape};
///
/// let card = Card::new(Number::Two, Color::Red, Shading::Striped, Shape::Oval);
/// assert_eq!(card.to_string(), "2 red striped oval");
/// assert_eq!("Two hatched red pills".parse::<Card>()?, card);
/// # Ok::<(), gamevision_set::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "Fields", into = "Fields")]
pub struct Card(u8);

impl Card {
    /// The card with these attributes.
    pub const fn new(number: Number, color: Color, shading: Shading, shape: Shape) -> Self {
        Self::from_digits([number as usize, color as usize, shading as usize, shape as usize])
    }

    /// All 81 cards, in order.
    pub fn deck() -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
        (0..DECK_SIZE as u8).map(Self)
    }

    /// How many symbols it shows.
    pub const fn number(self) -> Number {
        Number::ALL[self.digit(Attribute::Number)]
    }

    /// Their ink.
    pub const fn color(self) -> Color {
        Color::ALL[self.digit(Attribute::Color)]
    }

    /// How they are filled.
    pub const fn shading(self) -> Shading {
        Shading::ALL[self.digit(Attribute::Shading)]
    }

    /// Their outline.
    pub const fn shape(self) -> Shape {
        Shape::ALL[self.digit(Attribute::Shape)]
    }

    /// Its place in [`Card::deck`].
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// Which of its three values `attribute` has.
    pub(crate) const fn digit(self, attribute: Attribute) -> usize {
        self.index() / [27, 9, 3, 1][attribute as usize] % 3
    }

    /// The card with these values, each below three, in the order of [`Attribute::ALL`].
    pub(crate) const fn from_digits([number, color, shading, shape]: [usize; 4]) -> Self {
        Self((27 * number + 9 * color + 3 * shading + shape) as u8)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Attribute::ALL.map(|each| each.value_names()[self.digit(each)]).join(" "))
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Card({self})")
    }
}

/// A card as it stands in JSON.
#[derive(Serialize, Deserialize)]
struct Fields {
    number: Number,
    #[serde(alias = "colour")]
    color: Color,
    shading: Shading,
    shape: Shape,
}

impl From<Fields> for Card {
    fn from(Fields { number, color, shading, shape }: Fields) -> Self {
        Self::new(number, color, shading, shape)
    }
}

impl From<Card> for Fields {
    fn from(card: Card) -> Self {
        let (number, color) = (card.number(), card.color());
        Self { number, color, shading: card.shading(), shape: card.shape() }
    }
}
