//! Histogram equalisation: each value becomes its rank.

use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use super::Histogram;
use crate::rows::{self, Rows};
use crate::simd::ops;
use crate::{Error, Result};

/// The picture with its values spread evenly from 0 to 255. One of a single value stays as it is.
pub fn equalize(gray: ArrayView2<'_, u8>) -> Array2<u8> {
    rows::written(gray.dim(), |out| spread(gray, out))
}

/// Like [`equalize`], into `out`.
///
/// # Errors
/// When `out` differs in size.
pub fn equalize_into(gray: ArrayView2<'_, u8>, out: ArrayViewMut2<'_, u8>) -> Result<()> {
    Error::check_shape("out", gray.shape(), out.shape())?;
    spread(gray, out);
    Ok(())
}

fn spread(gray: ArrayView2<'_, u8>, out: ArrayViewMut2<'_, u8>) {
    let Histogram(mut counts) = Histogram::of(gray);
    // The darkest value becomes black, however common it is.
    let darkest = counts.iter().position(|&count| count > 0).unwrap_or(0);
    counts[darkest] = 0;
    let table = if counts == [0; 256] { [darkest as u8; 256] } else { ranks(&counts) };
    let source = Rows::new(gray);
    rows::combine(&source, &source, out, &|values, _, out| {
        // Eight pixels make one store.
        let (blocks, rest) = out.as_chunks_mut::<8>();
        let (words, last) = values.as_chunks::<8>();
        for (out, word) in blocks.iter_mut().zip(words) {
            let look_up = |at: usize| u64::from(table[usize::from(word[at])]) << (8 * at);
            *out = (0..8).fold(0, |bytes, at| bytes | look_up(at)).to_le_bytes();
        }
        rest.iter_mut().zip(last).for_each(|(out, &value)| *out = table[usize::from(value)]);
    });
}

/// For each value, the share of the counts up to it, from 0 to 255.
pub(super) fn ranks(counts: &[u64; 256]) -> [u8; 256] {
    let scale = 255.0 / counts.iter().sum::<u64>() as f32;
    let (mut table, mut seen) = ([0; 256], 0);
    for (rank, count) in table.iter_mut().zip(counts) {
        seen += count;
        *rank = (seen as f32 * scale + ops::ROUNDER).to_bits() as u8;
    }
    table
}
