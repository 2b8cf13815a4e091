//! Counting at the pace of the processor's stores.
//!
//! A large picture is counted two pixels at a time, in a table of pairs. Neighbours are alike, so
//! little of that table is ever touched. A counter that was just raised can't be raised again at
//! once, so a block of one value is counted in one step.

use std::ops::Range;

use crate::rows::{Line, Rows};
use crate::simd::memory::{combine_values, count_zeros, prefetch};
use crate::simd::{dispatch, dispatch_wide};

/// With fewer pixels, clearing and summing the table of pairs takes longer than it saves.
const MIN_PIXELS_FOR_PAIRS: usize = 1 << 19;

const BLOCK: usize = 32;

type Pairs = [u32; 1 << 16];

pub(super) fn count(source: &Rows<'_>, rows: Range<usize>) -> [u64; 256] {
    let mut counter = Counter::new(rows.len() * source.width());
    source.stretches(rows, true).for_each(|values| counter.add(values));
    counter.finish()
}

/// Like [`count`], for the pixels at which `mask` is set. In pairs, the others are counted as black,
/// which needs no branch, and taken off at the end.
pub(super) fn count_masked(source: &Rows<'_>, mask: &Rows<'_>, rows: Range<usize>) -> [u64; 256] {
    let mut counter = Counter::new(rows.len() * source.width());
    if counter.pairs.is_none() {
        rows.for_each(|y| count_set(source.row(y), mask.row(y), &mut counter.counts));
        return counter.counts;
    }
    let mut line = Line::new(source.width(), 0);
    let (kept, mut unset) = (&mut line[..source.width()], 0);
    for y in rows {
        let blacken = |value: u8, set: u8| value * u8::from(set != 0);
        dispatch_wide!(kept.len(), _ => combine_values(source.row(y), mask.row(y), kept, blacken));
        unset += count_zeros(mask.row(y)) as u64;
        counter.add(kept);
    }
    let mut counts = counter.finish();
    counts[0] -= unset;
    counts
}

struct Counter {
    counts: [u64; 256],
    pairs: Option<Box<Pairs>>,
    /// How many more pixels the pairs surely have room for.
    room: usize,
}

impl Counter {
    fn new(pixels: usize) -> Self {
        let table = || vec![0; 1 << 16].try_into().expect("the length is the array's");
        let pairs = (pixels >= MIN_PIXELS_FOR_PAIRS).then(table);
        Self { counts: [0; 256], pairs, room: u32::MAX as usize }
    }

    fn add(&mut self, values: &[u8]) {
        let Some(pairs) = &mut self.pairs else { return count_into(values, &mut self.counts) };
        for piece in values.chunks(1 << 30) {
            if self.room < piece.len() {
                add_pairs(pairs, &mut self.counts);
                pairs.fill(0);
                self.room = u32::MAX as usize;
            }
            self.room -= piece.len();
            let (blocks, rest) = piece.as_chunks();
            dispatch!(_ => count_pairs(blocks, pairs));
            count_into(rest, &mut self.counts);
        }
    }

    fn finish(&mut self) -> [u64; 256] {
        if let Some(pairs) = &self.pairs {
            add_pairs(pairs, &mut self.counts);
        }
        self.counts
    }
}

pub(super) fn count_into(values: &[u8], counts: &mut [u64; 256]) {
    for piece in values.chunks(BLOCK) {
        if piece.first_chunk().is_some_and(is_flat) {
            counts[usize::from(piece[0])] += BLOCK as u64;
        } else {
            piece.iter().for_each(|&value| counts[usize::from(value)] += 1);
        }
    }
}

/// Like [`count_into`], for the values at which `mask` is set.
fn count_set(values: &[u8], mask: &[u8], counts: &mut [u64; 256]) {
    for (values, mask) in values.chunks(BLOCK).zip(mask.chunks(BLOCK)) {
        if !mask.first_chunk().is_some_and(is_flat) {
            for (&value, &set) in values.iter().zip(mask) {
                counts[usize::from(value)] += u64::from(set != 0);
            }
        } else if mask[0] != 0 {
            count_into(values, counts);
        }
    }
}

#[inline(always)]
fn count_pairs(blocks: &[[u8; BLOCK]], pairs: &mut Pairs) {
    for block in blocks {
        prefetch(block, 0);
        if is_flat(block) {
            pairs[usize::from(block[0]) * 0x101] += BLOCK as u32 / 2;
        } else {
            for &pair in block.as_chunks().0 {
                pairs[usize::from(u16::from_ne_bytes(pair))] += 1;
            }
        }
    }
}

#[inline(always)]
fn is_flat(block: &[u8; BLOCK]) -> bool {
    let first = u64::from(block[0]) * 0x0101_0101_0101_0101;
    block.as_chunks().0.iter().fold(0, |odd, &word| odd | (u64::from_ne_bytes(word) ^ first)) == 0
}

/// Adds each pair's count to its two values.
fn add_pairs(pairs: &Pairs, counts: &mut [u64; 256]) {
    let mut seconds = [0; 256];
    dispatch!(_ => for (count, row) in counts.iter_mut().zip(pairs.as_chunks::<256>().0) {
        *count += u64::from(row.iter().sum::<u32>());
        seconds.iter_mut().zip(row).for_each(|(sum, pair)| *sum += pair);
    });
    counts
        .iter_mut()
        .zip(seconds)
        .for_each(|(count, second): (_, u32)| *count += u64::from(second));
}
