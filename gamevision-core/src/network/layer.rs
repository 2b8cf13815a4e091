//! The kinds of layer, and how far each can go with the rows that are there.

use std::ops::Range;

use super::convolution::{Convolution, Scratch};
use super::plane::Plane;

#[derive(Clone)]
pub(super) enum Layer {
    Convolution(Convolution),
    /// Repeats each place two by two.
    Upsampling,
    /// Keeps the largest of each two by two places.
    Pooling,
}

impl Layer {
    pub(super) fn padding(&self) -> [usize; 2] {
        match self {
            Self::Convolution(convolution) => convolution.padding,
            _ => [0; 2],
        }
    }

    /// How many planes before its own the one lies that it adds.
    pub(super) fn residual(&self) -> Option<usize> {
        match self {
            Self::Convolution(convolution) => convolution.residual,
            _ => None,
        }
    }

    /// The size and the channels of its result. The last of `earlier` is its input.
    pub(super) fn shape(&self, earlier: &[Plane]) -> ([usize; 2], usize) {
        let input = &earlier[earlier.len() - 1];
        match self {
            Self::Convolution(convolution) => (convolution.size(earlier), convolution.channels),
            Self::Upsampling => (input.size().map(|side| 2 * side), input.channels()),
            Self::Pooling => (input.size().map(|side| side / 2), input.channels()),
        }
    }

    /// The padded rows of its input that go into one of its own.
    pub(super) fn rows_read(&self, row: usize) -> Range<usize> {
        match self {
            Self::Convolution(convolution) => convolution.rows_read(row),
            Self::Upsampling => row / 2..row / 2 + 1,
            Self::Pooling => 2 * row..2 * row + 2,
        }
    }

    /// Adds to `out` all the rows that can be worked out now.
    pub(super) fn advance(&self, earlier: &[Plane], out: &mut Plane, scratch: &mut Scratch) {
        let (input, first) = (&earlier[earlier.len() - 1], out.rows_done());
        let channels = input.channels();
        match self {
            Self::Convolution(convolution) => convolution.advance(earlier, out, scratch),
            Self::Upsampling => {
                for (y, out) in (first..).zip(out.extend(2 * input.rows_done() - first)) {
                    let places =
                        input.row(y / 2).chunks_exact(channels).flat_map(|place| [place; 2]);
                    out.chunks_exact_mut(channels)
                        .zip(places)
                        .for_each(|(out, place)| out.copy_from_slice(place));
                }
            }
            Self::Pooling => {
                for (y, out) in (first..).zip(out.extend(input.rows_done() / 2 - first)) {
                    for row in self.rows_read(y).map(|y| input.row(y)) {
                        for (out, pair) in
                            out.chunks_exact_mut(channels).zip(row.chunks_exact(2 * channels))
                        {
                            let (left, right) = pair.split_at(channels);
                            let pairs = left.iter().zip(right);
                            out.iter_mut()
                                .zip(pairs)
                                .for_each(|(out, (&a, &b))| *out = a.max(b).max(*out));
                        }
                    }
                }
            }
        }
    }
}
