//! Gaussian blur in fixed point: down the columns into one line of 16-bit sums, then along it.
//!
//! Nothing is rounded in between, so the order is free, and columns first needs no ring of rows.
//! Both passes take two taps for each multiplication. Pixels are made signed for that by taking
//! 128 away, which the last step gives back.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x8, u16x16};
use ndarray::{Array2, Array3, ArrayView2, ArrayView3, ArrayViewMut2, ArrayViewMut3};

use super::{MAX_SIZE, check_odd_size, weights};
use crate::rows::{self, Band, Border, Line, Rows};
use crate::simd::memory::{load, load_padded, prefetch, starts, store, store_clipped};
use crate::simd::{dispatch, ops};
use crate::{Error, Result};

const SIGN_AND_HALF: i32 = (128 << 16) + (1 << 15);

/// Blurs with a Gaussian of `size` pixels a side and standard deviation `sigma`, mirroring the
/// picture at its edges. If one of the two is 0, it is chosen to suit the other.
///
/// # Errors
/// When `size` is even or over [`MAX_SIZE`], `sigma` is negative or not finite,
/// or both are 0.
pub fn gaussian(gray: ArrayView2<'_, u8>, size: usize, sigma: f64) -> Result<Array2<u8>> {
    rows::try_written(gray.dim(), |out| gaussian_into(gray, size, sigma, out))
}

/// Like [`gaussian`], into `out`.
///
/// # Errors
/// As for [`gaussian`], and when `out` differs in size.
pub fn gaussian_into(
    gray: ArrayView2<'_, u8>,
    size: usize,
    sigma: f64,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    let weights = checked_weights(size, sigma)?;
    super::of_gray(gray, out, &|source, channels, band| blur_band(source, channels, &weights, band))
}

/// Like [`gaussian`], for a colour picture.
///
/// # Errors
/// As for [`gaussian`], and when `rgb` doesn't have three channels.
pub fn gaussian_rgb(rgb: ArrayView3<'_, u8>, size: usize, sigma: f64) -> Result<Array3<u8>> {
    rows::try_written(rgb.dim(), |out| gaussian_rgb_into(rgb, size, sigma, out))
}

/// Like [`gaussian_rgb`], into `out`.
///
/// # Errors
/// As for [`gaussian_rgb`], and when `out` differs in shape.
pub fn gaussian_rgb_into(
    rgb: ArrayView3<'_, u8>,
    size: usize,
    sigma: f64,
    out: ArrayViewMut3<'_, u8>,
) -> Result<()> {
    let weights = checked_weights(size, sigma)?;
    super::of_rgb(rgb, out, &|source, channels, band| blur_band(source, channels, &weights, band))
}

fn checked_weights(size: usize, sigma: f64) -> Result<Vec<u16>> {
    if !(sigma.is_finite() && sigma >= 0.0) {
        return Err(Error::parameter(
            "sigma",
            format!("must be 0 or more and finite, not {sigma}"),
        ));
    }
    let three_sigmas_each_way = (6.0 * sigma + 1.0).round_ties_even() as usize | 1;
    let size = if size == 0 && sigma > 0.0 { three_sigmas_each_way } else { size };
    check_odd_size(size, 1, MAX_SIZE)?;
    Ok(weights::fixed_point(size, sigma))
}

fn blur_band(source: &Rows<'_>, channels: usize, weights: &[u16], band: Band<'_>) {
    if weights == [weights::ONE] {
        return band.for_each(|(y, out)| out.copy_from_slice(source.row(y)));
    }
    let (width, radius) = (source.width(), weights.len() / 2);
    let pairs: Vec<[u8; 2]> = weights
        .chunks(2)
        .map(|pair| [pair[0] as u8, pair.get(1).map_or(0, |&last| last as u8)])
        .collect();
    let wide_pairs: Vec<[i16; 16]> =
        pairs.iter().map(|pair| std::array::from_fn(|at| pair[at % 2].into())).collect();
    let (margin, start) = (radius * channels, (radius * channels).next_multiple_of(16));
    let mut sums = Line::new(start + width + margin, 0);
    let mut neighbours = Line::new(if channels == 1 { 0 } else { 2 * (width + 2 * margin) }, 0);
    let mut taps = Vec::with_capacity(pairs.len());
    for (y, out) in band {
        let row = |tap: usize| source.row_or((y + tap) as isize - radius as isize, Border::Mirror);
        taps.clear();
        taps.extend(pairs.iter().enumerate().map(|(index, &pair)| RowPair {
            rows: [row(2 * index), row((2 * index + 1).min(2 * radius))],
            weights: u16::from_ne_bytes(pair),
        }));
        dispatch!(simd => sum_columns(simd, &taps, width, &mut sums[start..]));
        Border::Mirror.extend_pixels(&mut sums, start, width, radius, channels);
        let sums = &sums[start - margin..];
        if channels == 1 {
            dispatch!(simd => sum_along(simd, sums, &wide_pairs, out));
        } else {
            dispatch!(simd => pair_pixels(simd, sums, width + 2 * margin, &mut neighbours));
            dispatch!(simd => sum_along_rgb(simd, &neighbours, &wide_pairs, out));
        }
    }
}

