//! One convolution: sums of products in integers, and then a scale, a bias and a residual for each.
//!
//! A window is a few runs of bytes in its input. Four of them at a time meet the weights of sixteen
//! channels, for several windows at once, so that each load serves several products.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i8x64, i32x16, u8x16, u8x64};

use super::plane::Plane;
use crate::simd::dispatch_wide;
use crate::simd::dot::{self, DotKernel};

/// How many channels are summed at once.
pub(super) const BLOCK: usize = 16;
/// The largest value between layers.
const LARGEST: f32 = 127.0;
/// Narrow planes are summed several rows at a time, to have about this many windows.
const WINDOWS: usize = 96;

/// The weights of four neighbouring inputs, for a block of channels. They fill one cache line.
#[derive(Clone)]
#[repr(align(64))]
struct QuadWeights([i8; 4 * BLOCK]);

/// Sizes are down and across.
#[derive(Clone)]
pub(super) struct Convolution {
    pub(super) inputs: usize,
    pub(super) channels: usize,
    pub(super) window: [usize; 2],
    pub(super) stride: [usize; 2],
    pub(super) padding: [usize; 2],
    pub(super) dilation: usize,
    /// How many planes before its own the one lies that it adds.
    pub(super) residual: Option<usize>,
    /// For each channel its scale, then for each its bias, and then for each its residual's scale.
    pub(super) factors: Vec<f32>,
    pub(super) weights: Weights,
}

/// By block of channels, run of the window, and four inputs.
#[derive(Clone, Default)]
pub(super) struct Weights(Vec<QuadWeights>);

/// Memory that all layers use in turn.
#[derive(Default)]
pub(super) struct Scratch {
    /// Where each window starts in the input, and where each run starts in a window.
    corners: Vec<usize>,
    runs: Vec<usize>,
    /// By window and block.
    sums: Vec<[i32; BLOCK]>,
}

impl Convolution {
    /// Takes weights that lie by channel, window row, window column and input.
    pub(super) fn with_weights(self, weights: &[u8]) -> Self {
        let (taps, run) = (weights.len() / self.channels, self.run_length());
        let mut quads = Vec::new();
        for block in weights.chunks_exact(BLOCK * taps) {
            for (start, at) in (0..taps)
                .step_by(run)
                .flat_map(|start| (0..run).step_by(4).map(move |at| (start, at)))
            {
                quads.push(QuadWeights(std::array::from_fn(|lane| match at + lane % 4 {
                    tap if tap < run => block[lane / 4 * taps + start + tap].cast_signed(),
                    _ => 0,
                })));
            }
        }
        Self { weights: Weights(quads), ..self }
    }

    /// The size of its result. The last of `earlier` is its input.
    pub(super) fn size(&self, earlier: &[Plane]) -> [usize; 2] {
        let input = earlier[earlier.len() - 1].size();
        // Halving an odd side and doubling it again makes it one longer than the residual.
        let most = self.residual_of(earlier).map_or([usize::MAX; 2], Plane::size);
        [0, 1].map(|axis| match input[axis] {
            0 => 0,
            side => self.windows_in(side + 2 * self.padding[axis], axis).min(most[axis]),
        })
    }

    pub(super) fn multiplications(&self, [rows, columns]: [usize; 2]) -> u64 {
        let factors = [rows, columns, self.channels, self.window[0], self.window[1], self.inputs];
        factors.iter().map(|&factor| factor as u64).product()
    }

    /// The padded rows of its input that go into one of its own.
    pub(super) fn rows_read(&self, row: usize) -> Range<usize> {
        row * self.stride[0]..row * self.stride[0] + self.reach(0)
    }

    /// How many of its rows can be worked out now.
    pub(super) fn rows_ready(&self, earlier: &[Plane]) -> usize {
        let most = self.residual_of(earlier).map_or(usize::MAX, Plane::rows_done);
        self.windows_in(earlier[earlier.len() - 1].padded_rows_done(), 0).min(most)
    }

