//! The perspective map from a lattice's coordinates to the picture, fitted by least squares.
//!
//! A point seen on a line says nothing of where along the line it is, so each observation is one
//! linear equation, across that line.

use nalgebra::{SMatrix, SVector};

use crate::geometry::{Point, Vector};

/// Holds the perspective of a few cells near none: a change of scale of 1% a cell costs as much
/// as a miss of this many cells.
const STIFFNESS: f64 = 0.02;

/// A homography, and the observations that it was fitted to.
#[derive(Clone)]
pub(super) struct Projection {
    /// Picture coordinates are taken from here, to keep the equations well conditioned.
    origin: Point,
    normal_matrix: SMatrix<f64, 8, 8>,
    right_side: SVector<f64, 8>,
    terms: [f32; 8],
}

impl Projection {
    /// A map yet to be fitted, for cells of about `pitch` pixels around `origin`.
    pub(super) fn new(origin: Point, pitch: f32) -> Self {
        let mut normal_matrix = SMatrix::zeros();
        for term in [6, 7] {
            normal_matrix[(term, term)] = (100.0 * STIFFNESS * f64::from(pitch)).powi(2);
        }
        Self { origin, normal_matrix, right_side: SVector::zeros(), terms: [0.0; 8] }
    }

    /// Notes that `place` on the lattice lies at `seen`, as measured along the unit `normal`.
    pub(super) fn observe(&mut self, place: [f32; 2], seen: Point, normal: Vector, weight: f32) {
        let [u, v] = place;
        let (x, y, d) = (normal.x, normal.y, normal.dot(&(seen - self.origin)));
        let row = SVector::from([x * u, x * v, x, y * u, y * v, y, -d * u, -d * v].map(f64::from));
        self.normal_matrix.syger(f64::from(weight), &row, &row, 1.0);
        self.right_side += row * f64::from(weight * d);
    }

    /// Fits the map to all that was observed, unless that doesn't determine it.
    pub(super) fn refit(&mut self) -> Option<()> {
        let terms = self.normal_matrix.cholesky()?.solve(&self.right_side);
        self.terms = std::array::from_fn(|index| terms[index] as f32);
        Some(())
    }

    /// Where `place` on the lattice lies in the picture.
    pub(super) fn at(&self, [u, v]: [f32; 2]) -> Point {
        let [a, b, c, d, e, f, g, h] = self.terms;
        self.origin + Vector::new(a * u + b * v + c, d * u + e * v + f) / (g * u + h * v + 1.0)
    }
}
