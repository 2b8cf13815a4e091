//! The map from a lattice's coordinates to the picture, fitted by least squares.
//!
//! It is a homography, or for a curled page a cubic; both at once would be free to fold. A point
//! seen on a line says nothing of where along the line it is, so each observation is one linear
//! equation, across that line, and one set of normal equations serves either model.

use nalgebra::{DMatrix, DVector};

use crate::geometry::{Point, Vector};

/// The monomials of a cubic in two variables.
const MONOMIALS: usize = 10;
/// A cubic for `x`, one for `y`, and two terms for the divisor that they share.
const TERMS: usize = 2 * MONOMIALS + 2;
/// What each monomial's coefficient costs, squared, against a miss of one pixel, squared.
const STIFFNESS: [f64; MONOMIALS] = [0.0, 0.0, 0.0, 20.0, 20.0, 20.0, 3e3, 3e3, 3e3, 3e3];
/// The same for the divisor, in cells: a change of scale of 1% a cell is like a miss of 2% of one.
const PERSPECTIVE_STIFFNESS: f64 = 4.0;

/// A stiffness that holds a term at zero.
const RIGID: f64 = 1e18;

/// The map, and the observations that it was fitted to.
pub(super) struct Projection {
    /// Picture coordinates are taken from here, to keep the equations well conditioned.
    origin: Point,
    /// Only its lower triangle is kept.
    normal_matrix: [[f64; TERMS]; TERMS],
    right_side: [f64; TERMS],
    /// The sum of the observations' weights.
    weight: f64,
    is_curled: bool,
    terms: [f32; TERMS],
}

impl Projection {
    /// A map yet to be fitted, for cells of about `pitch` pixels around `origin`.
    pub(super) fn new(origin: Point, pitch: f32) -> Self {
        let divisor = [PERSPECTIVE_STIFFNESS * f64::from(pitch * pitch); 2];
        let mut normal_matrix = [[0.0; TERMS]; TERMS];
        for (term, &stiffness) in STIFFNESS.iter().chain(&STIFFNESS).chain(&divisor).enumerate() {
            normal_matrix[term][term] = stiffness;
        }
        Self {
            origin,
            normal_matrix,
            right_side: [0.0; TERMS],
            weight: 0.0,
            is_curled: false,
            terms: [0.0; TERMS],
        }
    }

    /// Notes that `place` on the lattice lies at `seen`, as measured along the unit `normal`.
    pub(super) fn observe(&mut self, place: [f32; 2], seen: Point, normal: Vector, weight: f32) {
        let (distance, monomials) = (normal.dot(&(seen - self.origin)), monomials(place));
        let factors: [f64; TERMS] = std::array::from_fn(|term| {
            f64::from(match (term / MONOMIALS, term % MONOMIALS) {
                (axis @ (0 | 1), monomial) => normal[axis] * monomials[monomial],
                (_, variable) => -distance * place[variable],
            })
        });
        self.weight += f64::from(weight);
        for (term, row) in self.normal_matrix.iter_mut().enumerate() {
            let weighted = f64::from(weight) * factors[term];
            row[..=term].iter_mut().zip(&factors).for_each(|(sum, other)| *sum += weighted * other);
            self.right_side[term] += weighted * f64::from(distance);
        }
    }

    /// Fits the map to all that was observed, unless that doesn't determine it.
    pub(super) fn refit(&mut self) -> Option<()> {
        let terms = self.solve(self.is_curled)?;
        self.terms = std::array::from_fn(|term| terms[term] as f32);
        Some(())
    }

    /// Turns to the cubic if that fits better by `least` pixels on average, and says whether it does.
    pub(super) fn allow_curl(&mut self, least: f32) -> Option<bool> {
        let change = self.solve(true)? - self.solve(false)?;
        let explained: f64 = change.iter().zip(self.right_side).map(|(a, b)| a * b).sum();
        self.is_curled = explained / self.weight > f64::from(least * least);
        Some(self.is_curled)
    }

    fn solve(&self, is_curled: bool) -> Option<DVector<f64>> {
        let mut matrix = DMatrix::from_row_slice(TERMS, TERMS, self.normal_matrix.as_flattened());
        let is_unused = |&term: &usize| match term / MONOMIALS {
            0 | 1 => !is_curled && STIFFNESS[term % MONOMIALS] > 0.0,
            _ => is_curled,
        };
        for term in (0..TERMS).filter(is_unused) {
            matrix[(term, term)] += RIGID;
        }
        Some(matrix.cholesky()?.solve(&DVector::from_row_slice(&self.right_side)))
    }

    /// Where `place` on the lattice lies in the picture.
    pub(super) fn at(&self, place: [f32; 2]) -> Point {
        let dot = |terms: &[f32], values: &[f32]| -> f32 {
            terms.iter().zip(values).map(|(a, b)| a * b).sum()
        };
        let monomials = monomials(place);
        let [x, y] = [0, MONOMIALS].map(|first| dot(&self.terms[first..], &monomials));
        self.origin + Vector::new(x, y) / (1.0 + dot(&self.terms[2 * MONOMIALS..], &place))
    }
}

fn monomials([u, v]: [f32; 2]) -> [f32; MONOMIALS] {
    [1.0, u, v, u * u, u * v, v * v, u * u * u, u * u * v, u * v * v, v * v * v]
}
