//! A small convolutional network, and the meaning of its outputs.
//!
//! Every layer is an unpadded convolution, done as one matrix product over its unrolled windows. A
//! dense layer is one whose window is the whole input. Values lie row by row, channels innermost.

use std::ops::Range;

use gamevision_core::geometry::Vector;
use gamevision_core::ndarray::{Array1, Array2, ArrayView2};

use super::patch;
use super::product::product;

/// The logit of "this is a symbol, and the frame is about right".
pub(crate) const IS_SYMBOL: usize = 0;
/// The logits of the three colours, the three shadings and the three shapes.
pub(crate) const ATTRIBUTES: [Range<usize>; 3] = [1..4, 4..7, 7..10];
/// The symbol's true middle and its two axes, as pairs in the coordinates of the frame shown. An
/// axis has no sign, so it is given squared, as a complex number.
pub(crate) const GEOMETRY: Range<usize> = 10..16;
pub(crate) const OUTPUTS: usize = GEOMETRY.end;

/// Each layer's window height and width, stride and output channels.
const PLAN: [([usize; 2], usize, usize); 5] =
    [([4, 4], 2, 16), ([3, 3], 2, 32), ([3, 3], 1, 32), ([3, 7], 1, 96), ([1, 1], 1, OUTPUTS)];

/// The first bytes of a file of weights: its kind and version. The rest is each layer's weights and
/// then its biases, as little-endian 16-bit multiples of [`QUANTUM`].
pub(crate) const MAGIC: &[u8] = b"SETNET\0\x01";
pub(crate) const QUANTUM: f32 = 1.0 / 4096.0;

/// One of the two vectors whose square, as a complex number, is this.
pub(crate) fn root(square: Vector) -> Vector {
    let (sin, cos) = (square.y.atan2(square.x) / 2.0).sin_cos();
    square.norm().sqrt() * Vector::new(cos, sin)
}

#[derive(Clone)]
pub(crate) struct Layer {
    /// One row for each value of a window, one column for each output channel.
    pub(crate) weights: Array2<f32>,
    pub(crate) biases: Array1<f32>,
    /// The number of values in one input.
    pub(crate) input_len: usize,
    /// Each row of each window, as a span of one input.
    pub(crate) spans: Vec<Range<usize>>,
    is_last: bool,
}

impl Layer {
    /// One row for each window of each input.
    pub(crate) fn unroll(&self, inputs: &[f32]) -> Array2<f32> {
        let per_input: usize = self.spans.iter().map(Range::len).sum();
        let mut windows = Vec::with_capacity(inputs.len() / self.input_len * per_input);
        for input in inputs.chunks_exact(self.input_len) {
            self.spans.iter().for_each(|span| windows.extend_from_slice(&input[span.clone()]));
        }
        let shape = (windows.len() / self.weights.nrows(), self.weights.nrows());
        Array2::from_shape_vec(shape, windows).unwrap_or_default()
    }

    /// The outputs for unrolled inputs.
    pub(crate) fn apply(&self, windows: ArrayView2<f32>) -> Vec<f32> {
        let floor = if self.is_last { f32::MIN } else { 0.0 };
        let (mut outputs, _) = product(windows, self.weights.view()).into_raw_vec_and_offset();
        let biases = self.biases.to_vec();
        for row in outputs.chunks_exact_mut(biases.len()) {
            row.iter_mut()
                .zip(&biases)
                .for_each(|(value, bias)| *value = (*value + bias).max(floor));
        }
        outputs
    }
}

#[derive(Clone)]
pub(crate) struct Network {
    pub(crate) layers: Vec<Layer>,
}

impl Network {
    /// Fills the layers in stored order. `next` is told how many inputs each output sums.
    pub(crate) fn new(mut next: impl FnMut(usize) -> f32) -> Self {
        let mut shape = patch::SHAPE;
        let layer =
            |(index, ([tall, wide], stride, outputs)): (usize, ([usize; 2], usize, usize))| {
                let [height, width, channels] = shape;
                shape = [(height - tall) / stride + 1, (width - wide) / stride + 1, outputs];
                let mut spans = Vec::new();
                for window in 0..shape[0] * shape[1] {
                    let (top, left) = (window / shape[1] * stride, window % shape[1] * stride);
                    let starts = (top..top + tall).map(|row| (row * width + left) * channels);
                    spans.extend(starts.map(|start| start..start + wide * channels));
                }
                let fan_in = tall * wide * channels;
                Layer {
                    weights: Array2::from_shape_simple_fn((fan_in, outputs), || next(fan_in)),
                    biases: Array1::from_shape_simple_fn(outputs, || next(fan_in)),
                    input_len: height * width * channels,
                    spans,
                    is_last: index + 1 == PLAN.len(),
                }
            };
        Self { layers: PLAN.into_iter().enumerate().map(layer).collect() }
    }

    /// The network in a file of weights, if that is of this version and whole.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (values, _) = bytes.strip_prefix(MAGIC)?.as_chunks();
        let mut taken = 0;
        let network = Self::new(|_| {
            taken += 1;
            values
                .get(taken - 1)
                .map_or(0.0, |&value| f32::from(i16::from_le_bytes(value)) * QUANTUM)
        });
        (taken == values.len()).then_some(network)
    }

    /// The outputs for patches that follow one another.
    pub(crate) fn run(&self, patches: Vec<f32>) -> Vec<[f32; OUTPUTS]> {
        let step = |values: Vec<f32>, layer: &Layer| layer.apply(layer.unroll(&values).view());
        self.layers.iter().fold(patches, step).as_chunks().0.to_vec()
    }
}

/// Probabilities from logits.
pub(crate) fn softmax(logits: [f32; 3]) -> [f32; 3] {
    let most = logits.into_iter().fold(f32::MIN, f32::max);
    let weights = logits.map(|logit| (logit - most).exp());
    weights.map(|weight| weight / weights.iter().sum::<f32>())
}

/// The logit of a probability, kept finite.
pub(crate) fn logit(probability: f32) -> f32 {
    (probability / (1.0 - probability)).ln().clamp(-12.0, 12.0)
}

/// A probability from its logit.
pub(crate) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
