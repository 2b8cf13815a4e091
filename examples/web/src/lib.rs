//! The games as WebAssembly, for the web page.
//!
//! The page's script knows no game. It gets a view as JSON (pieces to lay out, the fields that
//! correct them, outlines to light up) and pictures as PNG, and sends back what the user chose.

mod pictures;
mod set;
mod tents;
mod view;
mod words;

use std::error::Error;

use gamevision::{Game, Outcome, Reader, Reading, Report, Solver};
use gamevision_core::image::RgbImage;
use gamevision_core::{Stages, picture};
use gamevision_words::Search;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::view::{HintView, View};

/// More words than anybody scrolls through.
const MAX_WORDS: usize = 300;

/// One picture, and what has been read from it.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Session {
    picture: RgbImage,
    game: Option<Game>,
    report: Option<Report>,
}

/// A stage of reading.
#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct Stage {
    /// What the picture shows.
    pub name: String,
    /// The picture, small enough for a screen.
    pub png: Vec<u8>,
}

#[wasm_bindgen]
#[expect(clippy::missing_errors_doc, reason = "each error is a sentence for the page to show")]
impl Session {
    /// The size above which a file needn't be loaded to be refused.
    pub fn max_bytes() -> f64 {
        picture::MAX_BYTES as f64
    }

    /// Decodes a picture's file.
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8]) -> Result<Self, JsError> {
        Ok(Self { picture: picture::from_bytes(file)?, game: None, report: None })
    }

    /// Reads the picture as the game of this name, or as any if the name is empty, and solves it.
    pub fn read(&mut self, game: &str) -> Result<(), JsError> {
        self.game = serde_json::from_value(game.into()).ok();
        self.report = None;
        let reading = Reader::default().read(&self.picture, self.game, &mut Stages::none())?;
        self.solve(Ok(reading))
    }

    /// Gives the piece at `index` of the view new values for its fields, or removes it if there
    /// are none, and solves again.
    pub fn correct(&mut self, index: usize, values: Vec<String>) -> Result<(), JsError> {
        self.solve(match self.reading()?.clone() {
            Reading::Tents(reading) => tents::correct(reading, index, &values).map(Reading::Tents),
            Reading::Set(reading) => set::correct(reading, index, &values).map(Reading::Set),
            Reading::Words(reading) => words::correct(reading, index, &values).map(Reading::Words),
        })
    }

    /// Sets a word game's rules and list, and solves again. An empty list means the dictionary.
    pub fn search(&mut self, rules: &str, list: &str) -> Result<(), JsError> {
        let Reading::Words(reading) = self.reading()?.clone() else { return Ok(()) };
        self.solve(words::search(reading, rules, list).map(Reading::Words))
    }

    /// What the page shows, as JSON.
    pub fn view(&self) -> Result<String, JsError> {
        let report = self.report()?;
        let content = match (self.reading()?, report.outcome()) {
            (Reading::Tents(reading), Outcome::Tents(outcome)) => tents::content(reading, outcome),
            (Reading::Set(reading), Outcome::Set(outcome)) => set::content(reading, outcome),
            (Reading::Words(reading), Outcome::Words(outcome)) => words::content(reading, outcome),
            _ => unreachable!("a report's parts are of one game"),
        };
        Ok(serde_json::to_string(&View::new(report, &self.picture, content))?)
    }

    /// The line that `gamevision solve --json` prints.
    pub fn json(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(self.report()?)?)
    }

    /// The hint after `given` others, as JSON.
    pub fn hint(&self, given: usize) -> Result<String, JsError> {
        let hints = self.report()?.hints(given.saturating_add(2), None);
        Ok(serde_json::to_string(&HintView::new(&hints, given, self.reading()?))?)
    }

    /// The picture as PNG, small enough for a screen.
    pub fn preview(&self) -> Result<Vec<u8>, JsError> {
        pictures::preview(&self.picture)
    }

    /// The picture with the answer drawn on it, as PNG: at its own size, or for a screen.
    pub fn answer(&self, full_size: bool) -> Result<Vec<u8>, JsError> {
        let mut picture = self.picture.clone();
        self.report()?.draw(&mut picture);
        if full_size { pictures::png(&picture) } else { pictures::preview(&picture) }
    }

    /// Reads the picture again for its stages, which are there even if it has no board.
    pub fn stages(&self) -> Result<Vec<Stage>, JsError> {
        let mut stages = Vec::new();
        let keep = |name: &str, picture: RgbImage| {
            stages.push(pictures::preview(&picture).map(|png| Stage { name: name.into(), png }));
        };
        let _ = Reader::default().read(&self.picture, self.game, &mut Stages::new(keep));
        stages.into_iter().collect()
    }
}

/// A correction, or the sentence that says why it was refused.
type Corrected<T> = Result<T, Box<dyn Error>>;

impl Session {
    fn solve(&mut self, reading: Corrected<Reading>) -> Result<(), JsError> {
        let reading = reading.map_err(|cause| JsError::new(&cause.to_string()))?;
        let solver = Solver { search: Search::new().with_max_results(MAX_WORDS), budget: None };
        self.report = Some(Report::of_reading(reading, &solver));
        Ok(())
    }

    fn report(&self) -> Result<&Report, JsError> {
        self.report.as_ref().ok_or_else(nothing_read)
    }

    fn reading(&self) -> Result<&Reading, JsError> {
        self.report()?.reading().ok_or_else(nothing_read)
    }
}

fn nothing_read() -> JsError {
    JsError::new("no board has been read")
}
