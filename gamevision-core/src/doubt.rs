//! What a reader is unsure of.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A part of a reading that may be wrong. `Place` is the game's way to name that part.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Doubt<Place> {
    kind: DoubtKind,
    place: Place,
    alternatives: Vec<String>,
    message: String,
}

/// Why a part of a reading is in doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DoubtKind {
    /// Another reading is nearly as likely.
    Uncertain,
    /// The game's rules overrode a confident classification.
    Overridden,
    /// Something is there that could not be read.
    Unreadable,
    /// The reading breaks the game's rules, and no close alternative mends it.
    Inconsistent,
}

impl<Place> Doubt<Place> {
    /// A doubt with no alternatives. `message` is a sentence for a person, and names the place.
    pub fn new(kind: DoubtKind, place: Place, message: impl Into<String>) -> Self {
        Self { kind, place, alternatives: Vec::new(), message: message.into() }
    }

    /// Sets what else the place might hold, likeliest first.
    #[must_use]
    pub fn with_alternatives(self, alternatives: impl IntoIterator<Item: ToString>) -> Self {
        Self { alternatives: alternatives.into_iter().map(|a| a.to_string()).collect(), ..self }
    }

    /// Why it is in doubt.
    pub fn kind(&self) -> DoubtKind {
        self.kind
    }

    /// What is in doubt.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// What else the place might hold, likeliest first, in the game's text form.
    pub fn alternatives(&self) -> &[String] {
        &self.alternatives
    }

    /// A sentence for a person. Its wording may change.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl<Place> fmt::Display for Doubt<Place> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
