//! Rows into columns, in tiles that fit in registers.
//!
//! Interleaving the first half of a tile's rows with the second, once for each bit of a row's
//! number, transposes it. A strip of the result is finished before the next is begun, so that each
//! line of the cache is read and written once.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u8x64, u32x8, u64x8};

use crate::rows::{Band, Rows};
use crate::simd::memory::{load, prefetch_at, starts, store};
use crate::simd::native::lanes;
use crate::simd::{dispatch, dispatch_wide, ops};

/// The rows of the result that are written together.
const STRIP: usize = 64;

pub(super) fn transpose(source: &Rows<'_>, channels: usize, mut band: Band<'_>) {
    let rows: Vec<_> = (0..source.height()).map(|y| source.row(y)).collect();
    while !band.rows().is_empty() {
        let left = band.rows().start;
        let mut strip: Vec<_> = band.by_ref().take(STRIP).map(|(_, out)| out).collect();
        let (across, down) = match channels {
            1 => {
                dispatch_wide!(rows.len().min(source.width()), simd => transpose_gray(simd, &rows, left, &mut strip))
            }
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
    if const { lanes::<S>() == 64 } {
        return transpose_sixty_four(simd, rows, left, strip);
    }
    if rows.len() < 32 || strip.len() < 16 {
        return (0, 0);
    }
    for y in starts(rows.len(), 32) {
        for row in rows.iter().skip(y + 48).take(32) {
            prefetch_at(row, left + STRIP - 1);
        }
        // Each half of a vector works on a tile of its own, the second below the first.
        let (upper, lower) = rows[y..y + 32].split_at(16);
        for x in starts(strip.len(), 16) {
            let mut tiles = [u8x32::splat(simd, 0); 16];
            for ((vector, upper), lower) in tiles.iter_mut().zip(upper).zip(lower) {
                *vector = load_two(simd, [upper, lower], left + x);
            }
            let tiles = riffle_halves(riffle_halves(riffle_halves(riffle_halves(tiles))));
            for (vector, out) in tiles.into_iter().zip(&mut strip[x..x + 16]) {
                prefetch_at(out, y + 128);
                store(vector, out, y);
            }
        }
    }
    (strip.len(), rows.len())
}

/// Like [`transpose_gray`], for a picture of 64 pixels a side or more. A tile is too large for the
/// registers, so each eight rows are transposed first, and then the groups of eight bytes that they give.
#[inline(always)]
fn transpose_sixty_four<S: Simd>(
    simd: S,
    rows: &[&[u8]],
    left: usize,
    strip: &mut [&mut [u8]],
) -> (usize, usize) {
    let (x, mut groups) = (left.min(rows[0].len() - 64), [[u64x8::splat(simd, 0); 8]; 8]);
    for y in starts(rows.len(), 64) {
        for (index, eight) in rows[y..y + 64].as_chunks::<8>().0.iter().enumerate() {
            for row in rows.iter().skip(y + 8 * index + 48).take(8) {
                prefetch_at(row, x + 63);
            }
            let mut vectors = [u8x64::splat(simd, 0); 8];
            for (vector, row) in vectors.iter_mut().zip(eight) {
                *vector = load(simd, row, x);
            }
            for (group, vector) in groups.iter_mut().zip(riffle_thrice(vectors)) {
                group[index] = vector.bitcast();
            }
        }
        for (first, group) in (x..).step_by(8).zip(&groups) {
            for (column, vector) in (first..).zip(riffle_thrice(*group)) {
                if let Some(out) = strip.get_mut(column.wrapping_sub(left)) {
                    prefetch_at(out, y + 128);
                    store(vector.to_bytes(), out, y);
                }
            }
        }
    }
    (strip.len(), rows.len())
}

#[inline(always)]
fn riffle_thrice<S: Simd, V: SimdBase<S>>(mut vectors: [V; 8]) -> [V; 8] {
    for _ in 0..3 {
        let before = vectors;
        for index in 0..4 {
            (vectors[2 * index], vectors[2 * index + 1]) =
                before[index].interleave(before[4 + index]);
        }
    }
    vectors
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
    let down = if rows.len() < 10 { 0 } else { rows.len() - 2 };
    let (pad, pack) = (u8x32::block_splat(pad), u8x32::block_splat(pack));
    for y in starts(down, 8) {
        let eight = &rows[y..y + 8];
        for row in rows.iter().skip(y + 16).take(8) {
            for line in 1..=3 {
                prefetch_at(row, 3 * left + 64 * line);
            }
        }
        for (x, outs) in (left..).step_by(4).zip(strip[..across].as_chunks_mut::<4>().0) {
            let mut tiles = [u32x8::splat(simd, 0); 4];
            for (index, vector) in tiles.iter_mut().enumerate() {
                let pixels = load_two(simd, [eight[index], eight[4 + index]], 3 * x);
                *vector = pixels.swizzle_dyn_within_blocks(pad).bitcast();
            }
            for (vector, out) in riffle(riffle(tiles)).into_iter().zip(outs) {
                prefetch_at(out, 3 * y + 128);
                let (upper, lower) = vector.to_bytes().swizzle_dyn_within_blocks(pack).split();
                let out = &mut out[3 * y..3 * y + 28];
                store(upper, out, 0);
                store(lower, out, 12);
            }
        }
    }
    (across, down)
}

/// The sixteen bytes at `at` in each of two rows.
#[inline(always)]
fn load_two<S: Simd>(simd: S, [upper, lower]: [&[u8]; 2], at: usize) -> u8x32<S> {
    load::<S, u8x16<S>>(simd, upper, at).combine(load::<S, u8x16<S>>(simd, lower, at))
}

#[inline(always)]
fn riffle<S: Simd>([a, b, c, d]: [u32x8<S>; 4]) -> [u32x8<S>; 4] {
    use ops::{zip_halves_high_u32 as high, zip_halves_low_u32 as low};
    [low(a, c), high(a, c), low(b, d), high(b, d)]
}

#[inline(always)]
fn riffle_halves<S: Simd>(tiles: [u8x32<S>; 16]) -> [u8x32<S>; 16] {
    let mut mixed = tiles;
    for index in 0..8 {
        mixed[2 * index] = ops::zip_halves_low(tiles[index], tiles[8 + index]);
        mixed[2 * index + 1] = ops::zip_halves_high(tiles[index], tiles[8 + index]);
    }
    mixed
}
