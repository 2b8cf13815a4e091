//! The corners of a mask's outline, from which `windows` sums the pixels under it.

use ndarray::ArrayView2;

use crate::components::Runs;
use crate::{Error, Result};

/// A step across changes a sum of squares by 255² a run at most, which must fit in 31 bits.
const MAX_RUNS: usize = 1 << 15;

/// A corner of a mask's outline, measured from the mask's bottom right.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub(super) up: usize,
    pub(super) left: usize,
    pub(super) adds: bool,
}

pub(super) fn corners(mask: ArrayView2<'_, u8>) -> Result<Vec<Corner>> {
    let runs = Runs::of(mask)?;
    if runs.all().len() > MAX_RUNS {
        let (actual, limit) = (runs.all().len() as u64, MAX_RUNS as u64);
        return Err(Error::TooLarge { what: "runs of pixels in a template", actual, limit });
    }
    let mut corners = Vec::new();
    let mut below: &[[u32; 2]] = &[];
    for (up, row) in runs.rows().rev().chain(std::iter::once(0..0)).enumerate() {
        let row = &runs.all()[row];
        // The end of a run is a corner unless the next row has such an end in the same place.
        for (own, other, is_upper) in [(row, below, true), (below, row, false)] {
            for (end, x) in own.iter().flat_map(|run| run.iter().enumerate()) {
                if other.binary_search_by_key(x, |run| run[end]).is_err() {
                    let left = mask.ncols() - *x as usize;
                    corners.push(Corner { up, left, adds: is_upper == (end == 1) });
                }
            }
        }
        below = row;
    }
    Ok(corners)
}
