//! A puzzle with its outcome and, if it came from a picture, its reading.

use gamevision_core::game::ReportedDoubt;
use gamevision_core::image::RgbImage;
use gamevision_set::Deck;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{Game, Outcome, Puzzle, Reading, Solver};

/// All that is known of one input. Its parts are all of one game.
///
/// In JSON it has `game`, `board`, `solution`, `layout` (null without a picture) and `doubts`, and
/// `deck` for SET cards that are not the standard ones.
#[derive(Clone, Debug)]
pub struct Report {
    puzzle: Puzzle,
    outcome: Outcome,
    doubts: Vec<ReportedDoubt>,
    reading: Option<Reading>,
}

impl Report {
    /// Solves a puzzle that came as text.
    pub fn of_puzzle(puzzle: Puzzle, solver: &Solver) -> Self {
        Self { outcome: solver.solve(&puzzle), puzzle, doubts: Vec::new(), reading: None }
    }

    /// Adds the doubts that came with the text.
    #[must_use]
    pub fn with_doubts(self, doubts: Vec<ReportedDoubt>) -> Self {
        Self { doubts, ..self }
    }

    /// Solves a puzzle that came as a picture.
    pub fn of_reading(reading: Reading, solver: &Solver) -> Self {
        let report = Self::of_puzzle(reading.puzzle(), solver).with_doubts(reading.doubts());
        Self { reading: Some(reading), ..report }
    }

    /// Whose puzzle it is.
    pub fn game(&self) -> Game {
        self.puzzle.game()
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// What solving it gave.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// What was read, if the puzzle came from a picture.
    pub fn reading(&self) -> Option<&Reading> {
        self.reading.as_ref()
    }

    /// What may have been misread.
    pub fn doubts(&self) -> &[ReportedDoubt] {
        &self.doubts
    }

    /// What the cards look like, if the puzzle is a picture of SET.
    pub fn deck(&self) -> Option<&Deck> {
        match self.reading()? {
            Reading::Set(reading) => Some(reading.deck()),
            _ => None,
        }
    }

    /// Draws the answer and the doubts over the picture that was read.
    pub fn draw(&self, picture: &mut RgbImage) {
        match (&self.reading, &self.outcome) {
            (Some(Reading::Tents(read)), Outcome::Tents(outcome)) => read.draw(picture, outcome),
            (Some(Reading::Set(read)), Outcome::Set(outcome)) => read.draw(picture, outcome),
            (Some(Reading::Words(read)), Outcome::Words(outcome)) => read.draw(picture, outcome),
            _ => {}
        }
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("game", &self.game())?;
        map.serialize_entry("board", &self.puzzle)?;
        map.serialize_entry("solution", &self.outcome)?;
        match &self.reading {
            Some(Reading::Tents(reading)) => map.serialize_entry("layout", reading.layout()),
            Some(Reading::Set(reading)) => map.serialize_entry("layout", reading.layout()),
            Some(Reading::Words(reading)) => map.serialize_entry("layout", reading.layout()),
            None => map.serialize_entry("layout", &()),
        }?;
        map.serialize_entry("doubts", &self.doubts)?;
        if let Some(deck) = self.deck().filter(|deck| !deck.is_standard()) {
            map.serialize_entry("deck", deck)?;
        }
        map.end()
    }
}
