//! The matrix product that the network spends its time in.
//!
//! Its right-hand matrices are small and a whole number of vectors wide, so unlike a general
//! product it needs to copy nothing: a few rows of sums stay in registers from start to end.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use gamevision_core::ndarray::{Array2, ArrayView2};

/// The right-hand matrix's width is a multiple of this.
const LANES: usize = 16;

/// Rows that are summed together: with AVX2 they take half of the registers.
const ROWS: usize = 4;

/// `left` times `right`. Each is contiguous, and `left` may be transposed.
pub(crate) fn product(left: ArrayView2<f32>, right: ArrayView2<f32>) -> Array2<f32> {
    assert!(left.ncols() == right.nrows() && right.ncols().is_multiple_of(LANES));
    let mut out = Array2::zeros((left.nrows(), right.ncols()));
    let strides = [0, 1].map(|axis| left.strides()[axis].unsigned_abs());
    let slices = (left.as_slice_memory_order(), right.as_slice(), out.as_slice_mut());
    let (Some(left), Some(factors), Some(sums)) = slices else { panic!("a matrix has gaps") };
    dispatch!(Level::new(), simd => multiply(simd, left, strides, factors, right.ncols(), sums));
    out
}

#[inline(always)]
fn multiply<S: Simd>(
    simd: S,
    left: &[f32],
    [down, sideways]: [usize; 2],
    right: &[f32],
    width: usize,
    out: &mut [f32],
) {
    let last_row = (out.len() / width).saturating_sub(1);
    for (block, out) in out.chunks_mut(ROWS * width).enumerate() {
        let rows: [_; ROWS] =
            std::array::from_fn(|i| &left[(block * ROWS + i).min(last_row) * down..]);
        for column in (0..width).step_by(LANES) {
            let mut sums = [f32x16::splat(simd, 0.0); ROWS];
            let mut at = 0;
            for factors in right.chunks_exact(width) {
                let factors = f32x16::from_slice(simd, &factors[column..column + LANES]);
                for row in 0..ROWS {
                    sums[row] = factors.mul_add(f32x16::splat(simd, rows[row][at]), sums[row]);
                }
                at += sideways;
            }
            for (sum, out) in sums.into_iter().zip(out.chunks_exact_mut(width)) {
                sum.store_slice(&mut out[column..column + LANES]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_general_product() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut matrix = |shape| Array2::from_shape_simple_fn(shape, || f32::from(rng.i8(..)));
        for (rows, inner) in [(1, 1), (4, 9), (7, 3), (1, 5)] {
            let (left, turned) = (matrix((rows, inner)), matrix((inner, rows)));
            let right = matrix((inner, 2 * LANES));
            assert_eq!(product(left.view(), right.view()), left.dot(&right));
            assert_eq!(product(turned.t(), right.view()), turned.t().dot(&right));
        }
    }
}
