//! Hints: each word is given away in two steps, where it starts and then all of it.

use std::fmt;

use gamevision_core::Cell;
use serde::Serialize;

use crate::{Outcome, Puzzle, Word, letters};

/// One step of help.
///
/// In JSON it is `{"kind": "first_letter", "cells": [[0, 2]], "message": "…"}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Hint {
    kind: HintKind,
    cells: Vec<Cell>,
    message: String,
}

/// How much a [`Hint`] gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HintKind {
    /// How long a word is, and where it starts.
    FirstLetter,
    /// The word, and all its cells.
    WholeWord,
}

impl Hint {
    /// How much it gives away.
    pub fn kind(&self) -> HintKind {
        self.kind
    }

    /// The cells given away, from the word's first letter on. There is at least one.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// A sentence for a person. Its wording may change.
    pub fn message(&self) -> &str {
        &self.message
    }

    fn pair(word: Word<'_>) -> [Self; 2] {
        let (text, cells) = (word.text(), word.first().cells());
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        let start = format!("A word of {} letters starts at {first}.", letters::length(text));
        let whole = match word.count() {
            1 => format!("It is {text}, and ends at {last}."),
            count => format!("It is {text}, and ends at {last}. It occurs {count} times."),
        };
        [
            Self { kind: HintKind::FirstLetter, cells: vec![first], message: start },
            Self { kind: HintKind::WholeWord, cells: cells.to_vec(), message: whole },
        ]
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Outcome {
    /// Two hints for each of the [`distinct`](Self::distinct) words, in that order.
    pub fn hints(&self) -> impl Iterator<Item = Hint> {
        self.distinct().into_iter().flat_map(Hint::pair)
    }
}

impl Puzzle {
    /// The [hints](Outcome::hints) to what [`Self::solve`] finds.
    ///
    /// ```
    /// let puzzle: gamevision_words::Puzzle = "XCAT\nwords: cat".parse()?;
    /// assert_eq!(puzzle.hints()[0].message(), "A word of 3 letters starts at row 1, column 2.");
    /// # Ok::<(), gamevision_words::Error>(())
    /// ```
    pub fn hints(&self) -> Vec<Hint> {
        self.solve().hints().collect()
    }
}
