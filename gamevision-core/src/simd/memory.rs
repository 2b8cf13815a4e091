//! Between rows of any length and whole vectors.
//!
//! A row's last vector overlaps the one before it, so no kernel has a scalar tail. Only a row
//! shorter than one vector goes through a padded copy.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u8x64};

use super::dispatch_wide;

/// How far ahead memory is prefetched: usually, at least, and for a quick pass over memory that no cache holds.
const BYTES_AHEAD: usize = 3072;
const LEAST_AHEAD: usize = 1024;
const FAR_AHEAD: usize = 4608;

/// Where the blocks of `step` values start that cover `length` values.
#[inline(always)]
pub(crate) fn starts(length: usize, step: usize) -> impl Iterator<Item = usize> {
    let last = length.saturating_sub(step);
    (0..length.div_ceil(step)).map(move |block| (block * step).min(last))
}

/// The vector at `at`, which must lie wholly inside `row`.
#[inline(always)]
pub(crate) fn load<S: Simd, V: SimdBase<S>>(simd: S, row: &[V::Element], at: usize) -> V {
    V::from_slice(simd, &row[at..at + V::LEN])
}

/// Writes a vector at `at`, which must lie wholly inside `row`.
#[inline(always)]
pub(crate) fn store<S: Simd, V: SimdBase<S>>(vector: V, row: &mut [V::Element], at: usize) {
    vector.store_slice(&mut row[at..at + V::LEN]);
}

/// The bytes at `at`, with zeros for what lies past the end of `row`.
#[inline(always)]
pub(crate) fn load_padded<S: Simd>(simd: S, row: &[u8], at: usize) -> u8x32<S> {
    match row.get(at..at + 32) {
        Some(bytes) => u8x32::from_slice(simd, bytes),
        None => u8x32::simd_from(simd, padded(&row[at..])),
    }
}

/// Writes as many of the bytes at `at` as fit in `row`.
#[inline(always)]
pub(crate) fn store_clipped<S: Simd>(bytes: u8x32<S>, row: &mut [u8], at: usize) {
    match row.get_mut(at..at + 32) {
        Some(place) => bytes.store_slice(place),
        None => clip(bytes.to_array(), &mut row[at..]),
    }
}

/// Like [`store_clipped`], for any number of bytes.
#[inline(always)]
pub(crate) fn store_block<const N: usize>(bytes: [u8; N], row: &mut [u8], at: usize) {
    match row.get_mut(at..at + N) {
        Some(place) => place.copy_from_slice(&bytes),
        None => clip(bytes, &mut row[at..]),
    }
}

/// Asks for the memory some way past `at`, which is the next row's if this one ends first. The
/// processor's own guessing starts afresh on every page.
#[inline(always)]
pub(crate) fn prefetch<T>(row: &[T], at: usize) {
    prefetch_at(row, at + BYTES_AHEAD / size_of::<T>());
}

/// Like [`prefetch`], for a pass so quick that it would otherwise catch up with main memory.
#[inline(always)]
pub(crate) fn prefetch_far(row: &[u8], at: usize) {
    prefetch_at(row, at + FAR_AHEAD);
}

/// Like [`prefetch`], but a whole row ahead, for a pass so quick that the memory comes during the next.
#[inline(always)]
pub(crate) fn prefetch_next_row(row: &[u8], at: usize) {
    prefetch_at(row, at + row.len().max(BYTES_AHEAD));
}

/// How far ahead to prefetch in one pass over `sources` runs of so many `bytes`. A short run comes
/// from a cache, and so sooner than a long one. What is on its way must fit in the nearest cache.
#[inline(always)]
pub(crate) fn bytes_ahead(sources: usize, bytes: usize) -> usize {
    (sources * (bytes / 2560)).clamp(LEAST_AHEAD, 2048 + 4096 / sources)
}

