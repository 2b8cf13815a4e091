//! Anti-aliased shapes and labels on a colour picture, and [`MaskCanvas`] for hard-edged ones on a
//! mask.
//!
//! On a [`Canvas`] every shape becomes outlines for one scanline filler, so a translucent stroke
//! that crosses itself is still blended once. What lies outside the picture is clipped, and a shape
//! with a coordinate that is not finite draws nothing.
//!
//! ```
//! use gamevision_core::draw::{Canvas, Color};
//! use gamevision_core::{geometry::Point, image::RgbImage};
//!
//! let mut picture = RgbImage::new(80, 40);
//! let mut canvas = Canvas::new(&mut picture);
//! canvas.disc(Point::new(10.0, 10.0), 5.0, Color::WHITE.with_opacity(0.5));
//! canvas.label("12", Point::new(50.0, 20.0), 14.0, Color::distinct(0));
//! assert_eq!(picture[(10, 10)].0, [128; 3]);
//! ```

mod aliased;
mod font;
mod shape;

use image::RgbImage;

pub use self::aliased::MaskCanvas;
use self::shape::Shape;
use crate::geometry::{Point, Vector};
pub use crate::ink::Color;

/// A picture being drawn on.
#[derive(Debug)]
pub struct Canvas<'a> {
    picture: &'a mut RgbImage,
}

impl<'a> Canvas<'a> {
    /// Draws on `picture`.
    pub fn new(picture: &'a mut RgbImage) -> Self {
        Self { picture }
    }

    /// A straight line with round ends.
    pub fn line(&mut self, from: Point, to: Point, width: f32, color: Color) {
        self.polyline(&[from, to], width, color);
    }

    /// Lines through `points`, with round ends and joints. One point gives a dot.
    pub fn polyline(&mut self, points: &[Point], width: f32, color: Color) {
        self.paint(&Shape::stroke(points.iter().copied(), width), color);
    }

    /// The outline of a polygon.
    pub fn outline(&mut self, corners: &[Point], width: f32, color: Color) {
        self.paint(&Shape::stroke(corners.iter().chain(corners.first()).copied(), width), color);
    }

    /// The inside of a polygon, by the non-zero winding rule.
    pub fn fill(&mut self, corners: &[Point], color: Color) {
        self.paint(&Shape::polygon(corners.iter().copied()), color);
    }

    /// A filled circle.
    pub fn disc(&mut self, center: Point, radius: f32, color: Color) {
        self.paint(&Shape::polygon(shape::circle(center, radius)), color);
    }

    /// The outline of a circle.
    pub fn ring(&mut self, center: Point, radius: f32, width: f32, color: Color) {
        let mut ring = Shape::polygon(shape::circle(center, radius + width / 2.0));
        ring.add(shape::circle(center, radius - width / 2.0).rev());
        self.paint(&ring, color);
    }

    /// One line of text around `center`, with capitals `height` pixels high. The font has Latin,
    /// Greek and Cyrillic letters; others are drawn as `?`.
    pub fn text(&mut self, text: &str, center: Point, height: f32, color: Color) {
        self.turned_text(text, center, height, 0, color);
    }

    /// Like [`Self::text`], turned clockwise.
    pub(crate) fn turned_text(
        &mut self,
        text: &str,
        center: Point,
        height: f32,
        quarter_turns: u8,
        color: Color,
    ) {
        let start = Vector::new(-font::advance(text), 1.0) / 2.0;
        let turned =
            |way| (0..quarter_turns).fold(way, |way: Vector, _| Vector::new(-way.y, way.x));
        self.paint(&font::shape(text, |corner| center + height * turned(start + corner)), color);
    }

    /// Like [`Self::text`], on a rounded plate of `color`, in black or white: whichever is
    /// easier to read on it.
    pub fn label(&mut self, text: &str, center: Point, height: f32, color: Color) {
        let reach = Vector::new(((text_width(text, height) - height) / 2.0).max(0.0), 0.0);
        self.line(center - reach, center + reach, 1.9 * height, color);
        self.text(text, center, height, color.contrasting());
    }

