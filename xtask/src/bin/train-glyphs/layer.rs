//! One convolution with its gradients, as matrix products over unrolled windows.
//!
//! A batch is stored by example, row, column and channel. A fully connected layer is a convolution
//! whose window is its whole input.

use fastrand::Rng;
use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, ArrayViewMut2, Axis};

use crate::adam::Parameters;
use crate::chance::Chance;

/// About so many windows are unrolled at once, which keeps them in the processor's cache.
const WINDOWS_AT_ONCE: usize = 288;
/// What stands for 1 in the stored biases and weights, as in core's network.
const BIAS_ONE: f32 = 256.0;
const WEIGHT_ONE: f32 = 4096.0;

#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub(crate) window: usize,
    pub(crate) stride: usize,
    pub(crate) padding: usize,
    pub(crate) outputs: usize,
    /// Whether the largest of each two by two outputs is kept.
    pub(crate) pools: bool,
}

pub(crate) struct Layer {
    shape: Shape,
    input_side: usize,
    inputs: usize,
    /// The side of the output, before pooling.
    side: usize,
    pub(crate) weights: Parameters,
    pub(crate) biases: Parameters,
    /// The last batch's input, rectified and padded.
    padded: Vec<f32>,
    /// The last batch's output before pooling; after a backward pass, its gradient.
    sums: Vec<f32>,
}

impl Layer {
    pub(crate) fn new(shape: Shape, input_side: usize, inputs: usize, rng: &mut Rng) -> Self {
        let taps = shape.window * shape.window * inputs;
        let limit = (6.0 / taps as f32).sqrt();
        let weights =
            Array2::from_shape_simple_fn((taps, shape.outputs), || rng.between(-limit, limit));
        Self {
            shape,
            input_side,
            inputs,
            side: (input_side + 2 * shape.padding - shape.window) / shape.stride + 1,
            weights: Parameters::new(weights),
            biases: Parameters::new(Array2::zeros((1, shape.outputs))),
            padded: Vec::new(),
            sums: Vec::new(),
        }
    }

    pub(crate) fn output_side(&self) -> usize {
        self.side >> usize::from(self.shape.pools)
    }

    /// The output for a batch, whose negative values count as 0.
    pub(crate) fn forward(&mut self, input: &[f32]) -> Vec<f32> {
        let row = self.input_side * self.inputs;
        let examples = input.len() / (self.input_side * row);
        self.padded.resize(examples * self.padded_area(), 0.0);
        for (index, values) in input.chunks_exact(row).enumerate() {
            let start = self.padded_start(index);
            self.padded[start..]
                .iter_mut()
                .zip(values)
                .for_each(|(out, value)| *out = value.max(0.0));
        }
        let mut sums = std::mem::take(&mut self.sums);
        sums.clear();
        let biases = self.biases.values.as_slice().expect("it has one row");
        (0..examples * self.side * self.side).for_each(|_| sums.extend_from_slice(biases));
        let (padded_lot, sums_lot) = self.lot_lengths();
        let mut windows = Vec::new();
        for (padded, sums) in self.padded.chunks(padded_lot).zip(sums.chunks_mut(sums_lot)) {
            let windows = self.unroll(padded, &mut windows);
            general_mat_mul(
                1.0,
                &windows,
                &self.weights.values,
                1.0,
                &mut matrix_mut(sums, self.shape.outputs),
            );
        }
        self.sums = sums;
        if self.shape.pools { self.pool() } else { self.sums.clone() }
    }

    /// Takes the gradient of the last output, and sets those of the parameters.
    pub(crate) fn backward(&mut self, gradient: &[f32]) {
        if self.shape.pools {
            self.unpool(gradient);
        } else {
            self.sums.copy_from_slice(gradient);
        }
        let outputs = self.shape.outputs;
        self.biases.gradient.assign(&matrix(&self.sums, outputs).sum_axis(Axis(0)));
        self.weights.gradient.fill(0.0);
        let (padded_lot, sums_lot) = self.lot_lengths();
        let mut windows = Vec::new();
        for (padded, sums) in self.padded.chunks(padded_lot).zip(self.sums.chunks(sums_lot)) {
            let windows = self.unroll(padded, &mut windows);
            general_mat_mul(
                1.0,
                &windows.t(),
                &matrix(sums, outputs),
                1.0,
                &mut self.weights.gradient,
            );
        }
    }

