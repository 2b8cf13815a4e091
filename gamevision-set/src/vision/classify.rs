//! What the card network makes of each detection.

use std::sync::LazyLock;

use gamevision_core::geometry::{Quad, Vector};
use gamevision_core::ndarray::{ArrayView3, s};
use gamevision_core::network::Frame;
use gamevision_core::network::{Network, softmax};

use super::detect::Detection;
use super::kinds::{self, Embedding};
use super::wording::WORDS;
use super::{corners, rectify};
use crate::Result;

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(include_bytes!("../../data/cards.model")).expect("it is embedded whole")
});

/// The steps down and across that give a patch's mirror images.
const MIRRORS: [[isize; 2]; 3] = [[-1, -1], [-1, 1], [1, -1]];
/// With this probability, another look would change nothing.
const SURE: f32 = 0.97;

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

/// The candidates of some detections, which come likeliest first. One whose middle lies on an earlier
/// card is that card again.
pub(super) fn all(rgb: ArrayView3<'_, u8>, detections: &[Detection]) -> Result<Vec<Candidate>> {
    let mut candidates: Vec<Candidate> = Vec::new();
    for detection in detections {
        let is_on =
            |card: &Candidate| card.is_readable() && card.quad.contains(detection.frame.center);
        if !candidates.iter().any(is_on) {
            candidates.push(Candidate::new(rgb, detection)?);
        }
    }
    Ok(candidates)
}

impl Candidate {
    /// The network errs otherwise on each mirror image, so its outputs for those are averaged until
    /// the card is plain.
    fn new(rgb: ArrayView3<'_, u8>, detection: &Detection) -> Result<Self> {
        let Detection { frame, log_odds } = *detection;
        let patch = rectify::patch(rgb, &frame)?;
        let mut mean = NETWORK.classify(patch.view())?;
        let offsets = mean.split_off(mean.len() - 2 * Frame::CORNERS.len());
        let guess = |index: usize| {
            Vector::from(Frame::CORNERS[index]) + Vector::from_row_slice(&offsets[2 * index..][..2])
        };
        let corners = corners::trace(patch.view(), std::array::from_fn(guess))?;
        let quad = Quad::from_unordered(corners.map(|at| frame.at(at.x, at.y)));
        let mut candidate = Self::from_outputs(&mean, log_odds, quad);
        for (looks, mirror) in (2_u8..).zip(MIRRORS) {
            if candidate.is_plain() {
                break;
            }
            let outputs = NETWORK.classify(patch.slice(s![..;mirror[0], ..;mirror[1], ..]))?;
            mean.iter_mut()
                .zip(outputs)
                .for_each(|(mean, own)| *mean += (own - *mean) / f32::from(looks));
            candidate = Self::from_outputs(&mean, log_odds, quad);
        }
        Ok(candidate)
    }

    /// The heads come in the order of `xtask/train/models.py`.
    fn from_outputs(mut outputs: &[f32], log_odds: f32, quad: Quad) -> Self {
        let mut head =
            |size: usize| outputs.split_off(..size).expect("the network has every head").to_vec();
        // The network has learnt to add to what the detector found, which saw the surroundings.
        let mut presence = head(3);
        presence[0] -= log_odds;
        let (presence, numbers) = (probabilities(presence), probabilities(head(3)));
        Self {
            quad,
            presence: 1.0 - presence[0],
            readable: presence[2],
            numbers: std::array::from_fn(|number| numbers[number]),
            embeddings: [(); 3].map(|()| Embedding::new(&head(2 * kinds::AXES))),
            words: WORDS.map(|words| probabilities(head(words.len()))),
        }
    }

    pub(super) fn is_readable(&self) -> bool {
        self.readable > 0.5
    }

    /// Whether it is surely no card, or surely one card of the standard deck.
    fn is_plain(&self) -> bool {
        let likeliest = |chances: &[f32]| chances[..3].iter().copied().fold(0.0, f32::max);
        let looks: f32 = self.words.iter().map(|words| likeliest(words)).product();
        (1.0 - self.presence).max(self.readable * likeliest(&self.numbers) * looks) > SURE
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
