//! Names all cards jointly: a card's symbols vote, and no card lies twice.
//!
//! The surest card takes its name first, and each later one the likeliest name that is still free.

use gamevision_core::DoubtKind;
use gamevision_core::statistics::sort_by_number;

use super::groups::Group;
use super::inks::{self, Ink};
use super::reading::{Concern, Gap, Seen};
use super::table::{Found, Table};
use crate::card::DECK_SIZE;
use crate::{Card, Number};

/// A name that is less likely than this is no alternative.
const FAR_FETCHED: f32 = 0.01;

/// The most alternatives that a doubt lists.
const MOST_ALTERNATIVES: usize = 3;

/// The names that a card may have, likeliest first, with their probabilities.
type Names = Vec<(Card, f32)>;

/// The table's cards in order, and those left out because they repeat another.
pub(super) fn name_cards(table: &Table, least_confidence: f32) -> (Vec<Seen>, Vec<Gap>) {
    let groups: Vec<&Group> = table.cards.iter().map(|card| &card.group).collect();
    let inks = inks::share(&groups);
    let names: Vec<Names> =
        groups.iter().zip(&inks).map(|(group, ink)| names(group, ink)).collect();
    let mut surest_first: Vec<usize> = (0..names.len()).collect();
    surest_first.sort_by(|&a, &b| names[b][0].1.total_cmp(&names[a][0].1));
    let mut holders = [None; DECK_SIZE];
    for index in surest_first {
        let is_open = |(card, chance): &&(Card, f32)| {
            *chance > FAR_FETCHED && holders[card.index()].is_none()
        };
        if let Some((card, _)) = names[index].iter().find(is_open) {
            holders[card.index()] = Some(index);
        }
    }
    let (mut cards, mut gaps) = (Vec::new(), Vec::new());
    for (index, found) in table.cards.iter().enumerate() {
        let Some(card) = Card::deck().find(|card| holders[card.index()] == Some(index)) else {
            gaps.push(Gap { quad: found.quad, repeats: Some(names[index][0].0) });
            continue;
        };
        // Another card's name is free only as far as that card may be wrong, or would swap.
        let freedom = |name: Card| match holders[name.index()] {
            Some(holder) if holder != index => 1.0 - chance_of(&names[holder], name),
            _ => 1.0,
        };
        let weighed = names[index].iter().map(|&(name, chance)| (name, chance * freedom(name)));
        cards.push(judge(
            found,
            &inks[index],
            card,
            &names[index],
            normalized(weighed.collect()),
            least_confidence,
        ));
    }
    (cards, gaps)
}

/// How sure it is that `found` is `card`, given its chances `alone` and among the others.
fn judge(
    found: &Found,
    ink: &Ink,
    card: Card,
    alone: &Names,
    jointly: Names,
    least_confidence: f32,
) -> Seen {
    let symbols = &found.group.symbols;
    let counted = found.count_confidence;
    let confidence = chance_of(&jointly, card)
        * counted
        * if found.is_lopsided || ink.is_ambiguous { 0.5 } else { 1.0 };
    let with_count = |count| {
        Some(Card::new(Number::from_count(count)?, card.color(), card.shading(), card.shape()))
    };
    let concern = |kind, reason, others: &Names, recount: Option<Card>| {
        let others = others.iter().filter(|(name, chance)| *name != card && *chance > FAR_FETCHED);
        let alternatives = recount.into_iter().chain(others.map(|(name, _)| *name));
        Some(Concern { kind, reason, alternatives: alternatives.take(MOST_ALTERNATIVES).collect() })
    };
    let concern = if alone[0].0 != card && alone[0].1 >= least_confidence {
        concern(DoubtKind::Overridden, "looks more like a card that lies elsewhere", alone, None)
    } else if found.is_lopsided {
        let reason = "may be partly hidden, and have more symbols";
        concern(DoubtKind::Uncertain, reason, &jointly, with_count(symbols.len() + 1))
    } else if ink.is_ambiguous {
        concern(
            DoubtKind::Uncertain,
            "has an ink that is not one of the usual three",
            &jointly,
            None,
        )
    } else if confidence < least_confidence {
        let fewer = with_count(symbols.len() - 1).filter(|_| counted < least_confidence);
        concern(DoubtKind::Uncertain, "is hard to make out", &jointly, fewer)
    } else {
        None
    };
    Seen { card, quad: Some(found.quad), confidence, concern }
}

fn names(group: &Group, ink: &Ink) -> Names {
    let count = group.symbols.len();
    let [color, shading, shape] = [ink.chances, group.chances(1), group.chances(2)];
    let chance = |card: Card| {
        color[card.color() as usize]
            * shading[card.shading() as usize]
            * shape[card.shape() as usize]
    };
    let cards = Card::deck().filter(|card| card.number().count() == count);
    normalized(cards.map(|card| (card, chance(card))).collect())
}

fn normalized(mut names: Names) -> Names {
    let total: f32 = names.iter().map(|(_, chance)| chance).sum();
    names.iter_mut().for_each(|(_, chance)| *chance /= total);
    sort_by_number(&mut names, |each| -each.1);
    names
}

fn chance_of(names: &Names, card: Card) -> f32 {
    names.iter().find(|(name, _)| *name == card).map_or(0.0, |(_, chance)| *chance)
}