    /// Adds to `out` the rows that are ready, rectified and rounded.
    pub(super) fn advance(&self, earlier: &[Plane], out: &mut Plane, scratch: &mut Scratch) {
        let rows = out.rows_done()..self.rows_ready(earlier);
        let mut lines = out.extend(rows.len());
        self.for_each_row(earlier, rows, scratch, &mut |row, sums| {
            let out = lines.next().expect("there is a line for each row").as_chunks_mut().0;
            let residual = self.residual_of(earlier).map(|plane| plane.row(row).as_chunks().0);
            dispatch_wide!(usize::MAX, simd => self.rectify(simd, sums, residual, out));
        });
    }

    /// Adds these rows to `out` as the network's outputs, which are the first `outputs` channels.
    pub(super) fn emit(
        &self,
        earlier: &[Plane],
        rows: Range<usize>,
        outputs: usize,
        scratch: &mut Scratch,
        out: &mut Vec<f32>,
    ) {
        let (scales, biases) = self.factors.split_at(self.channels);
        self.for_each_row(earlier, rows, scratch, &mut |_, sums| {
            for place in sums.as_flattened().chunks_exact(self.channels) {
                let terms = place[..outputs].iter().zip(scales).zip(biases);
                out.extend(terms.map(|((&sum, scale), bias)| sum as f32 * scale + bias));
            }
        });
    }

    /// Gives `take` each row's number and sums.
    fn for_each_row(
        &self,
        earlier: &[Plane],
        rows: Range<usize>,
        Scratch { corners, runs, sums }: &mut Scratch,
        take: &mut dyn FnMut(usize, &[[i32; BLOCK]]),
    ) {
        let (input, columns) = (&earlier[earlier.len() - 1], self.size(earlier)[1]);
        let grid = |[rows, columns]: [usize; 2], [down, across]: [usize; 2]| {
            let [down, across] = [down * input.stride(), across * self.inputs];
            (0..rows).flat_map(move |y| (0..columns).map(move |x| y * down + x * across))
        };
        let at_once = WINDOWS.div_ceil(columns).min(rows.len()).max(1);
        corners.clear();
        corners.extend(grid([at_once, columns], self.stride));
        runs.clear();
        let runs_across = self.window[1] * self.inputs / self.run_length();
        runs.extend(grid([self.window[0], runs_across], [self.dilation; 2]));
        let blocks = self.channels / BLOCK;
        sums.resize(sums.len().max(corners.len() * blocks), [0; BLOCK]);
        for first in rows.clone().step_by(at_once) {
            let windows = at_once.min(rows.end - first) * columns;
            let sums = &mut sums[..windows * blocks];
            let (input, corners) =
                (input.padded_from(self.rows_read(first).start), &corners[..windows]);
            dot::run(Products { weights: &self.weights.0, blocks, input, corners, runs, sums });
            (first..)
                .zip(sums.chunks_exact(columns * blocks))
                .for_each(|(row, sums)| take(row, sums));
        }
    }

    #[inline(always)]
    fn rectify<S: Simd>(
        &self,
        simd: S,
        sums: &[[i32; BLOCK]],
        residual: Option<&[[u8; BLOCK]]>,
        out: &mut [[u8; BLOCK]],
    ) {
        let (blocks, factors) = (self.channels / BLOCK, self.factors.as_chunks::<BLOCK>().0);
        for block in 0..blocks {
            let factor =
                |row: usize| factors.get(row * blocks + block).copied().unwrap_or_default();
            let (scale, bias) =
                (f32x16::simd_from(simd, factor(0)), f32x16::simd_from(simd, factor(1)));
            let residual_scale = f32x16::simd_from(simd, factor(2));
            let mut at = block;
            while at < out.len() {
                let mut value =
                    i32x16::simd_from(simd, sums[at]).to_float::<f32x16<S>>() * scale + bias;
                if let Some(residual) = residual {
                    let (low, high) = u8x16::simd_from(simd, residual[at]).widen();
                    let (low, high) = low.combine(high).widen();
                    value +=
                        low.combine(high).cast_signed().to_float::<f32x16<S>>() * residual_scale;
                }
                let rounded: i32x16<S> = (value.max(0.0).min(LARGEST) + 0.5).to_int();
                let (low, high) = rounded.cast_unsigned().split();
                let (low, high) = low.narrow(high).split();
                out[at] = *low.narrow(high);
                at += blocks;
            }
        }
    }

