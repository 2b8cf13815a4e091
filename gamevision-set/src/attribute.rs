//! The four ways in which cards differ, and the three values of each.
//!
//! The game fixes these lists, so the enums are exhaustive.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One of the four ways in which cards differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Attribute {
    /// How many symbols there are.
    Number,
    /// Their ink.
    Color,
    /// How they are filled.
    Shading,
    /// Their outline.
    Shape,
}

impl Attribute {
    /// All four, in the order in which a card is named.
    pub const ALL: [Self; 4] = [Self::Number, Self::Color, Self::Shading, Self::Shape];

    /// The words for this attribute's values, in the order of their `ALL`.
    pub(crate) const fn value_names(self) -> [&'static str; 3] {
        match self {
            Self::Number => ["1", "2", "3"],
            Self::Color => ["red", "green", "purple"],
            Self::Shading => ["solid", "striped", "open"],
            Self::Shape => ["diamond", "oval", "squiggle"],
        }
    }
}

impl fmt::Display for Attribute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Number => "number",
            Self::Color => "colour",
            Self::Shading => "shading",
            Self::Shape => "shape",
        })
    }
}

/// How many symbols a card shows. In JSON it is 1, 2 or 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Number {
    /// One symbol.
    One,
    /// Two symbols.
    Two,
    /// Three symbols.
    Three,
}

/// The ink of a card's symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Color {
    /// Red, or orange in some decks.
    Red,
    /// Green.
    Green,
    /// Purple, or blue in some decks.
    Purple,
}

/// How a card's symbols are filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shading {
    /// Filled with ink.
    Solid,
    /// Filled with lines.
    Striped,
    /// An outline alone.
    Open,
}

/// The outline of a card's symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// Four straight sides.
    Diamond,
    /// Two straight sides and round ends.
    Oval,
    /// A wave.
    Squiggle,
}

macro_rules! values {
    ($($name:ident: $($value:ident),*;)*) => {$(
        impl $name {
            /// The three values, in order.
            pub const ALL: [Self; 3] = [$(Self::$value),*];
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(Attribute::$name.value_names()[*self as usize])
            }
        }
    )*};
}

values! {
    Number: One, Two, Three;
    Color: Red, Green, Purple;
    Shading: Solid, Striped, Open;
    Shape: Diamond, Oval, Squiggle;
}

impl Number {
    /// 1, 2 or 3.
    pub const fn count(self) -> usize {
        self as usize + 1
    }

    /// The number of `count` symbols, if a card can have that many.
    pub fn from_count(count: usize) -> Option<Self> {
        Self::ALL.get(count.checked_sub(1)?).copied()
    }
}

impl Serialize for Number {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.count().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let count = usize::deserialize(deserializer)?;
        let found = serde::de::Unexpected::Unsigned(count as u64);
        Self::from_count(count).ok_or_else(|| serde::de::Error::invalid_value(found, &"1, 2 or 3"))
    }
}
