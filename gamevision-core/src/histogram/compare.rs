//! How far apart two histograms are.

use super::Histogram;
use crate::simd::dispatch;

/// A distance between the shares `p` and `q` that two histograms give each value. Each is 0 for
/// histograms of one shape, whatever their totals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Distance {
    /// `√(1 - Σ √(p q))`, up to 1. OpenCV also calls it Bhattacharyya's.
    #[default]
    Hellinger,
    /// `Σ (p - q)² / p` where `p` is not 0. It is not symmetric.
    ChiSquare,
    /// `1 - Σ min(p, q)`, up to 1.
    Intersection,
    /// 1 less the correlation coefficient, up to 2. It is 0 if either histogram is level.
    Correlation,
}

impl Histogram {
    /// How far `other` is from this one, unless either has counted nothing.
    pub fn distance(&self, other: &Self, distance: Distance) -> Option<f64> {
        let (own, others) = (self.shares()?, other.shares()?);
        let sum = |term: fn(f64, f64) -> f64| {
            own.iter().zip(&others).map(|(&p, &q)| term(p, q)).sum::<f64>()
        };
        const MEAN: f64 = 1.0 / 256.0;
        let found = match distance {
            Distance::Hellinger => (sum(|p, q| (p.sqrt() - q.sqrt()).powi(2)) / 2.0).sqrt(),
            Distance::ChiSquare => sum(|p, q| if p > 0.0 { (p - q).powi(2) / p } else { 0.0 }),
            Distance::Intersection => sum(|p, q| (p - q).abs()) / 2.0,
            Distance::Correlation => {
                let norm = (sum(|p, _| (p - MEAN).powi(2)) * sum(|_, q| (q - MEAN).powi(2))).sqrt();
                if norm > 0.0 { 1.0 - sum(|p, q| (p - MEAN) * (q - MEAN)) / norm } else { 0.0 }
            }
        };
        Some(found.max(0.0))
    }

    fn shares(&self) -> Option<[f64; 256]> {
        let (total, mut shares) = (self.total() as f64, [0.0; 256]);
        dispatch!(_ => for (share, &count) in shares.iter_mut().zip(&self.0) {
            *share = count as f64 / total;
        });
        (total > 0.0).then_some(shares)
    }
}
