//! Small convolutional networks, run in integers, so that every processor gives the same bits.
//!
//! A network is a stack of convolutions with a rectifier between each two. A dense layer is one
//! whose window is its whole input. The file is a series of little-endian `i16`:
//!
//! | values | content |
//! |---|---|
//! | 3 | the bytes `GVNET1` |
//! | 4 | the input's height, width and channels; how many outputs of the last layer count |
//! | 7 for each layer | window height and width, stride, padding, channels (a multiple of 16), 1 if it keeps the largest of each 2 by 2, and the binary places of its weights |
//! | then | its biases in 256ths, and its weights by window row, window column, input and output |

mod layer;
#[cfg(test)]
mod tests;

use std::fmt;

use self::layer::Layer;
use crate::{Error, Result};

const MAGIC: &[u8] = b"GVNET1";
/// The value that stands for 1 between layers.
const ONE: i16 = 256;
/// The input that stands for 1.
const INPUT_ONE: i16 = 32;

/// A trained network.
#[derive(Clone)]
pub struct Network {
    input: [usize; 3],
    outputs: usize,
    layers: Vec<Layer>,
}

impl Network {
    /// The network in a file's bytes.
    ///
    /// # Errors
    /// [`Error::Damaged`] when they aren't a whole network, or a plane has over 2²⁰ values.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let damaged = |reason: String| Error::Damaged { format: "network", reason };
        let Some((values, [])) = bytes.strip_prefix(MAGIC).map(<[u8]>::as_chunks) else {
            return Err(damaged("it doesn't start with GVNET1, or ends within a value".into()));
        };
        let values: Vec<i16> = values.iter().copied().map(i16::from_le_bytes).collect();
        let mut rest = values.as_slice();
        let [height, width, channels, outputs] =
            layer::take_sizes(&mut rest).ok_or_else(|| damaged("it has no header".into()))?;
        let input = [height, width, channels];
        let (mut shape, mut layers) = (input, Vec::new());
        while layers.is_empty() || !rest.is_empty() {
            let layer = Layer::take(&mut rest, shape)
                .ok_or_else(|| damaged(format!("layer {} doesn't fit", layers.len() + 1)))?;
            shape = layer.output();
            layers.push(layer);
        }
        if outputs > shape.iter().product() {
            return Err(damaged(format!("its last layer has fewer than {outputs} outputs")));
        }
        Ok(Self { input, outputs, layers })
    }

    /// The outputs for an input that lies by row, column and channel, and in which 32 stands for 1.
    ///
    /// # Errors
    /// When `input` has another length than the network takes.
    pub fn run(&self, input: &[i8]) -> Result<Vec<f32>> {
        Error::check_shape("input", &[self.input.iter().product()], &[input.len()])?;
        let mut plane: Vec<i16> =
            input.iter().map(|&value| i16::from(value) * (ONE / INPUT_ONE)).collect();
        let (mut padded, mut floor) = (Vec::new(), i16::MIN);
        for layer in &self.layers {
            layer.pad(&plane, floor, &mut padded);
            layer.apply(&padded, &mut plane);
            floor = 0;
        }
        Ok(plane[..self.outputs].iter().map(|&value| f32::from(value) / f32::from(ONE)).collect())
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Network").field("input", &self.input).field("outputs", &self.outputs))
            .finish_non_exhaustive()
    }
}

/// Turns the logarithms of odds into probabilities that add up to 1.
///
/// ```
/// let mut odds = [0.0, 3_f32.ln()];
/// gamevision_core::network::softmax(&mut odds);
/// assert!((odds[1] - 0.75).abs() < 1e-3);
/// ```
pub fn softmax(logits: &mut [f32]) {
    let most = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = exp(*logit - most));
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|weight| *weight /= total);
}

/// `e` to a power, by repeated squaring, since `f32::exp` differs between platforms. It is never 0,
/// so that its logarithm is finite.
pub(crate) fn exp(power: f32) -> f32 {
    const SQUARINGS: u32 = 16;
    const LEAST_POWER: f32 = -60.0;
    let root = 1.0 + f64::from(power.max(LEAST_POWER)) / f64::from(1 << SQUARINGS);
    (0..SQUARINGS).fold(root, |value, _| value * value) as f32
}