struct RowPair<'a> {
    rows: [&'a [u8]; 2],
    /// A byte for each row.
    weights: u16,
}

#[inline(always)]
fn sum_columns<S: Simd>(simd: S, taps: &[RowPair<'_>], width: usize, sums: &mut [i16]) {
    let newest = taps[taps.len() - 1].rows[1];
    for x in starts(width, 32) {
        prefetch(newest, x);
        let (mut low, mut high) = (i16x16::splat(simd, 0), i16x16::splat(simd, 0));
        for tap in taps {
            let a = load_padded(simd, tap.rows[0], x) ^ 0x80;
            let b = load_padded(simd, tap.rows[1], x) ^ 0x80;
            let weights = u16x16::splat(simd, tap.weights).bitcast();
            low += ops::dot_bytes(weights, ops::zip_halves_low(a, b).bitcast());
            high += ops::dot_bytes(weights, ops::zip_halves_high(a, b).bitcast());
        }
        let (low, high) = (low.split(), high.split());
        store(low.0.combine(high.0).combine(low.1.combine(high.1)), sums, x);
    }
}

#[inline(always)]
fn sum_along<S: Simd>(simd: S, sums: &[i16], pairs: &[[i16; 16]], out: &mut [u8]) {
    for x in starts(out.len(), 32) {
        // Multiplying neighbours in pairs gives the even pixels, and one further on the odd ones.
        let mut totals = [i32x8::splat(simd, SIGN_AND_HALF); 4];
        prefetch(out, x);
        let reach = &sums[x..][..2 * pairs.len() + 31];
        for (window, &pair) in reach.windows(33).step_by(2).zip(pairs) {
            for (total, at) in totals.iter_mut().zip([0, 1, 16, 17]) {
                *total += load::<S, i16x16<S>>(simd, window, at).pairwise_dot_product(pair);
            }
        }
        let [a, b, c, d] = totals;
        let (low, high) = ((a >> 16) | (b & !0xffff), (c >> 16) | (d & !0xffff));
        store_clipped(ops::pack_to_bytes(low.bitcast(), high.bitcast()), out, x);
    }
}

/// Puts beside each of `length` sums that of the same channel in the next pixel.
#[inline(always)]
fn pair_pixels<S: Simd>(simd: S, sums: &[i16], length: usize, out: &mut [i16]) {
    for x in (0..length).step_by(16) {
        let (low, high) =
            load::<S, i16x16<S>>(simd, sums, x).interleave(load::<S, i16x16<S>>(simd, sums, x + 3));
        store(low.combine(high), out, 2 * x);
    }
}

#[inline(always)]
fn sum_along_rgb<S: Simd>(simd: S, neighbours: &[i16], pairs: &[[i16; 16]], out: &mut [u8]) {
    for x in starts(out.len(), 32) {
        let mut totals = [i32x8::splat(simd, SIGN_AND_HALF); 4];
        prefetch(out, x);
        for (index, &pair) in pairs.iter().enumerate() {
            let window = &neighbours[2 * (x + 6 * index)..][..64];
            for (part, total) in totals.iter_mut().enumerate() {
                *total += load::<S, i16x16<S>>(simd, window, 16 * part).pairwise_dot_product(pair);
            }
        }
        let [a, b, c, d] = totals;
        store_clipped(ops::pack_four_to_bytes([a >> 16, b >> 16, c >> 16, d >> 16]), out, x);
    }
}
