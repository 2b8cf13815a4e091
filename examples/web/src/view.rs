//! What the page shows, in terms that fit every game. `page/view.js` has the same types.

use gamevision::{Game, Hint, Mark, Reading, Report};
use gamevision_core::geometry::Quad;
use gamevision_core::image::RgbImage;
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct View<'a> {
    game: Game,
    title: String,
    size: (u32, u32),
    doubts: Vec<&'a str>,
    #[serde(flatten)]
    content: Content,
}

impl<'a> View<'a> {
    pub(crate) fn new(report: &'a Report, picture: &RgbImage, content: Content) -> Self {
        let (game, doubts) = (report.game(), report.doubts());
        Self { game, title: game.to_string(), size: picture.dimensions(), doubts, content }
    }
}

/// The part of a view that a game fills in.
#[derive(Default, Serialize)]
pub(crate) struct Content {
    /// A sentence on the outcome.
    pub(crate) summary: String,
    /// The pieces in a row of the board, or none if they flow freely.
    pub(crate) columns: Option<usize>,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) finds: Vec<Find>,
    pub(crate) search: Option<WordSearch>,
    /// The puzzle and its answer, to save.
    pub(crate) text: String,
}

/// A cell, clue, card or letter as it was read. One without fields is a gap.
#[derive(Default, Serialize)]
pub(crate) struct Piece {
    pub(crate) place: String,
    /// What it is, in words.
    pub(crate) label: String,
    pub(crate) text: String,
    /// Its classes in the style sheet.
    pub(crate) look: String,
    /// The `id` in the page of each drawing on it.
    pub(crate) icons: Vec<String>,
    pub(crate) doubted: bool,
    pub(crate) removable: bool,
    pub(crate) outline: Option<Quad>,
    pub(crate) fields: Vec<Field>,
}

/// One thing about a piece that can be corrected: by a choice, or by typing if there is none.
#[derive(Serialize)]
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) value: String,
    pub(crate) choices: Vec<String>,
}

impl Field {
    pub(crate) fn typed(name: &str, value: &str) -> Self {
        Self::chosen(name, value, [])
    }

    pub(crate) fn chosen<T: ToString>(
        name: &str,
        value: T,
        choices: impl IntoIterator<Item = T>,
    ) -> Self {
        let choices = choices.into_iter().map(|choice| choice.to_string()).collect();
        Self { name: name.to_owned(), value: value.to_string(), choices }
    }
}

/// A set or a word, which can be lit up in the picture.
#[derive(Serialize)]
pub(crate) struct Find {
    pub(crate) text: String,
    pub(crate) outlines: Vec<Quad>,
}

#[derive(Serialize)]
pub(crate) struct WordSearch {
    pub(crate) rules: String,
    pub(crate) list: String,
}

#[derive(Serialize)]
pub(crate) struct HintView {
    message: String,
    marks: Vec<(Mark, Quad)>,
    last: bool,
}

impl HintView {
    pub(crate) fn new(hints: &[Hint], index: usize, reading: &Reading) -> Self {
        let hint = hints.get(index);
        Self {
            message: hint.map_or("There is nothing to find.".to_owned(), Hint::to_string),
            marks: hint.map(|hint| hint.marks(reading)).unwrap_or_default(),
            last: hints.len().saturating_sub(1) <= index,
        }
    }
}
