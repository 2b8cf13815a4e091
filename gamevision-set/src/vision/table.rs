//! Tables: the cards that lie together, and could be from one deck.
//!
//! Cards are joined by single linkage, the closest first. A row that a banner parts from the rest
//! is still on its table, so distance alone parts only a lone card, or two lots that are each a table.

use gamevision_core::Result;
use gamevision_core::geometry::{Point, Quad, Rect};
use gamevision_core::statistics::sort_by_number;

use super::candidate::{self, Found, SIZE_RANGE, is_within};
use super::detect::pyramid::Pyramid;
use super::groups;
use super::order::in_reading_order;
use super::reading::{Cause, Gap};
use super::symbols::Symbol;

/// Cards next door to one another are less than this many card lengths apart.
pub(super) const NEXT_DOOR: f32 = 1.45;

/// A lone card this far from a table is not in play, and two tables this far apart are not one.
const APART: f32 = 2.0;

/// Fewer cards than this beside a table are found sets or a pile, and no table of their own.
pub(super) const FEWEST_CARDS: usize = 7;

/// Whoever pictures one card fills the picture with it. One with this many half lengths of room
/// beside its symbols may be a logo or a heading, and is doubted.
const ROOMY: f32 = 8.0;

/// Some cards, row by row. There is at least one.
pub(super) struct Table {
    pub(super) cards: Vec<Found>,
    /// Places near them that may hold a card, but not one that is named.
    pub(super) suspects: Vec<Gap>,
    /// How many symbols are on cards that show the picture to be of SET.
    proofs: usize,
}

/// The tables that these symbols make, in reading order.
pub(super) fn find(pyramid: &Pyramid, symbols: &[Symbol]) -> Result<Vec<Table>> {
    let (cards, suspects) = candidate::sort(pyramid, groups::join(pyramid, symbols)?)?;
    let mut tables: Vec<Table> =
        clusters(cards).into_iter().map(|cards| Table::new(pyramid, cards)).collect();
    sort_by_number(&mut tables, |table| -(table.proofs as f32));
    let strays = tables.extract_if(tables.len().min(1).., |table| table.cards.len() < FEWEST_CARDS);
    let strays = strays.flat_map(|table| table.cards).filter(|card| card.is_proof);
    let mut gaps: Vec<Gap> =
        strays.map(|card| Gap { quad: card.quad, cause: Cause::Apart }).collect();
    gaps.extend(suspects.into_iter().map(|quad| Gap { quad, cause: Cause::Unreadable }));
    tables.retain(Table::is_of_set);
    for gap in gaps {
        let distance = |table: &Table| distance(&table.nearest(gap.quad.center()).quad, &gap.quad);
        let nearest = tables.iter_mut().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let reach = if matches!(gap.cause, Cause::Apart) { f32::INFINITY } else { APART };
        if let Some(table) = nearest.filter(|table| distance(table) < reach) {
            table.suspects.push(gap);
        }
    }
    // Where most of what looks like a card can't be read, the rest is a coincidence.
    tables.retain(|table| table.suspects.len() <= table.cards.len() || table.proofs > FEWEST_CARDS);
    Ok(in_reading_order(tables, |table| table.bounds().into()))
}

impl Table {
    fn new(pyramid: &Pyramid, mut cards: Vec<Found>) -> Self {
        let proofs = cards.iter().filter(|card| card.is_proof);
        let mut proofs = proofs.map(|card| card.group.symbols.len()).sum::<usize>();
        if let [only] = &mut cards[..]
            && [-ROOMY, ROOMY].iter().any(|&at| pyramid.contains(only.group.frame.at(at, 0.0)))
        {
            (only.count_confidence, proofs) = (only.count_confidence.min(0.5), proofs.min(1));
        }
        Self { cards: in_reading_order(cards, |card| card.quad), suspects: Vec::new(), proofs }
    }

    /// How much it looks like SET. Each proof nearly halves the room for a coincidence.
    pub(super) fn likeness(&self) -> f32 {
        1.0 - 0.55_f32.powi(self.proofs as i32)
    }

