//! Hu's invariants ("Visual pattern recognition by moment invariants", 1962), as products of the
//! complex moments, whose phases cancel when the shape turns.

use nalgebra::Complex;

use super::{Moments, Order};

/// An invariant smaller than this is noise, and its logarithm would drown the others.
const NEGLIGIBLE: f64 = 1e-5;

impl Moments {
    /// Hu's seven invariants, which depend on neither the shape's place, nor its size, nor its
    /// angle. The last changes sign in a mirror.
    pub fn hu(&self) -> [f64; 7] {
        use Order::*;
        let [n20, n11, n02, n30, n21, n12, n03] =
            [M20, M11, M02, M30, M21, M12, M03].map(|order| self.normalized(order));
        let c20 = Complex::new(n20 - n02, 2.0 * n11);
        let c21 = Complex::new(n30 + n12, n21 + n03);
        let c30 = Complex::new(n30 - 3.0 * n12, 3.0 * n21 - n03);
        let (second, third) = (c20 * c21.conj().powu(2), c30 * c21.conj().powu(3));
        [n20 + n02, c20.norm_sqr(), c30.norm_sqr(), c21.norm_sqr(), third.re, second.re, third.im]
    }
}

/// How to compare two shapes' invariants, where `a` and `b` are their signed logarithms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Distance {
    /// The sum of `|1/a - 1/b|`.
    Reciprocal,
    /// The sum of `|a - b|`.
    Logarithmic,
    /// The greatest `|a - b| / |a|`.
    Relative,
}

/// How unlike two shapes are, whatever their places, sizes and angles: 0 for the same shape, and
/// infinite if only one has an area. Invariants that are all but 0 in either are left out.
pub fn shape_distance(one: &Moments, other: &Moments, distance: Distance) -> f64 {
    let (one, other) = (one.hu(), other.hu());
    if (one == [0.0; 7]) != (other == [0.0; 7]) {
        return f64::INFINITY;
    }
    let logarithm = |invariant: f64| invariant.signum() * invariant.abs().log10();
    let pairs = (one.into_iter().zip(other))
        .filter(|(a, b)| a.abs().min(b.abs()) > NEGLIGIBLE && a != b)
        .map(|(a, b)| (logarithm(a), logarithm(b)));
    pairs.fold(0.0, |total, (a, b)| match distance {
        Distance::Reciprocal => total + (1.0 / a - 1.0 / b).abs(),
        Distance::Logarithmic => total + (a - b).abs(),
        Distance::Relative => total.max(((a - b) / a).abs()),
    })
}