    /// A label at the top of the picture, in a size that suits the picture.
    pub fn caption(&mut self, text: &str) {
        const PLATE: Color = Color::rgb(30, 30, 30);
        let [width, height] = [self.picture.width(), self.picture.height()].map(|side| side as f32);
        let size = (0.03 * width.min(height)).max(8.0).min(0.9 * width / text_width(text, 1.0));
        self.label(text, Point::new(width / 2.0, 1.2 * size), size, PLATE);
    }

    fn paint(&mut self, shape: &Shape, color: Color) {
        let (width, height) = self.picture.dimensions();
        shape
            .scan(width, height, |x, y, coverage| color.blend(&mut self.picture[(x, y)], coverage));
    }
}

/// How wide [`Canvas::text`] draws `text`, with capitals `height` pixels high.
pub fn text_width(text: &str, height: f32) -> f32 {
    font::advance(text) * height
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;
    use crate::geometry::{Quad, Rect};

    /// The area, in pixels, that a drawing in white covers on a black 60 x 40 picture.
    fn covered(draw: impl FnOnce(&mut Canvas)) -> f32 {
        let mut picture = RgbImage::new(60, 40);
        draw(&mut Canvas::new(&mut picture));
        picture.pixels().map(|pixel| f32::from(pixel[0]) / 255.0).sum()
    }

    #[test]
    fn shapes_cover_their_area() {
        let (middle, white) = (Point::new(30.3, 19.6), Color::WHITE);
        let end = middle + Vector::new(16.0, 12.0);
        let areas = [
            (covered(|c| c.disc(middle, 12.0, white)), 144.0 * PI),
            (covered(|c| c.ring(middle, 12.0, 2.0, white)), 48.0 * PI),
            (covered(|c| c.line(middle, end, 4.0, white)), 80.0 + 4.0 * PI),
            (covered(|c| c.fill(&Quad::from(Rect::new(-9, 35, 12, 20)).corners(), white)), 15.0),
        ];
        for (drawn, exact) in areas {
            assert!((drawn / exact - 1.0).abs() < 0.02, "{drawn} for {exact}");
        }
    }

    #[test]
    fn a_stroke_that_crosses_itself_is_blended_once() {
        let mut picture = RgbImage::new(20, 20);
        let path =
            [(2.0, 2.0), (18.0, 18.0), (18.0, 2.0), (2.0, 18.0)].map(|(x, y)| Point::new(x, y));
        Canvas::new(&mut picture).polyline(&path, 5.0, Color::WHITE.with_opacity(0.5));
        assert_eq!(picture.iter().max(), Some(&128));
    }

    #[test]
    fn senseless_numbers_draw_nothing_and_huge_ones_are_clipped() {
        let origin = Point::origin();
        for odd in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -3.0] {
            assert_eq!(covered(|c| c.disc(origin, odd, Color::WHITE)), 0.0);
            assert_eq!(covered(|c| c.line(origin, Point::new(9.0, 9.0), odd, Color::WHITE)), 0.0);
            assert_eq!(covered(|c| c.text("a", Point::new(odd, -50.0), 9.0, Color::WHITE)), 0.0);
        }
        assert_eq!(covered(|c| c.disc(origin, 1e30, Color::WHITE)), 2400.0);
    }

    #[test]
    fn text_is_centred_and_as_high_as_asked() {
        let mut picture = RgbImage::new(60, 40);
        Canvas::new(&mut picture).text("HH", Point::new(29.5, 19.5), 20.0, Color::WHITE);
        let ink = picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 127);
        let bounds = Rect::around(ink.map(|(x, y, _)| Point::new(x as f32, y as f32)));
        assert_eq!((bounds.center(), bounds.height()), (Point::new(29.5, 19.5), 20));
    }
}
