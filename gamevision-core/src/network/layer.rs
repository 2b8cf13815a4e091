//! One convolution in 16-bit fixed point.
//!
//! Planes lie by row, column and channel. One row of a window is then one run of values, which is
//! taken two at a time against sixteen outputs' weights.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i16x32, i32x16};

use crate::simd::{dispatch, dispatch_wide};

/// How many outputs are summed at once.
const BLOCK: usize = 16;
/// How many windows are summed at once, which is also how many are pooled.
const LOT: usize = 4;
const MAX_PLANE: u64 = 1 << 20;

/// The weights of two neighbouring inputs, interleaved, for a block of outputs. They fill one cache
/// line.
#[derive(Clone)]
#[repr(align(64))]
struct PairWeights([i16; 2 * BLOCK]);

#[derive(Clone)]
pub(super) struct Layer {
    input: [usize; 3],
    output: [usize; 3],
    window: [usize; 2],
    padding: usize,
    pools: bool,
    weight_bits: u32,
    /// Where each window starts in the padded input, those of one pool together.
    corners: Vec<usize>,
    biases: Vec<i16>,
    /// By block of outputs, window row, and pair of inputs.
    weights: Vec<PairWeights>,
}

/// Takes `N` values that aren't negative off the front of a model.
pub(super) fn take_sizes<const N: usize>(model: &mut &[i16]) -> Option<[usize; N]> {
    let values: [i16; N] = model.split_off(..N)?.try_into().ok()?;
    values.iter().all(|&value| value >= 0).then(|| values.map(|value| value as usize))
}

fn is_a_plane(shape: [usize; 3]) -> bool {
    (1..=MAX_PLANE).contains(&shape.iter().map(|&side| side as u64).product())
}

impl Layer {
    /// Takes a layer off the front of a model, if one is there that fits `input`.
    pub(super) fn take(model: &mut &[i16], input: [usize; 3]) -> Option<Self> {
        let [tall, wide, stride, padding, outputs, pools, weight_bits] = take_sizes(model)?;
        let [height, width, inputs] = [input[0] + 2 * padding, input[1] + 2 * padding, input[2]];
        let pool = 1 + pools.min(1);
        let steps = |side: usize, window| Some(side.checked_sub(window)?.checked_div(stride)? + 1);
        let output = [steps(height, tall)? / pool, steps(width, wide)? / pool, outputs];
        let planes = [input, [height, width, inputs], [tall, wide, inputs], output];
        let fits = planes.into_iter().all(is_a_plane)
            && outputs.is_multiple_of(BLOCK)
            && (wide * inputs).is_multiple_of(2)
            && (1..16).contains(&weight_bits);
        let biases = model.split_off(..outputs).filter(|_| fits)?.to_vec();
        let weights = model.split_off(..(tall * wide * inputs).checked_mul(outputs)?)?;

        let mut corners = Vec::new();
        for pixel in 0..output[0] * output[1] {
            let (y, x) = (pixel / output[1] * pool, pixel % output[1] * pool);
            let start = |at: usize| ((y + at / pool) * width + x + at % pool) * stride * inputs;
            corners.extend((0..pool * pool).map(start));
        }
        if corners.len() > 1 {
            corners.resize(corners.len().next_multiple_of(LOT), 0);
        }
        Some(Self {
            input,
            output,
            window: [tall, wide],
            padding,
            pools: pool > 1,
            weight_bits: weight_bits as u32,
            corners,
            biases,
            weights: interleave(weights, outputs),
        })
    }

    /// The height, width and channels of the result.
    pub(super) fn output(&self) -> [usize; 3] {
        self.output
    }

    /// Copies `plane` into a border of zeros, with no value below `floor`.
    pub(super) fn pad(&self, plane: &[i16], floor: i16, padded: &mut Vec<i16>) {
        let [height, width, channels] = self.input;
        padded.clear();
        padded.resize(self.padded_row() * (height + 2 * self.padding), 0);
        let inner_rows = padded.chunks_exact_mut(self.padded_row()).skip(self.padding);
        for (out, row) in inner_rows.zip(plane.chunks_exact(width * channels)) {
            let inner = &mut out[self.padding * channels..];
            inner.iter_mut().zip(row).for_each(|(out, &value)| *out = value.max(floor));
        }
    }

