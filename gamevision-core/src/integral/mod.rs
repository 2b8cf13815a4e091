//! Integral images (summed-area tables), which give the sum of any rectangle in four look-ups.
//!
//! A table has one row and one column more than its picture: at `(y, x)` it holds the sum of the
//! pixels above row `y` and left of column `x`.
//!
//! ```
//! use gamevision_core::{geometry::Rect, integral, ndarray::array};
//!
//! let table = integral::sums(array![[1, 2, 3], [4, 5, 6]].view());
//! assert_eq!(table, array![[0, 0, 0, 0], [0, 1, 3, 6], [0, 5, 12, 21]]);
//! assert_eq!(integral::sum_within(table.view(), Rect::new(1, 0, 2, 2)), 16);
//! ```

use fearless_simd::prelude::*;
use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use crate::geometry::Rect;
use crate::rows::{self, Rows};
use crate::simd::dispatch_wide;
use crate::simd::memory::{load, prefetch, starts, store};
use crate::simd::native::lanes;
use crate::{Error, Result};

/// The table of sums. They wrap at 2³², which [`sum_within`] allows for.
pub fn sums(gray: ArrayView2<'_, u8>) -> Array2<u32> {
    rows::written(table_shape(gray), |out| accumulate(gray, out, add_row))
}

/// Like [`sums`], into `out`.
///
/// # Errors
/// When `out` is not one row and one column larger than `gray`.
pub fn sums_into(gray: ArrayView2<'_, u8>, out: ArrayViewMut2<'_, u32>) -> Result<()> {
    Error::check_shape("out", &table_shape(gray), out.shape())?;
    accumulate(gray, out, add_row);
    Ok(())
}

/// The table of sums of squares, from which a rectangle's variance follows.
pub fn squared_sums(gray: ArrayView2<'_, u8>) -> Array2<u64> {
    rows::written(table_shape(gray), |out| accumulate(gray, out, add_squared_row))
}

/// Like [`squared_sums`], into `out`.
///
/// # Errors
/// When `out` is not one row and one column larger than `gray`.
pub fn squared_sums_into(gray: ArrayView2<'_, u8>, out: ArrayViewMut2<'_, u64>) -> Result<()> {
    Error::check_shape("out", &table_shape(gray), out.shape())?;
    accumulate(gray, out, add_squared_row);
    Ok(())
}

/// The sum of the pixels inside `area`, from a table made by [`sums`]. What lies outside the
/// picture counts as zero.
pub fn sum_within(table: ArrayView2<'_, u32>, area: Rect) -> u64 {
    /// No tile this large can sum to 2³², so wrapping cancels out within it.
    const TILE: usize = 4096;
    let tiles = |start: i32, end: i32, entries: usize| {
        let clip = |at: i32| usize::try_from(at).unwrap_or(0).min(entries.saturating_sub(1));
        let end = clip(end);
        (clip(start)..end).step_by(TILE).map(move |at| (at, (at + TILE).min(end)))
    };
    let mut sum = 0;
    for (top, bottom) in tiles(area.y(), area.bottom(), table.nrows()) {
        for (left, right) in tiles(area.x(), area.right(), table.ncols()) {
            let above = |y: usize| table[(y, right)].wrapping_sub(table[(y, left)]);
            sum += u64::from(above(bottom).wrapping_sub(above(top)));
        }
    }
    sum
}

fn table_shape(gray: ArrayView2<'_, u8>) -> [usize; 2] {
    [gray.nrows() + 1, gray.ncols() + 1]
}

fn accumulate<T: Copy + Default>(
    gray: ArrayView2<'_, u8>,
    out: ArrayViewMut2<'_, T>,
    add_row: fn(&[u8], &[T], &mut [T]),
) {
    let source = Rows::new(gray);
    rows::with_band(out, &mut |mut table| {
        let Some((_, mut above)) = table.next() else { return };
        above.fill(T::default());
        for (y, sums) in table {
            sums[0] = T::default();
            add_row(source.row(y - 1), &above[1..], &mut sums[1..]);
            above = sums;
        }
    });
}

fn add_row(row: &[u8], above: &[u32], sums: &mut [u32]) {
    dispatch_wide!(row.len(), simd => add_blocks(simd, row, above, sums));
}

#[inline(always)]
fn add_blocks<S: Simd>(simd: S, row: &[u8], above: &[u32], sums: &mut [u32]) {
    let (lanes, mut total) = (lanes::<S>(), S::u32s::splat(simd, 0));
    let last = S::u8s::from_fn(simd, |at| (lanes - 4 + at % 4) as u8);
    for x in starts(row.len(), lanes).filter(|_| row.len() >= lanes) {
        if x % lanes != 0 {
            // The last vector overlaps the one before it.
            total = S::u32s::splat(simd, sums[x - 1].wrapping_sub(above[x - 1]));
        }
        prefetch(row, x);
        let (low, high) = load::<S, S::u8s>(simd, row, x).widen();
        let (above, sums) = (&above[x..x + lanes], &mut sums[x..x + lanes]);
        for (at, values) in [(0, low), (lanes / 2, high)] {
            let (first, second) = running_sums::<S>(values).widen();
            for (at, along) in [(at, first), (at + lanes / 4, second)] {
                prefetch(sums, at);
                store(along + total + load::<S, S::u32s>(simd, above, at), sums, at);
            }
            total += second.swizzle_dyn(last);
        }
    }
    if row.len() < lanes {
        let mut total = 0;
        for ((&value, above), sum) in row.iter().zip(above).zip(sums) {
            total += u32::from(value);
            *sum = above.wrapping_add(total);
        }
    }
}

/// The sums from the first value to each: within blocks of eight, and then from block to block.
#[inline(always)]
fn running_sums<S: Simd>(mut sums: S::u16s) -> S::u16s {
    let (simd, zero) = (sums.token(), S::u16s::splat(sums.token(), 0));
    sums += zero.slide_within_blocks::<7>(sums);
    sums += zero.slide_within_blocks::<6>(sums);
    sums += zero.slide_within_blocks::<4>(sums);
    for back in [1, 2] {
        if 16 * back < lanes::<S>() {
            let end = |at: usize| {
                (at / 16).checked_sub(back).map_or(255, |block| 16 * block + 14 + at % 2)
            };
            sums += sums.swizzle_dyn_precise(S::u8s::from_fn(simd, |at| end(at) as u8));
        }
    }
    sums
}

fn add_squared_row(row: &[u8], above: &[u64], sums: &mut [u64]) {
    let mut total = 0;
    for ((&value, above), sum) in row.iter().zip(above).zip(sums) {
        total += u64::from(value).pow(2);
        *sum = above + total;
    }
}

#[cfg(test)]
mod tests;
