//! Names all cards jointly: each has one of the table's kinds of ink, fill and shape, and no card
//! lies twice.
//!
//! The surest card takes its name first, and each later one the likeliest name that is still free.

use gamevision_core::DoubtKind;
use gamevision_core::nalgebra::Vector3;
use gamevision_core::statistics::sort_by_number;

use super::candidate::Found;
use super::deck::Deck;
use super::detect::network::{Appearance, WORDS};
use super::detect::pyramid::Pyramid;
use super::reading::{Cause, Concern, Gap, Seen};
use super::table::Table;
use super::{pool, silhouette, wording};
use crate::card::DECK_SIZE;
use crate::{Card, Number};

/// A name that is less likely than this is no alternative.
const FAR_FETCHED: f32 = 0.01;

/// Where more than this part of the shapes have no name, the network is out of its depth: they are
/// measured instead, and its opinion counts only this much.
const NAMELESS: f32 = 0.2;

/// Ink with less chroma than this has none at all. Even thin purple in poor light has more.
const COLORLESS: f32 = 0.01;

/// The most alternatives that a doubt lists.
const MOST_ALTERNATIVES: usize = 3;

/// The names that a card may have, likeliest first, with their probabilities.
type Names = Vec<(Card, f32)>;

/// The table's cards in order, those left out because they repeat another, and their deck.
pub(super) fn name_cards(
    pyramid: &Pyramid,
    table: &Table,
    least_confidence: f32,
) -> (Vec<Seen>, Vec<Gap>, Deck) {
    let pooled = pooled(pyramid, &table.cards);
    let names = |(index, found): (usize, &Found)| {
        names(found.group.symbols.len(), pooled.each_ref().map(|chances| chances[index]))
    };
    let names: Vec<Names> = table.cards.iter().enumerate().map(names).collect();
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
    let held = |index| Card::deck().find(|card| holders[card.index()] == Some(index));
    let (mut cards, mut gaps, mut examples) = (Vec::new(), Vec::new(), Vec::new());
    for (index, found) in table.cards.iter().enumerate() {
        let Some(card) = held(index) else {
            gaps.push(Gap { quad: found.quad, cause: Cause::Repeats(names[index][0].0) });
            continue;
        };
        // Another card's name is free only as far as that card may be wrong, or would swap.
        let freedom = |name: Card| match holders[name.index()] {
            Some(holder) if holder != index => 1.0 - chance_of(&names[holder], name),
            _ => 1.0,
        };
        let weighed = names[index].iter().map(|&(name, chance)| (name, chance * freedom(name)));
        let has_twin = names
            .iter()
            .filter(|other| other[0].0 == card && other[0].1 > least_confidence)
            .count()
            > 1;
        let chances = [&names[index], &normalized(weighed.collect())];
        cards.push(judge(found, card, chances, has_twin, least_confidence));
        examples.push((card, &found.group));
    }
    (cards, gaps, wording::deck(&examples))
}

/// For ink, fill and shape, each card's probability of each value.
fn pooled(pyramid: &Pyramid, cards: &[Found]) -> [Vec<[f32; 3]>; 3] {
    let [inks, fills, mut shapes] = [0, 1, 2].map(|attribute| {
        cards.iter().map(|card| card.group.appearances[attribute]).collect::<Vec<_>>()
    });
    let nameless: f32 = shapes.iter().map(|shape| shape.words[WORDS[2].len() - 1]).sum();
    if nameless > NAMELESS * cards.len() as f32 {
        for (shape, card) in shapes.iter_mut().zip(cards) {
            (shape.descriptor, shape.logits) =
                (silhouette::descriptor(pyramid, &card.group), NAMELESS * shape.logits);
        }
    }
    // Two tints can be closer than any two inks or shapes. Cards that would be twins tell them apart.
    let are_twins = |&[a, b]: &[usize; 2]| cards[a].group.is_twin_of(&cards[b].group);
    let pairs = (0..cards.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
    let twins: Vec<_> = pairs.filter(are_twins).collect();
    [ink_chances(&inks, cards), pool::chances(&fills, &twins), pool::chances(&shapes, &[])]
}

/// The pooled inks, made unsure where the picture may have changed one: compression takes all colour
/// from thin lines, and glare shifts one card's hue until it seems a kind of its own.
fn ink_chances(inks: &[Appearance], cards: &[Found]) -> Vec<[f32; 3]> {
    let mut chances = pool::chances(inks, &[]);
    let kinds: Vec<_> = chances.iter().map(|&chances| Vector3::from(chances).imax()).collect();
    let words: Vec<_> = inks.iter().map(|ink| WORDS[0][ink.words.imax()]).collect();
    let is_shared = |own: usize, by: &dyn Fn(usize) -> bool| {
        (0..cards.len()).any(|other| other != own && by(other))
    };
    for (own, chances) in chances.iter_mut().enumerate() {
        let is_faded = cards[own].group.chroma() < COLORLESS && words[own] != "black";
        let is_outlier = !is_shared(own, &|other| kinds[other] == kinds[own])
            && is_shared(own, &|other| words[other] == words[own]);
        if is_faded || is_outlier {
            *chances = chances.map(|chance| chance.midpoint(1.0 / 3.0));
        }
    }
    chances
}

/// How sure it is that `found` is `card`, given its chances alone and among the others.
fn judge(
    found: &Found,
    card: Card,
    [alone, jointly]: [&Names; 2],
    has_twin: bool,
    least_confidence: f32,
) -> Seen {
    let (count, counted) = (found.group.symbols.len(), found.count_confidence);
    let toss = if found.may_be_hidden || has_twin { 0.5 } else { 1.0 };
    let confidence = chance_of(jointly, card) * counted * toss;
    let concern = |kind, reason, others: &Names, recount: Option<usize>| {
        let recount = recount.and_then(Number::from_count);
        let recount = recount.map(|n| Card::new(n, card.color(), card.shading(), card.shape()));
        let others = others.iter().filter(|(name, chance)| *name != card && *chance > FAR_FETCHED);
        let alternatives = recount.into_iter().chain(others.map(|(name, _)| *name));
        Some(Concern { kind, reason, alternatives: alternatives.take(MOST_ALTERNATIVES).collect() })
    };
    let concern = if alone[0].0 != card && alone[0].1 >= least_confidence {
        concern(DoubtKind::Overridden, "looks more like a card that lies elsewhere", alone, None)
    } else if found.may_be_hidden {
        let reason = "may be partly hidden, and have more symbols";
        concern(DoubtKind::Uncertain, reason, jointly, Some(count + 1))
    } else if has_twin {
        concern(DoubtKind::Inconsistent, "looks just like another card", jointly, None)
    } else if confidence < least_confidence {
        let fewer = (counted < least_confidence).then_some(count - 1);
        concern(DoubtKind::Uncertain, "is hard to make out", jointly, fewer)
    } else {
        None
    };
    Seen { card, quad: Some(found.quad), confidence, concern }
}

fn names(count: usize, [color, shading, shape]: [[f32; 3]; 3]) -> Names {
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
