//! The network that judges marks, and the meaning of its outputs.

use std::sync::LazyLock;

use gamevision_core::Result;
use gamevision_core::geometry::Vector;
use gamevision_core::nalgebra::{SVector, Vector3};
use gamevision_core::network::{self, Network};

use super::frame::Frame;
use super::patch::Patch;

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(include_bytes!("../../../data/symbols.model"))
        .expect("it is embedded whole")
});

/// For ink, fill and shape, the words that the network knows. The standard three come first, and
/// the last shape is any that has no name.
pub(crate) const WORDS: [&[&str]; 3] = [
    &["red", "green", "purple", "orange", "yellow", "teal", "blue", "pink", "black"],
    &["solid", "striped", "open", "tinted", "dotted"],
    &["diamond", "oval", "squiggle", "rectangle", "triangle", "figure"],
];

/// The lengths of their descriptors.
const DESCRIPTORS: [usize; 3] = [3, 3, 9];

/// The outputs of one head, padded with zeros.
pub(crate) type Head = SVector<f32, 9>;

/// What an ink, a fill or a shape looks like.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Appearance {
    /// The logits of the three values that it may stand for.
    pub(crate) logits: Vector3<f32>,
    /// The probability of each of its [`WORDS`].
    pub(crate) words: Head,
    /// Its hue, its coverage or its moments: numbers that are close for things that look alike,
    /// whether or not they have a name.
    pub(crate) descriptor: Head,
}

impl Appearance {
    /// The weighted mean.
    pub(crate) fn mean<'a>(parts: impl IntoIterator<Item = (&'a Self, f32)> + Clone) -> Self {
        let total: f32 = parts.clone().into_iter().map(|(_, weight)| weight).sum();
        parts.into_iter().fold(Self::default(), |sum, (part, weight)| Self {
            logits: sum.logits + weight / total * part.logits,
            words: sum.words + weight / total * part.words,
            descriptor: sum.descriptor + weight / total * part.descriptor,
        })
    }
}

/// What the network makes of a patch.
pub(crate) struct Opinion {
    /// The probabilities of no symbol, a whole one, and one that is partly covered or cut off.
    pub(crate) content: [f32; 3],
    /// Where the symbol truly lies. It is taught only on symbols, so elsewhere it can be anything.
    pub(crate) frame: Frame,
    /// Ink, fill and shape.
    pub(crate) appearances: [Appearance; 3],
}

impl Opinion {
    /// Runs the network on the patch that `shown` frames.
    pub(crate) fn new(patch: &Patch, shown: &Frame) -> Result<Self> {
        let mut outputs = NETWORK.run(&patch.values)?.into_iter();
        let mut head = |size: usize| {
            let mut head = Head::zeros();
            head.iter_mut().zip(outputs.by_ref().take(size)).for_each(|(to, from)| *to = from);
            head
        };
        let content = softmax(head(3).xyz().into());
        let logits = [(); 3].map(|()| head(3).xyz());
        let center = shown.center + shown.vector(head(2).xy());
        let [along, across] = [(); 2].map(|()| shown.vector(root(head(2).xy())));
        let words = WORDS.map(|words| {
            let mut chances = head(words.len());
            network::softmax(&mut chances.as_mut_slice()[..words.len()]);
            chances
        });
        let descriptors = DESCRIPTORS.map(head);
        let appearances = [0, 1, 2].map(|i| Appearance {
            logits: logits[i],
            words: words[i],
            descriptor: descriptors[i],
        });
        Ok(Self { content, frame: Frame { center, along, across }, appearances })
    }
}

/// One of the two vectors whose square, as a complex number, is this. An axis has no sign, so the
/// network gives it squared.
fn root(square: Vector) -> Vector {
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
    (probability / (1.0 - probability).max(f32::EPSILON)).ln()
}

/// A probability from its logit.
pub(crate) fn sigmoid(logit: f32) -> f32 {
    softmax([0.0, logit])[1]
}
