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
use fearless_simd::{i32x8, u8x32, u32x8};
use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use crate::geometry::Rect;
use crate::rows::{self, Rows};
use crate::simd::memory::{load, prefetch, store};
use crate::simd::{dispatch, ops};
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
    let done = row.len() / 32 * 32;
    let mut total = dispatch!(simd => add_blocks(simd, row.as_chunks().0, above, sums));
    for x in done..row.len() {
        total = total.wrapping_add(row[x].into());
        sums[x] = above[x].wrapping_add(total);
    }
}

#[inline(always)]
fn add_blocks<S: Simd>(simd: S, blocks: &[[u8; 32]], above: &[u32], sums: &mut [u32]) -> u32 {
    let mut total = i32x8::splat(simd, 0);
    for (index, &block) in blocks.iter().enumerate() {
        prefetch(blocks, index);
        prefetch(sums, 32 * index);
        prefetch(sums, 32 * index + 16);
        for (part, values) in
            ops::widen_to_four(u8x32::simd_from(simd, block)).into_iter().enumerate()
        {
            let x = 32 * index + 8 * part;
            let along: u32x8<S> = ops::running_sums(values, &mut total).bitcast();
            store(along + load::<S, u32x8<S>>(simd, above, x), sums, x);
        }
    }
    total[0].cast_unsigned()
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
