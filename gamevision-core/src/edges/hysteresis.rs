//! Canny's last step, on masks of one bit a pixel: edges spread into the ridges that they touch.

use ndarray::{ArrayViewMut2, s};

use crate::simd::memory::{prefetch, starts, store_block};
use crate::simd::{dispatch_wide, ops};

/// 64 pixels of a row, the leftmost in the lowest bit.
#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    /// The ridges that are above the low threshold.
    pub(super) ridges: u64,
    /// Those of them that are known to be edges.
    pub(super) edges: u64,
}

/// A picture's words, inside a frame of empty ones so that each has eight neighbours.
pub(super) struct Marks {
    words: Vec<Word>,
    stride: usize,
}

impl Marks {
    pub(super) fn new(width: usize, height: usize) -> Self {
        let stride = width.div_ceil(64) + 2;
        Self { words: vec![Word::default(); stride * (height + 2)], stride }
    }

    pub(super) fn rows_mut(&mut self) -> ArrayViewMut2<'_, Word> {
        let shape = (self.words.len() / self.stride, self.stride);
        let framed = ArrayViewMut2::from_shape(shape, &mut self.words).expect("rows are whole");
        framed.slice_move(s![1..shape.0 - 1, 1..shape.1 - 1])
    }

    /// Makes an edge of every ridge that is joined to one.
    pub(super) fn follow_edges(&mut self) {
        let mut grown = Vec::new();
        for scanned in self.stride..self.words.len() - self.stride {
            if self.words[scanned].edges != 0 {
                self.spread(scanned, scanned, &mut grown);
                while let Some(at) = grown.pop() {
                    self.spread(at, scanned, &mut grown);
                }
            }
        }
    }

    /// Spreads the edges of word `at` along their ridges, and one pixel into the words around.
    /// Those that gain an edge are noted, unless the scan is yet to reach them.
    #[inline(always)]
    fn spread(&mut self, at: usize, scanned: usize, grown: &mut Vec<usize>) {
        let edges = fill_runs(self.words[at]);
        self.words[at].edges = edges;
        let mut reach = |at: usize, touched: u64| {
            let word = &mut self.words[at];
            let gained = word.ridges & touched & !word.edges;
            word.edges |= gained;
            if at <= scanned && gained != 0 {
                grown.push(at);
            }
        };
        let (above, below) = (at - self.stride, at + self.stride);
        for row in [above, below] {
            reach(row, edges | edges << 1 | edges >> 1);
        }
        if edges & (1 | 1 << 63) != 0 {
            for row in [above, at, below] {
                reach(row - 1, edges << 63);
                reach(row + 1, edges >> 63);
            }
        }
    }

    pub(super) fn write_row(&self, y: usize, out: &mut [u8]) {
        let words = &self.words[(y + 1) * self.stride + 1..];
        dispatch_wide!(out.len(), simd => for x in starts(out.len(), 64) {
            prefetch(out, x);
            let pair = u128::from(words[x / 64].edges) | u128::from(words[x / 64 + 1].edges) << 64;
            store_block(ops::bytes_of_bits(simd, (pair >> (x % 64)) as u64), out, x);
        });
    }
}

/// The runs of ridges that hold an edge.
#[inline(always)]
fn fill_runs(Word { ridges, edges }: Word) -> u64 {
    // An addition carries each edge up to the end of its run.
    let mut filled = edges | (ridges & !ridges.wrapping_add(edges));
    let mut open = ridges;
    if ridges & !filled & (filled >> 1) != 0 {
        for shift in [1, 2, 4, 8, 16, 32] {
            filled |= open & (filled >> shift);
            open &= open >> shift;
        }
    }
    filled
}
