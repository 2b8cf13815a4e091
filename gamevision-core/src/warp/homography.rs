//! Maps of the plane that keep lines straight, fitted to points by linear least squares after
//! both sets are centred and scaled (Hartley, 1997).

use nalgebra::{Matrix2x3, Matrix3, Point2, SMatrix, SVector, Vector2};

use crate::geometry::{Point, Quad, Vector};
use crate::{Error, Result};

/// Between centred and scaled points, a pivot or determinant below this is rounding error.
const NEGLIGIBLE: f64 = 1e-9;

const FLAT: Error = Error::Degenerate { reason: "too many of the points lie on one line" };

/// A perspective map, or as a special case an affine one. It can always be undone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Homography {
    forward: Matrix3<f64>,
    backward: Matrix3<f64>,
}

impl Homography {
    /// The map that moves nothing.
    pub fn identity() -> Self {
        Self { forward: Matrix3::identity(), backward: Matrix3::identity() }
    }

    /// The map that multiplies the column `(x, y, 1)` by `matrix` and divides by the third value.
    ///
    /// # Errors
    /// When the matrix is not finite or has no inverse.
    pub fn from_matrix(matrix: Matrix3<f64>) -> Result<Self> {
        let is_finite = |matrix: &Matrix3<f64>| matrix.iter().all(|value| value.is_finite());
        match matrix.try_inverse() {
            Some(backward) if is_finite(&matrix) && is_finite(&backward) => {
                Ok(Self { forward: matrix, backward })
            }
            _ => Err(Error::Degenerate { reason: "the map is not finite, or can't be undone" }),
        }
    }

    /// The affine map that multiplies the column `(x, y, 1)` by `matrix`.
    ///
    /// # Errors
    /// When the matrix is not finite, or flattens the plane.
    pub fn affine(matrix: Matrix2x3<f64>) -> Result<Self> {
        let m = matrix;
        Self::from_matrix(Matrix3::new(m.m11, m.m12, m.m13, m.m21, m.m22, m.m23, 0.0, 0.0, 1.0))
    }

    /// The map that moves everything by `offset`.
    ///
    /// # Errors
    /// When that is not finite.
    pub fn translation(offset: Vector) -> Result<Self> {
        Self::from_matrix(Matrix3::new_translation(&offset.cast()))
    }

    /// A turn by `angle` radians, anticlockwise on the screen, and a scaling, both about `center`.
    ///
    /// # Errors
    /// When `scale` is 0, or a value is not finite.
    pub fn rotation(center: Point, angle: f32, scale: f32) -> Result<Self> {
        let (sin, cos) = f64::from(angle).sin_cos();
        let (a, b) = (cos * f64::from(scale), sin * f64::from(scale));
        let (x, y) = (f64::from(center.x), f64::from(center.y));
        Self::affine(Matrix2x3::new(a, b, (1.0 - a) * x - b * y, -b, a, b * x + (1.0 - a) * y))
    }

    /// The map that takes each corner of `from` to the same corner of `to`.
    ///
    /// # Errors
    /// When three corners of either lie on one line.
    pub fn between(from: &Quad, to: &Quad) -> Result<Self> {
        Self::from_points(&from.corners(), &to.corners())
    }

    /// The map that takes each point of `from` to its partner in `to`. Three pairs give an affine
    /// map and four a perspective one, exactly; more are fitted by least squares.
    ///
    /// # Errors
    /// When the lists differ in length, have under three points, or don't determine a map.
    pub fn from_points(from: &[Point], to: &[Point]) -> Result<Self> {
        Error::check_shape("to", &[from.len()], &[to.len()])?;
        if from.len() < 3 {
            return Err(Error::Degenerate { reason: "a map needs three pairs of points or more" });
        }
        let (from_frame, to_frame) = (Self::normalizing(from)?, Self::normalizing(to)?);
        let pairs = from
            .iter()
            .zip(to)
            .map(|(&from, &to)| (from_frame.project(from), to_frame.project(to)));
        let matrix = to_frame.backward * fit(pairs).ok_or(FLAT)? * from_frame.forward;
        Self::from_matrix(if matrix.m33.abs() > NEGLIGIBLE { matrix / matrix.m33 } else { matrix })
    }

    /// Where `point` goes. A point on the map's horizon goes to one that is not finite.
    #[inline]
    pub fn apply(&self, point: Point) -> Point {
        self.project(point).map(|value| value as f32)
    }

    /// Where the corners of `quad` go.
    pub fn apply_to_quad(&self, quad: &Quad) -> Quad {
        Quad::new(quad.corners().map(|corner| self.apply(corner)))
    }

    /// The map that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        Self { forward: self.backward, backward: self.forward }
    }

    /// This map, followed by `next`.
    #[must_use]
    pub fn then(&self, next: &Self) -> Self {
        Self { forward: next.forward * self.forward, backward: self.backward * next.backward }
    }

    /// The matrix, as [`Self::from_matrix`] takes it.
    pub fn matrix(&self) -> Matrix3<f64> {
        self.forward
    }

    #[inline]
    fn project(&self, point: Point) -> Point2<f64> {
        let (m, x, y) = (&self.forward, f64::from(point.x), f64::from(point.y));
        let depth = m.m31 * x + m.m32 * y + m.m33;
        Point2::new(
            (m.m11 * x + m.m12 * y + m.m13) / depth,
            (m.m21 * x + m.m22 * y + m.m23) / depth,
        )
    }

    /// The map that centres `points` on the origin, at a mean distance of 1.
    fn normalizing(points: &[Point]) -> Result<Self> {
        let count = points.len() as f64;
        let positions = points.iter().map(|point| point.coords.map(f64::from));
        let center = positions.clone().sum::<Vector2<f64>>() / count;
        let scale = count / positions.map(|position| (position - center).norm()).sum::<f64>();
        Self::affine(Matrix2x3::new(scale, 0.0, -scale * center.x, 0.0, scale, -scale * center.y))
    }
}

/// The best matrix whose last value is 1, if the pairs determine one that can be undone.
fn fit(pairs: impl ExactSizeIterator<Item = (Point2<f64>, Point2<f64>)>) -> Option<Matrix3<f64>> {
    let count = pairs.len();
    let (mut normal, mut target) = (SMatrix::<f64, 8, 8>::zeros(), SVector::<f64, 8>::zeros());
    if count == 3 {
        // Two more equations, which say that there is no perspective.
        (normal[(6, 6)], normal[(7, 7)]) = (1.0, 1.0);
    }
    for (from, to) in pairs {
        let (x, y) = (from.x, from.y);
        for (terms, value) in [
            ([x, y, 1.0, 0.0, 0.0, 0.0, -x * to.x, -y * to.x], to.x),
            ([0.0, 0.0, 0.0, x, y, 1.0, -x * to.y, -y * to.y], to.y),
        ] {
            let terms = SVector::from(terms);
            normal += terms * terms.transpose();
            target += terms * value;
        }
    }
    let factors = normal.cholesky()?;
    let is_determined =
        (0..8).all(|at| factors.l_dirty()[(at, at)].powi(2) > NEGLIGIBLE * count as f64);
    let h = factors.solve(&target);
    let perspective = if count == 3 { [0.0; 2] } else { [h[6], h[7]] };
    let matrix =
        Matrix3::new(h[0], h[1], h[2], h[3], h[4], h[5], perspective[0], perspective[1], 1.0);
    (is_determined && matrix.determinant().abs() > NEGLIGIBLE).then_some(matrix)
}
