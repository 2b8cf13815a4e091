//! Both 3x3 Sobel derivatives in one pass, straight from three rows of the picture.

use fearless_simd::prelude::*;
use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use super::stencil::{self, load_widened};
use crate::rows::{self, Border, Rows};
use crate::simd::memory::{prefetch, store};
use crate::simd::{blank, dispatch_wide};
use crate::{Error, Result};

/// The 3x3 Sobel derivatives `(dx, dy)`, mirroring the picture at its edges. They are positive
/// where it brightens to the right, and downwards, and four times the height of a sharp step.
pub fn sobel(gray: ArrayView2<'_, u8>) -> (Array2<i16>, Array2<i16>) {
    let (mut dx, mut dy) = (blank(gray.dim()), blank(gray.dim()));
    differentiate(gray, dx.view_mut(), dy.view_mut());
    (dx, dy)
}

/// Like [`sobel`], into `dx` and `dy`.
///
/// # Errors
/// When `dx` or `dy` differs in size.
pub fn sobel_into(
    gray: ArrayView2<'_, u8>,
    dx: ArrayViewMut2<'_, i16>,
    dy: ArrayViewMut2<'_, i16>,
) -> Result<()> {
    Error::check_shape("dx", gray.shape(), dx.shape())?;
    Error::check_shape("dy", gray.shape(), dy.shape())?;
    differentiate(gray, dx, dy);
    Ok(())
}

fn differentiate(gray: ArrayView2<'_, u8>, dx: ArrayViewMut2<'_, i16>, dy: ArrayViewMut2<'_, i16>) {
    let source = Rows::new(gray);
    rows::fill_both(dx, dy, &|dx, dy| {
        dx.zip(dy).for_each(|((y, dx), (_, dy))| sobel_row(&source, y, Border::Mirror, dx, dy));
    });
}

/// Writes the derivatives of row `y`.
pub(super) fn sobel_row(
    source: &Rows<'_>,
    y: usize,
    border: Border,
    dx: &mut [i16],
    dy: &mut [i16],
) {
    let width = source.width();
    let above = source.row_or(y as isize - 1, border);
    let (level, below) = (source.row(y), source.row_or(y as isize + 1, border));
    if let Some(inside) = stencil::inside(width) {
        let (dx, dy) = (&mut dx[inside.clone()], &mut dy[inside]);
        dispatch_wide!(width, simd => interior(simd, [above, level, below], dx, dy));
    }
    stencil::for_others(
        width,
        border,
        #[inline(always)]
        |[left, x, right]| {
            let across = |row: &[u8]| i16::from(row[right]) - i16::from(row[left]);
            let down = |x: usize| i16::from(below[x]) - i16::from(above[x]);
            dx[x] = across(above) + 2 * across(level) + across(below);
            dy[x] = down(left) + 2 * down(x) + down(right);
        },
    );
}

/// All but the first and last column, of which there must be a vector or more.
#[inline(always)]
fn interior<S: Simd>(simd: S, rows: [&[u8]; 3], dx: &mut [i16], dy: &mut [i16]) {
    let (length, block) = (dx.len(), S::i16s::LEN);
    let rows = [&rows[0][..length + 2], &rows[1][..length + 2], &rows[2][..length + 2]];
    let dy = &mut dy[..length];
    write_block(simd, rows, 0, dx, dy);
    // Stores cost double across a cache line.
    let mut x = dx.as_ptr().align_offset(2 * block).min(block);
    while x + 32 < length {
        prefetch(rows[2], x);
        prefetch(dx, x);
        prefetch(dy, x);
        for part in 0..32 / block {
            write_block(simd, rows, x + part * block, dx, dy);
        }
        x += 32;
    }
    while x < length {
        write_block(simd, rows, x.min(length - block), dx, dy);
        x += block;
    }
}

#[inline(always)]
fn write_block<S: Simd>(simd: S, rows: [&[u8]; 3], x: usize, dx: &mut [i16], dy: &mut [i16]) {
    let ([above, level, below], window) = (rows, x..x + S::i16s::LEN + 2);
    let (above, level, below) = (&above[window.clone()], &level[window.clone()], &below[window]);
    let falling = load_widened(simd, below, 2) - load_widened(simd, above, 0);
    let rising = load_widened(simd, above, 2) - load_widened(simd, below, 0);
    let across = load_widened(simd, level, 2) - load_widened(simd, level, 0);
    let down = load_widened(simd, below, 1) - load_widened(simd, above, 1);
    store(falling + rising + across + across, dx, x);
    store(falling - rising + down + down, dy, x);
}
