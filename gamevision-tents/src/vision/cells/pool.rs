//! Sorts cells into kinds by template matching, so that a look that the network has never seen is
//! still taken for one thing throughout the board.

use gamevision_core::grid::Gallery;
use gamevision_core::ndarray::{Array3, s};
use gamevision_core::resize;
use gamevision_core::template::Measure;

use crate::Result;

/// Two cells are alike if they differ, in levels, by less than this much and this part of the first
/// one's own contrast, since a busy picture changes more when it is shifted or compressed.
const TOLERANCE: (f32, f32) = (6.0, 0.4);
/// With more kinds than this the picture is noisy, and the other cells stand alone.
const MOST_KINDS: usize = 48;

/// The indices of each kind's samples.
pub(super) fn kinds(samples: &[Array3<u8>]) -> Result<Vec<Vec<usize>>> {
    // The rim is left out: it shows rules, and trees that reach in from below.
    let middle = |sample: &Array3<u8>| resize::shrink_rgb(sample.slice(s![2..-2, 2..-2, ..]), 2);
    let middles = samples.iter().map(middle).collect::<Result<Vec<_>, _>>()?;
    let (mut kinds, mut left) = (Vec::new(), Vec::from_iter(0..samples.len()));
    while !left.is_empty() && kinds.len() < MOST_KINDS {
        let views: Vec<_> = left.iter().map(|&index| middles[index].view()).collect();
        let mut differences = Gallery::new(&views)?.compare(0, Measure::SquaredDifference)?;
        differences[0] = 0.0;
        let (values, variance) = spread(&middles[left[0]]);
        let limit = values * (TOLERANCE.0 + TOLERANCE.1 * variance.sqrt()).powi(2);
        let mut differences = differences.into_iter();
        kinds.push(left.extract_if(.., |_| differences.next() <= Some(limit)).collect());
    }
    kinds.extend(left.into_iter().map(|index| vec![index]));
    Ok(kinds)
}

/// How many values of a picture are compared, and their variance within each channel.
fn spread(middle: &Array3<u8>) -> (f32, f32) {
    let inner = middle.slice(s![1..-1, 1..-1, ..]);
    let pixels = inner.len() as f32 / 3.0;
    let variance = |channel: usize| {
        let levels = inner.slice(s![.., .., channel]);
        let sum =
            |power| levels.fold(0.0, |sum, &level| sum + f32::from(level).powi(power)) / pixels;
        (sum(2) - sum(1).powi(2)).max(0.0)
    };
    (inner.len() as f32, (0..3).map(variance).sum::<f32>() / 3.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cell(ground: u8, square_at: Option<usize>) -> Array3<u8> {
        let mut cell = Array3::from_elem((24, 24, 3), ground);
        square_at.into_iter().for_each(|x| cell.slice_mut(s![8..16, x..x + 8, ..]).fill(20));
        cell
    }

    #[test]
    fn a_shift_or_a_slight_shade_makes_no_new_kind() {
        let cells =
            [(200, Some(8)), (200, None), (204, Some(9)), (120, None), (197, None), (200, Some(6))];
        let kinds = kinds(&cells.map(|(ground, square)| cell(ground, square))).unwrap();
        assert_eq!(kinds, [vec![0, 2, 5], vec![1, 4], vec![3]]);
    }
}
