//! Rows from right to left.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};

use crate::rows::{Band, Rows};
use crate::simd::dispatch_wide;
use crate::simd::memory::{load, prefetch, prefetch_at, starts, store};
use crate::simd::native::lanes;

pub(super) fn mirror(source: &Rows<'_>, channels: usize, band: Band<'_>) {
    match channels {
        1 => dispatch_wide!(source.width(), simd => mirror_band::<_, 1>(simd, source, band)),
        _ => dispatch_wide!(source.width(), simd => mirror_band::<_, 3>(simd, source, band)),
    }
}

#[inline(always)]
fn mirror_band<S: Simd, const CHANNELS: usize>(simd: S, source: &Rows<'_>, band: Band<'_>) {
    for (y, out) in band {
        // The processor doesn't foresee reading backwards, so the next row is asked for.
        let (row, next) = (source.row(y), source.row((y + 1).min(source.height() - 1)));
        let done = match (CHANNELS, lanes::<S>()) {
            (1, _) => mirror_gray(simd, row, next, out),
            (_, 64) => mirror_rgb::<S, u8x64<S>>(simd, row, next, out),
            // With AVX2, a shuffle that crosses blocks of 16 bytes takes several steps.
            _ => mirror_rgb::<S, u8x16<S>>(simd, row, next, out),
        };
        let rest = row[..row.len() - done].as_chunks::<CHANNELS>().0.iter().rev();
        out[done..].as_chunks_mut().0.iter_mut().zip(rest).for_each(|(out, pixel)| *out = *pixel);
    }
}

/// Writes the start of `out`, and says how many bytes are done.
#[inline(always)]
fn mirror_gray<S: Simd>(simd: S, row: &[u8], next: &[u8], out: &mut [u8]) -> usize {
    let Some(last) = row.len().checked_sub(64) else { return 0 };
    for x in starts(row.len(), 64) {
        // This is so quick that it looks a row further.
        prefetch_at(next, x + row.len());
        prefetch(out, x + row.len());
        store(load::<S, u8x64<S>>(simd, row, last - x).reverse(), out, x);
    }
    row.len()
}

/// Like [`mirror_gray`]. A vector turns its whole pixels round. The next overwrites the rest.
#[inline(always)]
fn mirror_rgb<S: Simd, V: SimdBase<S, Element = u8, ByteVector = V>>(
    simd: S,
    row: &[u8],
    next: &[u8],
    out: &mut [u8],
) -> usize {
    let (parts, turned) = (64 / V::LEN, V::LEN / 3 * 3);
    let (step, extra) = (parts * turned, V::LEN - turned);
    let order = V::from_fn(simd, |at| (V::LEN + at % 3).saturating_sub(at / 3 * 3 + 3) as u8);
    // The last pixel is left over, so that the extra bytes lie inside the rows.
    let Some(length) = row.len().checked_sub(3).filter(|&length| length >= step) else { return 0 };
    for x in starts(length, step) {
        prefetch_at(next, x);
        prefetch(out, x);
        let pixels = &row[row.len() - x - step - extra..][..step + extra];
        let out = &mut out[x..][..step + extra];
        for at in (0..parts).map(|part| part * turned) {
            store(load::<S, V>(simd, pixels, step - turned - at).swizzle_dyn(order), out, at);
        }
    }
    length
}
