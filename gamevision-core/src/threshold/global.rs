//! Thresholds with one level for the whole picture. Each is a test for a range of values.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use super::Polarity;
use crate::histogram::Histogram;
use crate::rows::{self, Rows};
use crate::simd::{dispatch_wide, memory};
use crate::{Error, Result};

/// A mask of the pixels on one side of `level`.
pub fn fixed(gray: ArrayView2<'_, u8>, level: u8, polarity: Polarity) -> Array2<u8> {
    rows::written(gray.dim(), |out| select(gray, side_of(level, polarity), out))
}

/// Like [`fixed`], into `out`.
///
/// # Errors
/// When `out` differs in size.
pub fn fixed_into(
    gray: ArrayView2<'_, u8>,
    level: u8,
    polarity: Polarity,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    Error::check_shape("out", gray.shape(), out.shape())?;
    select(gray, side_of(level, polarity), out);
    Ok(())
}

/// A mask of the pixels on one side of [`Histogram::otsu_level`], and that level.
pub fn otsu(gray: ArrayView2<'_, u8>, polarity: Polarity) -> (Array2<u8>, u8) {
    let level = Histogram::of(gray).otsu_level();
    (fixed(gray, level, polarity), level)
}

/// Like [`otsu`], into `out`. It returns the level.
///
/// # Errors
/// When `out` differs in size.
pub fn otsu_into(
    gray: ArrayView2<'_, u8>,
    polarity: Polarity,
    out: ArrayViewMut2<'_, u8>,
) -> Result<u8> {
    let level = Histogram::of(gray).otsu_level();
    fixed_into(gray, level, polarity, out)?;
    Ok(level)
}

/// A mask of the pixels whose value is in `range`.
pub fn between(gray: ArrayView2<'_, u8>, range: RangeInclusive<u8>) -> Array2<u8> {
    rows::written(gray.dim(), |out| select(gray, Some(range), out))
}

/// Like [`between`], into `out`.
///
/// # Errors
/// When `out` differs in size.
pub fn between_into(
    gray: ArrayView2<'_, u8>,
    range: RangeInclusive<u8>,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    Error::check_shape("out", gray.shape(), out.shape())?;
    select(gray, Some(range), out);
    Ok(())
}

fn side_of(level: u8, polarity: Polarity) -> Option<RangeInclusive<u8>> {
    match polarity {
        Polarity::Bright => Some(level.checked_add(1)?..=u8::MAX),
        Polarity::Dark => Some(0..=level),
    }
}

fn select(
    gray: ArrayView2<'_, u8>,
    range: Option<RangeInclusive<u8>>,
    mut out: ArrayViewMut2<'_, u8>,
) {
    let Some(range) = range.filter(|range| !range.is_empty()) else {
        return out.fill(0);
    };
    let (low, span) = (*range.start(), range.end() - range.start());
    rows::convert(&Rows::new(gray), 1, out, &|values, out| select_run(values, low, span, out));
}

/// Writes the mask of the values from `low` to `span` above it.
pub(crate) fn select_run(values: &[u8], low: u8, span: u8, out: &mut [u8]) {
    dispatch_wide!(out.len(), simd => select_blocks(simd, values, low, span, out));
}

#[inline(always)]
fn select_blocks<S: Simd>(simd: S, values: &[u8], low: u8, span: u8, out: &mut [u8]) {
    let (low, span) = (u8x64::splat(simd, low), u8x64::splat(simd, span));
    memory::map_blocks(
        values,
        out,
        #[inline(always)]
        |values: &[u8; 64]| {
            // Values under `low` wrap round to large ones.
            let is_inside = (u8x64::simd_from(simd, *values) - low).simd_le(span);
            *is_inside.select(u8x64::splat(simd, 255), u8x64::splat(simd, 0))
        },
    );
}
