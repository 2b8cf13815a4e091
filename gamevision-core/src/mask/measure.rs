//! The size of a mask, and exact sums of the pixels under it.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x8};
use ndarray::{ArrayView2, ArrayView3};

use crate::rows::{self, Rows};
use crate::simd::memory::{count_zeros, load_padded, padded, prefetch_far};
use crate::simd::{dispatch, ops, rgb};
use crate::{Error, Result};

/// The most pixels whose squares are summed in 31 bits.
const PIECE: usize = 1 << 15;

/// The number of pixels that are set.
pub fn count(mask: ArrayView2<'_, u8>) -> usize {
    let mask = Rows::new(mask);
    let bands = rows::split(mask.height(), mask.width());
    let zeros = |rows| mask.stretches(rows, true).map(count_zeros).sum::<usize>();
    mask.height() * mask.width() - rows::in_parallel(bands, zeros).iter().sum::<usize>()
}

/// The mean and the standard deviation of the pixels at which `mask` is set, unless there is none.
///
/// # Errors
/// When `mask` differs in size.
pub fn mean_and_deviation(
    gray: ArrayView2<'_, u8>,
    mask: ArrayView2<'_, u8>,
) -> Result<Option<(f64, f64)>> {
    Error::check_shape("mask", gray.shape(), mask.shape())?;
    Ok(measure(&Rows::new(gray), mask).map(|([mean], [deviation])| (mean, deviation)))
}

/// Like [`mean_and_deviation`], for each channel of a colour picture.
///
/// # Errors
/// When `rgb` doesn't have three channels, or `mask` differs in size.
pub fn mean_and_deviation_rgb(
    rgb: ArrayView3<'_, u8>,
    mask: ArrayView2<'_, u8>,
) -> Result<Option<([f64; 3], [f64; 3])>> {
    let (height, width) = rows::rgb_size("rgb", rgb.shape())?;
    Error::check_shape("mask", &[height, width], mask.shape())?;
    Ok(measure(&Rows::interleaved(rgb), mask))
}

fn measure<const CHANNELS: usize>(
    source: &Rows<'_>,
    mask: ArrayView2<'_, u8>,
) -> Option<([f64; CHANNELS], [f64; CHANNELS])> {
    let (mask, mut count, mut totals) = (Rows::new(mask), 0, [[0; 2]; CHANNELS]);
    let bands = rows::in_parallel(rows::split(mask.height(), mask.width()), |rows| {
        let (mut count, mut totals) = (0, [[0; 2]; CHANNELS]);
        let joined = source.is_packed() && mask.is_packed();
        for (pixels, mask) in
            source.stretches(rows.clone(), joined).zip(mask.stretches(rows, joined))
        {
            for (pixels, mask) in pixels.chunks(CHANNELS * PIECE).zip(mask.chunks(PIECE)) {
                count += dispatch!(simd => add_piece(simd, pixels, mask, &mut totals));
            }
        }
        (count, totals)
    });
    for (pixels, sums) in bands {
        count += u128::from(pixels);
        totals
            .as_flattened_mut()
            .iter_mut()
            .zip(sums.as_flattened())
            .for_each(|(total, sum)| *total += sum);
    }
    let (mut means, mut deviations) = ([0.0; CHANNELS], [0.0; CHANNELS]);
    for (channel, [sum, squares]) in totals.into_iter().enumerate() {
        let spread = count * u128::from(squares) - u128::from(sum).pow(2);
        means[channel] = sum as f64 / count as f64;
        deviations[channel] = (spread as f64).sqrt() / count as f64;
    }
    (count > 0).then_some((means, deviations))
}

/// Adds to each channel's sum and sum of squares, and gives the number of pixels.
#[inline(always)]
fn add_piece<S: Simd, const CHANNELS: usize>(
    simd: S,
    pixels: &[u8],
    mask: &[u8],
    totals: &mut [[u64; 2]; CHANNELS],
) -> u64 {
    let (mut sums, mut count) = ([[i32x8::splat(simd, 0); 2]; CHANNELS], 0);
    for x in (0..mask.len()).step_by(32) {
        prefetch_far(mask, x);
        let is_set = load_padded(simd, mask, x).simd_ne(0);
        if is_set.all_false() {
            continue;
        }
        (0..CHANNELS.div_ceil(2)).for_each(|line| prefetch_far(pixels, CHANNELS * x + 64 * line));
        count += u64::from(is_set.to_bitmask().count_ones());
        let set = ops::mask_bytes(is_set);
        let channels = if CHANNELS == 1 {
            [load_padded(simd, pixels, x); 3]
        } else {
            let rest = &pixels[3 * x..];
            rgb::split(simd, &rest.first_chunk().copied().unwrap_or_else(|| padded(rest)))
        };
        for ([sum, squares], values) in sums.iter_mut().zip(channels) {
            let pairs: i16x16<S> = (values & set).bitcast();
            let (even, odd) = (pairs & 0xff, (pairs >> 8) & 0xff);
            *sum += (even + odd).pairwise_dot_product(1);
            *squares += even.pairwise_dot_product(even) + odd.pairwise_dot_product(odd);
        }
    }
    for (total, sum) in totals.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
        *total += sum.reduce_sum() as u64;
    }
    count
}
