//! Draws the answer, and the doubts, over the picture.

use gamevision_core::draw::{Canvas, Color};
use gamevision_core::game::{Mark, draw_marks};
use gamevision_core::geometry::Quad;
use gamevision_core::image::RgbImage;

use super::{Place, Reading};
use crate::{Hint, Outcome, Rules};

/// How many of the dictionary's words are drawn. More lines, or more paths, hide one another.
const DICTIONARY_LINES: usize = 20;
const DICTIONARY_PATHS: usize = 3;

impl Reading {
    /// Draws a stroke through each listed word or, without a list, through the first few of the
    /// [`distinct`](Outcome::distinct) words, with a ring on the first letter. Doubtful cells are
    /// outlined, and a caption says if words are left out.
    pub fn draw(&self, picture: &mut RgbImage, outcome: &Outcome) {
        let pitch = self.layout.pitch();
        let (width, most) = match outcome.rules() {
            Rules::Line => (0.66 * pitch, DICTIONARY_LINES),
            Rules::Cover => (0.4 * pitch, usize::MAX),
            Rules::Any | Rules::Falling => (0.3 * pitch, 1),
            _ => (0.3 * pitch, DICTIONARY_PATHS),
        };
        let mut canvas = Canvas::new(picture);
        let (words, most) = (outcome.distinct(), most.max(self.puzzle.words().len()));
        for (index, word) in words.iter().take(most).enumerate() {
            let (centers, color) = (self.centers(word.first()), Color::distinct(index));
            canvas.polyline(&centers, width, color.with_opacity(0.35));
            canvas.ring(centers[0], 0.33 * pitch, 0.04 * pitch, color);
        }
        self.draw_doubts(&mut canvas);
        if words.len() > most {
            canvas.caption(&format!("{most} of {} words", words.len()));
        } else if outcome.needs_dictionary() {
            canvas.caption("A list or a dictionary in this alphabet is needed");
        }
    }

    /// Like [`Self::draw`], but gives away no more than `hint` does.
    pub fn draw_hint(&self, picture: &mut RgbImage, hint: &Hint) {
        draw_marks(picture, &self.hint_marks(hint));
        self.draw_doubts(&mut Canvas::new(picture));
    }

    /// The cells that `hint` names, as they lie in the picture.
    pub fn hint_marks(&self, hint: &Hint) -> Vec<(Mark, Quad)> {
        hint.cells().iter().map(|&cell| (Mark::Find, self.layout.quad(cell))).collect()
    }

    fn draw_doubts(&self, canvas: &mut Canvas) {
        let pitch = self.layout.pitch();
        for doubt in &self.doubts {
            let outline = match *doubt.place() {
                Place::Cell(cell) => self.layout.quad(cell).scaled(0.9),
                Place::Board => self.layout.outline(),
                Place::Word(_) | Place::List => continue,
            };
            canvas.outline(&outline.corners(), (0.06 * pitch).max(1.5), Color::DOUBT);
        }
    }
}
