//! The exact Euclidean distance transform (Felzenszwalb and Huttenlocher, 2012).
//!
//! Two passes find how far each pixel is from a clear one in its column. Along a row each of those
//! distances then stands for a parabola, and the lowest parabola at a pixel gives its answer.
//!
//! ```
//! use gamevision_core::{distance, ndarray::array};
//!
//! let mask = array![[0, 9, 9], [9, 9, 9]];
//! let depths = distance::transform(mask.view())?;
//! assert_eq!(depths, array![[0.0, 1.0, 2.0], [1.0, 2_f32.sqrt(), 5_f32.sqrt()]]);
//! # Ok::<(), gamevision_core::Error>(())
//! ```

use memchr::memchr_iter;
use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use crate::rows::{self, Rows};
use crate::simd::dispatch;
use crate::{Error, Result};

/// Keeps a squared distance times a side within 63 bits.
const MAX_SIDE: usize = 1 << 20;

/// How far each pixel is from the nearest that is 0. What lies outside the picture doesn't count,
/// so without such a pixel every distance is infinite.
///
/// # Errors
/// When a side is over 2²⁰.
pub fn transform(mask: ArrayView2<'_, u8>) -> Result<Array2<f32>> {
    check_sides(mask)?;
    rows::try_written(mask.dim(), |out| transform_into(mask, out))
}

/// Like [`transform`], into `out`.
///
/// # Errors
/// As for [`transform`], and when `out` differs in size.
pub fn transform_into(mask: ArrayView2<'_, u8>, out: ArrayViewMut2<'_, f32>) -> Result<()> {
    check_sides(mask)?;
    Error::check_shape("out", mask.shape(), out.shape())?;
    let mask = Rows::new(mask);
    rows::fill(out, |band| {
        let (top, bottom) = (band.rows().start, band.rows().end);
        let mut columns = depths(&mask, &mut (0..top));
        let mut rows = Vec::new();
        for (y, out) in band {
            dispatch!(_ => for ((out, column), &set) in out.iter_mut().zip(&mut columns).zip(mask.row(y)) {
                *column = if set == 0 { 0.0 } else { *column + 1.0 };
                *out = *column;
            });
            rows.push(out);
        }
        let mut envelope = Vec::new();
        columns = depths(&mask, &mut (bottom..mask.height()).rev());
        for (y, out) in (top..bottom).zip(rows).rev() {
            dispatch!(_ => for (out, column) in out.iter_mut().zip(&mut columns) {
                *column = if *out < *column + 1.0 { *out } else { *column + 1.0 };
                *out = *column * *column;
            });
            for run in runs(mask.row(y)) {
                lowest_squares(&columns[run.clone()], &mut envelope, &mut out[run]);
            }
            dispatch!(_ => out.iter_mut().for_each(|square| *square = square.sqrt()));
        }
    });
    Ok(())
}

/// How far each column has been set at the last of these rows: what a band takes over from outside.
fn depths(mask: &Rows<'_>, rows: &mut dyn Iterator<Item = usize>) -> Vec<f32> {
    let mut columns = vec![f32::INFINITY; mask.width()];
    for y in rows {
        dispatch!(_ => for (column, &set) in columns.iter_mut().zip(mask.row(y)) {
            *column = if set == 0 { 0.0 } else { *column + 1.0 };
        });
    }
    columns
}

fn check_sides(mask: ArrayView2<'_, u8>) -> Result<()> {
    match mask.nrows().max(mask.ncols()) {
        ..=MAX_SIDE => Ok(()),
        side => Err(Error::TooLarge {
            what: "pixels a side",
            actual: side as u64,
            limit: MAX_SIDE as u64,
        }),
    }
}

/// Each run of set pixels, with the clear one at either end: nothing beyond those is nearer.
fn runs(row: &[u8]) -> impl Iterator<Item = std::ops::Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + row[at..].iter().position(|&set| set != 0)?;
        at = memchr_iter(0, &row[start..]).next().map_or(row.len(), |length| start + length);
        Some(start.saturating_sub(1)..row.len().min(at + 1))
    })
}

/// `(x - apex)² + height²`, less the `x²` that all share: the line `offset - 2 apex x`.
#[derive(Clone, Copy)]
struct Parabola {
    apex: i64,
    offset: i64,
}

impl Parabola {
    fn at(self, x: i64) -> i64 {
        self.offset - 2 * self.apex * x
    }

    /// Whether it is nowhere below both of its neighbours.
    fn is_hidden(self, left: Self, right: Self) -> bool {
        (self.offset - left.offset) * (right.apex - self.apex)
            >= (right.offset - self.offset) * (self.apex - left.apex)
    }
}

/// Writes the least squared distance at each place, unless all the heights are infinite.
fn lowest_squares(heights: &[f32], envelope: &mut Vec<Parabola>, out: &mut [f32]) {
    envelope.clear();
    for (apex, &height) in (0..).zip(heights).filter(|(_, height)| height.is_finite()) {
        // Exact for a whole number under 2²³, and quicker than a cast that saturates.
        let height = i64::from((height + (1 << 23) as f32).to_bits() & 0x7f_ffff);
        let next = Parabola { apex, offset: apex * apex + height * height };
        while matches!(envelope[..], [.., left, last] if last.is_hidden(left, next)) {
            envelope.pop();
        }
        envelope.push(next);
    }
    let Some((mut lowest, mut rest)) = envelope.split_first() else { return };
    for (x, out) in (0..).zip(out) {
        while let Some((next, others)) = rest.split_first()
            && next.at(x) <= lowest.at(x)
        {
            (lowest, rest) = (next, others);
        }
        *out = (lowest.at(x) + x * x) as f32;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{self, assert_writes};

    proptest! {
        #![proptest_config(testing::config())]

        #[test]
        fn distances_match_their_twin(
            gray in testing::gray(40),
            level in prop_oneof![0..3_u8, any::<u8>()],
            layout in testing::layout(),
        ) {
            let mask = gray.mapv_into(|value| value.saturating_sub(level));
            let clear: Vec<_> = mask.indexed_iter().filter(|&(_, &set)| set == 0).collect();
            let expected = Array2::from_shape_fn(mask.dim(), |(y, x)| {
                let squares = clear.iter().map(|((v, u), _)| v.abs_diff(y).pow(2) + u.abs_diff(x).pow(2));
                squares.min().map_or(f32::INFINITY, |square| (square as f32).sqrt())
            });
            assert_writes(&expected, layout, |out| transform_into(mask.view(), out));
        }
    }

    #[test]
    fn a_vast_side_is_refused() {
        assert!(transform(Array2::zeros((0, MAX_SIDE + 1)).view()).is_err());
    }
}
