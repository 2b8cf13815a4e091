//! Runs a stack of convolutions in 16-bit fixed point, so that every target gets the same result.
//!
//! Planes are square, and stored by row, column and channel. One row of a window is then one run of
//! values, which is taken two at a time against sixteen outputs' weights.
//!
//! A model is a series of little-endian `i16`. For each layer come its window, stride, padding,
//! outputs and whether it pools; a bias for each output; and the weights by window row, window
//! column, input and output.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x8};

use crate::ocr::glyph::{AREA, SIDE};
use crate::simd::dispatch;

/// The value that stands for 1 in a plane or a bias.
pub(super) const ONE: i32 = 256;
/// The binary places of a weight.
const WEIGHT_BITS: u32 = 12;
/// How many outputs are summed at once.
const BLOCK: usize = 16;

/// The weights of two neighbouring inputs, interleaved, for each half of a block of outputs.
type PairWeights = [[i16; BLOCK]; 2];

pub(super) struct Network {
    layers: Vec<Layer>,
}

/// The planes between layers, kept for the next glyph.
#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    padded: Vec<i16>,
    plane: Vec<i16>,
}

struct Layer {
    input_side: usize,
    inputs: usize,
    window: usize,
    padding: usize,
    /// The side of the output, before pooling.
    side: usize,
    pools: bool,
    /// Where each output pixel's window starts in the padded input, those of one pool together.
    corners: Vec<usize>,
    biases: Vec<i16>,
    /// By block of outputs, window row, and pair of inputs.
    weights: Vec<PairWeights>,
}

impl Network {
    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let values: Vec<i16> =
            bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        let mut rest = values.as_slice();
        let mut layers = Vec::new();
        let (mut side, mut channels) = (SIDE, 1);
        while !rest.is_empty() {
            let layer = Layer::take(&mut rest, side, channels)?;
            (side, channels) = (layer.side >> usize::from(layer.pools), layer.biases.len());
            layers.push(layer);
        }
        Some(Self { layers })
    }

    /// The last layer's outputs: the logarithms of the classes' odds, times [`ONE`].
    pub(super) fn run<'a>(&self, pixels: &[u8; AREA], scratch: &'a mut Scratch) -> &'a [i16] {
        let Scratch { padded, plane } = scratch;
        plane.clear();
        plane.extend(pixels.map(i16::from));
        for layer in &self.layers {
            layer.rectify_and_pad(plane, padded);
            plane.clear();
            match (layer.pools, layer.side) {
                (true, _) => dispatch!(simd => layer.convolve::<_, 4, true>(simd, padded, plane)),
                (false, 1) => dispatch!(simd => layer.convolve::<_, 1, false>(simd, padded, plane)),
                (false, _) => dispatch!(simd => layer.convolve::<_, 4, false>(simd, padded, plane)),
            }
        }
        plane
    }
}

impl Layer {
    /// Takes a layer off the front of a model.
    fn take(model: &mut &[i16], input_side: usize, inputs: usize) -> Option<Self> {
        let header: [i16; 5] = model.split_off(..5)?.try_into().ok()?;
        let [window, stride, padding, outputs, pools] = header.map(|value| value as usize);
        let biases = model.split_off(..outputs)?.to_vec();
        let weights = interleave(model.split_off(..window * window * inputs * outputs)?, outputs);
        let padded_side = input_side + 2 * padding;
        let side = (padded_side - window) / stride + 1;
        let mut pixels: Vec<_> =
            (0..side * side).map(|index| (index / side, index % side)).collect();
        pixels.sort_by_key(|&(y, x)| (y >> pools, x >> pools));
        let corners = pixels.iter().map(|(y, x)| (y * padded_side + x) * stride * inputs).collect();
        let pools = pools == 1;
        Some(Self { input_side, inputs, window, padding, side, pools, corners, biases, weights })
    }

    fn padded_row(&self) -> usize {
        (self.input_side + 2 * self.padding) * self.inputs
    }

    fn rectify_and_pad(&self, plane: &[i16], padded: &mut Vec<i16>) {
        padded.clear();
        padded.resize(self.padded_row() * (self.input_side + 2 * self.padding), 0);
        let inner_rows = padded.chunks_exact_mut(self.padded_row()).skip(self.padding);
        for (out, row) in inner_rows.zip(plane.chunks_exact(self.input_side * self.inputs)) {
            let inner = &mut out[self.padding * self.inputs..];
            inner.iter_mut().zip(row).for_each(|(out, &value)| *out = value.max(0));
        }
    }

    /// Appends the output to `plane`, `PIXELS` at a time, or the largest of each such lot.
    #[inline(always)]
    fn convolve<S: Simd, const PIXELS: usize, const POOLS: bool>(
        &self,
        simd: S,
        padded: &[i16],
        plane: &mut Vec<i16>,
    ) {
        let outputs = self.biases.len();
        let kept = if POOLS { 1 } else { PIXELS };
        plane.resize(self.corners.len() / PIXELS * kept * outputs, 0);
        let blocks = self.weights.chunks_exact(self.weights.len() / (outputs / BLOCK));
        for (block, (weights, &biases)) in blocks.zip(self.biases.as_chunks().0).enumerate() {
            let biases: i16x16<S> = biases.simd_into(simd);
            let lots = self.corners.as_chunks::<PIXELS>().0;
            for (corners, out) in lots.iter().zip(plane.chunks_exact_mut(kept * outputs)) {
                let mut values = self.weigh(simd, padded, corners, weights);
                if POOLS {
                    for pixel in 1..PIXELS {
                        values[0] = values[0].max(values[pixel]);
                    }
                }
                for (pixel, value) in values[..kept].iter().enumerate() {
                    let out = &mut out[pixel * outputs + block * BLOCK..][..BLOCK];
                    value.saturating_add(biases).store_slice(out);
                }
            }
        }
    }

