//! What the card network makes of one detection.

use std::sync::LazyLock;

use gamevision_core::geometry::{Quad, Vector};
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::network::{Network, softmax};

use super::detect::Detection;
use super::frame::Frame;
use super::kinds::{self, Embedding};
use super::wording::WORDS;
use super::{corners, rectify};
use crate::Result;

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(include_bytes!("../../data/cards.model")).expect("it is embedded whole")
});

/// What may be a card, with all that is known of it alone.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub(super) quad: Quad,
    /// The probability that it is a card at all, and that it is one whose symbols show.
    pub(super) presence: f32,
    pub(super) readable: f32,
    /// The probability of each number.
    pub(super) numbers: [f32; 3],
    /// For its ink, its fill and its shape: what it looks like, and the probability of each word.
    pub(super) embeddings: [Embedding; 3],
    pub(super) words: [Vec<f32>; 3],
}

impl Candidate {
    pub(super) fn new(
        rgb: ArrayView3<'_, u8>,
        Detection { frame, log_odds }: &Detection,
    ) -> Result<Self> {
        let patch = rectify::patch(rgb, frame)?;
        let outputs = NETWORK.classify(patch.view())?;
        // The heads come in the order of `xtask/train/models.py`.
        let mut rest = &outputs[..];
        let mut head =
            |size: usize| rest.split_off(..size).expect("the network has every head").to_vec();
        // The network has learnt to add to what the detector found, which saw the surroundings.
        let mut presence = head(3);
        presence[0] -= log_odds;
        let (presence, numbers) = (probabilities(presence), probabilities(head(3)));
        let embeddings = [(); 3].map(|()| Embedding::new(&head(2 * kinds::AXES)));
        let words = WORDS.map(|words| probabilities(head(words.len())));
        let guess = Frame::CORNERS.map(|corner| Vector::from(corner) + Vector::from_vec(head(2)));
        let corners = corners::trace(patch.view(), guess)?.map(|at| frame.at(at.x, at.y));
        Ok(Self {
            quad: Quad::from_unordered(corners),
            presence: 1.0 - presence[0],
            readable: presence[2],
            numbers: std::array::from_fn(|number| numbers[number]),
            embeddings,
            words,
        })
    }

    /// Whether it is more likely than not the same card as `other`.
    pub(super) fn is_twin_of(&self, other: &Self) -> bool {
        let number: f32 = self.numbers.iter().zip(other.numbers).map(|(a, b)| a * b).sum();
        let looks = self.embeddings.iter().zip(&other.embeddings).map(|(a, b)| a.sameness(b));
        number * looks.product::<f32>() > 0.5
    }
}

fn probabilities(mut logits: Vec<f32>) -> Vec<f32> {
    softmax(&mut logits);
    logits
}
