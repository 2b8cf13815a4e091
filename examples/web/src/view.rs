//! What the page shows, in terms that fit every game. `page/view.js` has the same types.
//!
//! Places are in the picture's pixels. A puzzle that came as text is laid out as if it had one.

use std::fmt::{Debug, Display};

use gamevision_core::game::Game;
use gamevision_core::geometry::Quad;
use serde::Serialize;

use crate::Result;
use crate::request::{Progress, Request, WordSearch};

/// A board with this part of the largest one's area is as large, and the first of those is shown.
const AS_LARGE: f32 = 0.8;

/// A board as it was read.
pub(crate) trait Board: Debug {
    fn game(&self) -> Game;

    /// Where it lies.
    fn outline(&self) -> Quad;

    /// Corrects a copy, solves that, and says what there is to show.
    fn content(&self, progress: &Progress) -> Result<Content>;
}

#[derive(Serialize)]
pub(crate) struct View {
    /// The picture's width and height.
    size: Option<(u32, u32)>,
    boards: Vec<Quad>,
    board: Option<Shown>,
    /// Why there is no board.
    refusal: Option<String>,
}

#[derive(Serialize)]
struct Shown {
    game: Game,
    title: String,
    index: usize,
    /// The part of the picture that is in view at first.
    frame: Quad,
    #[serde(flatten)]
    content: Content,
}

impl View {
    pub(crate) fn new(
        size: Option<(u32, u32)>,
        boards: &[Box<dyn Board>],
        doubts: &[String],
        request: &Request,
    ) -> Result<Self> {
        let outlines: Vec<_> = boards.iter().map(|board| board.outline()).collect();
        let most = outlines.iter().map(Quad::area).fold(0.0, f32::max);
        let largest = outlines.iter().position(|outline| outline.area() >= AS_LARGE * most);
        let index = request.board.filter(|&index| index < boards.len()).or(largest).unwrap_or(0);
        let board = boards.get(index).ok_or("there is no board")?;
        let (game, frame) = (board.game(), board.outline());
        let progress = request.progress(game, index);
        let mut content = board.content(&progress)?;
        let doubts = doubts.iter().filter(|doubt| !progress.has_confirmed(doubt));
        content.doubts.extend(doubts.map(|doubt| Doubt::new(doubt, None, None)));
        let board = Some(Shown { game, title: game.to_string(), index, frame, content });
        Ok(Self { size, boards: outlines, board, refusal: None })
    }

    pub(crate) fn refusal(size: Option<(u32, u32)>, cause: String) -> Self {
        Self { size, boards: Vec::new(), board: None, refusal: Some(cause) }
    }
}

/// The part of a view that a game fills in. With hints only, it holds no more than they give away.
#[derive(Default, Serialize)]
pub(crate) struct Content {
    /// The verdict, with whatever it depends on.
    pub(crate) verdict: String,
    /// Further sentences: what is drawn, and what to try.
    pub(crate) notes: Vec<String>,
    pub(crate) doubts: Vec<Doubt>,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) rulers: Vec<Ruler>,
    /// The answer, or what earlier hints have shown of it.
    pub(crate) marks: Vec<Mark>,
    pub(crate) finds: Vec<Find>,
    pub(crate) hint: Option<Hint>,
    pub(crate) search: Option<WordSearch>,
    /// The fields of a new piece, if one can be added.
    pub(crate) spare: Option<Vec<Field>>,
    /// The puzzle and its answer, to save.
    pub(crate) text: String,
}

#[derive(Default, Serialize)]
pub(crate) struct Doubt {
    /// It stays the same through corrections elsewhere.
    pub(crate) id: String,
    pub(crate) message: String,
    pub(crate) outline: Option<Quad>,
    pub(crate) piece: Option<usize>,
    /// What tells its frame from the others, if the message calls it so.
    pub(crate) badge: String,
    /// Whether a piece may be missing at `outline`.
    pub(crate) vacant: bool,
}

impl Doubt {
    /// A doubt that its message tells from all others.
    pub(crate) fn new(message: &str, outline: Option<Quad>, piece: Option<usize>) -> Self {
        Self {
            id: message.to_owned(),
            message: message.to_owned(),
            outline,
            piece,
            ..Self::default()
        }
    }
}

