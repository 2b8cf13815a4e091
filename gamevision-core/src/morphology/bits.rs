//! Morphology of masks, at one bit a pixel.
//!
//! A strip of rows lies in one long run of bits, with a blank margin after each row. Any offset in
//! the picture is then a shift of the run, and dilation is the union of shifted copies. A span
//! doubles with each union. Erosion is the dilation of what is not set.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x8};

use super::{Element, Extreme, Operation};
use crate::geometry::Rect;
use crate::rows::{Band, Rows};
use crate::simd::memory::{load, padded, prefetch, store, store_block};
use crate::simd::native::vector_bytes;
use crate::simd::{dispatch_wide, ops};

/// Past this reach of an element, a strip would be mostly margin.
const MAX_REACH: usize = 128;
/// The words of a strip, unless the element needs more rows. Its copies then stay in a near cache.
const STRIP_WORDS: usize = 2048;
/// The words of a vector.
const BLOCK: usize = 8;

/// Writes the band's rows for as long as the picture has only 0 and 255, and leaves the rest.
pub(super) fn apply(
    operation: Operation,
    source: &Rows<'_>,
    element: &Element,
    band: &mut Band<'_>,
) {
    let bounds = element.offsets().fold(Rect::new(0, 0, 1, 1), Rect::union);
    let reach = |start: i32, end: i32| start.unsigned_abs().max(end.unsigned_abs() - 1) as usize;
    let (across, down) = (reach(bounds.x(), bounds.right()), reach(bounds.y(), bounds.bottom()));
    // Packing must cost less than it saves, and narrow vectors are slow at it.
    let is_slight = across.max(down) <= 1 && matches!(operation, Operation::Once(_));
    let pays = vector_bytes(source.width()) >= if is_slight { 64 } else { 32 };
    if !pays || across.max(down) > MAX_REACH {
        return;
    }
    let stride = (source.width() + across).div_ceil(64);
    // A word is read with those beside it, which may lie in another row.
    let spoilt = down + (across / 64 + 2).div_ceil(stride);
    let halo = spoilt
        * if matches!(operation, Operation::Twice(_) | Operation::Residue(_)) { 2 } else { 1 };
    let mut layout = Layout { width: source.width(), stride, guard: spoilt * stride, inside: 0..0 };
    let [mut picture, mut first, mut second, mut spans] = [(); 4].map(|()| Vec::new());
    while !band.rows().is_empty() {
        let count = band.rows().len().min((STRIP_WORDS / stride).max(8 * halo));
        let top = band.rows().start;
        let read = top.saturating_sub(halo)..source.height().min(top + count + halo);
        let above = halo - (top - read.start);
        layout.inside = above..above + read.len();
        picture.clear();
        picture.resize(above * stride, 0);
        if !pack(source, read, stride, &mut picture) {
            return;
        }
        picture.resize((count + 2 * halo) * stride + 2 * BLOCK, 0);
        let mut step = |extreme, from: &[u64], to: &mut Vec<u64>| {
            layout.extreme(extreme, element, from, &mut spans, to);
        };
        let (result, less): (&[u64], &[u64]) = match operation {
            Operation::Once(extreme) => {
                step(extreme, &picture, &mut first);
                (&first, &[])
            }
            Operation::Gradient => {
                step(Extreme::Brightest, &picture, &mut first);
                step(Extreme::Darkest, &picture, &mut second);
                (&first, &second)
            }
            Operation::Twice(extreme) | Operation::Residue(extreme) => {
                step(extreme, &picture, &mut first);
                step(extreme.opposite(), &first, &mut second);
                match operation {
                    Operation::Residue(Extreme::Darkest) => (&picture, &second),
                    Operation::Residue(Extreme::Brightest) => (&second, &picture),
                    _ => (&second, &[]),
                }
            }
        };
        spans.copy_from_slice(result);
        spans.iter_mut().zip(less).for_each(|(word, less)| *word &= !less);
        for ((_, out), words) in band.take(count).zip(spans[halo * stride..].chunks(stride)) {
            dispatch_wide!(out.len(), simd => unpack(simd, words, out));
        }
    }
}

/// How a strip lies in its words.
struct Layout {
    width: usize,
    /// The words of a row with its margin.
    stride: usize,
    /// The words at each end that a step can't work out.
    guard: usize,
    /// The rows that lie in the picture.
    inside: Range<usize>,
}

