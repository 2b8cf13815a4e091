//! Grey-level reconstruction by dilation: a scan down, a scan up, and then a queue of what is still
//! rising (Vincent, 1993).
//!
//! The unit of work is a block of sixteen pixels in a row. It takes in its neighbours, and then
//! spreads along itself both ways in four steps that each reach twice as far.

use std::collections::VecDeque;

use fearless_simd::prelude::*;
use fearless_simd::u8x16;
use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use crate::components::Connectivity;
use crate::rows::{self, Rows};
use crate::simd::dispatch;
use crate::{Error, Result};

const BLOCK: usize = 16;

/// Dilates `marker` again and again, but never above `mask`, until nothing changes. Of two masks,
/// it gives the blobs of `mask` that `marker` touches.
///
/// # Errors
/// When `marker` and `mask` differ in size.
pub fn reconstruct(
    marker: ArrayView2<'_, u8>,
    mask: ArrayView2<'_, u8>,
    connectivity: Connectivity,
) -> Result<Array2<u8>> {
    rows::try_written(mask.dim(), |out| reconstruct_into(marker, mask, connectivity, out))
}

/// Like [`reconstruct`], into `out`.
///
/// # Errors
/// When `marker` or `out` differs in size from `mask`.
pub fn reconstruct_into(
    marker: ArrayView2<'_, u8>,
    mask: ArrayView2<'_, u8>,
    connectivity: Connectivity,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    Error::check_shape("marker", mask.shape(), marker.shape())?;
    Error::check_shape("out", mask.shape(), out.shape())?;
    let (marker, mask) = (Rows::new(marker), Rows::new(mask));
    let mut flood = Flood::new(&mask, connectivity, |y, levels| {
        for ((level, &marker), &mask) in levels.iter_mut().zip(marker.row(y)).zip(mask.row(y)) {
            *level = marker.min(mask);
        }
    });
    flood.settle();
    rows::fill(out, |band| band.for_each(|(y, out)| out.copy_from_slice(flood.row(y))));
    Ok(())
}

/// The picture less its reconstruction from its outermost pixels: of a mask, the blobs that don't
/// touch the edge. Of a grey picture, it is how far each pixel rises above the highest pass that
/// leads from it to the edge, so a glyph stands free of the tile or the band that it lies on.
pub fn clear_border(gray: ArrayView2<'_, u8>, connectivity: Connectivity) -> Array2<u8> {
    rows::written(gray.dim(), |out| clear(gray, connectivity, out))
}

/// Like [`clear_border`], into `out`.
///
/// # Errors
/// When `out` differs in size.
pub fn clear_border_into(
    gray: ArrayView2<'_, u8>,
    connectivity: Connectivity,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    Error::check_shape("out", gray.shape(), out.shape())?;
    clear(gray, connectivity, out);
    Ok(())
}

fn clear(gray: ArrayView2<'_, u8>, connectivity: Connectivity, out: ArrayViewMut2<'_, u8>) {
    let source = Rows::new(gray);
    let mut flood = Flood::new(&source, connectivity, |y, levels| match source.row(y) {
        &[first, .., last] if 0 < y && y + 1 < source.height() => {
            (levels[0], levels[levels.len() - 1]) = (first, last);
        }
        row => levels.copy_from_slice(row),
    });
    flood.settle();
    rows::fill(out, |band| {
        for (y, out) in band {
            for ((out, value), level) in out.iter_mut().zip(source.row(y)).zip(flood.row(y)) {
                *out = value.wrapping_sub(*level);
            }
        }
    });
}

/// Levels that rise under a mask. Both lie in blocks, in a frame of blocks of zeros.
struct Flood {
    levels: Vec<[u8; BLOCK]>,
    mask: Vec<[u8; BLOCK]>,
    width: usize,
    /// The blocks from one row to the next, of which one is the frame's.
    stride: usize,
    connectivity: Connectivity,
}

impl Flood {
    /// `seed` writes a row's first levels, which are zero until then.
    fn new(
        source: &Rows<'_>,
        connectivity: Connectivity,
        mut seed: impl FnMut(usize, &mut [u8]),
    ) -> Self {
        let (width, stride) = (source.width(), source.width().div_ceil(BLOCK) + 1);
        let height = if width == 0 { 0 } else { source.height() };
        let blocks = || vec![[0; BLOCK]; (height + 2) * stride + 1];
        let (mut levels, mut mask) = (blocks(), blocks());
        for y in 0..height {
            let first = (y + 1) * stride + 1;
            mask[first..].as_flattened_mut()[..width].copy_from_slice(source.row(y));
            seed(y, &mut levels[first..].as_flattened_mut()[..width]);
        }
        Self { levels, mask, width, stride, connectivity }
    }

