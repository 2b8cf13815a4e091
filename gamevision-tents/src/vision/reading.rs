//! What a picture was read as.

use std::fmt;

use gamevision_core::grid::Lattice;
use serde::Serialize;

use crate::{Cell, Doubt, Error, Line, Puzzle, Result};

/// The confidence of a place that is in no doubt: of a reading with none at all, and of any other.
const UNDOUBTED: [f32; 2] = [0.99, 0.9];

/// A part of a board that a [`Doubt`] can be about.
///
/// In JSON it is `"board"`, `{"cell": [2, 0]}` or `{"clue": {"row": 2}}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Place {
    /// The board as a whole.
    Board,
    /// The clue of a row or a column.
    Clue(Line),
    /// A cell.
    Cell(Cell),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board => f.write_str("the board"),
            Self::Clue(line) => write!(f, "the clue of {line}"),
            Self::Cell(cell) => cell.fmt(f),
        }
    }
}

/// A board as it was read: the puzzle with the player's marks, where it lies, and what is in doubt.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    puzzle: Puzzle,
    lattice: Lattice,
    /// Whether the clues of the rows are on the right, and those of the columns below.
    pub(super) clues_after: [bool; 2],
    doubts: Vec<Doubt<Place>>,
    /// The confidence at the place of each doubt.
    confidences: Vec<f32>,
    likeness: f32,
}

impl Reading {
    pub(super) fn new(
        puzzle: Puzzle,
        lattice: Lattice,
        clues_after: [bool; 2],
        doubts: Vec<(Doubt<Place>, f32)>,
        likeness: f32,
    ) -> Self {
        let (doubts, confidences) = doubts.into_iter().unzip();
        Self { puzzle, lattice, clues_after, doubts, confidences, likeness }
    }

    /// The trees, the clues, and the tents and grass that the player has placed.
    /// [`Solution::wrong_marks`](crate::Solution::wrong_marks) tells which of those are wrong.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Where each cell lies in the picture.
    pub fn layout(&self) -> &Lattice {
        &self.lattice
    }

    /// Where the trees or the clues may have been misread. Empty if the reader is sure.
    pub fn doubts(&self) -> &[Doubt<Place>] {
        &self.doubts
    }

    /// How likely a place is to be right, from 0 to 1, once the rules have had their say; for
    /// [`Place::Board`], that of its weakest place. `None` if the board has no such place.
    pub fn confidence(&self, place: Place) -> Option<f32> {
        let exists = match place {
            Place::Board => true,
            Place::Clue(Line::Row(row)) => row < self.puzzle.rows(),
            Place::Clue(Line::Column(column)) => column < self.puzzle.columns(),
            Place::Cell(cell) => self.puzzle.tile(cell).is_some(),
        };
        let doubts = self.doubts.iter().zip(&self.confidences);
        let own = doubts.filter(|(doubt, _)| place == Place::Board || place == *doubt.place());
        let undoubted = UNDOUBTED[usize::from(!self.doubts.is_empty())];
        exists.then(|| own.map(|(_, &confidence)| confidence).reduce(f32::min).unwrap_or(undoubted))
    }

    /// How much the picture looks like this game, from 0 to 1. Above 0.9 it surely is.
    pub fn likeness(&self) -> f32 {
        self.likeness
    }

    /// The reading with a person's correction in place of its puzzle. That settles the doubts at
    /// the places that it changes, and with them any about the board as a whole.
    ///
    /// # Errors
    /// [`Error::SizeMismatch`] when `puzzle` has other numbers of rows or columns.
    pub fn with_puzzle(mut self, puzzle: Puzzle) -> Result<Self> {
        let [expected, actual] =
            [&self.puzzle, &puzzle].map(|board| (board.rows(), board.columns()));
        if expected != actual {
            return Err(Error::SizeMismatch { expected, actual });
        }
        let stands = |(doubt, _): &(Doubt<Place>, f32)| match *doubt.place() {
            Place::Board => puzzle.without_marks() == self.puzzle.without_marks(),
            Place::Clue(line) => puzzle.clue(line) == self.puzzle.clue(line),
            Place::Cell(cell) => puzzle.tile(cell) == self.puzzle.tile(cell),
        };
        (self.doubts, self.confidences) =
            self.doubts.into_iter().zip(self.confidences).filter(stands).unzip();
        self.puzzle = puzzle;
        Ok(self)
    }
}
