//! Maps that keep parallel lines parallel, held as the frame that they make of the axes.

use super::{Point, Quad, Vector};

/// An affine map, or seen another way, a thing's own coordinates in a picture: it takes `(x, y)`
/// to `origin + x * x_axis + y * y_axis`.
///
/// ```
/// use gamevision_core::geometry::{Affine, Point, Vector};
///
/// let cells = Affine::new(Point::new(10.0, 20.0), Vector::new(8.0, 0.0), Vector::new(2.0, 4.0));
/// assert_eq!(cells.apply(Point::new(1.0, 2.0)), Point::new(22.0, 28.0));
/// assert_eq!(cells.inverse().unwrap().apply(Point::new(22.0, 28.0)), Point::new(1.0, 2.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affine {
    origin: Point,
    x_axis: Vector,
    y_axis: Vector,
}

impl Affine {
    /// The map that takes the origin to `origin`, and a step in `x` or in `y` to these axes.
    pub const fn new(origin: Point, x_axis: Vector, y_axis: Vector) -> Self {
        Self { origin, x_axis, y_axis }
    }

    /// Where the origin goes.
    pub const fn origin(&self) -> Point {
        self.origin
    }

    /// What a step in `x` becomes.
    pub const fn x_axis(&self) -> Vector {
        self.x_axis
    }

    /// What a step in `y` becomes.
    pub const fn y_axis(&self) -> Vector {
        self.y_axis
    }

    /// Where `point` goes.
    #[inline]
    pub fn apply(&self, point: Point) -> Point {
        let offset = self.apply_to_vector(point.coords);
        Point::new(self.origin.x + offset.x, self.origin.y + offset.y)
    }

    /// What a displacement becomes.
    #[inline]
    pub fn apply_to_vector(&self, vector: Vector) -> Vector {
        let Self { x_axis, y_axis, .. } = self;
        Vector::new(
            x_axis.x * vector.x + y_axis.x * vector.y,
            x_axis.y * vector.x + y_axis.y * vector.y,
        )
    }

    /// By how much areas grow. It is negative if the map mirrors.
    #[inline]
    pub fn determinant(&self) -> f32 {
        self.x_axis.x * self.y_axis.y - self.x_axis.y * self.y_axis.x
    }

    /// The map that undoes this one, unless the axes lie on one line or are not finite.
    #[inline]
    pub fn inverse(&self) -> Option<Self> {
        let (Self { origin, x_axis, y_axis }, scale) = (self, 1.0 / self.determinant());
        let turn = Self {
            origin: Point::origin(),
            x_axis: Vector::new(y_axis.y * scale, -x_axis.y * scale),
            y_axis: Vector::new(-y_axis.x * scale, x_axis.x * scale),
        };
        let origin = turn.apply(Point::new(-origin.x, -origin.y));
        scale.is_normal().then_some(Self { origin, ..turn })
    }

    /// Where each corner of `quad` goes.
    pub fn apply_to_quad(&self, quad: &Quad) -> Quad {
        Quad::new(quad.corners().map(|corner| self.apply(corner)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flat_map_has_no_inverse() {
        let along = Vector::new(2.0, 1.0);
        for across in [along * -3.0, Vector::zeros(), Vector::new(f32::NAN, 1.0)] {
            assert_eq!(Affine::new(Point::origin(), along, across).inverse(), None);
        }
    }

    #[test]
    fn the_inverse_of_a_mirroring_map_undoes_it() {
        let map = Affine::new(Point::new(5.0, -7.0), Vector::new(1.0, 3.0), Vector::new(2.0, 2.0));
        let quad = Quad::from(super::super::Rect::new(1, 2, 3, 4));
        assert_eq!(map.determinant(), -4.0);
        assert_eq!(map.inverse().unwrap().apply_to_quad(&map.apply_to_quad(&quad)), quad);
    }
}