    fn row(&self, y: usize) -> &[u8] {
        &self.levels[(y + 1) * self.stride + 1..].as_flattened()[..self.width]
    }

    fn settle(&mut self) {
        dispatch!(simd => self.settle_with(simd));
    }

    #[inline(always)]
    fn settle_with<S: Simd>(&mut self, simd: S) {
        let stride = self.stride;
        let inside = stride + 1..self.levels.len() - stride - 1;
        for at in inside.clone() {
            let (seeds, mask) = (self.inflow(simd, at), u8x16::simd_from(simd, self.mask[at]));
            // A block that is full has nowhere to spread.
            self.levels[at] =
                *if seeds.simd_eq(mask).all_true() { mask } else { spread(seeds, mask) };
        }
        // The scan up is the queue's first round. The frame's top and bottom are never let in.
        let mut is_queued = vec![true; self.levels.len()];
        let (mut scan, mut queue) = (inside.rev(), VecDeque::new());
        while let Some(at) = scan.next().or_else(|| queue.pop_front()) {
            is_queued[at] = false;
            let seeds = self.inflow(simd, at);
            if seeds.simd_eq(self.levels[at]).all_true() {
                continue;
            }
            let levels = spread(seeds, u8x16::simd_from(simd, self.mask[at]));
            let risen = levels.simd_gt(self.levels[at]).to_bitmask();
            self.levels[at] = *levels;
            let mut wake = |next: usize| {
                if !std::mem::replace(&mut is_queued[next], true) {
                    queue.push_back(next);
                }
            };
            [at - stride, at + stride].into_iter().for_each(&mut wake);
            // The blocks at the sides see only the end pixels.
            for (end, side) in [(0, at - 1), (BLOCK - 1, at + 1)] {
                if risen >> end & 1 != 0 {
                    wake(side);
                    if self.connectivity == Connectivity::Eight {
                        [side - stride, side + stride].into_iter().for_each(&mut wake);
                    }
                }
            }
        }
    }

    /// A block's levels, raised by one step from the blocks around it.
    #[inline(always)]
    fn inflow<S: Simd>(&self, simd: S, at: usize) -> u8x16<S> {
        let [mut left, own, mut right] = three(simd, &self.levels, at);
        let (above, below) = (
            three(simd, &self.levels, at - self.stride),
            three(simd, &self.levels, at + self.stride),
        );
        let column = own.max(above[1].max(below[1]));
        let mut sideways = own;
        if self.connectivity == Connectivity::Eight {
            left = left.max(above[0].max(below[0]));
            right = right.max(above[2].max(below[2]));
            sideways = column;
        }
        column.max(left.slide::<15>(sideways)).max(sideways.slide::<1>(right)).min(self.mask[at])
    }
}

#[inline(always)]
fn three<S: Simd>(simd: S, blocks: &[[u8; BLOCK]], middle: usize) -> [u8x16<S>; 3] {
    let blocks = &blocks[middle - 1..middle + 2];
    [blocks[0].simd_into(simd), blocks[1].simd_into(simd), blocks[2].simd_into(simd)]
}

/// Raises each level to the highest that reaches it along the block, under `mask`.
#[inline(always)]
fn spread<S: Simd>(levels: u8x16<S>, mask: u8x16<S>) -> u8x16<S> {
    let (mut rightwards, mut leftwards) = ((levels, mask), (levels, mask));
    double::<S, 1, 15>(&mut rightwards, &mut leftwards);
    double::<S, 2, 14>(&mut rightwards, &mut leftwards);
    double::<S, 4, 12>(&mut rightwards, &mut leftwards);
    double::<S, 8, 8>(&mut rightwards, &mut leftwards);
    rightwards.0.max(leftwards.0)
}

/// Each pair holds the levels that have come from under `STEP` pixels away, and the lowest of the
/// mask over that stretch. `REST` is a block less the step.
#[inline(always)]
fn double<S: Simd, const STEP: usize, const REST: usize>(
    (from_left, left_pass): &mut (u8x16<S>, u8x16<S>),
    (from_right, right_pass): &mut (u8x16<S>, u8x16<S>),
) {
    let zero = u8x16::splat(left_pass.token(), 0);
    *from_left = from_left.max(zero.slide::<REST>(*from_left).min(*left_pass));
    *left_pass = left_pass.min(zero.slide::<REST>(*left_pass));
    *from_right = from_right.max(from_right.slide::<STEP>(zero).min(*right_pass));
    *right_pass = right_pass.min(right_pass.slide::<STEP>(zero));
}