impl Layout {
    fn extreme(
        &self,
        extreme: Extreme,
        element: &Element,
        from: &[u64],
        spans: &mut Vec<u64>,
        to: &mut Vec<u64>,
    ) {
        let flip = if matches!(extreme, Extreme::Darkest) { u64::MAX } else { 0 };
        let (row, length) = (64 * self.stride, from.len() - 2 * BLOCK);
        to.clear();
        to.resize(from.len(), 0);
        for part in element.offsets() {
            spans.clear();
            spans.extend(from.iter().map(|word| word ^ flip));
            self.clear_outside(spans);
            for (side, step) in [(part.height() as usize, row), (part.width() as usize, 1)] {
                let mut span = 1;
                while span < side {
                    let more = span.min(side - span);
                    dispatch_wide!(8 * length, simd => widen(simd, spans, more * step));
                    span += more;
                }
            }
            let offset = part.y() as isize * row as isize + part.x() as isize;
            let start = (64 * self.guard).wrapping_add_signed(offset);
            let to = &mut to[self.guard..length - self.guard + BLOCK];
            dispatch_wide!(8 * length, simd => unite(simd, spans, start, to));
        }
        to.iter_mut().for_each(|word| *word ^= flip);
    }

    /// What lies outside the picture takes no part.
    fn clear_outside(&self, words: &mut [u64]) {
        let (above, rest) = words.split_at_mut(self.inside.start * self.stride);
        let (inside, below) = rest.split_at_mut(self.inside.len() * self.stride);
        above.fill(0);
        below.fill(0);
        for row in inside.chunks_exact_mut(self.stride) {
            let mut kept = (1 << (self.width % 64)) - 1;
            row[self.width / 64..].iter_mut().for_each(|word| *word &= std::mem::take(&mut kept));
        }
    }
}

/// Adds to each bit the one `shift` further on.
#[inline(always)]
fn widen<S: Simd>(simd: S, words: &mut [u64], shift: usize) {
    for block in 0..words.len().saturating_sub(shift / 64 + 1) / BLOCK {
        let at = block * BLOCK;
        store(load::<S, u64x8<S>>(simd, words, at) | bits_at(simd, words, at, shift), words, at);
    }
}

/// Adds to `to` the bits of `from` that lie `shift` further on.
#[inline(always)]
fn unite<S: Simd>(simd: S, from: &[u64], shift: usize, to: &mut [u64]) {
    for (index, block) in to.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        *block = *(u64x8::simd_from(simd, *block) | bits_at(simd, from, index * BLOCK, shift));
    }
}

#[inline(always)]
fn bits_at<S: Simd>(simd: S, words: &[u64], at: usize, shift: usize) -> u64x8<S> {
    let (words, bits) = (&words[at + shift / 64..][..BLOCK + 1], shift as u32 % 64);
    let (low, high): (u64x8<S>, u64x8<S>) = (load(simd, words, 0), load(simd, words, 1));
    (low >> bits) | ((high << 1) << (63 - bits))
}

/// Appends rows of `stride` words, unless a pixel is neither 0 nor 255.
fn pack(source: &Rows<'_>, rows: Range<usize>, stride: usize, words: &mut Vec<u64>) -> bool {
    rows.into_iter().all(|y| {
        let start = words.len();
        words.resize(start + stride, 0);
        dispatch_wide!(source.width(), simd => pack_row(simd, source.row(y), &mut words[start..]))
    })
}

#[inline(always)]
fn pack_row<S: Simd>(simd: S, row: &[u8], words: &mut [u64]) -> bool {
    // 0 and 255 alone are at most 1 when 1 is added.
    let mut most = u8x64::splat(simd, 0);
    let (blocks, rest) = row.as_chunks::<64>();
    for (block, word) in blocks.iter().zip(&mut *words) {
        prefetch(block, 0);
        let values = u8x64::simd_from(simd, *block);
        (*word, most) = (values.simd_eq(255).to_bitmask(), most.max(values + 1));
    }
    if !rest.is_empty() {
        let values =
            u8x64::simd_from(simd, row.last_chunk().copied().unwrap_or_else(|| padded(row)));
        let overlap = row.len().min(64) - rest.len();
        words[blocks.len()] = values.simd_eq(255).to_bitmask() >> overlap;
        most = most.max(values + 1);
    }
    most.simd_le(1).all_true()
}

#[inline(always)]
fn unpack<S: Simd>(simd: S, words: &[u64], out: &mut [u8]) {
    let (blocks, rest) = out.as_chunks_mut::<64>();
    for (block, &word) in blocks.iter_mut().zip(words) {
        prefetch(block, 0);
        *block = ops::bytes_of_bits(simd, word);
    }
    if !rest.is_empty() {
        let start = out.len().saturating_sub(64);
        let pair = u128::from(words[start / 64]) | u128::from(words[out.len() / 64]) << 64;
        store_block(ops::bytes_of_bits(simd, (pair >> (start % 64)) as u64), out, start);
    }
}