    /// One block of outputs for each of the windows at `corners`.
    #[inline(always)]
    fn weigh<S: Simd, const PIXELS: usize>(
        &self,
        simd: S,
        padded: &[i16],
        corners: &[usize; PIXELS],
        weights: &[PairWeights],
    ) -> [i16x16<S>; PIXELS] {
        let pairs = self.window * self.inputs / 2;
        let mut sums = [[i32x8::splat(simd, 1 << (WEIGHT_BITS - 1)); 2]; PIXELS];
        for row in 0..self.window {
            let weights = &weights[row * pairs..][..pairs];
            let mut runs: [&[[i16; 2]]; PIXELS] = [&[]; PIXELS];
            for (run, corner) in runs.iter_mut().zip(corners) {
                *run = &padded[corner + row * self.padded_row()..].as_chunks().0[..pairs];
            }
            for pair in 0..pairs {
                let [low, high] = weights[pair];
                let (low, high): (i16x16<S>, i16x16<S>) =
                    (low.simd_into(simd), high.simd_into(simd));
                for (sums, run) in sums.iter_mut().zip(runs) {
                    let [first, second] = run[pair];
                    let both = i32::from(first as u16) | i32::from(second) << 16;
                    let inputs: i16x16<S> = i32x8::splat(simd, both).bitcast();
                    sums[0] += inputs.pairwise_dot_product(low);
                    sums[1] += inputs.pairwise_dot_product(high);
                }
            }
        }
        let mut values = [i16x16::splat(simd, 0); PIXELS];
        for (value, [low, high]) in values.iter_mut().zip(sums) {
            *value = simd.saturating_narrow_i32x8(low >> WEIGHT_BITS, high >> WEIGHT_BITS);
        }
        values
    }
}

/// Rearranges weights from (input, output) order into the order in which they are used.
fn interleave(weights: &[i16], outputs: usize) -> Vec<PairWeights> {
    let block = |first: usize| {
        weights.chunks_exact(2 * outputs).map(move |pair| {
            [first, first + BLOCK / 2]
                .map(|half| std::array::from_fn(|lane| pair[lane % 2 * outputs + half + lane / 2]))
        })
    };
    (0..outputs).step_by(BLOCK).flat_map(block).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::ocr::Glyph;
    use crate::ocr::classifier::{MODEL, NETWORK};
    use crate::testing;

    /// The model run straight from its description.
    fn plainly(pixels: &[u8; AREA]) -> Vec<i16> {
        let mut model =
            MODEL.as_chunks().0.iter().map(|&bytes| i64::from(i16::from_le_bytes(bytes)));
        let mut take = |count: usize| model.by_ref().take(count).collect::<Vec<i64>>();
        let mut plane = ndarray::Array3::from_shape_fn((SIDE, SIDE, 1), |(y, x, _)| {
            i64::from(pixels[y * SIDE + x])
        });
        while let [window, stride, padding, outputs, pools] =
            take(5).iter().map(|&n| n as usize).collect::<Vec<_>>()[..]
        {
            let (side, _, inputs) = plane.dim();
            let (biases, weights) = (take(outputs), take(window * window * inputs * outputs));
            let value = |y: usize, x: usize, output: usize| {
                let terms = (0..window * window * inputs).map(|tap| {
                    let [y, x] =
                        [y * stride + tap / inputs / window, x * stride + tap / inputs % window];
                    let input =
                        plane.get([y.wrapping_sub(padding), x.wrapping_sub(padding), tap % inputs]);
                    input.map_or(0, |&input| input.max(0) * weights[tap * outputs + output])
                });
                ((terms.sum::<i64>() + (1 << (WEIGHT_BITS - 1))) >> WEIGHT_BITS) + biases[output]
            };
            let (pool, side) = (1 + pools, (side + 2 * padding - window) / stride + 1);
            plane = ndarray::Array3::from_shape_fn(
                (side / pool, side / pool, outputs),
                |(y, x, output)| {
                    (0..pool * pool)
                        .map(|i| value(y * pool + i / pool, x * pool + i % pool, output))
                        .max()
                        .unwrap()
                },
            );
        }
        plane.iter().map(|&score| i16::try_from(score).unwrap()).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 12, ..testing::config() })]

        #[test]
        fn every_instruction_set_agrees_with_the_plain_network(ink in testing::gray(30)) {
            let pixels = Glyph::from_ink(ink.view()).pixels;
            let expected = plainly(&pixels);
            testing::on_every_backend(|| assert_eq!(NETWORK.run(&pixels, &mut Scratch::default()), expected));
        }
    }
}
