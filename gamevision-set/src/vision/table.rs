//! Sorts cards into tables, and sets aside those that are not in play.
//!
//! Cards of about one size are joined, the nearest first, unless that would join two tables.

use gamevision_core::geometry::{Quad, Rect};
use gamevision_core::statistics::sort_by_number;

use super::classify::Candidate;
use super::order::in_reading_order;
use super::reading::{Cause, Gap};

/// Cards next door to one another are less than this many card lengths apart.
const NEXT_DOOR: f32 = 1.45;

/// A lone card this far from a table is not in play, and two tables this far apart are not one.
const APART: f32 = 2.0;

/// Fewer cards than this beside a table are found sets or a pile, and no table of their own.
const FEWEST_CARDS: usize = 7;

/// Even a low camera makes no card this many times as large as its neighbour.
const SIZE_RANGE: f32 = 1.7;

/// What can't be read is a gap if it is a card with this probability. Any busy picture has things
/// that reach less.
const LEAST_PRESENCE: f32 = 0.45;

/// Some cards, row by row. There is at least one.
pub(super) struct Table {
    pub(super) cards: Vec<Candidate>,
    /// Places near them that may hold a card, but not one that is named.
    pub(super) gaps: Vec<Gap>,
}

/// The tables that these candidates make, in reading order.
pub(super) fn find(candidates: Vec<Candidate>) -> Vec<Table> {
    let (cards, others): (Vec<_>, Vec<_>) =
        candidates.into_iter().partition(Candidate::is_readable);
    let mut groups = groups(cards);
    sort_by_number(&mut groups, |cards| -cards.iter().map(|card| card.quad.area()).sum::<f32>());
    let strays = groups.extract_if(groups.len().min(1).., |cards| cards.len() < FEWEST_CARDS);
    let strays = strays.flatten().map(|card| Gap { quad: card.quad, cause: Cause::Apart });
    let unreadable = others.iter().filter(|each| each.presence > LEAST_PRESENCE);
    let gaps: Vec<Gap> = strays
        .chain(unreadable.map(|each| Gap { quad: each.quad, cause: Cause::Unreadable }))
        .collect();
    let table = |cards| Table {
        cards: in_reading_order(cards, |card: &Candidate| card.quad),
        gaps: Vec::new(),
    };
    let mut tables: Vec<Table> = groups.into_iter().map(table).collect();
    for gap in gaps {
        let distances = tables.iter_mut().map(|table| (table.distance(&gap.quad), table));
        let reach = if gap.cause == Cause::Apart { f32::INFINITY } else { APART };
        if let Some((_, table)) =
            distances.filter(|near| near.0 < reach).min_by(|a, b| a.0.total_cmp(&b.0))
        {
            table.gaps.push(gap);
        }
    }
    in_reading_order(tables, |table| {
        Rect::around(table.cards.iter().flat_map(|card| card.quad.corners())).into()
    })
}

impl Table {
    fn distance(&self, quad: &Quad) -> f32 {
        self.cards.iter().map(|card| distance(&card.quad, quad)).fold(f32::INFINITY, f32::min)
    }
}

/// A card's longer side.
fn length(quad: &Quad) -> f32 {
    let [a, b, c, _] = quad.corners();
    (b - a).norm().max((c - b).norm())
}

/// From middle to middle in card lengths, or infinity between cards of different sizes.
fn distance(a: &Quad, b: &Quad) -> f32 {
    match (1.0 / SIZE_RANGE..SIZE_RANGE).contains(&(a.area() / b.area()).sqrt()) {
        true => 2.0 * (a.center() - b.center()).norm() / (length(a) + length(b)),
        false => f32::INFINITY,
    }
}

fn groups(cards: Vec<Candidate>) -> Vec<Vec<Candidate>> {
    let pairs = (0..cards.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    let links = pairs.map(|(a, b)| (distance(&cards[a].quad, &cards[b].quad), a, b));
    let mut links: Vec<_> = links.filter(|link| link.0.is_finite()).collect();
    sort_by_number(&mut links, |link| link.0);
    let (mut owners, mut parted): (Vec<usize>, _) = ((0..cards.len()).collect(), Vec::new());
    for (distance, a, b) in links {
        let pair @ [kept, joining] = [owners[a].min(owners[b]), owners[a].max(owners[b])];
        if kept == joining || parted.contains(&pair) {
            continue;
        }
        let [one, other] = pair.map(|owner| {
            let members = cards.iter().zip(&owners).filter(|(_, each)| **each == owner);
            members.map(|(card, _)| card).collect::<Vec<_>>()
        });
        let (fewer, more) = (one.len().min(other.len()), one.len().max(other.len()));
        let share_a_card = || one.iter().any(|a| other.iter().any(|b| a.is_twin_of(b)));
        let is_stray = distance > APART && fewer == 1 && more >= FEWEST_CARDS - 1;
        if fewer >= FEWEST_CARDS && (distance > APART || distance > NEXT_DOOR && share_a_card()) {
            parted.push(pair);
        } else if !is_stray {
            owners.iter_mut().filter(|owner| **owner == joining).for_each(|owner| *owner = kept);
        }
    }
    let mut groups = vec![Vec::new(); cards.len()];
    cards.into_iter().zip(owners).for_each(|(card, owner)| groups[owner].push(card));
    groups.retain(|group| !group.is_empty());
    groups
}
