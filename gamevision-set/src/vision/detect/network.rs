//! The network that judges marks, and the meaning of its outputs.

use std::ops::Range;
use std::sync::LazyLock;

use gamevision_core::geometry::Vector;
use gamevision_core::network::{self, Network};

pub(crate) static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(include_bytes!("../../../data/symbols.model"))
        .expect("it is embedded whole")
});

/// The logits of "this is no symbol", and of "it is one, and the frame is about right".
pub(crate) const PRESENCE: [usize; 2] = [0, 1];
/// The logits of the three colours, the three shadings and the three shapes.
pub(crate) const ATTRIBUTES: [Range<usize>; 3] = [2..5, 5..8, 8..11];
/// The symbol's true middle and its two axes, as pairs in the coordinates of the frame shown. An
/// axis has no sign, so it is given squared, as a complex number.
pub(crate) const GEOMETRY: Range<usize> = 11..17;

/// One of the two vectors whose square, as a complex number, is this.
pub(crate) fn root(square: Vector) -> Vector {
    let (sin, cos) = (square.y.atan2(square.x) / 2.0).sin_cos();
    square.norm().sqrt() * Vector::new(cos, sin)
}

/// Probabilities from logits.
pub(crate) fn softmax<const N: usize>(mut logits: [f32; N]) -> [f32; N] {
    network::softmax(&mut logits);
    logits
}

/// The logit of a probability, kept finite.
pub(crate) fn logit(probability: f32) -> f32 {
    (probability / (1.0 - probability)).ln().clamp(-12.0, 12.0)
}

/// A probability from its logit.
pub(crate) fn sigmoid(logit: f32) -> f32 {
    softmax([0.0, logit])[1]
}
