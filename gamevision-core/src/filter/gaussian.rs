//! Gaussian blur in fixed point: down the columns into one line of 16-bit sums, then along it.
//!
//! Nothing is rounded in between, so the order is free, and columns first needs no ring of rows.
//! Both passes take two taps for each multiplication. Pixels are made signed for that by taking
//! 128 away, which the last step gives back.

use fearless_simd::prelude::*;
use ndarray::{Array2, Array3, ArrayView2, ArrayView3, ArrayViewMut2, ArrayViewMut3};

use super::{MAX_SIZE, check_odd_size, weights};
use crate::rows::{self, Band, Border, Line, Rows};
use crate::simd::dispatch_wide;
use crate::simd::memory::{load, prefetch, starts, store};
use crate::simd::native::{self, lanes, load_padded, store_clipped};
use crate::{Error, Result};

const SIGN_AND_HALF: i32 = (128 << 16) + (1 << 15);
const ANY: usize = 0;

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
    match weights.len() {
        1 => band.for_each(|(y, out)| out.copy_from_slice(source.row(y))),
        5 => blur_rows::<3>(source, channels, weights, band),
        _ => blur_rows::<ANY>(source, channels, weights, band),
    }
}

/// `PAIRS` is the number of pairs of taps, or [`ANY`]. A constant one unrolls the innermost loops.
fn blur_rows<const PAIRS: usize>(
    source: &Rows<'_>,
    channels: usize,
    weights: &[u16],
    band: Band<'_>,
) {
    let (width, radius) = (source.width(), weights.len() / 2);
    let pairs: Vec<[u8; 2]> = weights
        .chunks(2)
        .map(|pair| [pair[0] as u8, pair.get(1).map_or(0, |&last| last as u8)])
        .collect();
    let wide_pairs: Vec<i32> =
        pairs.iter().map(|&[a, b]| i32::from(a) | i32::from(b) << 16).collect();
    let (margin, start) = (radius * channels, (radius * channels).next_multiple_of(32));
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
        dispatch_wide!(width, simd => sum_columns(simd, exactly::<PAIRS, _>(&taps), width, &mut sums[start..]));
        Border::Mirror.extend_pixels(&mut sums, start, width, radius, channels);
        let sums = &sums[start - margin..];
        if channels == 1 {
            dispatch_wide!(width, simd => sum_along(simd, sums, exactly::<PAIRS, _>(&wide_pairs), out));
        } else {
            dispatch_wide!(width, simd => pair_pixels(simd, sums, width + 2 * margin, &mut neighbours));
            dispatch_wide!(width, simd => sum_along_rgb(simd, &neighbours, exactly::<PAIRS, _>(&wide_pairs), out));
        }
    }
}

struct RowPair<'a> {
    rows: [&'a [u8]; 2],
    /// A byte for each row.
    weights: u16,
}

#[inline(always)]
fn exactly<const PAIRS: usize, T>(pairs: &[T]) -> &[T] {
    if PAIRS == ANY { pairs } else { &pairs[..PAIRS] }
}

#[inline(always)]
fn sum_columns<S: Simd>(simd: S, taps: &[RowPair<'_>], width: usize, sums: &mut [i16]) {
    let newest = taps[taps.len() - 1].rows[1];
    for x in starts(width, lanes::<S>()) {
        prefetch(newest, x);
        let (mut first_sums, mut second_sums) = (S::i16s::splat(simd, 0), S::i16s::splat(simd, 0));
        for tap in taps {
            let (a, b) = (load_padded(simd, tap.rows[0], x), load_padded(simd, tap.rows[1], x));
            let (weights, [first, second]) =
                (S::u16s::splat(simd, tap.weights), native::zip::<S>(a ^ 0x80, b ^ 0x80));
            first_sums += native::dot_bytes::<S>(weights.bitcast(), first.bitcast());
            second_sums += native::dot_bytes::<S>(weights.bitcast(), second.bitcast());
        }
        let ([low, high], sums) =
            (native::unscramble::<S>(first_sums, second_sums), &mut sums[x..x + lanes::<S>()]);
        store(low, sums, 0);
        store(high, sums, lanes::<S>() / 2);
    }
}

#[inline(always)]
fn sum_along<S: Simd>(simd: S, sums: &[i16], pairs: &[i32], out: &mut [u8]) {
    let lanes = lanes::<S>();
    for x in starts(out.len(), lanes) {
        // Multiplying neighbours in pairs gives the even pixels, and one further on the odd ones.
        let mut totals = [S::i32s::splat(simd, SIGN_AND_HALF); 4];
        prefetch(out, x);
        let reach = &sums[x..][..2 * pairs.len() + lanes - 1];
        for (window, &pair) in reach.windows(lanes + 1).step_by(2).zip(pairs) {
            let pair: S::i16s = S::i32s::splat(simd, pair).bitcast();
            for (total, at) in totals.iter_mut().zip([0, 1, lanes / 2, lanes / 2 + 1]) {
                *total += load::<S, S::i16s>(simd, window, at).pairwise_dot_product(pair);
            }
        }
        let [a, b, c, d] = totals;
        let (low, high) = ((a >> 16) | (b & !0xffff), (c >> 16) | (d & !0xffff));
        store_clipped::<S>(low.bitcast::<S::u16s>().relaxed_narrow(high.bitcast()), out, x);
    }
}

/// Puts beside each of `length` sums that of the same channel in the next pixel.
#[inline(always)]
fn pair_pixels<S: Simd>(simd: S, sums: &[i16], length: usize, out: &mut [i16]) {
    let half = lanes::<S>() / 2;
    let blocks = sums[..length + half + 2].windows(half + 3).step_by(half);
    for (sums, out) in blocks.zip(out.chunks_exact_mut(2 * half)) {
        let (low, high) =
            load::<S, S::i16s>(simd, sums, 0).interleave(load::<S, S::i16s>(simd, sums, 3));
        store(low, out, 0);
        store(high, out, half);
    }
}

#[inline(always)]
fn sum_along_rgb<S: Simd>(simd: S, neighbours: &[i16], pairs: &[i32], out: &mut [u8]) {
    let lanes = lanes::<S>();
    for x in starts(out.len(), lanes) {
        let mut totals = [S::i32s::splat(simd, SIGN_AND_HALF); 4];
        prefetch(out, x);
        for (window, &pair) in neighbours[2 * x..].windows(2 * lanes).step_by(12).zip(pairs) {
            let pair: S::i16s = S::i32s::splat(simd, pair).bitcast();
            for (part, total) in totals.iter_mut().enumerate() {
                *total +=
                    load::<S, S::i16s>(simd, window, part * lanes / 2).pairwise_dot_product(pair);
            }
        }
        let [a, b, c, d] = totals;
        store_clipped::<S>(
            native::pack_four_to_bytes::<S>([a >> 16, b >> 16, c >> 16, d >> 16]),
            out,
            x,
        );
    }
}
