//! Gaussian blur in fixed point: down the columns into one line of 16-bit sums, then along it.
//!
//! Nothing is rounded in between, so the order is free, and columns first needs no ring of rows.
//! Both passes take two taps for each multiplication. Pixels are made signed for that by taking
//! 128 away, which the last step gives back. Two neighbouring windows are weighed together, since
//! they share all but one of their values.

use std::ops::Range;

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
    mut band: Band<'_>,
) {
    let (width, radius) = (source.width(), weights.len() / 2);
    let pairs = Vec::from_iter((0..=radius).map(|pair| Pair::new(weights, 2 * pair)));
    let (margin, start) = (radius * channels, (radius * channels).next_multiple_of(32));
    let mut lines = [(); 2].map(|()| Line::new(start + width + margin, 0));
    let mut neighbours = Line::new(if channels == 1 { 0 } else { 2 * (width + 2 * margin) }, 0);
    let Range { start: top, end: bottom } = band.rows();
    let rows = source.around(top..bottom + 1, radius, Border::Mirror);
    for rows in rows.as_chunks().0.windows(pairs.len()) {
        let sums = lines.each_mut().map(|line| &mut line[start..]);
        dispatch_wide!(width, simd => sum_columns(simd, rows, exactly::<PAIRS>(&pairs), sums));
        for (line, (_, out)) in lines.iter_mut().zip(&mut band) {
            Border::Mirror.extend_pixels(line, start, width, radius, channels);
            let sums = &line[start - margin..];
            if channels == 1 {
                dispatch_wide!(width, simd => sum_along(simd, sums, exactly::<PAIRS>(&pairs), out));
            } else {
                dispatch_wide!(width, simd => pair_pixels(simd, sums, width + 2 * margin, &mut neighbours));
                dispatch_wide!(width, simd => sum_along_rgb(simd, &neighbours, exactly::<PAIRS>(&pairs), out));
            }
        }
    }
}

/// The weights of two neighbouring values: in one window, and in the window one further on.
struct Pair {
    /// A byte each, twice over, for the pass down the columns.
    bytes: [u32; 2],
    /// Sixteen bits each, for the pass along the row.
    words: [u32; 2],
}

impl Pair {
    fn new(weights: &[u16], tap: usize) -> Self {
        let weight = |tap: usize| weights.get(tap).map_or(0, |&weight| u32::from(weight));
        let both = [[weight(tap), weight(tap + 1)], [weight(tap.wrapping_sub(1)), weight(tap)]];
        Self {
            bytes: both.map(|[a, b]| (a | b << 8) * 0x1_0001),
            words: both.map(|[a, b]| a | b << 16),
        }
    }
}

#[inline(always)]
fn exactly<const PAIRS: usize>(pairs: &[Pair]) -> &[Pair] {
    if PAIRS == ANY { pairs } else { &pairs[..PAIRS] }
}

/// Writes the sums of two rows of the result.
#[inline(always)]
fn sum_columns<S: Simd>(simd: S, rows: &[[&[u8]; 2]], pairs: &[Pair], mut lines: [&mut [i16]; 2]) {
    let (lanes, rows) = (lanes::<S>(), &rows[..pairs.len()]);
    let newest = rows[rows.len() - 1][1];
    for x in starts(newest.len(), lanes) {
        // One stream, twice as quick, keeps ahead of both new rows.
        (0..lanes.div_ceil(32)).for_each(|line| prefetch(newest, 2 * x + 64 * line));
        let mut sums = [[S::i16s::splat(simd, 0); 2]; 2];
        for ([a, b], pair) in rows.iter().zip(pairs) {
            let values =
                native::zip::<S>(load_padded(simd, a, x) ^ 0x80, load_padded(simd, b, x) ^ 0x80);
            for (sums, weights) in sums.iter_mut().zip(pair.bytes) {
                let weights = S::u32s::splat(simd, weights).bitcast();
                sums[0] += native::dot_bytes::<S>(weights, values[0].bitcast());
                sums[1] += native::dot_bytes::<S>(weights, values[1].bitcast());
            }
        }
        for ([first, second], line) in sums.into_iter().zip(&mut lines) {
            let ([low, high], line) =
                (native::unscramble::<S>(first, second), &mut line[x..x + lanes]);
            store(low, line, 0);
            store(high, line, lanes / 2);
        }
    }
}

#[inline(always)]
fn sum_along<S: Simd>(simd: S, sums: &[i16], pairs: &[Pair], out: &mut [u8]) {
    let lanes = lanes::<S>();
    for x in starts(out.len(), lanes) {
        // Those of the even pixels, and those of the odd ones.
        let mut totals = [[S::i32s::splat(simd, SIGN_AND_HALF); 2]; 2];
        prefetch(out, x);
        let reach = &sums[x..][..2 * pairs.len() + lanes - 2];
        for (window, pair) in reach.windows(lanes).step_by(2).zip(pairs) {
            let values: [S::i16s; 2] = [load(simd, window, 0), load(simd, window, lanes / 2)];
            for (totals, weights) in totals.iter_mut().zip(pair.words) {
                let weights: S::i16s = S::u32s::splat(simd, weights).bitcast();
                totals[0] += values[0].pairwise_dot_product(weights);
                totals[1] += values[1].pairwise_dot_product(weights);
            }
        }
        let [[a, c], [b, d]] = totals;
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
fn sum_along_rgb<S: Simd>(simd: S, neighbours: &[i16], pairs: &[Pair], out: &mut [u8]) {
    let lanes = lanes::<S>();
    for x in starts(out.len(), lanes) {
        let mut totals = [S::i32s::splat(simd, SIGN_AND_HALF); 4];
        prefetch(out, x);
        for (window, pair) in neighbours[2 * x..].windows(2 * lanes).step_by(12).zip(pairs) {
            let pair: S::i16s = S::u32s::splat(simd, pair.words[0]).bitcast();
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
