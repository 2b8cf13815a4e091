//! A board of any game with its answer, and the JSON that reports them.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, OnceLock};

use image::RgbImage;
use serde::ser::{Error as _, Serialize, SerializeMap, Serializer};

use super::erased::Value;
use super::{Board, Outcome, Puzzle, ReportedDoubt};
use crate::sheet::Sheet;
use crate::{Budget, ErrorKind};

impl Board {
    /// Solves it, within the game's own limit on the search.
    pub fn solve(&self) -> Report {
        Report::new(self, self.reading.solve(None))
    }

    /// Like [`Self::solve`], within `budget`.
    pub fn solve_within(&self, budget: &Budget) -> Report {
        Report::new(self, self.reading.solve(Some(budget)))
    }

    /// Has `solve` answer it, if its puzzle is a `P`. That is the way to give one game options.
    pub fn solve_with<P: Puzzle>(&self, solve: impl FnOnce(&P) -> P::Outcome) -> Option<Report> {
        Some(Report::new(self, Arc::new(solve(self.puzzle()?))))
    }
}

/// A solved puzzle of any game. It prints as its outcome does.
///
/// In JSON it has `game`, `board`, `solution`, `layout` (null for text) and `doubts`, and the
/// reading's [detail](super::Reading::detail) if it has one.
#[derive(Clone)]
pub struct Report {
    board: Board,
    outcome: Arc<dyn Value>,
    json: OnceLock<String>,
}

impl Report {
    fn new(board: &Board, outcome: Arc<dyn Value>) -> Self {
        Self { board: board.clone(), outcome, json: OnceLock::new() }
    }

    /// The game's name, as in JSON.
    pub fn game(&self) -> &'static str {
        self.board.game().name()
    }

    /// The board that it answers.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What solving gave, if that is an `O`.
    pub fn outcome<O: Outcome>(&self) -> Option<&O> {
        (&*self.outcome as &dyn Any).downcast_ref()
    }

    /// As [`Outcome::is_answer`].
    pub fn is_answer(&self) -> bool {
        self.board.reading.is_answer(&*self.outcome)
    }

    /// As [`Board::doubts`].
    pub fn doubts(&self) -> &[ReportedDoubt] {
        self.board.doubts()
    }

    /// The first `count` hints, or as many as there are. Each assumes that those before it were
    /// followed. Without a `budget`, the game's own limit on the search holds.
    pub fn hints(&self, count: usize, budget: Option<&Budget>) -> Vec<Hint> {
        self.board.reading.hints(&*self.outcome, count, budget).into_iter().map(Hint).collect()
    }

    /// Draws the answer and the doubts over the picture that was read.
    pub fn draw(&self, picture: &mut RgbImage) {
        self.board.reading.draw(picture, &*self.outcome);
    }

    /// Like [`Self::draw`], but gives away no more than one of its hints does.
    pub fn draw_hint(&self, picture: &mut RgbImage, hint: &Hint) {
        self.board.reading.draw(picture, &*hint.0);
    }

    /// As [`Puzzle::sheet`], with the answer.
    pub fn sheet(&self) -> Option<Sheet> {
        self.board.reading.sheet(Some(&*self.outcome))
    }

    /// One line of JSON. If a game's types fail to serialize, it has an `error` that says why.
    pub fn json(&self) -> &str {
        let failure = |cause: serde_json::Error| {
            let error = serde_json::json!({"kind": ErrorKind::Other, "message": cause.to_string()});
            format!(r#"{{"error":{error}}}"#)
        };
        self.json.get_or_init(|| serde_json::to_string(self).unwrap_or_else(failure))
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let reading = &self.board.reading;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("game", self.game())?;
        let fields = [
            ("board", reading.puzzle().json()),
            ("solution", self.outcome.json()),
            ("layout", reading.layout()),
            ("doubts", serde_json::value::to_raw_value(self.doubts())),
        ];
        for (name, json) in fields.into_iter().chain(reading.detail()) {
            map.serialize_entry(name, &json.map_err(S::Error::custom)?)?;
        }
        map.end()
    }
}

impl PartialEq for Report {
    fn eq(&self, other: &Self) -> bool {
        self.json() == other.json()
    }
}

impl Eq for Report {}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.outcome.fmt(f)
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Report").field(&self.json()).finish()
    }
}

/// One step of help in any game. It prints, and is in JSON, as the game's own hint.
#[derive(Clone)]
pub struct Hint(Arc<dyn Value>);

impl Serialize for Hint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.json().map_err(S::Error::custom)?.serialize(serializer)
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Hint").field(&self.to_string()).finish()
    }
}
