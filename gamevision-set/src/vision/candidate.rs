//! Whether a group of symbols is a card.
//!
//! Some are beyond question: sure symbols on blank paper, of a standard shape, boxed or in a row.
//! These set the size, the paper and the ink that their neighbours should have. No single oddity
//! rules a card out, since shade or a stain explains one. So oddities are counted, against what
//! speaks for it.

use gamevision_core::Result;
use gamevision_core::geometry::Quad;
use gamevision_core::statistics::{median, quantile, sort_by_number};

use super::detect::network::{logit, sigmoid};
use super::detect::patch::Rgb;
use super::detect::pyramid::Pyramid;
use super::groups::Group;
use super::outline::{EDGE_TOLERANCE, Outline, PRINTED_CARD};
use super::symbols::UNMISTAKABLE;

/// The probability above which a symbol is sure.
const SURE: f32 = 0.9;

/// The most clutter around a card beyond question. Twice this is an oddity.
const BLANK: f32 = 0.12;

/// How many of the nearest sure cards a card is compared with. Perspective and light change over a
/// table, but slowly.
const NEIGHBORS: usize = 7;

/// The most by which a card differs in size from its neighbours. The box has smaller ones on it.
pub(super) const SIZE_RANGE: f32 = 1.7;

/// Boxes that differ in area by less than this factor are one deck's cards, whatever their symbols.
const SAME_BOX: f32 = 1.2;

/// Papers differ if any channel's share of the light differs by this, or their brightness by this
/// factor. Shade and a second lamp seldom do as much.
const OTHER_TINT: f32 = 0.09;
const OTHER_BRIGHTNESS: f32 = 2.5;

/// Ink with less chroma than this is grey, like print, stone and shadow.
const GRAY: f32 = 0.035;

/// With more than this it is plainly coloured.
pub(super) const COLORED: f32 = 0.1;

/// A picture of one card ends within this many half lengths of its symbols, on both sides.
const CROP: f32 = 3.5;

/// One symbol more or less moves a card's middle by over one half width. Edges are found to within
/// this many.
const OFF_CENTER: f32 = 0.85;

/// The logit that a count gains for each half width by which it centres the symbols better.
const BALANCE_WEIGHT: f32 = 3.0;

/// A card, not yet named.
#[derive(Clone)]
pub(super) struct Found {
    pub(super) group: Group,
    pub(super) quad: Quad,
    /// The probability that its symbols are counted right, as far as they can be seen.
    pub(super) count_confidence: f32,
    /// Whether it may have more symbols than can be seen.
    pub(super) may_be_hidden: bool,
    /// Whether all four edges show.
    pub(super) is_boxed: bool,
    /// Whether it shows that the picture is of SET.
    pub(super) is_proof: bool,
}

/// The groups that are cards, and the places of those that are too odd to be named, but too much
/// like a card to be passed over.
pub(super) fn sort(pyramid: &Pyramid, groups: Vec<Group>) -> Result<(Vec<Found>, Vec<Quad>)> {
    let candidates = groups.into_iter().map(|group| Candidate::new(pyramid, group));
    let candidates: Vec<Candidate> = candidates.collect::<Result<_>>()?;
    let (mut cards, mut suspects) = (Vec::new(), Vec::new());
    for candidate in &candidates {
        let Candidate { group, outline, count_confidence } = candidate;
        let mut near: Vec<&Candidate> = candidates.iter().filter(|each| each.is_sure()).collect();
        sort_by_number(&mut near, |other| (other.group.frame.center - group.frame.center).norm());
        near.truncate(NEIGHBORS);
        let is_in_line = candidate.is_in_line(&near);
        let Some(expected) = candidate.expected_edges(&near, is_in_line) else { continue };
        let quad = outline.quad(&group.frame, expected);
        near.retain(|other| !std::ptr::eq(*other, candidate));
        match candidate.oddness(&near, expected, is_in_line) {
            _ if !candidate.is_likely(expected) => {}
            0 => cards.push(Found {
                group: group.clone(),
                quad,
                count_confidence: *count_confidence,
                may_be_hidden: candidate.may_be_hidden(expected[1]),
                is_boxed: candidate.box_area().is_some(),
                is_proof: candidate.is_proof(pyramid),
            }),
            1 => suspects.push(quad),
            _ => {}
        }
    }
    Ok((cards, suspects))
}