    /// The card nearest to a point.
    pub(super) fn nearest(&self, point: Point) -> &Found {
        let distance = |card: &&Found| (card.group.frame.center - point).norm_squared() as u64;
        self.cards.iter().min_by_key(distance).expect("a table has cards")
    }

    /// Whether a point is on one of the cards.
    pub(super) fn covers(&self, point: Point) -> bool {
        self.cards.iter().any(|card| card.quad.contains(point))
    }

    fn bounds(&self) -> Rect {
        Rect::around(self.cards.iter().flat_map(|card| card.quad.corners()))
    }

    /// Another game's trees, tiles or pips mostly look like one another, and seldom stand in rows,
    /// as the symbols of two cards in three do.
    fn is_of_set(&self) -> bool {
        let cards = &self.cards;
        let is_new = |&index: &usize| {
            !cards[..index].iter().any(|other| other.group.is_twin_of(&cards[index].group))
        };
        let is_varied = 2 * (0..cards.len()).filter(is_new).count() > cards.len();
        let proofs = || cards.iter().filter(|card| card.is_proof);
        let is_standard =
            2 * proofs().filter(|card| card.group.is_familiar()).count() > proofs().count();
        // The pips of playing cards stand in rows too, but all are solid.
        let has_fills = proofs().any(|a| cards.iter().any(|b| !a.group.is_like(&b.group, 1)));
        // So do a screen's buttons, which are all alike and lie on no cards.
        let are_buttons = cards.len() > 1
            && cards.iter().all(|card| {
                !card.is_boxed && (0..3).all(|each| card.group.is_like(&cards[0].group, each))
            });
        let is_proven = is_standard && !are_buttons || proofs().count() > 1 && has_fills;
        is_varied && is_proven && FEWEST_CARDS * self.proofs >= cards.len()
    }
}

/// A card's longer side.
pub(super) fn length(quad: &Quad) -> f32 {
    let [a, b, c, _] = quad.corners();
    (b - a).norm().max((c - b).norm())
}

/// From middle to middle in card lengths, or infinity between cards of different sizes.
pub(super) fn distance(a: &Quad, b: &Quad) -> f32 {
    match is_within((a.area() / b.area()).sqrt(), SIZE_RANGE) {
        true => 2.0 * (a.center() - b.center()).norm() / (length(a) + length(b)),
        false => f32::INFINITY,
    }
}

fn clusters(cards: Vec<Found>) -> Vec<Vec<Found>> {
    let pairs = (0..cards.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    let links = pairs.map(|(a, b)| (distance(&cards[a].quad, &cards[b].quad), a, b));
    let mut links: Vec<_> = links.filter(|link| link.0.is_finite()).collect();
    sort_by_number(&mut links, |link| link.0);
    let mut owners: Vec<usize> = (0..cards.len()).collect();
    for (distance, a, b) in links {
        let (kept, joining) = (owners[a], owners[b]);
        if kept == joining {
            continue;
        }
        let [one, other] = [kept, joining].map(|owner| {
            let members = cards.iter().zip(&owners).filter(|(_, each)| **each == owner);
            members.map(|(card, _)| &card.group).collect::<Vec<_>>()
        });
        let (fewer, more) = (one.len().min(other.len()), one.len().max(other.len()));
        let share_a_card = || one.iter().any(|a| other.iter().any(|b| a.is_twin_of(b)));
        let is_stray = distance > APART && fewer == 1 && more >= FEWEST_CARDS - 1;
        let are_parted = distance > APART || distance > NEXT_DOOR && share_a_card();
        if !(is_stray || fewer >= FEWEST_CARDS && are_parted) {
            owners.iter_mut().filter(|owner| **owner == joining).for_each(|owner| *owner = kept);
        }
    }
    let mut clusters = vec![Vec::new(); cards.len()];
    cards.into_iter().zip(owners).for_each(|(card, owner)| clusters[owner].push(card));
    clusters.retain(|cluster| !cluster.is_empty());
    clusters
}
