//! Draws the answer, and the doubts, over the picture.

use gamevision_core::draw::{Canvas, Color};
use gamevision_core::image::RgbImage;

use super::swipe::each_word_once;
use super::{Place, Reading};
use crate::{Outcome, Rules};

/// How many of the dictionary's words are drawn. More lines, or more paths, hide one another.
const DICTIONARY_LINES: usize = 20;
const DICTIONARY_PATHS: usize = 3;

impl Reading {
    /// Draws a stroke through each listed word or, without a list, through the likeliest words,
    /// with a ring on the first letter. Doubtful cells are outlined.
    pub fn draw(&self, picture: &mut RgbImage, outcome: &Outcome) {
        let pitch = self.layout.pitch();
        let (width, most) = match outcome.rules() {
            Rules::Line => (0.66 * pitch, DICTIONARY_LINES),
            _ => (0.3 * pitch, DICTIONARY_PATHS),
        };
        let mut canvas = Canvas::new(picture);
        for (index, found) in
            each_word_once(outcome).take(most.max(self.puzzle.words().len())).enumerate()
        {
            let (centers, color) = (self.centers(found), Color::distinct(index));
            canvas.polyline(&centers, width, color.with_opacity(0.35));
            canvas.ring(centers[0], 0.33 * pitch, 0.04 * pitch, color);
        }
        for doubt in &self.doubts {
            let outline = match *doubt.place() {
                Place::Cell(cell) => self.layout.quad(cell).scaled(0.9),
                Place::Board => self.layout.outline(),
                Place::Word(_) => continue,
            };
            canvas.outline(&outline.corners(), (0.06 * pitch).max(1.5), Color::DOUBT);
        }
    }
}