/// A group of symbols, and what surrounds it.
struct Candidate {
    group: Group,
    outline: Outline,
    count_confidence: f32,
}

impl Candidate {
    /// Symbols stand in the middle of their card, so its edges decide whether a faint one counts.
    fn new(pyramid: &Pyramid, group: Group) -> Result<Self> {
        let outline = Outline::find(pyramid, &group)?;
        let Some((rest, presence)) =
            group.without_weakest().filter(|&(_, chance)| chance < UNMISTAKABLE)
        else {
            return Ok(Self { count_confidence: group.presence(), group, outline });
        };
        let fewer = Self::new(pyramid, rest)?;
        let penalty =
            |outline: &Outline| outline.imbalance().unwrap_or(OFF_CENTER).min(1.5 * OFF_CENTER);
        let balance = BALANCE_WEIGHT * (penalty(&fewer.outline) - penalty(&outline));
        let chance = sigmoid(logit(presence) + balance);
        Ok(if chance > 0.5 {
            // Edges alone don't make a symbol sure.
            let count_confidence = chance.min(group.presence()).min(presence.sqrt());
            Self { count_confidence, group, outline }
        } else {
            Self { count_confidence: fewer.count_confidence.min(1.0 - chance), ..fewer }
        })
    }

    /// Whether it is worth weighing. A part of a symbol is easily imagined, but not a row of whole
    /// ones with edges where they are `expected`.
    fn is_likely(&self, expected: [f32; 2]) -> bool {
        let mut symbols = self.group.symbols.iter();
        self.group.whole_symbols() > 1 && self.outline.fits(expected)
            || symbols.any(|each| each.presence * each.wholeness > 0.5 || each.presence > SURE)
    }

    /// Whether it completes a row, or a parallelogram, of the cards `near` it.
    fn is_in_line(&self, near: &[&Self]) -> bool {
        let frame = self.group.frame;
        let others = near.iter().filter(|other| !std::ptr::eq(**other, self));
        let offsets: Vec<_> = others.map(|other| other.group.frame.center - frame.center).collect();
        let sums = || offsets.iter().flat_map(|a| offsets.iter().map(move |b| a + b));
        offsets.iter().any(|c| sums().any(|sum| (sum - c).norm() < frame.size() / 2.0))
    }

    /// Whether it is a card, given that the picture is of SET.
    fn is_sure(&self) -> bool {
        let Self { group, outline, .. } = self;
        group.presence() > SURE
            && group.whole_symbols() > 0
            && outline.clutter < BLANK
            && (group.is_familiar() || self.box_area().is_some() || group.whole_symbols() > 1)
    }

    /// A letter O can be sure, but it is seldom also two of these: unmistakable; coloured or boxed
    /// like a card; the picture's whole subject. Other games have circles and triangles in boxes,
    /// but not coloured ones in a row.
    fn is_proof(&self, pyramid: &Pyramid) -> bool {
        let Self { group, outline, .. } = self;
        let is_subject =
            [-1.0, 1.0].iter().all(|side| !pyramid.contains(group.frame.at(side * CROP, 0.0)));
        let (is_unmistakable, is_colored) =
            (group.presence() > UNMISTAKABLE, group.chroma() > COLORED);
        self.is_sure()
            && match group.is_familiar() {
                true => {
                    count(&[is_unmistakable, is_colored || outline.is_roomy(), is_subject]) >= 2
                }
                false => is_colored && group.whole_symbols() > 1,
            }
    }

    fn box_area(&self) -> Option<f32> {
        let [along, across] = self.outline.half_sides()?;
        Some(along * across * self.group.frame.size().powi(2))
    }

    /// From its middle to its ends, in pixels.
    fn box_length(&self) -> Option<f32> {
        Some(self.outline.half_sides()?[1] * self.group.frame.across.norm())
    }

