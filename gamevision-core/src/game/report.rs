//! The answer to a puzzle of any game, with the game's own types erased.

use std::fmt;

use serde::Serialize;

use super::{Outcome, Puzzle, Reading, ReportedDoubt};
use crate::{Error, Result};

/// A solved puzzle of any game. It prints as its outcome does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    game: &'static str,
    is_answer: bool,
    doubts: Vec<String>,
    text: String,
    json: String,
}

#[derive(Serialize)]
struct Json<'a, P: Puzzle, Layout> {
    game: &'static str,
    board: &'a P,
    solution: &'a P::Outcome,
    layout: Layout,
    doubts: &'a [ReportedDoubt],
}

impl Report {
    pub(super) fn of_text(text: &str, puzzle: &impl Puzzle) -> Result<Self> {
        Self::new(puzzle, (), &ReportedDoubt::of_text(text, puzzle)?)
    }

    pub(super) fn of_reading(reading: &impl Reading) -> Result<Self> {
        let doubts = ReportedDoubt::of_reading(reading.doubts(), reading.puzzle());
        Self::new(reading.puzzle(), reading.layout(), &doubts)
    }

    fn new<P: Puzzle>(board: &P, layout: impl Serialize, doubts: &[ReportedDoubt]) -> Result<Self> {
        let solution = &board.solve();
        let json = serde_json::to_string(&Json { game: P::GAME, board, solution, layout, doubts });
        Ok(Self {
            game: P::GAME,
            is_answer: solution.is_answer(),
            doubts: doubts.iter().map(ReportedDoubt::to_string).collect(),
            text: solution.to_string(),
            json: json
                .map_err(|cause| Error::parameter(P::GAME, format!("has no JSON: {cause}")))?,
        })
    }

    /// The game's name, as in JSON.
    pub fn game(&self) -> &'static str {
        self.game
    }

    /// As [`Outcome::is_answer`].
    pub fn is_answer(&self) -> bool {
        self.is_answer
    }

    /// The message of each doubt. Text has none, unless it is a report.
    pub fn doubts(&self) -> &[String] {
        &self.doubts
    }

    /// One line with `game`, `board`, `solution`, `layout` (null for text) and `doubts`.
    pub fn json(&self) -> &str {
        &self.json
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
