//! Histogram equalisation: each value becomes its rank.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use super::Histogram;
use crate::rows::{self, Rows};
use crate::simd::memory::{load, map_blocks};
use crate::simd::native::lanes;
use crate::simd::{dispatch_wide, ops};
use crate::{Error, Result};

/// The picture with its values spread evenly from 0 to 255. One of a single value stays as it is.
pub fn equalize(gray: ArrayView2<'_, u8>) -> Array2<u8> {
    rows::written(gray.dim(), |out| spread(gray, out))
}

/// Like [`equalize`], into `out`.
///
/// # Errors
/// When `out` differs in size.
pub fn equalize_into(gray: ArrayView2<'_, u8>, out: ArrayViewMut2<'_, u8>) -> Result<()> {
    Error::check_shape("out", gray.shape(), out.shape())?;
    spread(gray, out);
    Ok(())
}

fn spread(gray: ArrayView2<'_, u8>, out: ArrayViewMut2<'_, u8>) {
    let Histogram(mut counts) = Histogram::of(gray);
    // The darkest value becomes black, however common it is.
    let darkest = counts.iter().position(|&count| count > 0).unwrap_or(0);
    counts[darkest] = 0;
    let table = if counts == [0; 256] { [darkest as u8; 256] } else { ranks(&counts) };
    let source = Rows::new(gray);
    rows::convert(&source, 1, out, &|values, out| {
        dispatch_wide!(out.len(), simd => look_up(simd, &table, values, out));
    });
}

#[inline(always)]
fn look_up<S: Simd>(simd: S, table: &[u8; 256], values: &[u8], out: &mut [u8]) {
    if const { lanes::<S>() < 64 } {
        // Narrower shuffles would take sixteen steps, which is no quicker.
        return out
            .iter_mut()
            .zip(values)
            .for_each(|(out, &value)| *out = table[usize::from(value)]);
    }
    let [a, b, c, d]: [u8x64<S>; 4] = [
        load(simd, table, 0),
        load(simd, table, 64),
        load(simd, table, 128),
        load(simd, table, 192),
    ];
    map_blocks(
        values,
        out,
        #[inline(always)]
        |values: &[u8; 64]| {
            let values = u8x64::simd_from(simd, *values);
            *values.simd_lt(128).select(
                a.concat_swizzle_dyn(b, values & 127),
                c.concat_swizzle_dyn(d, values & 127),
            )
        },
    );
}

/// For each value, the share of the counts up to it, from 0 to 255.
pub(super) fn ranks(counts: &[u64; 256]) -> [u8; 256] {
    let scale = 255.0 / counts.iter().sum::<u64>() as f32;
    let (mut table, mut seen) = ([0; 256], 0);
    for (rank, count) in table.iter_mut().zip(counts) {
        seen += count;
        *rank = (seen as f32 * scale + ops::ROUNDER).to_bits() as u8;
    }
    table
}
