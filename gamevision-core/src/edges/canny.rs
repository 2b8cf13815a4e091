//! Canny's edges (1986): ridges of the gradient are marked as bits, a few rows at a time, and
//! then followed from the strong ones, 64 pixels at a time.

use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use super::hysteresis::Marks;
use super::ridges::{self, Euclidean, Taxicab};
use crate::rows::{self, Rows};
use crate::{Error, Result};

/// How the two derivatives make one gradient strength.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Norm {
    /// `|dx| + |dy|`: the faster, and OpenCV's default.
    #[default]
    L1,
    /// `√(dx² + dy²)`: the same in every direction.
    L2,
}

/// A mask of thin edges: ridges of the [`sobel`](super::sobel) gradient that are stronger than
/// `high`, and those stronger than `low` that join them. The picture's edge is repeated.
///
/// # Errors
/// Unless `0 <= low <= high`.
pub fn canny(gray: ArrayView2<'_, u8>, low: f32, high: f32, norm: Norm) -> Result<Array2<u8>> {
    rows::try_written(gray.dim(), |out| canny_into(gray, low, high, norm, out))
}

/// Like [`canny`], into `out`.
///
/// # Errors
/// As for [`canny`], and when `out` differs in size.
pub fn canny_into(
    gray: ArrayView2<'_, u8>,
    low: f32,
    high: f32,
    norm: Norm,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    if !(0.0..=high).contains(&low) {
        return Err(Error::parameter(
            "low",
            format!("must be from 0 to `high` ({high}), not {low}"),
        ));
    }
    Error::check_shape("out", gray.shape(), out.shape())?;
    if gray.is_empty() {
        return Ok(());
    }
    let source = Rows::new(gray);
    let mut marks = Marks::new(source.width(), source.height());
    rows::fill(marks.rows_mut(), |band| match norm {
        Norm::L1 => ridges::mark::<Taxicab>(&source, low, high, band),
        Norm::L2 => ridges::mark::<Euclidean>(&source, low, high, band),
    });
    marks.follow_edges();
    rows::fill(out, |band| band.for_each(|(y, out)| marks.write_row(y, out)));
    Ok(())
}
