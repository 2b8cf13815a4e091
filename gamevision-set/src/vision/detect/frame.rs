//! A symbol's own coordinates, which undo its size, its rotation and the camera's slant.

use gamevision_core::geometry::{Affine, Point, Quad, Vector};

/// The elongation up to which a symbol has no direction of its own.
pub(crate) const NEARLY_A_CIRCLE: f32 = 1.3;

/// An affine frame in the picture. A symbol reaches from -1 to 1 on both axes of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The middle.
    pub center: Point,
    /// From the middle to one end.
    pub along: Vector,
    /// From the middle to one side, which is the way to the card's next symbol.
    pub across: Vector,
}

impl Frame {
    /// The point with these coordinates.
    pub fn at(&self, along: f32, across: f32) -> Point {
        self.center + self.vector(Vector::new(along, across))
    }

    /// The displacement in the picture that has these coordinates.
    pub fn vector(&self, local: Vector) -> Vector {
        self.along * local.x + self.across * local.y
    }

    /// The coordinates of a displacement: `x` along and `y` across.
    pub fn local(&self, vector: Vector) -> Vector {
        let inverse = Affine::new(self.center, self.along, self.across).inverse();
        inverse.map_or(Vector::repeat(f32::INFINITY), |inverse| inverse.apply_to_vector(vector))
    }

    /// The coordinates of a point.
    pub fn locate(&self, point: Point) -> Vector {
        self.local(point - self.center)
    }

    /// The geometric mean of the axes' lengths, were they square to each other.
    pub fn size(&self) -> f32 {
        self.along.perp(&self.across).abs().sqrt()
    }

    /// The same frame with its axes stretched.
    pub fn stretched(&self, along: f32, across: f32) -> Self {
        Self { center: self.center, along: self.along * along, across: self.across * across }
    }

    /// The same frame around another point.
    pub fn moved_to(&self, center: Point) -> Self {
        Self { center, ..*self }
    }

    /// The length of the longer axis over that of the shorter.
    pub fn elongation(&self) -> f32 {
        (self.along.norm().max(self.across.norm()) / self.size()).powi(2)
    }

    /// The same ellipse. If it is nearly a circle its axes say nothing, and are turned to the
    /// picture's own, along which a screen draws squares and triangles.
    pub fn upright_if_round(self) -> Self {
        if self.elongation() > NEARLY_A_CIRCLE {
            return self;
        }
        let way = self.local(Vector::x()).normalize();
        Self { along: self.vector(way), across: self.vector(Vector::new(-way.y, way.x)), ..self }
    }

    /// The parallelogram from -1 to 1, whose first side runs along.
    pub fn quad(&self) -> Quad {
        Quad::new([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| self.at(x, y)))
    }

    /// The least and the most by which `other` is larger, over all directions.
    pub fn stretch_to(&self, other: &Self) -> (f32, f32) {
        let (a, b) = (self.local(other.along), self.local(other.across));
        let (turn, skew) = ((a.x + b.y).hypot(a.y - b.x), (a.x - b.y).hypot(a.y + b.x));
        ((turn - skew).abs() / 2.0, (turn + skew) / 2.0)
    }

    /// Whether `other` is nowhere larger or smaller by more than `factor`.
    pub fn is_sized_like(&self, other: &Self, factor: f32) -> bool {
        let (least, most) = self.stretch_to(other);
        least * factor > 1.0 && most < factor
    }
}
