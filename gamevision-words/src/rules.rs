//! How a word may run through a grid.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// The shape that a word takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rules {
    /// A straight line, as in a printed word search.
    #[default]
    Line,
    /// A path from neighbour to neighbour that uses no cell twice, as in Boggle.
    Path,
    /// Any tiles in any order, each at most once, as in Wordscapes.
    Any,
    /// A path, and the words together use every tile once, as in Strands.
    Cover,
    /// Like [`Self::Cover`], and after each word the tiles above it fall, as in WordBrain.
    Falling,
}

impl Rules {
    /// All of them.
    pub const ALL: &[Self] = &[Self::Line, Self::Path, Self::Any, Self::Cover, Self::Falling];

    /// Whether the answer is some words that use every tile once.
    pub fn uses_every_tile(self) -> bool {
        matches!(self, Self::Cover | Self::Falling)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Line => "line",
            Self::Path => "path",
            Self::Any => "any",
            Self::Cover => "cover",
            Self::Falling => "falling",
        })
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let named = Self::ALL.iter().find(|it| it.to_string().eq_ignore_ascii_case(name.trim()));
        let unknown = || Error::unknown_name("rules", name, "line, path, any, cover or falling");
        named.copied().ok_or_else(unknown)
    }
}

/// A step from a cell to one of its eight neighbours.
///
/// It parses from its name (`down-right`) or from a compass point (`se`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Right,
    DownRight,
    Down,
    DownLeft,
    Left,
    UpLeft,
    Up,
    UpRight,
}

impl Direction {
    /// All eight, clockwise from [`Self::Right`].
    pub const ALL: [Self; 8] = [
        Self::Right,
        Self::DownRight,
        Self::Down,
        Self::DownLeft,
        Self::Left,
        Self::UpLeft,
        Self::Up,
        Self::UpRight,
    ];

    /// The change of row and the change of column.
    pub const fn step(self) -> (isize, isize) {
        match self {
            Self::Right => (0, 1),
            Self::DownRight => (1, 1),
            Self::Down => (1, 0),
            Self::DownLeft => (1, -1),
            Self::Left => (0, -1),
            Self::UpLeft => (-1, -1),
            Self::Up => (-1, 0),
            Self::UpRight => (-1, 1),
        }
    }

    const fn names(self) -> [&'static str; 2] {
        match self {
            Self::Right => ["right", "e"],
            Self::DownRight => ["down-right", "se"],
            Self::Down => ["down", "s"],
            Self::DownLeft => ["down-left", "sw"],
            Self::Left => ["left", "w"],
            Self::UpLeft => ["up-left", "nw"],
            Self::Up => ["up", "n"],
            Self::UpRight => ["up-right", "ne"],
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names()[0])
    }
}

impl FromStr for Direction {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let plain = name.trim().to_ascii_lowercase().replace(['_', ' '], "-");
        let expected = "right, down, left, up, a diagonal such as down-right, or a compass point";
        (Self::ALL.into_iter())
            .find(|direction| direction.names().contains(&plain.as_str()))
            .ok_or_else(|| Error::unknown_name("direction", name, expected))
    }
}
