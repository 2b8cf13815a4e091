//! Whether a group of symbols is a card.
//!
//! Some are beyond question: sure symbols on blank paper. One table has one deck, so these set the
//! size, the paper and the ink that the rest should have. No single oddity rules a card out, since
//! shade or a stain explains one. So oddities are counted, against what speaks for it.

use gamevision_core::Result;
use gamevision_core::statistics::median;

use super::detect::network::{logit, sigmoid};
use super::detect::patch::Rgb;
use super::detect::pyramid::Pyramid;
use super::groups::Group;
use super::outline::Outline;
use super::symbols::UNMISTAKABLE;

/// The probability above which a symbol is sure.
const SURE: f32 = 0.9;

/// The clutter around a card beyond question, and that from which each oddity is counted.
pub(super) const BLANK: f32 = 0.12;
const CLUTTERED: [f32; 2] = [0.2, 0.4];

/// How many of the nearest sure cards a card is compared with. Perspective and light change over a
/// table, but slowly.
const NEIGHBORS: usize = 5;

/// The most by which a card differs in size from its neighbours. The box has smaller ones on it.
const SIZE_RANGE: f32 = 1.7;

/// Papers differ if any channel's share of the light differs by this, or their brightness by this
/// factor. Shade and a second lamp seldom do as much.
const OTHER_TINT: f32 = 0.09;
const OTHER_BRIGHTNESS: f32 = 2.5;

/// Ink with less chroma than this is grey, like print, stone and shadow.
const GRAY: f32 = 0.035;

/// With more than this it is plainly coloured.
const COLORED: f32 = 0.1;

/// A picture of one card ends within this many half lengths of its symbols, on both sides.
const CROP: f32 = 3.5;

/// One symbol more or less moves a card's middle by over one half width. Edges are found to within
/// this many.
const OFF_CENTER: f32 = 0.85;

/// The logit that a count gains for each half width by which it centres the symbols better.
const BALANCE_WEIGHT: f32 = 3.0;

/// A group of symbols, and what surrounds it.
pub(super) struct Candidate {
    pub(super) group: Group,
    pub(super) outline: Outline,
    /// The probability that the symbols are counted right, as far as they can be seen.
    pub(super) count_confidence: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Card,
    /// Too odd to be named, but too much like a card to be passed over.
    Suspect,
    SomethingElse,
}

impl Candidate {
    /// Symbols stand in the middle of their card, so its edges decide whether a faint one counts.
    pub(super) fn new(pyramid: &Pyramid, group: Group) -> Result<Self> {
        let outline = Outline::find(pyramid, &group)?;
        let Some((rest, presence)) = group.without_weakest().filter(|&(_, chance)| chance < SURE)
        else {
            return Ok(Self { count_confidence: group.presence(), group, outline });
        };
        let fewer = Self::new(pyramid, rest)?;
        let penalty =
            |outline: &Outline| outline.imbalance().unwrap_or(OFF_CENTER).min(1.5 * OFF_CENTER);
        let balance = BALANCE_WEIGHT * (penalty(&fewer.outline) - penalty(&outline));
        let chance = sigmoid(logit(presence) + balance);
        Ok(if chance > 0.5 {
            Self { count_confidence: chance.min(group.presence()), group, outline }
        } else {
            Self { count_confidence: fewer.count_confidence.min(1.0 - chance), ..fewer }
        })
    }

    /// Whether it is a card, given that the picture is of SET.
    pub(super) fn is_sure(&self) -> bool {
        self.group.presence() > SURE && self.outline.clutter < BLANK
    }

    /// Whether it shows that the picture is of SET. A letter O can be sure, but it is seldom also
    /// two of these: unmistakable; coloured or boxed like a card; the picture's whole subject.
    pub(super) fn is_proof(&self, pyramid: &Pyramid) -> bool {
        let Self { group, outline, .. } = self;
        let is_subject =
            [-1.0, 1.0].iter().all(|side| !pyramid.contains(group.frame.at(side * CROP, 0.0)));
        let is_cardlike = group.chroma() > COLORED || outline.is_box();
        self.is_sure() && count(&[group.presence() > UNMISTAKABLE, is_cardlike, is_subject]) >= 2
    }

    /// Compares it with the `sure` cards, whose edges lie at the `typical` distances.
    pub(super) fn verdict(&self, sure: &[&Self], typical: [f32; 2]) -> Verdict {
        let Self { group, outline, .. } = self;
        let mut near: Vec<&Group> = sure.iter().map(|each| &each.group).collect();
        near.retain(|other| !std::ptr::eq(*other, group));
        near.sort_by_key(|other| (other.frame.center - group.frame.center).norm() as u32);
        near.truncate(NEIGHBORS);
        let sizes = near.iter().chain([&group]).map(|each| each.frame.size() / group.frame.size());
        if !median(sizes).is_some_and(|ratio| is_within(ratio, SIZE_RANGE)) {
            return Verdict::SomethingElse;
        }
        let is_unlike = |is_like: &dyn Fn(&Group) -> bool| {
            !near.is_empty() && !near.iter().any(|other| is_like(other))
        };
        let oddities = [
            group.presence() < SURE,
            group.presence() < 0.5,
            outline.clutter > CLUTTERED[0],
            outline.clutter > CLUTTERED[1],
            is_unlike(&|other| is_same_paper(other.paper(), group.paper())),
            group.chroma() < GRAY && group.presence() < UNMISTAKABLE,
            group.chroma() < GRAY && is_unlike(&|other| other.chroma() < COLORED),
        ];
        let is_row = group.symbols.len() > 1;
        let merits = [outline.fits(typical), is_row, is_row && group.presence() > UNMISTAKABLE];
        match count(&oddities).saturating_sub(count(&merits)) {
            0 if group.presence() > 0.5 => Verdict::Card,
            0 | 1 => Verdict::Suspect,
            _ => Verdict::SomethingElse,
        }
    }

    /// Whether one end of the card is too near its symbols, and the other doesn't vouch for them by
    /// being `typical`. What is covered or cut off may then hold another symbol.
    pub(super) fn is_lopsided(&self, typical: f32) -> bool {
        let errors = self.outline.distances(1).map(|distance| Some(distance? - typical));
        self.group.symbols.len() < 3
            && errors.iter().flatten().any(|&error| error < -OFF_CENTER)
            && errors.iter().flatten().all(|error| error.abs() > OFF_CENTER)
    }
}

fn count(facts: &[bool]) -> usize {
    facts.iter().filter(|&&holds| holds).count()
}

fn is_within(ratio: f32, factor: f32) -> bool {
    ratio.max(ratio.recip()) < factor
}

pub(super) fn is_same_paper(a: Rgb, b: Rgb) -> bool {
    (a / a.sum() - b / b.sum()).amax() < OTHER_TINT
        && is_within(a.sum() / b.sum(), OTHER_BRIGHTNESS)
}