/// Asks for the memory at `at`, which need not lie in `row`: this is a hint, and reads nothing.
#[inline(always)]
pub(crate) fn prefetch_at<T>(row: &[T], at: usize) {
    let _address: *const i8 = row.as_ptr().wrapping_add(at).cast();
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn run(_sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        run(sse2, _address);
    }
}

/// Turns each `IN` bytes of `row` into `OUT` bytes of `out`. Both hold the same number of pixels.
#[inline(always)]
pub(crate) fn map_blocks<const IN: usize, const OUT: usize>(
    row: &[u8],
    out: &mut [u8],
    map: impl Fn(&[u8; IN]) -> [u8; OUT],
) {
    let ((blocks, rest), ahead) = (row.as_chunks(), bytes_ahead(1, row.len()));
    for (block, out) in blocks.iter().zip(out.as_chunks_mut().0) {
        (0..IN.div_ceil(64)).for_each(|line| prefetch_at(block, ahead + 64 * line));
        (0..OUT.div_ceil(64)).for_each(|line| prefetch_at(out, ahead + 64 * line));
        *out = map(block);
    }
    if !rest.is_empty() {
        let last = map(&row.last_chunk().copied().unwrap_or_else(|| padded(row)));
        match out.last_chunk_mut() {
            Some(place) => *place = last,
            None => clip(last, out),
        }
    }
}

/// Writes to `out` what `rule` makes of each two values of `one` and `other`.
#[inline(always)]
pub(crate) fn combine_values(
    one: &[u8],
    other: &[u8],
    out: &mut [u8],
    rule: impl Fn(u8, u8) -> u8,
) {
    // Three streams are quickest with a constant distance.
    match bytes_ahead(2, out.len()) {
        ..BYTES_AHEAD => combine_ahead::<LEAST_AHEAD>(one, other, out, rule),
        _ => combine_ahead::<FAR_AHEAD>(one, other, out, rule),
    }
}

#[inline(always)]
fn combine_ahead<const AHEAD: usize>(
    one: &[u8],
    other: &[u8],
    out: &mut [u8],
    rule: impl Fn(u8, u8) -> u8,
) {
    let ((ones, one), (others, other)) = (one.as_chunks::<64>(), other.as_chunks::<64>());
    let (blocks, rest) = out.as_chunks_mut::<64>();
    for ((block, one), other) in blocks.iter_mut().zip(ones).zip(others) {
        prefetch_at(one, AHEAD);
        prefetch_at(other, AHEAD);
        prefetch_at(block, AHEAD);
        let (mut values, one, other) = ([0; 64], *one, *other);
        for at in 0..64 {
            values[at] = rule(one[at], other[at]);
        }
        *block = values;
    }
    for ((out, &one), &other) in rest.iter_mut().zip(one).zip(other) {
        *out = rule(one, other);
    }
}

/// How many of `bytes` are 0.
pub(crate) fn count_zeros(bytes: &[u8]) -> usize {
    dispatch_wide!(bytes.len(), simd => {
        let ((blocks, rest), mut zeros) = (bytes.as_chunks::<64>(), 0);
        for block in blocks {
            prefetch(block, 0);
            zeros += u8x64::simd_from(simd, *block).simd_eq(0).to_bitmask().count_ones() as usize;
        }
        // The last vector ends where the bytes do, unless they are too few.
        let (last, new) = match bytes.last_chunk() {
            Some(&last) => (last, !(u64::MAX >> rest.len())),
            None => (padded(rest), (1 << rest.len()) - 1),
        };
        zeros + (u8x64::simd_from(simd, last).simd_eq(0).to_bitmask() & new).count_ones() as usize
    })
}

/// `short`, and then zeros.
#[cold]
#[inline(never)]
pub(crate) fn padded<const N: usize>(short: &[u8]) -> [u8; N] {
    let mut block = [0; N];
    block[..short.len()].copy_from_slice(short);
    block
}

#[cold]
#[inline(never)]
fn clip<const N: usize>(block: [u8; N], short: &mut [u8]) {
    short.copy_from_slice(&block[..short.len()]);
}
