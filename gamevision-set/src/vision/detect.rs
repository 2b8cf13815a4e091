//! Finds the cards: a network sees the picture at every half of a working size, and each place that
//! lies on a card votes for that card's frame.

use std::sync::LazyLock;

use gamevision_core::geometry::Point;
use gamevision_core::nalgebra::SVector;
use gamevision_core::ndarray::{Array3, ArrayView3, Ix3, s};
use gamevision_core::network::Frame;
use gamevision_core::network::{Network, PADDING, sigmoid};
use gamevision_core::resize::{Level, Pyramid};
use gamevision_core::statistics::sort_by_number;

use crate::Result;

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(include_bytes!("../../data/detector.model")).expect("it is embedded whole")
});

/// The pixels from one place of the network's outputs to the next.
pub const STRIDE: usize = 8;
/// A card looks the same after each half turn.
pub const SYMMETRY: f32 = 2.0;
/// The most pixels that are searched.
const WORKING_PIXELS: f32 = 8e5;
/// A level with a shorter side than this can't hold a card.
const SHORTEST_SIDE: usize = 16;
/// A small level is padded to this side, since the network has learnt on nothing smaller.
const PADDED_SIDE: usize = 96;
/// A place with lower log odds has no vote.
const LEAST_LOG_ODDS: f32 = -2.0;
/// Votes whose middles lie within the first part of a card's half sides are for that card. Up to the
/// second they are stray ones, and count for no other.
const REACH: [f32; 2] = [0.3, 0.75];
/// Twice the whole deck, and some look-alikes.
const MOST_DETECTIONS: usize = 200;

/// What may be a card.
#[derive(Clone, Copy, Debug)]
pub struct Detection {
    /// Where it lies.
    pub frame: Frame,
    /// The log odds that it is one.
    pub log_odds: f32,
}

/// What may be cards, the likeliest first.
///
/// # Errors
/// When `rgb` hasn't three channels.
pub fn detect(rgb: ArrayView3<'_, u8>) -> Result<Vec<Detection>> {
    let shrink = ((rgb.len() / 3) as f32 / WORKING_PIXELS).sqrt().ceil() as usize;
    let pyramid = Pyramid::of_rgb(rgb, shrink.max(2), SHORTEST_SIDE)?;
    let mut votes = Vec::new();
    for level in &pyramid.levels()[usize::from(shrink > 1)..] {
        votes.extend(votes_in(level)?);
    }
    sort_by_number(&mut votes, |vote| -vote.log_odds);
    let mut detections = Vec::new();
    while let Some(&best) = votes.first()
        && detections.len() < MOST_DETECTIONS
    {
        let near = votes.extract_if(.., |vote| best.frame.distance(vote.frame.center) < REACH[1]);
        detections.push(Detection { frame: consensus(&best.frame, near), ..best });
    }
    Ok(detections)
}

fn votes_in(level: &Level<'_, Ix3>) -> Result<Vec<Detection>> {
    let (height, width, _) = level.pixels().dim();
    if height.min(width) < SHORTEST_SIDE {
        return Ok(Vec::new());
    }
    let mut padded =
        Array3::from_elem((height.max(PADDED_SIDE), width.max(PADDED_SIDE), 3), PADDING);
    padded.slice_mut(s![..height, ..width, ..]).assign(&level.pixels());
    let outputs = NETWORK.run(padded.view())?;
    let all = outputs.slice(s![..height / STRIDE, ..width / STRIDE, 0]);
    let likely = all.indexed_iter().filter(|&(_, &log_odds)| log_odds > LEAST_LOG_ODDS);
    let vote = |((row, column), &log_odds): ((usize, usize), &f32)| {
        let place = Point::from([column, row].map(|at| (at as f32 + 0.5) * STRIDE as f32 - 0.5));
        let Frame { center, axes } = Frame::decode(
            std::array::from_fn(|at| outputs[(row, column, 1 + at)]),
            place,
            SYMMETRY,
        );
        Detection {
            frame: Frame { center: level.to_picture(center), axes: axes * level.scale() },
            log_odds,
        }
    };
    Ok(likely.map(vote).collect())
}

/// The mean of the votes that agree with `best`, each by its probability.
fn consensus(best: &Frame, votes: impl Iterator<Item = Detection>) -> Frame {
    let agrees = |Detection { frame, .. }: &Detection| {
        best.distance(frame.center) < REACH[0] && (frame.size() / best.size()).ln().abs() < REACH[0]
    };
    let (mut sum, mut total) = (SVector::<f32, 7>::zeros(), 0.0);
    for vote in votes.filter(agrees) {
        let weight = sigmoid(vote.log_odds);
        sum += weight * SVector::from(vote.frame.encode(best.center, SYMMETRY));
        total += weight;
    }
    Frame::decode((sum / total).into(), best.center, SYMMETRY)
}