/// A cell, clue, card or letter, as it was read or corrected.
#[derive(Serialize)]
pub(crate) struct Piece {
    /// Its place, in the words that hints and doubts use.
    pub(crate) name: String,
    /// What it is, in words.
    pub(crate) label: String,
    pub(crate) outline: Quad,
    #[serde(flatten)]
    pub(crate) face: Face,
    pub(crate) corrected: bool,
    pub(crate) removable: bool,
    pub(crate) fields: Vec<Field>,
}

/// How a piece is drawn.
#[derive(Default, Serialize)]
pub(crate) struct Face {
    /// Its classes in the style sheet.
    pub(crate) look: String,
    pub(crate) text: String,
    /// The `id` in the page of each drawing on it.
    pub(crate) icons: Vec<String>,
    /// A number and a name, which show over the picture too.
    pub(crate) badge: String,
    pub(crate) caption: String,
}

/// One thing about a piece that can be corrected: by a choice, or by typing if there is none.
#[derive(Serialize)]
pub(crate) struct Field {
    name: &'static str,
    value: String,
    choices: Vec<String>,
    /// Whether it is typed on a keypad.
    numeric: bool,
}

impl Field {
    pub(crate) fn typed(name: &'static str, value: &str) -> Self {
        Self::chosen(name, value, [])
    }

    pub(crate) fn number(name: &'static str, value: &str) -> Self {
        Self { numeric: true, ..Self::typed(name, value) }
    }

    pub(crate) fn chosen<T: ToString>(
        name: &'static str,
        value: T,
        choices: impl IntoIterator<Item = T>,
    ) -> Self {
        let choices = choices.into_iter().map(|choice| choice.to_string()).collect();
        Self { name, value: value.to_string(), choices, numeric: false }
    }
}

/// The line through a row or a column, along which its number is shown.
#[derive(Serialize)]
pub(crate) struct Ruler {
    pub(crate) number: usize,
    pub(crate) from: [f32; 2],
    pub(crate) to: [f32; 2],
    /// The index of the piece that is its clue.
    pub(crate) clue: Option<usize>,
}

/// Something drawn over some cells or cards.
#[derive(Clone, Serialize)]
pub(crate) struct Mark {
    pub(crate) kind: MarkKind,
    pub(crate) outlines: Vec<Quad>,
    /// A set's or word's place in a cycle of colours.
    pub(crate) ink: Option<usize>,
    /// A set's letter.
    pub(crate) label: String,
}

impl Mark {
    pub(crate) fn new(kind: MarkKind, outlines: Vec<Quad>) -> Self {
        Self { kind, outlines, ink: None, label: String::new() }
    }

    pub(crate) fn with_ink(self, ink: usize) -> Self {
        Self { ink: Some(ink), ..self }
    }
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum MarkKind {
    Tent,
    Grass,
    /// A player's mark that must go.
    Wrong,
    /// What the latest hint reasons from.
    Reason,
    /// What the latest hint concludes.
    New,
    /// A tent and grass that would follow from what the latest hint refutes.
    SupposedTent,
    SupposedGrass,
    /// The cards of a set.
    Card,
    /// A straight word, from its first letter to its last.
    Line,
    /// A bent word.
    Path,
}

/// A set or a word, which can be shown alone.
#[derive(Serialize)]
pub(crate) struct Find {
    pub(crate) text: String,
    pub(crate) note: String,
    pub(crate) missing: bool,
    pub(crate) marks: Vec<Mark>,
}

/// The latest hint. Before the first it is empty.
#[derive(Default, Serialize)]
pub(crate) struct Hint {
    pub(crate) message: String,
    pub(crate) marks: Vec<Mark>,
    pub(crate) last: bool,
}

/// A puzzle with its answer in comments, so that the file opens as the puzzle again.
pub(crate) fn saved(puzzle: impl Display, answer: &str) -> String {
    let comments = answer.lines().map(|line| format!("# {line}").trim_end().to_owned() + "\n");
    format!("{}\n\n# Answer:\n{}", puzzle.to_string().trim_end(), String::from_iter(comments))
}

/// "1 set", "2 sets".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
