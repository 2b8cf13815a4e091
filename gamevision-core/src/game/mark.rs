//! The places that a hint names, framed in the picture.

use image::RgbImage;
use serde::Serialize;

use crate::draw::{Canvas, Color};
use crate::geometry::Quad;

/// The width of a frame's line, as a part of what it frames.
const PEN: f32 = 0.07;

/// What a hint says of a cell or a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mark {
    /// It is part of what is to be found, such as a set or a word.
    Find,
    /// A piece goes here, such as a tent.
    Place,
    /// No piece goes here.
    Exclude,
    /// The player's mark here is wrong.
    Wrong,
}

/// Frames each place, in a colour for each kind of mark.
pub fn draw_marks(picture: &mut RgbImage, marks: &[(Mark, Quad)]) {
    let mut canvas = Canvas::new(picture);
    for &(mark, quad) in marks {
        let frame = quad.scaled(1.0 - 2.0 * PEN).corners();
        canvas.outline(&frame, PEN * quad.area().sqrt(), Color::distinct(mark as usize));
    }
}
