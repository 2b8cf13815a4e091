//! Positions and shapes in a picture: `x` to the right, `y` down, pixel centres at whole numbers.
//!
//! ```
//! use gamevision_core::geometry::{Point, Quad, Rect};
//!
//! let quad = Quad::from(Rect::new(0, 0, 11, 5));
//! assert_eq!(quad.center(), Point::new(5.0, 2.0));
//! assert_eq!(quad.area(), 55.0);
//! ```

mod affine;
mod fit;

pub use affine::Affine;
pub use fit::fit_line;
use nalgebra::{Point2, Vector2};
use serde::{Serialize, Serializer};

use crate::statistics::sort_by_number;

/// A position in a picture.
pub type Point = Point2<f32>;

/// A displacement in a picture.
pub type Vector = Vector2<f32>;

/// An upright rectangle of whole pixels. It may be empty, and may reach outside a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    x: i32,
    y: i32,
    right: i32,
    bottom: i32,
}

impl Rect {
    /// The rectangle whose top left pixel is at `x`, `y`. It ends at `i32::MAX` at the latest.
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        let (right, bottom) = (x.saturating_add_unsigned(width), y.saturating_add_unsigned(height));
        Self { x, y, right, bottom }
    }

    /// The rectangle from `x`, `y` up to but without `right`, `bottom`; empty if those come first.
    pub fn from_edges(x: i32, y: i32, right: i32, bottom: i32) -> Self {
        Self { x, y, right: right.max(x), bottom: bottom.max(y) }
    }

    /// The smallest rectangle that holds the pixel under each point; empty if there is none.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let pixel = |point: Point| Self::new(point.x.round() as i32, point.y.round() as i32, 1, 1);
        points.into_iter().map(pixel).fold(Self::default(), Self::union)
    }

    /// The first column.
    pub const fn x(self) -> i32 {
        self.x
    }

    /// The first row.
    pub const fn y(self) -> i32 {
        self.y
    }

    /// The column after the last.
    pub const fn right(self) -> i32 {
        self.right
    }

    /// The row after the last.
    pub const fn bottom(self) -> i32 {
        self.bottom
    }

    /// The number of columns.
    pub const fn width(self) -> u32 {
        self.right.abs_diff(self.x)
    }

    /// The number of rows.
    pub const fn height(self) -> u32 {
        self.bottom.abs_diff(self.y)
    }

    /// The number of pixels.
    pub const fn area(self) -> u64 {
        self.width() as u64 * self.height() as u64
    }

    /// Whether it holds no pixel.
    pub const fn is_empty(self) -> bool {
        self.area() == 0
    }

    /// The middle.
    pub fn center(self) -> Point {
        let middle = |start: i32, length: u32| start as f32 + (length as f32 - 1.0) / 2.0;
        Point::new(middle(self.x, self.width()), middle(self.y, self.height()))
    }

    /// Whether the pixel under `point` is inside.
    pub fn contains(self, point: Point) -> bool {
        (self.x as f32..self.right as f32).contains(&(point.x + 0.5))
            && (self.y as f32..self.bottom as f32).contains(&(point.y + 0.5))
    }

    /// The pixels in both.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        Self::from_edges(x, y, self.right.min(other.right), self.bottom.min(other.bottom))
    }

    /// The smallest rectangle that holds the pixels of both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::from_edges(x, y, self.right.max(other.right), self.bottom.max(other.bottom))
    }

    /// Larger by `margin` on each side, or smaller if that is negative.
    #[must_use]
    pub fn grown(self, margin: i32) -> Self {
        let (x, y) = (self.x.saturating_sub(margin), self.y.saturating_sub(margin));
        let right = self.right.saturating_add(margin);
        Self::from_edges(x, y, right, self.bottom.saturating_add(margin))
    }
}

/// Four corners in order, such as a card or a cell seen at a slant.
///
/// In JSON it is `[[x, y], …]`, to a tenth of a pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad([Point; 4]);

impl Quad {
    /// The shape with these corners: by custom clockwise, from the shape's own top left.
    pub const fn new(corners: [Point; 4]) -> Self {
        Self(corners)
    }

    /// The shape with these corners in any order: clockwise, from the one that lies most towards
    /// the top left. Its sides don't cross.
    pub fn from_unordered(mut corners: [Point; 4]) -> Self {
        let center = Self(corners).center();
        sort_by_number(&mut corners, |corner| (corner.y - center.y).atan2(corner.x - center.x));
        let depth = |index: &usize| corners[*index].x + corners[*index].y;
        let first = (0..4).min_by(|a, b| depth(a).total_cmp(&depth(b))).unwrap_or(0);
        corners.rotate_left(first);
        Self(corners)
    }

    /// The corners, in the order given.
    pub const fn corners(&self) -> [Point; 4] {
        self.0
    }

