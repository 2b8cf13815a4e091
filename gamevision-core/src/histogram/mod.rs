//! How often each grey value occurs, and what follows from that.
//!
//! ```
//! use gamevision_core::{histogram::Histogram, ndarray::array};
//!
//! let histogram = Histogram::of(array![[10, 10, 12], [200, 210, 10]].view());
//! assert_eq!(histogram.counts()[10], 3);
//! assert_eq!(histogram.quantile(0.5), Some(10));
//! assert_eq!(histogram.otsu_level(), 12);
//! ```

mod clahe;
mod compare;
mod count;
mod equalize;

pub use clahe::{Clahe, clahe, clahe_into};
pub use compare::Distance;
pub use equalize::{equalize, equalize_into};
use ndarray::ArrayView2;

use crate::rows::{self, Rows};
use crate::{Error, Result};

/// The number of pixels of each value from 0 to 255. It can also be collected from any bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Histogram([u64; 256]);

impl Histogram {
    /// Counts every pixel.
    pub fn of(gray: ArrayView2<'_, u8>) -> Self {
        let source = Rows::new(gray);
        let bands = rows::split(source.height(), source.width());
        Self::sum_of(&rows::in_parallel(bands, |rows| count::count(&source, rows)))
    }

    /// Counts the pixels at which `mask` is not zero.
    ///
    /// # Errors
    /// When `mask` differs in size.
    pub fn of_masked(gray: ArrayView2<'_, u8>, mask: ArrayView2<'_, u8>) -> Result<Self> {
        Error::check_shape("mask", gray.shape(), mask.shape())?;
        let (source, mask) = (Rows::new(gray), Rows::new(mask));
        let bands = rows::split(source.height(), source.width());
        Ok(Self::sum_of(&rows::in_parallel(bands, |rows| {
            count::count_masked(&source, &mask, rows)
        })))
    }

    fn sum_of(parts: &[[u64; 256]]) -> Self {
        let mut counts = [0; 256];
        for part in parts {
            counts.iter_mut().zip(part).for_each(|(count, own)| *count += own);
        }
        Self(counts)
    }

    /// The count of each value.
    pub fn counts(&self) -> &[u64; 256] {
        &self.0
    }

    /// The number of pixels counted.
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The mean value, unless nothing was counted.
    pub fn mean(&self) -> Option<f32> {
        let total = self.total();
        (total > 0).then(|| (self.sum() as f64 / total as f64) as f32)
    }

    /// The least value that `share` of the pixels don't exceed, unless nothing was counted.
    /// A share of 0 gives the darkest pixel, 0.5 the median, and 1 the brightest.
    pub fn quantile(&self, share: f32) -> Option<u8> {
        let total = self.total();
        // Multiplied in single precision, a tenth of ten pixels is one rather than just over.
        let rank = if share < 1.0 { (share * total as f32).ceil() as u64 } else { total };
        let (rank, mut seen) = (rank.min(total).max(1), 0);
        (0..=u8::MAX).find(|&value| {
            seen += self.0[usize::from(value)];
            seen >= rank
        })
    }

    /// The level that best parts the values up to it from those above it: the lowest with the
    /// most variance between the two classes (Otsu, 1979). It is 0 if all values are the same.
    pub fn otsu_level(&self) -> u8 {
        let (total, sum) = (self.total(), self.sum());
        let (mut dark, mut dark_sum) = (0, 0);
        let (mut best_level, mut best_variance) = (0, 0.0);
        for (level, count) in (0..=u8::MAX).zip(self.0).filter(|&(_, count)| count > 0) {
            dark += count;
            dark_sum += count * u64::from(level);
            let gap = u128::from(sum) * u128::from(dark) - u128::from(dark_sum) * u128::from(total);
            let variance = (gap as f64).powi(2) / (dark as f64 * (total - dark) as f64);
            if dark < total && variance > best_variance {
                (best_level, best_variance) = (level, variance);
            }
        }
        best_level
    }

    fn sum(&self) -> u64 {
        (0..).zip(self.0).map(|(value, count)| value * count).sum()
    }
}

impl FromIterator<u8> for Histogram {
    fn from_iter<I: IntoIterator<Item = u8>>(values: I) -> Self {
        let mut counts = [0; 256];
        values.into_iter().for_each(|value| counts[usize::from(value)] += 1);
        Self(counts)
    }
}

#[cfg(test)]
mod tests;