    fn residual_of<'a>(&self, earlier: &'a [Plane]) -> Option<&'a Plane> {
        self.residual.map(|back| &earlier[earlier.len() - back])
    }

    /// How many places a window spans along an axis.
    pub(super) fn reach(&self, axis: usize) -> usize {
        (self.window[axis] - 1) * self.dilation + 1
    }

    fn windows_in(&self, side: usize, axis: usize) -> usize {
        side.checked_sub(self.reach(axis)).map_or(0, |room| room / self.stride[axis] + 1)
    }

    /// How many of a window's inputs lie side by side.
    fn run_length(&self) -> usize {
        if self.dilation == 1 { self.window[1] * self.inputs } else { self.inputs }
    }
}

/// The sums of some windows.
struct Products<'a> {
    weights: &'a [QuadWeights],
    blocks: usize,
    input: &'a [u8],
    corners: &'a [usize],
    runs: &'a [usize],
    sums: &'a mut [[i32; BLOCK]],
}

impl DotKernel for Products<'_> {
    #[inline(always)]
    fn run<S: Simd, const ROWS: usize, const COLUMNS: usize>(
        mut self,
        simd: S,
        dot: impl Fn(i32x16<S>, u8x64<S>, i8x64<S>) -> i32x16<S>,
    ) {
        let mut block = 0;
        while block < self.blocks {
            block += if self.corners.len() < ROWS {
                self.sum::<S, 1, 1>(simd, &dot, block)
            } else if block + COLUMNS <= self.blocks {
                self.sum::<S, ROWS, COLUMNS>(simd, &dot, block)
            } else {
                self.sum::<S, ROWS, 1>(simd, &dot, block)
            };
        }
    }
}

impl Products<'_> {
    /// Sums `BLOCKS` blocks from `first_block` on, for `WINDOWS` windows at a time. Gives `BLOCKS`.
    #[inline(always)]
    fn sum<S: Simd, const WINDOWS: usize, const BLOCKS: usize>(
        &mut self,
        simd: S,
        dot: &impl Fn(i32x16<S>, u8x64<S>, i8x64<S>) -> i32x16<S>,
        first_block: usize,
    ) -> usize {
        let per_block = self.weights.len() / self.blocks;
        let quads = per_block / self.runs.len();
        // Without a way around the inner loop, its sums stay in their registers.
        assert!(quads > 0, "a window has inputs");
        for first in (0..self.corners.len()).step_by(WINDOWS) {
            // The last lot overlaps the one before, so that it is full too.
            let first = first.min(self.corners.len() - WINDOWS);
            let corners = &self.corners[first..][..WINDOWS];
            let mut sums = [[i32x16::splat(simd, 0); BLOCKS]; WINDOWS];
            for (run, start) in self.runs.iter().enumerate() {
                let mut inputs: [&[[u8; 4]]; WINDOWS] = [&[]; WINDOWS];
                for (inputs, corner) in inputs.iter_mut().zip(corners) {
                    *inputs = &self.input[corner + start..].as_chunks().0[..quads];
                }
                let mut weights: [&[QuadWeights]; BLOCKS] = [&[]; BLOCKS];
                for (block, weights) in weights.iter_mut().enumerate() {
                    *weights =
                        &self.weights[(first_block + block) * per_block + run * quads..][..quads];
                }
                for quad in 0..quads {
                    for window in 0..WINDOWS {
                        let four =
                            i32x16::splat(simd, i32::from_ne_bytes(inputs[window][quad])).bitcast();
                        for block in 0..BLOCKS {
                            let weights = weights[block][quad].0.simd_into(simd);
                            sums[window][block] = dot(sums[window][block], four, weights);
                        }
                    }
                }
            }
            for (window, sums) in sums.iter().enumerate() {
                let out = &mut self.sums[(first + window) * self.blocks + first_block..][..BLOCKS];
                out.iter_mut().zip(sums).for_each(|(out, sums)| *out = **sums);
            }
        }
        BLOCKS
    }
}