    /// The mean of the corners.
    pub fn center(&self) -> Point {
        Point::from(self.0.iter().map(|corner| corner.coords).sum::<Vector>() / 4.0)
    }

    /// The area enclosed, if the sides don't cross.
    pub fn area(&self) -> f32 {
        let [a, b, c, d] = self.0;
        (c - a).perp(&(d - b)).abs() / 2.0
    }

    /// The point `across` of the way from the first corner to the second, and `down` of the way
    /// to the fourth, by bilinear interpolation. Values outside 0 to 1 lie outside the shape.
    pub fn at(&self, across: f32, down: f32) -> Point {
        let [a, b, c, d] = self.0;
        a.lerp(&b, across).lerp(&d.lerp(&c, across), down)
    }

    /// The shape between two values of each of [`Quad::at`]'s coordinates.
    #[must_use]
    pub fn part(&self, [left, right]: [f32; 2], [top, bottom]: [f32; 2]) -> Self {
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
        Self(corners.map(|(across, down)| self.at(across, down)))
    }

    /// From the middle of its left side to that of its right side.
    pub fn across(&self) -> Vector {
        self.at(1.0, 0.5) - self.at(0.0, 0.5)
    }

    /// From the middle of its top to that of its bottom.
    pub fn down(&self) -> Vector {
        self.at(0.5, 1.0) - self.at(0.5, 0.0)
    }

    /// Whether `point` is strictly inside, if the shape is convex.
    pub fn contains(&self, point: Point) -> bool {
        let turn = |i: usize| (self.0[(i + 1) % 4] - self.0[i]).perp(&(point - self.0[i]));
        (0..4).all(|i| turn(i) > 0.0) || (0..4).all(|i| turn(i) < 0.0)
    }

    /// The smallest upright rectangle around it.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.0)
    }

    /// The same shape, `factor` times as large about its centre.
    #[must_use]
    pub fn scaled(&self, factor: f32) -> Self {
        let center = self.center();
        Self(self.0.map(|corner| center.lerp(&corner, factor)))
    }
}

impl From<Rect> for Quad {
    /// The outline of the rectangle's pixels, half a pixel outside their centres.
    fn from(rect: Rect) -> Self {
        let Rect { x, y, right, bottom } = rect;
        let corners = [(x, y), (right, y), (right, bottom), (x, bottom)];
        Self(corners.map(|(x, y)| Point::new(x as f32 - 0.5, y as f32 - 0.5)))
    }
}

impl Serialize for Quad {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.map(to_tenths).serialize(serializer)
    }
}

/// A point as it stands in JSON.
pub(crate) fn to_tenths(point: Point) -> [f64; 2] {
    [point.x, point.y].map(|value| (f64::from(value) * 10.0).round() / 10.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_of_a_quad_has_sides_of_its_own() {
        let part = Quad::from(Rect::new(0, 0, 8, 4)).part([0.5, 1.0], [0.25, 1.0]);
        assert_eq!(part, Rect::new(4, 1, 4, 3).into());
        assert_eq!([part.across(), part.down()], [4.0 * Vector::x(), 3.0 * Vector::y()]);
    }

    #[test]
    fn rectangles_meet_and_join() {
        let (a, b) = (Rect::new(0, 0, 4, 4), Rect::new(2, 3, 4, 4));
        assert_eq!(a.intersection(b), Rect::new(2, 3, 2, 1));
        assert_eq!(a.union(b), Rect::new(0, 0, 6, 7));
        assert_eq!(b.union(Rect::default()), b);
        assert!(a.intersection(Rect::new(9, 0, 1, 1)).is_empty());
        assert!(a.grown(-3).is_empty());
    }

    #[test]
    fn corners_are_put_in_order_even_for_a_diamond() {
        for corners in [[(1, 2), (9, 0), (8, 7), (0, 5)], [(4, 0), (8, 4), (4, 8), (0, 4)]] {
            let [a, b, c, d] = corners.map(|(x, y)| Point::new(x as f32, y as f32));
            for shuffled in [[a, b, c, d], [c, a, d, b], [d, c, b, a], [b, d, a, c]] {
                assert_eq!(Quad::from_unordered(shuffled), Quad::new([a, b, c, d]));
            }
        }
    }

    #[test]
    fn extreme_rectangles_saturate() {
        let all = Rect::new(i32::MIN, i32::MIN, u32::MAX, u32::MAX).grown(i32::MAX);
        assert_eq!((all.width(), all.right()), (u32::MAX, i32::MAX));
    }

    #[test]
    fn a_rectangle_and_its_outline_hold_the_same_points() {
        let rect = Rect::new(1, 2, 3, 2);
        for (x, y) in (0..6).flat_map(|x| (0..6).map(move |y| (x, y))) {
            let point = Point::new(x as f32, y as f32);
            assert_eq!(Quad::from(rect).contains(point), rect.contains(point), "{point}");
        }
    }
}
