//! What each value looks like in the deck that was read.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::{Attribute, Card, Color, Shading, Shape};

/// The attributes in which decks differ. All decks count alike.
pub(super) const DRAWN: [Attribute; 3] = [Attribute::Color, Attribute::Shading, Attribute::Shape];

/// The words for a deck's three inks, three fills and three shapes.
///
/// A set depends only on which values are the same, so any deck is read into the standard
/// [`Card`]s. This says what stands for each: [`Shape::Diamond`] may be a rectangle. A value that no
/// card on the table has keeps its standard word.
///
/// In JSON it is `{"color": {"red": "red", "green": "blue", …}, "shading": {…}, "shape": {…}}`.
///
/// ```
/// let deck = gamevision_set::Deck::default();
/// assert_eq!(deck.describe("two hatched red pills".parse()?), "2 red striped oval");
/// assert!(deck.is_standard());
/// # Ok::<(), gamevision_set::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Deck {
    /// By attribute, as in [`DRAWN`], and by value.
    pub(super) words: [[&'static str; 3]; 3],
}

impl Default for Deck {
    /// The standard deck.
    fn default() -> Self {
        Self { words: DRAWN.map(Attribute::value_names) }
    }
}

impl Deck {
    /// The ink that stands for `color`, such as "blue".
    pub fn color(&self, color: Color) -> &str {
        self.words[0][color as usize]
    }

    /// The fill that stands for `shading`, such as "dotted".
    pub fn shading(&self, shading: Shading) -> &str {
        self.words[1][shading as usize]
    }

    /// The outline that stands for `shape`, such as "rectangle". Adding "s" gives its plural.
    pub fn shape(&self, shape: Shape) -> &str {
        self.words[2][shape as usize]
    }

    /// A card as it looks, in the form in which a [`Card`] prints: "2 blue dotted rectangle".
    pub fn describe(&self, card: Card) -> String {
        let (color, shading) = (self.color(card.color()), self.shading(card.shading()));
        format!("{} {color} {shading} {}", card.number(), self.shape(card.shape()))
    }

    /// Whether every value has its standard word.
    pub fn is_standard(&self) -> bool {
        *self == Self::default()
    }
}

impl Serialize for Deck {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Words([&'static str; 3], [&'static str; 3]);

        impl Serialize for Words {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(self.0.iter().zip(self.1))
            }
        }

        let mut map = serializer.serialize_map(Some(DRAWN.len()))?;
        for (attribute, words) in DRAWN.into_iter().zip(self.words) {
            map.serialize_entry(&attribute, &Words(attribute.value_names(), words))?;
        }
        map.end()
    }
}