    /// How far its edges should be from its middle, in its symbols' units, going by the sure cards
    /// `near` it. There is no answer if it is of another size than they.
    fn expected_edges(&self, near: &[&Self], is_in_line: bool) -> Option<[f32; 2]> {
        let areas = median(near.iter().filter_map(|each| each.box_area()));
        let slack = if is_in_line { SIZE_RANGE } else { SAME_BOX };
        let lengths = median(near.iter().filter_map(|each| each.box_length()));
        let agree = |theirs: Option<f32>, own: Option<f32>, factor| {
            theirs.zip(own).is_some_and(|(theirs, own)| is_within(own / theirs, factor))
        };
        // Between two symbols that were missed, a third seems boxed, but too tightly.
        if agree(areas, self.box_area(), slack) && agree(lengths, self.box_length(), SIZE_RANGE) {
            return self.outline.half_sides();
        }
        let size = median(near.iter().map(|each| each.group.frame.size()))?;
        let is_loose = !is_in_line && self.outline.distances(0).iter().all(Option::is_none);
        let range = if is_loose { SAME_BOX * SAME_BOX } else { SIZE_RANGE };
        is_within(size / self.group.frame.size(), range).then(|| {
            [0, 1].map(|axis| {
                let distances = near.iter().flat_map(|each| each.outline.distances(axis)).flatten();
                let are_mostly_seen = distances.clone().count() > near.len();
                // A faint edge is passed over for one further out, so errors are mostly too far.
                quantile(distances, 1.0 / 3.0)
                    .filter(|_| are_mostly_seen)
                    .unwrap_or(PRINTED_CARD[axis])
            })
        })
    }

    /// By how many its oddities outnumber its merits.
    fn oddness(&self, near: &[&Self], expected: [f32; 2], is_in_line: bool) -> usize {
        let Self { group, outline, .. } = self;
        let is_unlike = |is_like: &dyn Fn(&Group) -> bool| {
            !near.is_empty() && !near.iter().any(|other| is_like(&other.group))
        };
        let is_row = group.symbols.len() > 1;
        // A low camera makes the standard shapes round.
        let is_standard = group.appearances[2].words.xyz().sum() > 0.5
            && near.iter().any(|other| other.group.is_familiar());
        let is_strange = !is_standard && !group.is_familiar() && group.whole_symbols() > 0;
        // Such as a button or an icon.
        let is_loose = is_strange && !is_row && !is_in_line && self.box_area().is_none();
        let is_gray = group.chroma() < GRAY && !is_in_line;
        let oddities = [
            group.presence() < SURE,
            group.whole_symbols() == 0,
            outline.clutter > 2.0 * BLANK,
            is_unlike(&|other| is_same_paper(other.paper(), group.paper())),
            is_strange && is_unlike(&|other| other.is_like(group, 2)),
            is_unlike(&|other| {
                is_within(other.frame.elongation() / group.frame.elongation(), SIZE_RANGE)
            }),
            is_gray && group.presence() < UNMISTAKABLE,
            is_gray && is_unlike(&|other| other.chroma() < COLORED),
        ];
        let is_sure_row = is_row && group.presence() > UNMISTAKABLE;
        let merits = [outline.fits(expected), is_in_line, is_row, is_sure_row];
        // However well its card lies, one symbol far larger than any other is a label or a thumb.
        let is_patch = !is_row
            && is_unlike(&|other| group.frame.size() < SAME_BOX * SAME_BOX * other.frame.size());
        let oddness = (count(&oddities) + 2 * usize::from(is_loose)).saturating_sub(count(&merits));
        oddness.max(usize::from(is_patch))
    }

    /// Whether something ends the card too near its symbols or on them, and the other end doesn't
    /// vouch for their count by being where it is `expected`.
    fn may_be_hidden(&self, expected: f32) -> bool {
        let (count, whole) = (self.group.symbols.len(), self.group.whole_symbols());
        let nearest = self.outline.distances(1).into_iter().flatten().fold(expected, f32::min);
        let is_cut = whole < count || nearest < (1.0 - EDGE_TOLERANCE) * expected;
        let mut ends = self.outline.seen_ends();
        whole == 0 || count < 3 && is_cut && ends.all(|end| (end - expected).abs() > OFF_CENTER)
    }
}

fn count(facts: &[bool]) -> usize {
    facts.iter().filter(|&&holds| holds).count()
}

pub(super) fn is_within(ratio: f32, factor: f32) -> bool {
    ratio.max(ratio.recip()) < factor
}

fn is_same_paper(a: Rgb, b: Rgb) -> bool {
    (a / a.sum() - b / b.sum()).amax() < OTHER_TINT
        && is_within(a.sum() / b.sum(), OTHER_BRIGHTNESS)
}
