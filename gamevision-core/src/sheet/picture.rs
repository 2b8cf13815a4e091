//! A sheet as a picture.

use image::{Rgb, RgbImage};

use super::{Mark, Shape, Sheet};
use crate::draw::{Canvas, text_width};
use crate::geometry::{Point, Vector};
use crate::{Result, rows};

impl Sheet {
    /// The page as a picture. Its font has Latin, Greek and Cyrillic letters.
    ///
    /// # Errors
    /// When that would be over 2²⁹ pixels.
    pub fn to_picture(&self) -> Result<RgbImage> {
        let Self { size, marks, .. } = self.laid_out();
        let [width, height] = size.map(|side| side.ceil() as u32);
        rows::check_output_size(width as usize, height as usize)?;
        let mut picture = RgbImage::from_pixel(width, height, Rgb([255; 3]));
        let mut canvas = Canvas::new(&mut picture);
        for Mark { shape, points, color } in marks {
            // A canvas has its pixels' centres at whole numbers.
            let points = Vec::from_iter(points.iter().map(|[x, y]| Point::new(x - 0.5, y - 0.5)));
            match shape {
                Shape::Polygon => canvas.fill(&points, color),
                Shape::Stroke { width } => canvas.polyline(&points, width, color),
                Shape::Text { text, height, quarter_turns, is_centred } => {
                    let shift = if is_centred { 0.0 } else { text_width(&text, height) / 2.0 };
                    let center = points[0] + Vector::new(shift, 0.0);
                    canvas.turned_text(&text, center, height, quarter_turns, color);
                }
            }
        }
        Ok(picture)
    }
}
