//! A mask as runs of set pixels, which components, contours, moments and Hough all start from.
//!
//! Vector comparisons pack 64 pixels into a word, and the word's difference from itself shifted
//! by one marks where runs start and end. A plain area costs one test for 64 pixels.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};
use ndarray::ArrayView2;

use crate::rows::{self, Rows};
use crate::simd::dispatch_wide;
use crate::simd::memory::prefetch;
use crate::{Error, Result};

/// The most pixels that a mask may have, so that 31 bits count the starts and ends of its runs.
pub const MAX_PIXELS: usize = (1 << 30) - 1;

const WORD: usize = u64::BITS as usize;

/// The runs of each row, from the top and from the left.
#[derive(Clone, Debug, Default)]
pub(crate) struct Runs {
    /// Each run's first column and the column after its last.
    limits: Vec<u32>,
    /// For each row, the number of runs up to its end.
    row_ends: Vec<u32>,
}

impl Runs {
    /// The runs of the pixels that aren't zero.
    pub(crate) fn of(mask: ArrayView2<'_, u8>) -> Result<Self> {
        let mut runs = Self::default();
        runs.read(mask)?;
        Ok(runs)
    }

    /// Replaces these runs with those of `mask`, keeping the memory.
    pub(crate) fn read(&mut self, mask: ArrayView2<'_, u8>) -> Result<()> {
        if mask.len() > MAX_PIXELS {
            let (actual, limit) = (mask.len() as u64, MAX_PIXELS as u64);
            return Err(Error::TooLarge { what: "pixels", actual, limit });
        }
        self.limits.clear();
        self.row_ends.clear();
        if mask.is_empty() {
            return Ok(());
        }
        let mask = Rows::new(mask);
        let mut first = Some(std::mem::take(self));
        let parts = rows::split(mask.height(), mask.width())
            .map(|band| (first.take().unwrap_or_default(), band));
        let bands = rows::in_parallel(parts, |(mut runs, band)| {
            dispatch_wide!(mask.width(), simd => runs.push_rows(simd, &mask, band));
            runs
        });
        *self = bands.into_iter().reduce(Self::followed_by).unwrap_or_default();
        Ok(())
    }

    /// Every run, as its first column and the column after its last.
    pub(crate) fn all(&self) -> &[[u32; 2]] {
        self.limits.as_chunks().0
    }

    /// The number of rows.
    pub(crate) fn height(&self) -> usize {
        self.row_ends.len()
    }

    /// Which of [`Self::all`] lie in row `y`.
    #[inline]
    pub(crate) fn in_row(&self, y: usize) -> Range<usize> {
        let start = y.checked_sub(1).map_or(0, |above| self.row_ends[above]);
        start as usize..self.row_ends[y] as usize
    }

    /// [`Self::in_row`] for each row.
    pub(crate) fn rows(&self) -> impl DoubleEndedIterator<Item = Range<usize>> + ExactSizeIterator {
        (0..self.height()).map(|y| self.in_row(y))
    }

    /// The number of set pixels.
    pub(crate) fn pixel_count(&self) -> usize {
        self.all().iter().map(|[start, end]| (end - start) as usize).sum()
    }

    /// Each set pixel's `x` and `y`.
    pub(crate) fn pixels(&self) -> impl Iterator<Item = [u32; 2]> {
        self.rows().zip(0..).flat_map(|(row, y)| {
            self.all()[row].iter().flat_map(|&[start, end]| start..end).map(move |x| [x, y])
        })
    }

    fn followed_by(mut self, below: Self) -> Self {
        let count = self.all().len() as u32;
        self.row_ends.extend(below.row_ends.iter().map(|end| end + count));
        self.limits.extend(below.limits);
        self
    }

    #[inline(always)]
    fn push_rows<S: Simd>(&mut self, simd: S, mask: &Rows<'_>, band: Range<usize>) {
        // A glyph has about two runs a row, so a small crop allocates only once.
        self.limits.reserve(4 * band.len());
        self.row_ends.reserve(band.len());
        for y in band {
            let row = mask.row(y);
            let (words, rest) = row.as_chunks::<WORD>();
            let mut carry = 0;
            for (index, pixels) in words.iter().enumerate() {
                prefetch(pixels, 0);
                let bits = pack_word(simd, pixels);
                self.push_changes(bits, carry, index);
                carry = bits >> (WORD - 1);
            }
            // The bits past the row's end are clear, which ends its last run.
            self.push_changes(pack_end(simd, row, rest.len()), carry, words.len());
            self.row_ends.push((self.limits.len() / 2) as u32);
        }
    }

    #[inline(always)]
    fn push_changes(&mut self, bits: u64, carry: u64, word_index: usize) {
        let mut changes = bits ^ (bits << 1 | carry);
        while changes != 0 {
            self.limits.push((word_index * WORD) as u32 + changes.trailing_zeros());
            changes &= changes - 1;
        }
    }
}

/// A bit for each pixel that is set, the first pixel's lowest.
#[inline(always)]
fn pack_word<S: Simd>(simd: S, pixels: &[u8; WORD]) -> u64 {
    !u8x64::simd_from(simd, *pixels).simd_eq(0).to_bitmask()
}

/// Like [`pack_word`], for the last `count` pixels of `row`: fewer than a word's.
#[inline(always)]
fn pack_end<S: Simd>(simd: S, row: &[u8], count: usize) -> u64 {
    const LANES: usize = 16;
    let Some(last) = row.last_chunk::<LANES>() else {
        return row.iter().rev().fold(0, |bits, &pixel| bits << 1 | u64::from(pixel != 0));
    };
    let (vectors, rest) = row[row.len() - count..].as_chunks::<LANES>();
    let mut clear = u8x16::from_slice(simd, last).simd_eq(0).to_bitmask() >> (LANES - rest.len());
    for pixels in vectors.iter().rev() {
        clear = clear << LANES | u8x16::from_slice(simd, pixels).simd_eq(0).to_bitmask();
    }
    !clear & ((1 << count) - 1)
}

#[cfg(test)]
mod tests {
    use ndarray::{Array2, arr0};
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{self, on_every_backend};

    proptest! {
        #![proptest_config(testing::config())]

        #[test]
        fn runs_cover_the_set_pixels_and_never_touch(mask in testing::mask(140)) {
            on_every_backend(|| {
                let runs = Runs::of(mask.view()).unwrap();
                let mut covered = Array2::from_elem(mask.dim(), false);
                for (y, row) in runs.rows().enumerate() {
                    let row = &runs.all()[row];
                    assert!(row.as_flattened().is_sorted_by(|left, right| left < right));
                    for x in row.iter().flat_map(|&[start, end]| start..end) {
                        covered[(y, x as usize)] = true;
                    }
                }
                assert_eq!(covered, mask.mapv(|pixel| pixel != 0));
            });
        }
    }

    #[test]
    fn a_mask_past_the_limit_is_refused_before_it_is_copied() {
        let pixel = arr0(255);
        let vast = pixel.broadcast((1 << 15, 1 << 15)).unwrap();
        assert!(matches!(Runs::of(vast), Err(Error::TooLarge { .. })));
    }
}
