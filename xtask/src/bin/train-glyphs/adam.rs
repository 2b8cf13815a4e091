//! The Adam optimiser (Kingma and Ba, 2015), with weight decay applied apart from the gradient.

use ndarray::{Array2, Zip};

const MOMENTUM: f32 = 0.9;
const SCALE_MEMORY: f32 = 0.99;
const WEIGHT_DECAY: f32 = 0.03;
/// Added to gradients, since those of idle units would decay into slow, subnormal numbers.
const TINY: f32 = 1e-15;

/// Values being learnt, with their latest gradient and its running moments.
pub(crate) struct Parameters {
    pub(crate) values: Array2<f32>,
    pub(crate) gradient: Array2<f32>,
    mean: Array2<f32>,
    mean_square: Array2<f32>,
}

impl Parameters {
    pub(crate) fn new(values: Array2<f32>) -> Self {
        let zeros = Array2::zeros(values.dim());
        Self { values, gradient: zeros.clone(), mean: zeros.clone(), mean_square: zeros }
    }

    /// One step downhill. The moments' early bias is left to the rate's warm-up.
    pub(crate) fn step(&mut self, rate: f32) {
        let all = Zip::from(&mut self.values)
            .and(&self.gradient)
            .and(&mut self.mean)
            .and(&mut self.mean_square);
        all.for_each(|value, gradient, mean, mean_square| {
            let gradient = gradient + TINY;
            *mean += (1.0 - MOMENTUM) * (gradient - *mean);
            *mean_square += (1.0 - SCALE_MEMORY) * (gradient * gradient - *mean_square);
            *value -= rate * (*mean / (mean_square.sqrt() + 1e-8) + WEIGHT_DECAY * *value);
        });
    }
}
