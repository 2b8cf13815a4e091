//! The classifier's layers, trained by cross-entropy.

use fastrand::Rng;

use crate::examples::Example;
use crate::layer::{Layer, Shape};
use crate::subjects::CLASSES;

const SHAPES: [Shape; 5] = [
    Shape { window: 6, stride: 2, padding: 2, outputs: 16, pools: false },
    Shape { window: 3, stride: 1, padding: 1, outputs: 32, pools: true },
    Shape { window: 3, stride: 1, padding: 1, outputs: 64, pools: true },
    Shape { window: 3, stride: 1, padding: 0, outputs: 192, pools: false },
    Shape { window: 1, stride: 1, padding: 0, outputs: CLASSES, pools: false },
];
/// The share of each target that is spread over all classes. It keeps any from being ruled out
/// for good, and gradients from vanishing into subnormal numbers.
const SMOOTHING: f32 = 1e-4;

/// The logarithm of each class's odds.
pub(crate) type Scores = [f32; CLASSES];

pub(crate) struct Network {
    layers: Vec<Layer>,
}

impl Network {
    /// An untrained network for glyphs of `side` by `side` pixels.
    pub(crate) fn new(mut side: usize, rng: &mut Rng) -> Self {
        let mut channels = 1;
        let layers = SHAPES.map(|shape| {
            let layer = Layer::new(shape, side, channels, rng);
            (side, channels) = (layer.output_side(), shape.outputs);
            layer
        });
        Self { layers: layers.into() }
    }

    pub(crate) fn scores(&mut self, batch: &[Example]) -> Vec<Scores> {
        let mut input = Vec::new();
        for example in batch {
            input.extend(example.glyph.pixels().iter().map(|&ink| f32::from(ink) / 256.0));
        }
        let output = self.layers.iter_mut().fold(input, |input, layer| layer.forward(&input));
        output.as_chunks().0.to_vec()
    }

    /// Takes one step, and gives the batch's mean loss before it.
    pub(crate) fn learn(&mut self, batch: &[Example], rate: f32) -> f32 {
        let share = 1.0 / batch.len() as f32;
        let mut loss = 0.0;
        let mut gradient = Vec::new();
        for (scores, example) in self.scores(batch).iter().zip(batch) {
            let mut excess = softmax(scores, 1.0);
            loss -= share * excess[example.class].ln();
            excess[example.class] -= 1.0 - SMOOTHING;
            gradient.extend(excess.map(|excess| share * (excess - SMOOTHING / CLASSES as f32)));
        }
        for (index, layer) in self.layers.iter_mut().enumerate().rev() {
            layer.backward(&gradient);
            if index > 0 {
                gradient = layer.input_gradient();
            }
            layer.weights.step(rate);
            layer.biases.step(rate);
        }
        loss
    }

    /// Multiplies all scores from now on.
    pub(crate) fn sharpen(&mut self, factor: f32) {
        if let Some(last) = self.layers.last_mut() {
            last.weights.values *= factor;
            last.biases.values *= factor;
        }
    }

    /// The model as core embeds it.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        self.layers.iter().flat_map(Layer::stored).flat_map(i16::to_le_bytes).collect()
    }
}

/// The probabilities that `scores` stand for, once multiplied by `sharpness`.
pub(crate) fn softmax(scores: &Scores, sharpness: f32) -> Scores {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    let odds = scores.map(|score| (sharpness * (score - best)).max(-40.0).exp());
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}
