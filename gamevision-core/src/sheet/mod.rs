//! A puzzle to print: shapes and text on white, which become SVG or, with `vision`, a picture.
//!
//! ```
//! use gamevision_core::sheet::{Color, Sheet};
//!
//! let mut sheet = Sheet::new(200.0, 100.0);
//! sheet.text("A & B", [100.0, 50.0], 20.0, Color::BLACK);
//! assert!(sheet.with_title("Monday").to_svg().contains(">A &amp; B</text>"));
//! ```

#[cfg(feature = "vision")]
mod picture;
mod svg;

#[cfg(feature = "vision")]
pub(crate) use self::svg::SOURCE;
pub(crate) use self::svg::source_of;
pub use crate::ink::Color;

/// The heights of the title's and the list's capitals, in pixels.
const TITLE: f32 = 26.0;
const ENTRY: f32 = 15.0;
/// About the width of a wide letter, and the distance between lines, in heights of a capital.
const LETTER_WIDTH: f32 = 1.05;
const LEADING: f32 = 2.2;
const MARGIN: f32 = 36.0;

/// A place on a sheet, as `x` and `y` in pixels from its top left corner.
pub type Position = [f32; 2];

/// A drawing, with a title above it and a list below.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    size: [f32; 2],
    marks: Vec<Mark>,
    title: String,
    list: Vec<String>,
    source: String,
}

#[derive(Clone, Debug, PartialEq)]
struct Mark {
    shape: Shape,
    points: Vec<Position>,
    color: Color,
}

#[derive(Clone, Debug, PartialEq)]
enum Shape {
    Polygon,
    Stroke {
        width: f32,
    },
    /// At its one point. It is centred there, or else starts there.
    Text {
        text: String,
        height: f32,
        quarter_turns: u8,
        is_centred: bool,
    },
}

impl Sheet {
    /// An empty drawing of this size in pixels.
    pub fn new(width: f32, height: f32) -> Self {
        Self { size: [width, height], ..Self::default() }
    }

    /// Sets the heading.
    #[must_use]
    pub fn with_title(self, title: &str) -> Self {
        Self { title: title.to_owned(), ..self }
    }

    /// Sets the entries that stand below the drawing, in columns.
    #[must_use]
    pub fn with_list(self, entries: impl IntoIterator<Item: ToString>) -> Self {
        Self { list: entries.into_iter().map(|entry| entry.to_string()).collect(), ..self }
    }

    /// Sets the puzzle's text. An SVG file holds it unseen, and [`text::decode`](crate::text::decode)
    /// gives it back.
    #[must_use]
    pub fn with_source(self, puzzle: impl ToString) -> Self {
        Self { source: puzzle.to_string(), ..self }
    }

    /// The inside of a polygon.
    pub fn fill(&mut self, corners: &[Position], color: Color) {
        self.add(Shape::Polygon, corners, color);
    }

    /// Lines through `points`, with round ends and joints. One point gives a disc.
    pub fn stroke(&mut self, points: &[Position], width: f32, color: Color) {
        self.add(Shape::Stroke { width }, points, color);
    }

    /// One line of text around `center`, with capitals `height` pixels high.
    pub fn text(&mut self, text: &str, center: Position, height: f32, color: Color) {
        self.turned_text(text, center, height, 0, color);
    }

    /// Like [`Self::text`], turned clockwise.
    pub fn turned_text(
        &mut self,
        text: &str,
        center: Position,
        height: f32,
        quarter_turns: u8,
        color: Color,
    ) {
        let (text, is_centred) = (text.to_owned(), true);
        self.add(Shape::Text { text, height, quarter_turns, is_centred }, &[center], color);
    }

    fn add(&mut self, shape: Shape, points: &[Position], color: Color) {
        self.marks.push(Mark { shape, points: points.to_vec(), color });
    }

    /// The whole page as one drawing.
    fn laid_out(&self) -> Self {
        let room = |text: &String, height| LETTER_WIDTH * height * text.chars().count() as f32;
        let column = self.list.iter().map(|entry| room(entry, ENTRY)).fold(0.0, f32::max) + MARGIN;
        // A long list gets as many columns as make it about square.
        let square = (self.list.len() as f32 * ENTRY * LEADING / column).sqrt().floor().max(1.0);
        let width = self.size[0]
            .max(room(&self.title, TITLE) + MARGIN)
            .max((square * column).ceil() + MARGIN);
        let top = if self.title.is_empty() { 0.0 } else { MARGIN + 2.0 * TITLE };
        let mut page = Self {
            size: [width, top + self.size[1]],
            marks: self.marks.clone(),
            ..Self::default()
        };
        for [x, y] in page.marks.iter_mut().flat_map(|mark| &mut mark.points) {
            (*x, *y) = (*x + ((width - self.size[0]) / 2.0).round(), *y + top);
        }
        page.text(&self.title, [width / 2.0, MARGIN + TITLE / 2.0], TITLE, Color::BLACK);
        let columns = ((width - MARGIN) / column).max(1.0).floor();
        let rows = self.list.len().div_ceil(columns as usize);
        for (index, entry) in self.list.iter().enumerate() {
            let x = MARGIN + (index / rows) as f32 * (width - MARGIN) / columns;
            let y = page.size[1] + ENTRY * (1.5 + LEADING * (index % rows) as f32);
            let (text, height) = (entry.clone(), ENTRY);
            page.add(
                Shape::Text { text, height, quarter_turns: 0, is_centred: false },
                &[[x, y]],
                Color::BLACK,
            );
        }
        page.size[1] += if rows == 0 { 0.0 } else { ENTRY * LEADING * rows as f32 + MARGIN };
        page
    }
}