    /// After [`Layer::backward`], the gradient of the last input.
    pub(crate) fn input_gradient(&self) -> Vec<f32> {
        let (outputs, taps) = (self.shape.outputs, self.weights.values.nrows());
        let mut padded = vec![0.0; self.padded.len()];
        let (padded_lot, sums_lot) = self.lot_lengths();
        let mut windows = Vec::new();
        for (padded, sums) in padded.chunks_mut(padded_lot).zip(self.sums.chunks(sums_lot)) {
            windows.resize(sums.len() / outputs * taps, 0.0);
            let weights = self.weights.values.t();
            general_mat_mul(
                1.0,
                &matrix(sums, outputs),
                &weights,
                0.0,
                &mut matrix_mut(&mut windows, taps),
            );
            let mut runs = windows.chunks_exact(self.shape.window * self.inputs);
            self.for_each_run(padded.len(), |start| {
                padded[start..]
                    .iter_mut()
                    .zip(runs.next().unwrap_or_default())
                    .for_each(|(sum, part)| *sum += part);
            });
        }
        let row = self.input_side * self.inputs;
        let rows = padded.len() / self.padded_area() * self.input_side;
        let mut gradient = Vec::with_capacity(rows * row);
        for start in (0..rows).map(|index| self.padded_start(index)) {
            let pairs = padded[start..][..row].iter().zip(&self.padded[start..]);
            gradient
                .extend(pairs.map(|(&gradient, &input)| if input > 0.0 { gradient } else { 0.0 }));
        }
        gradient
    }

    /// The layer as core's network reads it.
    pub(crate) fn stored(&self) -> impl Iterator<Item = i16> {
        let Shape { window, stride, padding, outputs, pools } = self.shape;
        let header =
            [window, stride, padding, outputs, usize::from(pools)].map(|value| value as i16);
        let biases = self.biases.values.iter().map(|bias| (bias * BIAS_ONE).round() as i16);
        let weights = self.weights.values.iter().map(|weight| (weight * WEIGHT_ONE).round() as i16);
        header.into_iter().chain(biases).chain(weights)
    }

    fn padded_side(&self) -> usize {
        self.input_side + 2 * self.shape.padding
    }

    fn padded_area(&self) -> usize {
        self.padded_side().pow(2) * self.inputs
    }

    /// Where a row of the input, counted through the batch, starts once padded.
    fn padded_start(&self, row: usize) -> usize {
        let (example, y) = (row / self.input_side, row % self.input_side + self.shape.padding);
        example * self.padded_area() + (y * self.padded_side() + self.shape.padding) * self.inputs
    }

    /// How many values of the padded input and of the output are worked on at once.
    fn lot_lengths(&self) -> (usize, usize) {
        let pixels = self.side * self.side;
        let examples = WINDOWS_AT_ONCE.div_ceil(pixels);
        (examples * self.padded_area(), examples * pixels * self.shape.outputs)
    }

    /// Visits the start of each row of each window, in so many values of padded input.
    fn for_each_run(&self, length: usize, mut visit: impl FnMut(usize)) {
        let (row, Shape { window, stride, .. }) = (self.padded_side() * self.inputs, self.shape);
        for example in (0..length).step_by(self.padded_area()) {
            for y in 0..self.side {
                for x in 0..self.side {
                    let corner = example + stride * (y * row + x * self.inputs);
                    (0..window).for_each(|line| visit(corner + line * row));
                }
            }
        }
    }

    /// A matrix with a window in each row.
    fn unroll<'a>(&self, padded: &[f32], windows: &'a mut Vec<f32>) -> ArrayView2<'a, f32> {
        let run = self.shape.window * self.inputs;
        windows.clear();
        self.for_each_run(padded.len(), |start| windows.extend_from_slice(&padded[start..][..run]));
        matrix(windows, self.shape.window * run)
    }

    fn pool(&self) -> Vec<f32> {
        let (outputs, row) = (self.shape.outputs, self.side * self.shape.outputs);
        let mut pooled = vec![f32::MIN; self.sums.len() / 4];
        for (rows, out) in self.sums.chunks_exact(2 * row).zip(pooled.chunks_exact_mut(row / 2)) {
            for (pixel, sums) in rows.chunks_exact(outputs).enumerate() {
                let out = &mut out[pixel % self.side / 2 * outputs..];
                out.iter_mut()
                    .zip(sums)
                    .for_each(|(out, &sum)| *out = if sum > *out { sum } else { *out });
            }
        }
        pooled
    }

    /// Gives each pool's gradient to the first of its largest outputs.
    fn unpool(&mut self, gradient: &[f32]) {
        let (outputs, row) = (self.shape.outputs, self.side * self.shape.outputs);
        let mut pooled = self.pool();
        let pools = pooled.chunks_exact_mut(row / 2).zip(gradient.chunks_exact(row / 2));
        for (rows, (largest, gradient)) in self.sums.chunks_exact_mut(2 * row).zip(pools) {
            for (pixel, sums) in rows.chunks_exact_mut(outputs).enumerate() {
                let start = pixel % self.side / 2 * outputs;
                for ((sum, largest), &gradient) in
                    sums.iter_mut().zip(&mut largest[start..]).zip(&gradient[start..])
                {
                    // Arithmetic, since a branch here can't be predicted.
                    let won = f32::from(*sum == *largest);
                    *sum = won * gradient;
                    *largest += won;
                }
            }
        }
    }
}

fn matrix(values: &[f32], columns: usize) -> ArrayView2<'_, f32> {
    ArrayView2::from_shape((values.len() / columns, columns), values).expect("its rows are whole")
}

fn matrix_mut(values: &mut [f32], columns: usize) -> ArrayViewMut2<'_, f32> {
    ArrayViewMut2::from_shape((values.len() / columns, columns), values)
        .expect("its rows are whole")
}
