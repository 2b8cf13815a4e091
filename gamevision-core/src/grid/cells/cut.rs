//! A threshold that the distances choose themselves.
//!
//! Distances between things of one kind come from noise, and those between kinds from the design.
//! So the sorted distances have a gap, and the threshold lies in the widest, as a ratio. Any other
//! gap is a rival, and the rivals' share is the doubt.

use std::ops::RangeInclusive;

use crate::statistics::sort_by_number;

/// A gap's odds are its ratio to this power, less 1.
pub(super) const SHARPNESS: i32 = 5;

pub(super) struct Cut {
    /// The distance before each gap, from the least up, and the odds that the threshold lies in it.
    gaps: Vec<(f32, f32)>,
    range: RangeInclusive<f32>,
}

impl Cut {
    /// Up to the start of `range` a distance is surely noise, and from its end surely not.
    pub(super) fn among(distances: impl Iterator<Item = f32>, range: RangeInclusive<f32>) -> Self {
        let mut ends: Vec<_> = distances.filter(|distance| range.contains(distance)).collect();
        ends.extend([*range.start(), *range.end()]);
        sort_by_number(&mut ends, |&end| end);
        let gap = |&[low, high]: &[f32; 2]| (low, (high / low).powi(SHARPNESS) - 1.0);
        Self { gaps: ends.array_windows().map(gap).collect(), range }
    }

    /// The longest distance that is taken for noise.
    pub(super) fn threshold(&self) -> f32 {
        let widest = self.gaps.iter().max_by(|a, b| a.1.total_cmp(&b.1));
        widest.map_or(*self.range.start(), |gap| gap.0)
    }

    /// How probable it is that `short` is noise and `long` is not.
    pub(super) fn separates(&self, short: f32, long: f32) -> f32 {
        let odds = |gap: &(f32, f32)| gap.1;
        let between = self.gaps.iter().filter(|gap| (short..long).contains(&gap.0));
        between.map(odds).fold(0.0, |sum, odds| sum + odds)
            / self.gaps.iter().map(odds).sum::<f32>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_threshold_follows_the_noise() {
        let among = |distances: &[f32]| Cut::among(distances.iter().copied(), 1.0..=10.0);
        let (clean, noisy) = (among(&[0.0, 0.2, 6.0, 40.0]), among(&[1.4, 2.0, 2.6, 3.0, 40.0]));
        assert_eq!((clean.threshold(), noisy.threshold()), (1.0, 3.0));
        assert!(clean.separates(0.2, 6.0) > 0.9 && noisy.separates(3.0, 40.0) > 0.9);
        assert!(among(&[3.2]).separates(3.2, f32::INFINITY) < 0.6);
    }
}
