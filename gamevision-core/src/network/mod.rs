//! Small convolutional networks, which give the same bits on every processor.
//!
//! Weights have 8 bits and the values between layers 7, and their products are summed in integers.
//! Only the scaling of each sum is in floating point, with nothing fused.
//!
//! A picture of any size goes through in bands of rows. Each layer works as far as its input allows,
//! and only the rows that are still needed are kept. So scratch memory follows the picture's width
//! alone, and no row is worked out twice.
//!
//! # The file
//!
//! The bytes `GVNET3` are followed by a zlib stream, in which numbers are little-endian. First come
//! two `u16`: the input's channels, and how many of the last layer's are outputs. Then each layer
//! starts with a `u16` for its kind.
//!
//! | kind | layer | followed by |
//! |---|---|---|
//! | 0 | a convolution, and a rectifier unless it is the last | nine `u16`: channels (a multiple of 16); window, stride and padding, each down and across; dilation; and how many planes back its residual lies, or 0. An `f32` for each channel: its scale, its bias and, with a residual, that one's scale. Its `i8` weights by channel, window row, window column and input |
//! | 1 | upsampling: each place two by two | |
//! | 2 | pooling: the largest of each two by two | |

mod convolution;
mod file;
mod frame;
mod layer;
mod plane;
mod probability;
#[cfg(test)]
mod tests;

use std::fmt;

use ndarray::{Array3, ArrayView3, Axis};

use self::convolution::{Convolution, Scratch};
pub use self::frame::Frame;
use self::layer::Layer;
use self::plane::Plane;
pub use self::probability::{log_odds, sigmoid, softmax};
use crate::{Error, Result};

/// What a network sees outside its input.
pub const PADDING: u8 = 128;

/// About so many pixels go through at once, so that what the layers make of them stays in the cache.
const BAND_PIXELS: usize = 1 << 15;

/// A trained network.
#[derive(Clone)]
pub struct Network {
    channels: usize,
    outputs: usize,
    layers: Vec<Layer>,
    last: Convolution,
}

impl Network {
    /// The network in a file's bytes.
    ///
    /// # Errors
    /// [`Error::Damaged`] when they aren't a whole network.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        file::parse(bytes).map_err(|reason| Error::Damaged { format: "network", reason })
    }

    /// The outputs at each place of the input. Both lie by row, column and channel. An input that is
    /// smaller than the network's windows has no places.
    ///
    /// # Errors
    /// When `input` has other channels than the network takes.
    pub fn run(&self, input: ArrayView3<'_, u8>) -> Result<Array3<f32>> {
        self.run_in_bands(input, BAND_PIXELS.div_ceil(input.dim().1.max(1)))
    }

    /// Like [`Network::run`], for a classifier: the outputs of its one place.
    ///
    /// # Errors
    /// When `input` has another shape than the network takes.
    pub fn classify(&self, input: ArrayView3<'_, u8>) -> Result<Vec<f32>> {
        let outputs = self.run(input)?;
        Error::check_shape("outputs", &[1, 1, self.outputs], outputs.shape())?;
        Ok(outputs.into_raw_vec_and_offset().0)
    }

    /// How many multiplications an input of this size takes.
    pub fn multiplications(&self, width: usize, height: usize) -> u64 {
        let planes = self.planes([height, width]);
        let inner = self.layers.iter().zip(&planes[1..]).map(|(layer, plane)| match layer {
            Layer::Convolution(convolution) => convolution.multiplications(plane.size()),
            _ => 0,
        });
        inner.sum::<u64>() + self.last.multiplications(self.last.size(&planes))
    }

    fn run_in_bands(&self, input: ArrayView3<'_, u8>, band_rows: usize) -> Result<Array3<f32>> {
        let (height, width, _) = input.dim();
        Error::check_shape("input", &[height, width, self.channels], input.shape())?;
        let mut planes = self.planes([height, width]);
        let [rows, columns] = self.last.size(&planes);
        let mut outputs = Vec::with_capacity(rows * columns * self.outputs);
        let (scratch, mut done) = (&mut Scratch::default(), 0);
        let bands = input.axis_chunks_iter(Axis(0), band_rows).filter(|_| rows * columns > 0);
        for band in bands {
            planes[0].take_input(band);
            for (index, layer) in self.layers.iter().enumerate() {
                let (earlier, later) = planes.split_at_mut(index + 1);
                layer.advance(earlier, &mut later[0], scratch);
            }
            let ready = self.last.rows_ready(&planes);
            self.last.emit(&planes, done..ready, self.outputs, scratch, &mut outputs);
            done = ready;
            if band.dim().0 < height {
                self.discard_spent_rows(&mut planes, done);
            }
        }
        let shape = (rows, columns, self.outputs);
        Ok(Array3::from_shape_vec(shape, outputs).expect("the last band completes every layer"))
    }

    /// Room for the input, and for what each layer but the last makes of it.
    fn planes(&self, size: [usize; 2]) -> Vec<Plane> {
        let padding =
            |reader: usize| self.layers.get(reader).map_or(self.last.padding, Layer::padding);
        let mut planes = vec![Plane::new(size, self.channels, padding(0), PADDING >> 1)];
        for layer in &self.layers {
            let (size, channels) = layer.shape(&planes);
            planes.push(Plane::new(size, channels, padding(planes.len()), 0));
        }
        planes
    }

    /// `done` rows of the outputs are there.
    fn discard_spent_rows(&self, planes: &mut [Plane], done: usize) {
        let mut needed = vec![usize::MAX; planes.len()];
        needed[self.layers.len()] = self.last.rows_read(done).start;
        for (index, layer) in self.layers.iter().enumerate() {
            let next = planes[index + 1].rows_done();
            needed[index] = layer.rows_read(next).start;
            if let Some(back) = layer.residual() {
                let source = index + 1 - back;
                needed[source] = needed[source].min(planes[source].padded_row(next));
            }
        }
        planes.iter_mut().zip(needed).for_each(|(plane, first)| plane.discard_before(first));
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Network")
            .field("channels", &self.channels)
            .field("outputs", &self.outputs))
        .finish_non_exhaustive()
    }
}
