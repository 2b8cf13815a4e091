//! A puzzle of any game, as it was read from a picture or from text.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::erased::{AnyReading, Typed};
use super::{Game, Part, Puzzle, Reading, ReportedDoubt, Witness};
use crate::Result;
use crate::geometry::Rect;
use crate::sheet::Sheet;
use crate::warp::Homography;

/// A puzzle of any game with its doubts and, if it came from a picture, where it lies. It prints as
/// the puzzle does, and is cheap to clone.
#[derive(Clone)]
pub struct Board {
    pub(super) reading: Arc<dyn AnyReading>,
    doubts: Arc<[ReportedDoubt]>,
    is_pictured: bool,
}

impl Board {
    /// The board that a game's reader has read.
    pub fn of_reading(reading: impl Reading) -> Self {
        Self::of_any(Arc::new(reading))
    }

    /// The board of a puzzle that was parsed from `text`. If that is a report, the doubts in it
    /// stand wherever the puzzle is as it was.
    ///
    /// # Errors
    /// When a report's `doubts` are not in their form.
    pub fn of_text(text: &str, puzzle: impl Puzzle) -> Result<Self> {
        let doubts = ReportedDoubt::of_text(text, &puzzle)?.into();
        Ok(Self { reading: Arc::new(Typed(puzzle)), doubts, is_pictured: false })
    }

    /// Whose puzzle it is.
    pub fn game(&self) -> Game {
        self.reading.game()
    }

    /// The puzzle, if it is a `P`.
    pub fn puzzle<P: Puzzle>(&self) -> Option<&P> {
        (self.reading.puzzle() as &dyn Any).downcast_ref()
    }

    /// The reading, if it came from a picture and is an `R`.
    pub fn reading<R: Reading>(&self) -> Option<&R> {
        (&*self.reading as &dyn Any).downcast_ref()
    }

    /// Whether both are the same puzzle, wherever they lie and whatever their doubts.
    pub fn has_puzzle_of(&self, other: &Self) -> bool {
        self.game() == other.game() && self.to_string() == other.to_string()
    }

    /// Whether it came from a picture.
    pub fn is_pictured(&self) -> bool {
        self.is_pictured
    }

    /// What may have been misread.
    pub fn doubts(&self) -> &[ReportedDoubt] {
        &self.doubts
    }

    /// As [`Reading::bounds`].
    pub fn bounds(&self) -> Option<Rect> {
        self.reading.bounds()
    }

    /// As [`Puzzle::sheet`], without an answer.
    pub fn sheet(&self) -> Option<Sheet> {
        self.reading.sheet(None)
    }

    /// As [`Reading::moved`].
    pub fn moved(&self, motion: &Homography) -> Option<Self> {
        self.reading.moved(motion).map(Self::of_any)
    }

    pub(super) fn likeness(&self) -> f32 {
        self.reading.likeness()
    }

    pub(crate) fn has_loose_pieces(&self) -> bool {
        self.reading.has_loose_pieces()
    }

    pub(crate) fn parts(&self) -> Vec<Part> {
        self.reading.parts()
    }

    pub(crate) fn assembled(&self, witnesses: &[Witness<'_, Self>]) -> Option<Self> {
        let erased = witnesses.iter().map(|it| it.with(&*it.reading.reading as &dyn Any));
        self.reading.assembled(&Vec::from_iter(erased)).map(Self::of_any)
    }

    fn of_any(reading: Arc<dyn AnyReading>) -> Self {
        Self { doubts: reading.doubts().into(), reading, is_pictured: true }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reading.puzzle().fmt(f)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("game", &self.game().name())
            .field("puzzle", &self.to_string())
            .field("doubts", &self.doubts)
            .finish_non_exhaustive()
    }
}