    /// Replaces `plane` by the result for a padded input.
    pub(super) fn apply(&self, padded: &[i16], plane: &mut Vec<i16>) {
        let bytes = size_of_val(&self.weights[..]);
        match self.corners.len() {
            // With one window each sum waits for the last, so wider vectors gain nothing.
            1 => dispatch!(simd => self.convolve::<_, 1>(simd, padded, plane)),
            _ => dispatch_wide!(bytes, simd => self.convolve::<_, LOT>(simd, padded, plane)),
        }
        plane.truncate(self.output.iter().product());
    }

    fn padded_row(&self) -> usize {
        (self.input[1] + 2 * self.padding) * self.input[2]
    }

    #[inline(always)]
    fn convolve<S: Simd, const WINDOWS: usize>(
        &self,
        simd: S,
        padded: &[i16],
        plane: &mut Vec<i16>,
    ) {
        let outputs = self.biases.len();
        let kept = if self.pools { 1 } else { WINDOWS };
        plane.resize(self.corners.len() / WINDOWS * kept * outputs, 0);
        let blocks = self.weights.chunks_exact(self.weights.len() / (outputs / BLOCK));
        for (block, (weights, &biases)) in blocks.zip(self.biases.as_chunks().0).enumerate() {
            let biases: i16x16<S> = biases.simd_into(simd);
            let lots = self.corners.as_chunks::<WINDOWS>().0;
            for (corners, out) in lots.iter().zip(plane.chunks_exact_mut(kept * outputs)) {
                let mut values = self.weigh(simd, padded, corners, weights);
                if self.pools {
                    for window in 1..WINDOWS {
                        values[0] = values[0].max(values[window]);
                    }
                }
                for (value, out) in values.iter().zip(out.chunks_exact_mut(outputs)) {
                    value.saturating_add(biases).store_slice(&mut out[block * BLOCK..][..BLOCK]);
                }
            }
        }
    }

    /// One block of outputs for each of the windows at `corners`.
    #[inline(always)]
    fn weigh<S: Simd, const WINDOWS: usize>(
        &self,
        simd: S,
        padded: &[i16],
        corners: &[usize; WINDOWS],
        weights: &[PairWeights],
    ) -> [i16x16<S>; WINDOWS] {
        let (pairs, bits) = (self.window[1] * self.input[2] / 2, self.weight_bits);
        let mut sums = [i32x16::splat(simd, 1 << (bits - 1)); WINDOWS];
        for row in 0..self.window[0] {
            let weights = &weights[row * pairs..][..pairs];
            let mut runs: [&[[i16; 2]]; WINDOWS] = [&[]; WINDOWS];
            for (run, corner) in runs.iter_mut().zip(corners) {
                *run = &padded[corner + row * self.padded_row()..].as_chunks().0[..pairs];
            }
            for pair in 0..pairs {
                let weights: i16x32<S> = weights[pair].0.simd_into(simd);
                for (sums, run) in sums.iter_mut().zip(runs) {
                    let [first, second] = run[pair];
                    let both = i32::from(first as u16) | i32::from(second) << 16;
                    let inputs: i16x32<S> = i32x16::splat(simd, both).bitcast();
                    *sums += inputs.pairwise_dot_product(weights);
                }
            }
        }
        let mut values = [i16x16::splat(simd, 0); WINDOWS];
        for (value, sums) in values.iter_mut().zip(sums) {
            let (low, high) = (sums >> bits).split();
            *value = simd.saturating_narrow_i32x8(low, high);
        }
        values
    }
}

/// Rearranges weights from (input, output) order into the order in which they are used.
fn interleave(weights: &[i16], outputs: usize) -> Vec<PairWeights> {
    let block = |first: usize| {
        weights.chunks_exact(2 * outputs).map(move |pair| {
            PairWeights(std::array::from_fn(|lane| pair[lane % 2 * outputs + first + lane / 2]))
        })
    };
    (0..outputs).step_by(BLOCK).flat_map(block).collect()
}
