//! The games as WebAssembly, for the web page.
//!
//! The page's script knows no game's rules. It sends a request, which lists all that the user has
//! done, and gets a view: pieces, the fields that correct them, and marks to draw over the picture.
//! A session remembers only what it has read, so the same request always gives the same view.

mod board;
mod generate;
mod grid;
mod live;
mod pictures;
mod request;
mod set;
mod stages;
mod tents;
mod view;
mod words;

use gamevision::games;
use gamevision_core::game::Game;
use gamevision_core::image::RgbImage;
use gamevision_core::picture::{self, Encoded, Pages};
use gamevision_core::{Error, Stages, text};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

pub use crate::generate::generate;
pub use crate::live::Live;
use crate::request::Request;
pub use crate::stages::Stage;
use crate::view::{Board, View};

/// A value, or the sentence that says why there is none.
type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

/// The boards of one picture, in reading order.
type Boards = Vec<Box<dyn Board>>;

/// One picture or text, and the boards that were last read from it.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Session {
    source: Source,
    /// What is uncertain about the file and not about a board, in sentences.
    doubts: Vec<String>,
    /// The game that was asked for, and what came of it.
    read: Option<(Option<Game>, Result<Boards>)>,
}

#[derive(Debug)]
enum Source {
    Picture(RgbImage),
    Text(String),
}

#[wasm_bindgen]
#[expect(clippy::missing_errors_doc, reason = "each error is a sentence for the page to show")]
impl Session {
    /// The size above which a file needn't be loaded to be refused.
    pub fn max_bytes() -> f64 {
        picture::MAX_BYTES as f64
    }

    /// Whether a file is a picture in a format that only a browser may know.
    pub fn is_foreign(file: &[u8]) -> bool {
        matches!(Encoded::new(file), Err(Error::UnsupportedFormat { .. }))
    }

    /// Whether a file is no picture, and short enough to be a puzzle's text.
    pub fn may_be_text(file: &[u8]) -> bool {
        file.len() <= text::MAX_BYTES && matches!(Pages::new(file), Err(Error::NotAPicture))
    }

    /// Decodes a picture, or takes the `text` that the browser has made of the file.
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8], text: Option<String>) -> Result<Self, JsError> {
        match text {
            Some(text) => Self::of_text(text::accept(file, &text)?),
            None => Self::of_pages(Pages::new(file)?),
        }
    }

    /// What the page shows for a request. Both are JSON.
    pub fn view(&mut self, request: &str) -> Result<String, JsError> {
        let request: Request = serde_json::from_str(request)?;
        let game = request.game();
        self.read.take_if(|(read, _)| *read != game);
        let (_, boards) = self.read.get_or_insert_with(|| (game, self.source.boards(game)));
        let size = self.source.picture().map(RgbImage::dimensions);
        let view = match boards {
            Ok(boards) => View::new(size, boards, &self.doubts, &request),
            // A picture without a board is still worth showing, with its stages.
            Err(cause) if size.is_some() => Ok(View::refusal(size, cause.to_string())),
            Err(cause) => Err(cause.to_string().into()),
        };
        Ok(serde_json::to_string(&view.map_err(|cause| JsError::new(&cause.to_string()))?)?)
    }

    /// The upright picture as PNG, shrunk to at most `side` pixels. Text has none.
    pub fn picture(&self, side: u32) -> Result<Option<Vec<u8>>, JsError> {
        self.source.picture().map(|picture| pictures::png(picture, side)).transpose()
    }

    /// Reads the picture again for its stages, as the game of this name or else as any. They are
    /// there even if it has no board.
    pub fn stages(&self, game: &str) -> Result<Vec<Stage>, JsError> {
        let mut stages = Vec::new();
        if let Some(picture) = self.source.picture() {
            let keep = |name: &str, picture| stages.push(Stage::new(name, &picture));
            let _ = games().read(picture, games().named(game), &mut Stages::new(keep));
        }
        stages.into_iter().collect()
    }
}

impl Session {
    fn of_text(text: String) -> Result<Self, JsError> {
        // Text that is no puzzle is refused when it is viewed, as the game that is chosen then.
        let doubts = games().parse(&text, None).map(|board| board.doubts().to_vec());
        let doubts = doubts.unwrap_or_default().iter().map(ToString::to_string).collect();
        Ok(Self { source: Source::Text(text), doubts, read: None })
    }

    /// The first page that has a board, or else the last.
    fn of_pages(mut pages: Pages<'_>) -> Result<Self, JsError> {
        let (count, mut number) = (pages.count(), 0);
        loop {
            let source = Source::Picture(pages.get(number)?.decode()?.into_upright());
            number += 1;
            if number == count || source.boards(None).is_ok() {
                let others =
                    format!("this is page {number} of {count}: the command reads them all");
                return Ok(Self {
                    source,
                    doubts: Vec::from_iter((count > 1).then_some(others)),
                    read: None,
                });
            }
        }
    }
}

impl Source {
    fn picture(&self) -> Option<&RgbImage> {
        match self {
            Self::Picture(picture) => Some(picture),
            Self::Text(_) => None,
        }
    }

    fn boards(&self, game: Option<Game>) -> Result<Boards> {
        let boards = match self {
            Self::Picture(picture) => games().read_all(picture, game)?,
            Self::Text(text) => vec![games().parse(text, game)?],
        };
        boards.iter().map(board::of).collect()
    }
}
