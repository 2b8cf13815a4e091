//! Shapes with hard edges on a grey picture, pixel for pixel as OpenCV's `LINE_8` draws them.
//!
//! A line is cut to the picture before it is stepped along, so the cost never depends on how far
//! outside a point lies.

mod clip;
mod line;
mod polygon;
#[cfg(test)]
mod tests;

use ndarray::ArrayViewMut2;

use crate::contours::{Vertex, sides};

/// A position as `[x, y]`, in pixels or in fixed point.
type Position = [i64; 2];

const FRACTION_BITS: u32 = 16;
const ONE: i64 = 1 << FRACTION_BITS;

/// A mask, or any grey picture, being drawn on. What lies outside it is clipped.
///
/// ```
/// use gamevision_core::{contours::Vertex, draw::MaskCanvas, ndarray::{Array2, array}};
///
/// let mut mask = Array2::zeros((3, 4));
/// let triangle = [Vertex::new(0, 0), Vertex::new(2, 2), Vertex::new(0, 2)];
/// MaskCanvas::new(mask.view_mut()).fill(&triangle, 1);
/// assert_eq!(mask, array![[1, 0, 0, 0], [1, 1, 0, 0], [1, 1, 1, 0]]);
/// ```
#[derive(Debug)]
pub struct MaskCanvas<'a> {
    pixels: ArrayViewMut2<'a, u8>,
}

impl<'a> MaskCanvas<'a> {
    /// Draws on `pixels`.
    pub fn new(pixels: ArrayViewMut2<'a, u8>) -> Self {
        Self { pixels }
    }

    /// A straight line. A `thickness` over 1 is rounded up to an even number, covers that much
    /// between the centres of its outer pixels, and has round ends. One of 0 counts as 1.
    pub fn line(&mut self, from: Vertex, to: Vertex, thickness: u16, value: u8) {
        let ends = [position(from), position(to)];
        match thickness {
            0 | 1 => self.thin_line(ends, value),
            _ => self.thick_line(ends, thickness.into(), value),
        }
    }

    /// Lines from each point to the next.
    pub fn polyline(&mut self, points: &[Vertex], thickness: u16, value: u8) {
        points.windows(2).for_each(|pair| self.line(pair[0], pair[1], thickness, value));
    }

    /// The outline of a polygon or a contour.
    pub fn outline(&mut self, corners: &[Vertex], thickness: u16, value: u8) {
        sides(corners).for_each(|(from, to)| self.line(from, to, thickness, value));
    }

    /// A polygon or a contour, with its outline, by the even-odd rule.
    pub fn fill(&mut self, corners: &[Vertex], value: u8) {
        self.fill_all(&[corners], value);
    }

    /// Several at once, so that one inside another is a hole. All of a mask's contours give the
    /// mask back.
    pub fn fill_all(&mut self, polygons: &[&[Vertex]], value: u8) {
        self.fill_polygons(polygons, value);
    }

    /// The pixels within `radius` of `center`.
    pub fn disc(&mut self, center: Vertex, radius: u16, value: u8) {
        self.fill_disc(position(center), radius.into(), value);
    }

    fn fill_disc(&mut self, [x, y]: Position, radius: i64, value: u8) {
        for row in self.visible(y - radius, y + radius + 1) {
            let reach = ((radius.pow(2) - (row - y).pow(2)) as f64).sqrt() as i64;
            self.span(row, x - reach, x + reach, value);
        }
    }

    fn size(&self) -> Position {
        [self.pixels.ncols() as i64, self.pixels.nrows() as i64]
    }

    /// Those of the rows from `top` up to `bottom` that the picture has.
    fn visible(&self, top: i64, bottom: i64) -> std::ops::Range<i64> {
        top.max(0)..bottom.min(self.size()[1])
    }

    #[inline]
    fn dot(&mut self, [x, y]: Position, value: u8) {
        if let Some(pixel) = self.pixels.get_mut((y as usize, x as usize)) {
            *pixel = value;
        }
    }

    /// Row `y`, which the picture has, from `left` to `right`, both included.
    #[inline]
    fn span(&mut self, y: i64, left: i64, right: i64, value: u8) {
        let columns = left.max(0)..right.saturating_add(1).min(self.size()[0]);
        match self.pixels.row_mut(y as usize).into_slice() {
            _ if columns.is_empty() => {}
            Some(row) => row[columns.start as usize..columns.end as usize].fill(value),
            None => columns.for_each(|x| self.dot([x, y], value)),
        }
    }
}

fn position(vertex: Vertex) -> Position {
    [vertex.x.into(), vertex.y.into()]
}

/// The nearest pixel to a number in fixed point.
fn nearest(fixed: i64) -> i64 {
    (fixed + ONE / 2) >> FRACTION_BITS
}
