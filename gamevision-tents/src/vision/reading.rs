//! What a picture was read as.

use gamevision_core::grid::Lattice;
use gamevision_core::warp::Homography;

use super::Place;
use super::doubts::{Assessment, no_solution};
use crate::{Budget, Doubt, Error, Outcome, Puzzle, Result};

/// The solver's steps for a corrected puzzle, which are plenty for any that is published.
const STEPS: u64 = 1_000_000;
/// A doubt about the whole board says that some place is as likely wrong as not.
const EVEN: f32 = 0.5;

/// A board as it was read: the puzzle with the player's marks, where it lies, and what is in doubt.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub(super) puzzle: Puzzle,
    lattice: Lattice,
    /// Whether the clues of the rows are on the right, and those of the columns below.
    pub(super) clues_after: [bool; 2],
    pub(super) doubts: Vec<Doubt<Place>>,
    /// For each clue and each cell, the probability that it is right.
    pub(super) confidences: Vec<(Place, f32)>,
    likeness: f32,
}

impl Reading {
    pub(super) fn new(
        assessment: Assessment,
        lattice: Lattice,
        clues_after: [bool; 2],
        likeness: f32,
    ) -> Self {
        let Assessment { puzzle, confidences, doubts, .. } = assessment;
        Self { puzzle, lattice, clues_after, doubts, confidences, likeness }
    }

    /// The trees, the clues, and the tents and grass that the player has placed.
    /// [`Solution::wrong_marks`](crate::Solution::wrong_marks) tells which of those are wrong.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The same reading, moved by `offset`: as it lies in the picture that a crop was cut from.
    #[must_use]
    pub fn translated(self, offset: crate::Vector) -> Self {
        Self { lattice: self.lattice.translated(offset), ..self }
    }

    pub(crate) fn moved(&self, motion: &Homography) -> Option<Self> {
        Some(Self { lattice: self.lattice.moved(motion).ok()?, ..self.clone() })
    }

    /// Where each cell lies in the picture.
    pub fn layout(&self) -> &Lattice {
        &self.lattice
    }

    /// Where a tree, a clue or a mark may have been misread. Empty if the reader is sure.
    pub fn doubts(&self) -> &[Doubt<Place>] {
        &self.doubts
    }

    /// The probability that a place was read right, once the rules have had their say. For
    /// [`Place::Board`] it is that of the weakest place, and at most a half if the whole is in doubt.
    /// `None` if the board has no such place.
    pub fn confidence(&self, place: Place) -> Option<f32> {
        let own = self.confidences.iter().filter(|own| place == Place::Board || place == own.0);
        let is_doubted =
            place == Place::Board && self.doubts.iter().any(|doubt| *doubt.place() == place);
        Some(own.map(|own| own.1).reduce(f32::min)?.min(if is_doubted { EVEN } else { 1.0 }))
    }

    /// How much the picture looks like this game, from 0 to 1. Above 0.9 it surely is.
    pub fn likeness(&self) -> f32 {
        self.likeness
    }

    /// The reading with a person's correction in place of its puzzle. That settles the doubts at
    /// the places that it changes. If trees or clues change, it is solved again, and is in doubt as a
    /// whole only if it has no solution.
    ///
    /// # Errors
    /// [`Error::SizeMismatch`] when `puzzle` has other numbers of rows or columns.
    pub fn with_puzzle(mut self, puzzle: Puzzle) -> Result<Self> {
        let [expected, actual] =
            [&self.puzzle, &puzzle].map(|board| (board.rows(), board.columns()));
        if expected != actual {
            return Err(Error::SizeMismatch { expected, actual });
        }
        let stands = |place: Place| match place {
            Place::Board => puzzle.without_marks() == self.puzzle.without_marks(),
            Place::Clue(line) => puzzle.clue(line) == self.puzzle.clue(line),
            Place::Cell(cell) => puzzle.tile(cell) == self.puzzle.tile(cell),
        };
        self.doubts.retain(|doubt| stands(*doubt.place()));
        self.confidences.iter_mut().filter(|own| !stands(own.0)).for_each(|own| own.1 = 1.0);
        let is_another = !stands(Place::Board);
        self.puzzle = puzzle;
        if is_another {
            self.doubt_if_unsolvable();
        }
        Ok(self)
    }

    pub(super) fn doubt_if_unsolvable(&mut self) {
        let outcome = self.puzzle.without_marks().solve_within(&Budget::steps(STEPS));
        if matches!(outcome, Outcome::None { .. }) && !self.doubts.contains(&no_solution()) {
            self.doubts.insert(0, no_solution());
        }
    }
}
