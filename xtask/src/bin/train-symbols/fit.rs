//! Back-propagation and Adam (Kingma and Ba, 2015), with a learning rate that rises and then falls.

use fastrand::Rng;
use ndarray::{Array, Array2, ArrayView2, Axis, Dimension, Zip};

use crate::detect::network::{
    ATTRIBUTES, GEOMETRY, IS_SYMBOL, Layer, Network, OUTPUTS, sigmoid, softmax,
};
use crate::detect::product::product;
use crate::examples::{Example, Truth};

const BATCH: usize = 32;
const PEAK_RATE: f32 = 0.002;
/// The part of the run over which the rate rises.
const WARM_UP: f32 = 0.03;
const WEIGHT_DECAY: f32 = 0.03;
/// The part of each label that is spread over the other classes, which keeps logits modest.
const SMOOTHING: f32 = 0.003;
/// The weight of an error in geometry against one in a class, and the error beyond which it counts
/// only linearly.
const GEOMETRY_WEIGHT: f32 = 2.0;
const GEOMETRY_KNEE: f32 = 0.15;

pub(crate) fn fit(examples: &mut [Example], epochs: usize, rng: &mut Rng) -> Network {
    let mut network = Network::new(|fan_in| (2.0 * rng.f32() - 1.0) * (4.0 / fan_in as f32).sqrt());
    let start = |layer: &Layer| (Adam::like(&layer.weights), Adam::like(&layer.biases));
    let mut optimizers: Vec<_> = network.layers.iter().map(start).collect();
    let (steps, mut step) = (epochs * examples.len().div_ceil(BATCH), 0);
    for epoch in 1..=epochs {
        rng.shuffle(examples);
        let mut errors = Errors::default();
        for batch in examples.chunks(BATCH) {
            step += 1;
            let progress = step as f32 / steps as f32;
            let rate = PEAK_RATE * (progress / WARM_UP).min(1.0 - progress);
            let mut values = Vec::new();
            let truths: Vec<_> = batch.iter().map(|each| each.show(&mut values, rng)).collect();
            let mut trace = Vec::new();
            for layer in &network.layers {
                let windows = layer.unroll(&values);
                let outputs = layer.apply(windows.view());
                trace.push((std::mem::replace(&mut values, outputs), windows));
            }
            let outputs = values.as_chunks().0.iter().zip(truths);
            let mut slopes: Vec<f32> =
                outputs.flat_map(|(output, truth)| errors.slopes(output, truth)).collect();
            for (index, (inputs, windows)) in trace.iter().enumerate().rev() {
                let (layer, (weights, biases)) =
                    (&mut network.layers[index], &mut optimizers[index]);
                let shape = (windows.nrows(), layer.biases.len());
                let after = Array2::from_shape_vec(shape, slopes).expect("one slope an output");
                slopes = if index > 0 { backward(layer, after.view(), inputs) } else { Vec::new() };
                weights.step(&mut layer.weights, &product(windows.t(), after.view()), rate);
                biases.step(&mut layer.biases, &after.sum_axis(Axis(0)), rate);
            }
        }
        println!("epoch {epoch}: {errors:?}");
    }
    network
}

/// The loss's slope by each of a layer's inputs before their rectifier, from that by its outputs.
fn backward(layer: &Layer, after: ArrayView2<f32>, inputs: &[f32]) -> Vec<f32> {
    let by_window = product(after, layer.weights.t().as_standard_layout().view());
    let mut rest = by_window.as_slice().expect("the layout is standard");
    let mut slopes = vec![0.0; inputs.len()];
    for input in slopes.chunks_exact_mut(layer.input_len) {
        for span in &layer.spans {
            let row = rest.split_off(..span.len()).expect("the spans tile the windows");
            input[span.clone()].iter_mut().zip(row).for_each(|(sum, slope)| *sum += slope);
        }
    }
    for (slope, &input) in slopes.iter_mut().zip(inputs) {
        *slope = if input > 0.0 { *slope } else { 0.0 };
    }
    slopes
}

/// How many patches of an epoch were got wrong.
#[derive(Debug, Default)]
struct Errors {
    missed: usize,
    imagined: usize,
    color_shading_shape: [usize; 3],
}

impl Errors {
    /// The loss's slope by each output, for one patch, whose errors are counted.
    fn slopes(&mut self, output: &[f32; OUTPUTS], truth: Option<Truth>) -> [f32; OUTPUTS] {
        let mut slopes = [0.0; OUTPUTS];
        slopes[IS_SYMBOL] = 2.0 * (sigmoid(output[IS_SYMBOL]) - f32::from(truth.is_some()));
        let Some(truth) = truth else {
            self.imagined += usize::from(output[IS_SYMBOL] > 0.0);
            return slopes;
        };
        self.missed += usize::from(output[IS_SYMBOL] < 0.0);
        for (index, (range, value)) in ATTRIBUTES.into_iter().zip(truth.attributes).enumerate() {
            let chances = softmax(std::array::from_fn(|class| output[range.start + class]));
            self.color_shading_shape[index] += usize::from(chances[value] < 0.5);
            for (class, slope) in slopes[range].iter_mut().enumerate() {
                let target = if class == value { 1.0 - 2.0 * SMOOTHING } else { SMOOTHING };
                *slope = chances[class] - target;
            }
        }
        for (index, target) in GEOMETRY.zip(truth.geometry.iter().flatten()) {
            let error = output[index] - target;
            slopes[index] = GEOMETRY_WEIGHT * error.clamp(-GEOMETRY_KNEE, GEOMETRY_KNEE);
        }
        slopes
    }
}

/// The running mean and mean square of the slopes of one array of parameters.
struct Adam<D: Dimension> {
    moments: Array<(f32, f32), D>,
}

impl<D: Dimension> Adam<D> {
    /// The mean square starts high, which makes the first steps short without a correction.
    fn like(parameters: &Array<f32, D>) -> Self {
        Self { moments: parameters.map(|_| (0.0, 1.0)) }
    }

    fn step(&mut self, parameters: &mut Array<f32, D>, slopes: &Array<f32, D>, rate: f32) {
        // Added to each slope, so that the moments of a dead unit never become slow subnormals.
        const TINY: f32 = 1e-12;
        let each = Zip::from(parameters).and(slopes).and(&mut self.moments);
        each.for_each(|parameter, slope, (mean, square)| {
            let slope = slope + TINY;
            *mean += 0.1 * (slope - *mean);
            *square += 0.005 * (slope * slope - *square);
            *parameter -= rate * (*mean / (square.sqrt() + 1e-6) + WEIGHT_DECAY * *parameter);
        });
    }
}
