//! The table: the candidates that are cards, in reading order.

use std::collections::HashSet;

use gamevision_core::Result;
use gamevision_core::geometry::{Point, Quad};
use gamevision_core::nalgebra::Rotation2;
use gamevision_core::statistics::median;

use super::candidate::{Candidate, Verdict};
use super::detect::pyramid::Pyramid;
use super::groups::Group;
use super::outline::PRINTED_CARD;

/// Whoever pictures one card fills the picture with it. One with this many half lengths of room
/// beside its symbols may be a logo or a heading, and is doubted.
const ROOMY: f32 = 8.0;

/// A card on the table, not yet named.
pub(super) struct Found {
    pub(super) group: Group,
    pub(super) quad: Quad,
    /// The probability that its symbols are counted right, as far as they can be seen.
    pub(super) count_confidence: f32,
    /// Whether its edges say that it has more symbols than can be seen.
    pub(super) is_lopsided: bool,
}

/// The cards in a picture, row by row.
pub(super) struct Table {
    pub(super) cards: Vec<Found>,
    /// Places that may hold a card, but not one that can be named.
    pub(super) suspects: Vec<Quad>,
    /// How far a card's edges usually are from its middle, along and across, in its symbols' units.
    pub(super) typical: [f32; 2],
    /// How many symbols are on cards that show the picture to be of SET.
    proofs: usize,
}

impl Table {
    /// The table that these groups make, if any of them shows that there is one.
    pub(super) fn new(pyramid: &Pyramid, groups: Vec<Group>) -> Result<Option<Self>> {
        let candidates = groups.into_iter().map(|group| Candidate::new(pyramid, group));
        let candidates: Vec<Candidate> = candidates.collect::<Result<_>>()?;
        let sure: Vec<&Candidate> = candidates.iter().filter(|each| each.is_sure()).collect();
        let typical = [0, 1].map(|axis| {
            let distances = sure.iter().flat_map(|each| each.outline.distances(axis)).flatten();
            let are_mostly_seen = distances.clone().count() > sure.len();
            median(distances).filter(|_| are_mostly_seen).unwrap_or(PRINTED_CARD[axis])
        });
        let (mut cards, mut suspects, mut proofs) = (Vec::new(), Vec::new(), 0);
        for candidate in &candidates {
            let Candidate { group, outline, count_confidence } = candidate;
            let quad = outline.quad(&group.frame, typical);
            match candidate.verdict(&sure, typical) {
                Verdict::Card => {
                    proofs += if candidate.is_proof(pyramid) { group.symbols.len() } else { 0 };
                    let (count_confidence, is_lopsided) =
                        (*count_confidence, candidate.is_lopsided(typical[1]));
                    cards.push(Found { group: group.clone(), quad, count_confidence, is_lopsided });
                }
                Verdict::Suspect => suspects.push(quad),
                Verdict::SomethingElse => {}
            }
        }
        if let [only] = &mut cards[..]
            && [-ROOMY, ROOMY].iter().any(|&at| pyramid.contains(only.group.frame.at(at, 0.0)))
        {
            (only.count_confidence, proofs) = (only.count_confidence.min(0.5), proofs.min(1));
        }
        Ok((proofs > 0 && !is_repetitive(&cards)).then(|| Self {
            cards: in_reading_order(cards),
            suspects,
            typical,
            proofs,
        }))
    }

    /// How much the picture looks like SET. Each proof nearly halves the room for a coincidence.
    pub(super) fn likeness(&self) -> f32 {
        1.0 - 0.55_f32.powi(self.proofs as i32)
    }

    /// The card nearest to a point.
    pub(super) fn nearest(&self, point: Point) -> &Found {
        let distance = |card: &&Found| (card.group.frame.center - point).norm_squared() as u64;
        self.cards.iter().min_by_key(distance).expect("a proof is a card")
    }
}

/// Whether most cards look like another, as the trees or tiles of some other game do.
fn is_repetitive(cards: &[Found]) -> bool {
    let looks = |Found { group, .. }: &Found| {
        let value = |attribute| group.chances(attribute).iter().position(|&chance| chance > 0.5);
        (group.symbols.len(), [0, 1, 2].map(value))
    };
    2 * cards.iter().map(looks).collect::<HashSet<_>>().len() < cards.len()
}

/// Rows from the top, each from the left. A row is followed from card to card, so it may slope.
fn in_reading_order(mut cards: Vec<Found>) -> Vec<Found> {
    let level = Rotation2::new(-row_angle(&cards));
    let place = |card: &Found| level * card.group.frame.center;
    cards.sort_by(|a, b| place(a).x.total_cmp(&place(b).x));
    let mut rows: Vec<Vec<Found>> = Vec::new();
    for card in cards {
        let heights = card.quad.corners().map(|corner| ((level * corner).y - place(&card).y).abs());
        let half_height = heights.iter().sum::<f32>() / 4.0;
        let drop = |row: &[Found]| (place(&row[row.len() - 1]).y - place(&card).y).abs();
        match rows
            .iter_mut()
            .filter(|row| drop(row) < half_height)
            .min_by_key(|row| drop(row) as u32)
        {
            Some(row) => row.push(card),
            None => rows.push(vec![card]),
        }
    }
    rows.sort_by_key(|row| median(row.iter().map(|card| place(card).y)).map(|y| y as i32));
    rows.into_iter().flatten().collect()
}

/// The slope of the rows: the median direction to the card next door, where that is to one side.
fn row_angle(cards: &[Found]) -> f32 {
    let centers: Vec<Point> = cards.iter().map(|card| card.group.frame.center).collect();
    let to_next = |from: &Point| {
        let steps = centers.iter().map(|to| to - from).filter(|step| step.x > 1.5 * step.y.abs());
        steps.min_by_key(|step| step.norm() as u32)
    };
    median(centers.iter().filter_map(to_next).map(|step| step.y.atan2(step.x))).unwrap_or(0.0)
}
