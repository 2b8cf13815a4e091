//! Counting at the pace of the processor's stores.
//!
//! A large picture is counted two pixels at a time, in a table of pairs. Neighbours are alike, so
//! little of that table is ever touched. A counter that was just raised can't be raised again at
//! once, so a block of one value is counted in one step.

use std::ops::Range;

use crate::rows::Rows;

/// With fewer pixels, clearing and summing the table of pairs takes longer than it saves.
const MIN_PIXELS_FOR_PAIRS: usize = 1 << 19;

const BLOCK: usize = 32;

type Pairs = [u32; 1 << 16];

pub(super) fn count(source: &Rows<'_>, rows: Range<usize>) -> [u64; 256] {
    let mut counts = [0; 256];
    if rows.len() * source.width() < MIN_PIXELS_FOR_PAIRS {
        rows.for_each(|y| count_into(source.row(y), &mut counts));
        return counts;
    }
    let mut pairs: Box<Pairs> = vec![0; 1 << 16].try_into().expect("the length is the array's");
    let mut room = u32::MAX as usize;
    for piece in rows.flat_map(|y| source.row(y).chunks(1 << 30)) {
        if room < piece.len() {
            drain(&mut pairs, &mut counts);
            room = u32::MAX as usize;
        }
        room -= piece.len();
        let (blocks, rest) = piece.as_chunks();
        count_pairs(blocks, &mut pairs);
        count_into(rest, &mut counts);
    }
    drain(&mut pairs, &mut counts);
    counts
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
pub(super) fn count_masked(values: &[u8], mask: &[u8], counts: &mut [u64; 256]) {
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

fn count_pairs(blocks: &[[u8; BLOCK]], pairs: &mut Pairs) {
    for block in blocks {
        if is_flat(block) {
            pairs[usize::from(block[0]) * 0x101] += BLOCK as u32 / 2;
        } else {
            for &pair in block.as_chunks().0 {
                pairs[usize::from(u16::from_ne_bytes(pair))] += 1;
            }
        }
    }
}

#[inline]
fn is_flat(block: &[u8; BLOCK]) -> bool {
    let first = u64::from(block[0]) * 0x0101_0101_0101_0101;
    block.as_chunks().0.iter().fold(0, |odd, &word| odd | (u64::from_ne_bytes(word) ^ first)) == 0
}

/// Moves each pair's count to its two values.
fn drain(pairs: &mut Pairs, counts: &mut [u64; 256]) {
    let mut seconds = [0; 256];
    for (count, row) in counts.iter_mut().zip(pairs.as_chunks::<256>().0) {
        *count += u64::from(row.iter().sum::<u32>());
        seconds.iter_mut().zip(row).for_each(|(sum, pair)| *sum += pair);
    }
    counts
        .iter_mut()
        .zip(seconds)
        .for_each(|(count, second): (_, u32)| *count += u64::from(second));
    pairs.fill(0);
}
