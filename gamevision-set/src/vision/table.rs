//! Which groups of symbols are cards, and in what order.
//!
//! Some cards are beyond question: sure symbols on blank paper. One table has one deck, so these
//! set the size and the paper that the rest must have.

use gamevision_core::Result;
use gamevision_core::geometry::{Point, Quad};
use gamevision_core::nalgebra::Rotation2;

use super::detect::network::sigmoid;
use super::detect::patch::Rgb;
use super::detect::pyramid::Pyramid;
use super::groups::Group;
use super::outline::{Outline, PRINTED_CARD};

/// A card beyond question has a symbol at least this likely, and at most this much clutter.
const SURE: f32 = 0.9;
const BLANK: f32 = 0.12;

/// A lone symbol amid more clutter than this is part of something else.
const CROWDED: f32 = 0.3;

/// How many of the nearest sure cards a card is compared with. Perspective and light change over a
/// table, but slowly.
const NEIGHBORS: usize = 5;

/// The most by which a card differs in size from its neighbours. The box has smaller ones on it.
const SIZE_RANGE: f32 = 1.7;

/// Papers differ if any channel's share of the light differs by this, or their brightness by this
/// factor. Shade and a second lamp do less.
const OTHER_TINT: f32 = 0.09;
const OTHER_BRIGHTNESS: f32 = 2.5;

/// One symbol more or less moves a card's middle by over one half width. Edges are found to within
/// this many.
const OFF_CENTER: f32 = 0.85;

/// The logit that a count gains for each half width by which it centres the symbols better.
const BALANCE_WEIGHT: f32 = 3.0;

/// A card on the table, not yet named.
pub(super) struct Found {
    pub(super) group: Group,
    pub(super) quad: Quad,
    /// The probability that the symbols that were weighed were counted right.
    pub(super) count_confidence: f32,
    /// Whether its edges say that it has more symbols than can be seen.
    pub(super) is_lopsided: bool,
}

/// The cards in a picture, row by row.
pub(super) struct Table {
    pub(super) cards: Vec<Found>,
    /// Places that are like a card in size and paper, but whose symbols are unconvincing.
    pub(super) suspects: Vec<Quad>,
    /// How many symbols the cards beyond question have.
    sure_symbols: usize,
}

struct Candidate {
    group: Group,
    outline: Outline,
    count_confidence: f32,
}

impl Table {
    /// The table that these groups make, if any is a card beyond question.
    pub(super) fn new(pyramid: &Pyramid, groups: Vec<Group>) -> Result<Option<Self>> {
        let outlined = |group| Candidate::new(pyramid, group);
        let candidates = groups.into_iter().map(outlined).collect::<Result<Vec<_>>>()?;
        let sure: Vec<&Candidate> = candidates.iter().filter(|each| each.is_sure()).collect();
        if sure.is_empty() {
            return Ok(None);
        }
        let typical = [0, 1].map(|axis| {
            let distances = sure.iter().flat_map(|each| each.outline.distances(axis)).flatten();
            let distances: Vec<f32> = distances.collect();
            median(distances.iter().copied())
                .filter(|_| distances.len() > sure.len())
                .unwrap_or(PRINTED_CARD[axis])
        });
        let (mut cards, mut suspects, mut sure_symbols) = (Vec::new(), Vec::new(), 0);
        for candidate in candidates.iter().filter(|each| each.belongs_with(&sure)) {
            let Candidate { group, outline, count_confidence } = candidate;
            let quad = outline.quad(&group.frame, typical);
            if group.presence() > 0.5 {
                sure_symbols += if candidate.is_sure() { group.symbols.len() } else { 0 };
                let is_lopsided = candidate.is_lopsided(typical[1]);
                cards.push(Found {
                    group: group.clone(),
                    quad,
                    count_confidence: *count_confidence,
                    is_lopsided,
                });
            } else {
                suspects.push(quad);
            }
        }
        Ok((sure_symbols > 0).then(|| Self {
            cards: in_reading_order(cards),
            suspects,
            sure_symbols,
        }))
    }

    /// How much the picture looks like SET. Each sure symbol halves the room for a coincidence.
    pub(super) fn likeness(&self) -> f32 {
        1.0 - 0.5_f32.powi(self.sure_symbols as i32)
    }
}

impl Candidate {
    /// Symbols stand in the middle of their card, so its edges decide whether a faint one counts.
    fn new(pyramid: &Pyramid, group: Group) -> Result<Self> {
        let outline = Outline::find(pyramid, &group)?;
        let Some((rest, presence)) =
            group.without_weakest().filter(|(_, presence)| *presence < SURE)
        else {
            return Ok(Self { count_confidence: group.presence(), group, outline });
        };
        let fewer = Self::new(pyramid, rest)?;
        let penalty =
            |outline: &Outline| outline.imbalance().unwrap_or(OFF_CENTER).min(1.5 * OFF_CENTER);
        let balance = BALANCE_WEIGHT * (penalty(&fewer.outline) - penalty(&outline));
        let chance = sigmoid((presence / (1.0 - presence)).ln() + balance);
        Ok(if chance > 0.5 {
            Self { group, outline, count_confidence: chance }
        } else {
            Self { count_confidence: fewer.count_confidence.min(1.0 - chance), ..fewer }
        })
    }
    fn is_sure(&self) -> bool {
        self.group.presence() > SURE && self.outline.clutter < BLANK
    }

    /// Whether it is of one deck with the sure cards nearest to it.
    fn belongs_with(&self, sure: &[&Self]) -> bool {
        let Self { group, outline, .. } = self;
        let mut near: Vec<&Group> = sure.iter().map(|each| &each.group).collect();
        near.retain(|other| !std::ptr::eq(*other, group));
        near.sort_by_key(|other| (other.frame.center - group.frame.center).norm() as u32);
        near.truncate(NEIGHBORS);
        let is_lone = group.symbols.len() == 1;
        if is_lone && outline.clutter > CROWDED {
            return false;
        }
        let sizes = near.iter().chain([&group]).map(|each| each.frame.size() / group.frame.size());
        let is_sized_alike =
            median(sizes).is_some_and(|ratio| ratio.max(ratio.recip()) < SIZE_RANGE);
        let is_on_paper = near.is_empty()
            || (self.is_sure() && (!is_lone || outline.edge_count() == 4))
            || near.iter().any(|other| is_same_paper(other.paper(), group.paper()));
        is_sized_alike && is_on_paper
    }

    /// Whether one end of the card is too near its symbols, and the other doesn't vouch for them by
    /// being `typical`. What is covered or cut off may then hold another symbol.
    fn is_lopsided(&self, typical: f32) -> bool {
        let errors = self.outline.distances(1).map(|distance| Some(distance? - typical));
        self.group.symbols.len() < 3
            && errors.iter().flatten().any(|&error| error < -OFF_CENTER)
            && errors.iter().flatten().all(|error| error.abs() > OFF_CENTER)
    }
}

fn is_same_paper(a: Rgb, b: Rgb) -> bool {
    let ratio = a.sum() / b.sum();
    (a / a.sum() - b / b.sum()).amax() < OTHER_TINT && ratio.max(ratio.recip()) < OTHER_BRIGHTNESS
}

/// The upper median, unless there are no values.
pub(super) fn median(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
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
