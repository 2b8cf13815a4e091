//! Which game something is of.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{GameError, Puzzle};
use crate::Error;

/// A game. It prints as its title, and in JSON it is its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    name: &'static str,
    title: &'static str,
}

impl Game {
    /// The game whose puzzle is `P`.
    pub const fn of<P: Puzzle>() -> Self {
        Self { name: P::GAME, title: P::TITLE }
    }

    /// Its name in JSON and on a command line, such as `tents`.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// One of its own errors, as an [`Error::Game`].
    pub fn refusal(self, cause: impl GameError) -> Error {
        let Self { name: game, title } = self;
        Error::Game { game, title, kind: cause.kind(), cause: Box::new(cause) }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.title)
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}
