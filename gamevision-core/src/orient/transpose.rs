//! Rows into columns, in tiles that fit in registers.
//!
//! Interleaving the first half of a tile's rows with the second, once for each bit of a row's
//! number, transposes it. A strip of the result is finished before the next is begun, so that each
//! line of the cache is read and written once.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u32x4};

use crate::rows::{Band, Rows};
use crate::simd::dispatch;
use crate::simd::memory::{load, prefetch_at, starts, store};

/// The rows of the result that are written together.
const STRIP: usize = 64;

pub(super) fn transpose(source: &Rows<'_>, channels: usize, mut band: Band<'_>) {
    let rows: Vec<_> = (0..source.height()).map(|y| source.row(y)).collect();
    while !band.rows().is_empty() {
        let left = band.rows().start;
        let mut strip: Vec<_> = band.by_ref().take(STRIP).map(|(_, out)| out).collect();
        let (across, down) = match channels {
            1 => dispatch!(simd => transpose_gray(simd, &rows, left, &mut strip)),
            _ => dispatch!(simd => transpose_rgb(simd, &rows, left, &mut strip)),
        };
        for (index, out) in strip.iter_mut().enumerate() {
            let first = if index < across { down } else { 0 };
            for (out, row) in out[first * channels..].chunks_mut(channels).zip(&rows[first..]) {
                let pixel = &row[(left + index) * channels..];
                out.iter_mut().zip(pixel).for_each(|(out, &value)| *out = value);
            }
        }
    }
}

/// Writes the columns from `left` on to `strip`, and says how many, and from how many rows.
#[inline(always)]
fn transpose_gray<S: Simd>(
    simd: S,
    rows: &[&[u8]],
    left: usize,
    strip: &mut [&mut [u8]],
) -> (usize, usize) {
    if rows.len() < 16 || strip.len() < 16 {
        return (0, 0);
    }
    for y in starts(rows.len(), 16) {
        for row in rows.iter().skip(y + 32).take(16) {
            prefetch_at(row, left + STRIP - 1);
        }
        for x in starts(strip.len(), 16) {
            let mut tile = [u8x16::splat(simd, 0); 16];
            for (vector, row) in tile.iter_mut().zip(&rows[y..y + 16]) {
                *vector = load(simd, row, left + x);
            }
            let tile = riffle(riffle(riffle(riffle(tile))));
            for (vector, out) in tile.into_iter().zip(&mut strip[x..x + 16]) {
                prefetch_at(out, y + 64);
                store(vector, out, y);
            }
        }
    }
    (strip.len(), rows.len())
}

/// Like [`transpose_gray`]. Four pixels are padded to four bytes each, so that a load and a store
/// both reach past them, and the picture's last rows and columns are left over.
#[inline(always)]
fn transpose_rgb<S: Simd>(
    simd: S,
    rows: &[&[u8]],
    left: usize,
    strip: &mut [&mut [u8]],
) -> (usize, usize) {
    let pad = u8x16::simd_from(simd, [0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 9, 10, 11, 0]);
    let pack = u8x16::simd_from(simd, [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0]);
    let across = strip.len().min((rows[0].len() / 3 - left).saturating_sub(2)) / 4 * 4;
    let down = rows.len().saturating_sub(2) / 4 * 4;
    for (y, four) in (0..).step_by(4).zip(rows[..down].as_chunks::<4>().0) {
        for row in rows.iter().skip(y + 16).take(4) {
            for line in 1..=3 {
                prefetch_at(row, 3 * left + 64 * line);
            }
        }
        for (x, outs) in (left..).step_by(4).zip(strip[..across].as_chunks_mut::<4>().0) {
            let mut tile = [u32x4::splat(simd, 0); 4];
            for (vector, row) in tile.iter_mut().zip(four) {
                let pixels: u8x16<S> = load(simd, row, 3 * x);
                *vector = pixels.swizzle_dyn_within_blocks(pad).bitcast();
            }
            for (vector, out) in riffle(riffle(tile)).into_iter().zip(outs) {
                prefetch_at(out, 3 * y + 64);
                store(vector.bitcast::<u8x16<S>>().swizzle_dyn_within_blocks(pack), out, 3 * y);
            }
        }
    }
    (across, down)
}

#[inline(always)]
fn riffle<S: Simd, V: SimdBase<S>, const N: usize>(tile: [V; N]) -> [V; N] {
    let mut mixed = tile;
    for index in 0..N / 2 {
        (mixed[2 * index], mixed[2 * index + 1]) = tile[index].interleave(tile[N / 2 + index]);
    }
    mixed
}
