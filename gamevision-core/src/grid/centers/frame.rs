//! The lattice around one cell, taken as flat, and its fit to the marks nearby by least squares.

use nalgebra::{Matrix3, Matrix3x2, Vector3};

use crate::geometry::{Affine, Point, Vector};

/// How firmly a fit keeps its earlier steps, in marks. It settles what the marks leave open, as
/// when they all lie in one row.
const INERTIA: f32 = 0.3;

/// A cell's centre, and the steps to its neighbours.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub(super) center: Point,
    pub(super) across: Vector,
    pub(super) down: Vector,
}

impl Frame {
    /// The point that is `steps` cells away.
    pub(super) fn at(&self, steps: Vector) -> Point {
        self.center + self.across * steps.x + self.down * steps.y
    }

    /// How many cells away `point` is.
    pub(super) fn steps_to(&self, point: Point) -> Vector {
        let inverse = Affine::new(self.center, self.across, self.down).inverse();
        inverse.map_or(Vector::repeat(f32::INFINITY), |inverse| inverse.apply(point).coords)
    }

    /// The longer step.
    pub(super) fn reach(&self) -> f32 {
        self.across.norm().max(self.down.norm())
    }

    /// The frame that best explains `marks`, each given as its steps from this cell and its
    /// centre. Nearer ones count for more. Without any, the frame stays as it is.
    pub(super) fn fitted(self, marks: impl Iterator<Item = (Vector, Point)>) -> Self {
        let mut normal = Matrix3::from_diagonal(&Vector3::new(0.0, INERTIA, INERTIA));
        let mut errors = Matrix3x2::zeros();
        for (steps, center) in marks {
            let terms = Vector3::new(1.0, steps.x, steps.y);
            let weighted = terms / (1.0 + 0.25 * steps.norm_squared());
            normal += weighted * terms.transpose();
            errors += weighted * (center - self.at(steps)).transpose();
        }
        let Some(inverse) = normal.try_inverse() else { return self };
        let change = (inverse * errors).transpose();
        Self {
            center: self.center + change.column(0),
            across: self.across + change.column(1),
            down: self.down + change.column(2),
        }
    }
}
