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
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Line => "line",
            Self::Path => "path",
        })
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.trim().to_ascii_lowercase().as_str() {
            "line" => Ok(Self::Line),
            "path" => Ok(Self::Path),
            _ => Err(Error::unknown_name("rules", name, "line or path")),
        }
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
