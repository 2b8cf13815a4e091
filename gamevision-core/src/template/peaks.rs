//! The best positions among a template's scores.

use std::collections::BTreeMap;

use ndarray::ArrayView2;

use super::Measure;
use crate::rows::Rows;
use crate::statistics::sort_by_number;

/// Scores are looked at one by one only in stretches of this length that hold a good one.
const STRETCH: usize = 32;

/// A position of the template's top left corner, and its score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Peak {
    x: usize,
    y: usize,
    score: f32,
}

impl Peak {
    /// Its column.
    pub fn x(self) -> usize {
        self.x
    }

    /// Its row.
    pub fn y(self) -> usize {
        self.y
    }

    /// Its score.
    pub fn score(self) -> f32 {
        self.score
    }
}

/// The best score by `measure`, and of equals the first, unless none is a number.
pub fn best(scores: ArrayView2<'_, f32>, measure: Measure) -> Option<Peak> {
    let mut best: Option<Peak> = None;
    scan(&Rows::new(scores), measure, f32::NEG_INFINITY, |peak| {
        best = best.filter(|best| best.score == peak.score).or(Some(peak));
        (peak.score * measure.sign()).next_up()
    });
    best
}

/// The scores that are as good as `threshold` and beat their eight neighbours, the best first.
/// One that is less than `spacing` columns and rows from a better one that was kept is left out.
pub fn peaks(
    scores: ArrayView2<'_, f32>,
    measure: Measure,
    threshold: f32,
    spacing: usize,
) -> Vec<Peak> {
    let (rows, sign) = (Rows::new(scores), measure.sign());
    let mut peaks = Vec::new();
    scan(&rows, measure, threshold * sign, |peak| {
        let around = |at: usize, end: usize| at.saturating_sub(1)..end.min(at + 2);
        let is_beaten = around(peak.y, rows.height()).any(|y| {
            let row = rows.row(y);
            around(peak.x, row.len()).any(|x| {
                row[x] * sign > peak.score * sign
                    || (row[x] == peak.score && (y, x) < (peak.y, peak.x))
            })
        });
        peaks.extend((!is_beaten).then_some(peak));
        threshold * sign
    });
    sort_by_number(&mut peaks, |peak| -peak.score * sign);
    // No two peaks are neighbours.
    if spacing > 2 {
        space_out(&mut peaks, spacing);
    }
    peaks
}

/// Shows `visit` each score that, made higher for better, reaches `floor`. It gives the next floor.
fn scan(
    scores: &Rows<'_, f32>,
    measure: Measure,
    mut floor: f32,
    mut visit: impl FnMut(Peak) -> f32,
) {
    let sign = measure.sign();
    for y in 0..scores.height() {
        for (index, stretch) in scores.row(y).chunks(STRETCH).enumerate() {
            if !stretch.iter().fold(false, |any, score| any | (score * sign >= floor)) {
                continue;
            }
            for (x, &score) in (index * STRETCH..).zip(stretch) {
                if score * sign >= floor {
                    floor = visit(Peak { x, y, score });
                }
            }
        }
    }
}

/// A square whose side is the spacing holds one kept peak at most, so nine need looking at.
fn space_out(peaks: &mut Vec<Peak>, spacing: usize) {
    let mut squares: BTreeMap<_, Peak> = BTreeMap::new();
    peaks.retain(|&peak| {
        let (row, column) = (peak.y / spacing, peak.x / spacing);
        let is_crowded = (row.saturating_sub(1)..=row + 1)
            .flat_map(|row| squares.range((row, column.saturating_sub(1))..=(row, column + 1)))
            .any(|(_, kept)| kept.x.abs_diff(peak.x).max(kept.y.abs_diff(peak.y)) < spacing);
        if !is_crowded {
            squares.insert((row, column), peak);
        }
        !is_crowded
    });
}

#[cfg(test)]
mod tests {
    use ndarray::{Array2, array};

    use super::*;

    fn scores() -> Array2<f32> {
        array![[1., 9., 9., 1., 7., 1., 1., 8.], [0., 1., 1., 1., 1., 1., f32::NAN, 1.]]
    }

    #[test]
    fn the_best_is_the_first_highest_or_lowest() {
        let best = |measure| best(scores().view(), measure).map(|peak| (peak.x(), peak.y()));
        assert_eq!(best(Measure::Correlation), Some((1, 0)));
        assert_eq!(best(Measure::SquaredDifference), Some((0, 1)));
        assert_eq!(super::best(Array2::zeros((3, 0)).view(), Measure::Correlation), None);
    }

    #[test]
    fn peaks_are_good_enough_and_apart() {
        let columns = |measure, threshold, spacing| -> Vec<_> {
            peaks(scores().view(), measure, threshold, spacing).into_iter().map(Peak::x).collect()
        };
        assert_eq!(columns(Measure::Correlation, 7.0, 3), [1, 7, 4]);
        assert_eq!(columns(Measure::Correlation, 7.0, 4), [1, 7]);
        assert_eq!(columns(Measure::Correlation, 8.5, 0), [1]);
        assert_eq!(columns(Measure::SquaredDifference, 0.5, 0), [0]);
    }
}
