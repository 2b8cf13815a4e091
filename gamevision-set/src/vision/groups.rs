//! Symbols joined into cards: up to three that are alike and stand evenly side by side.
//!
//! The closest pairs join first. No two cards are the same, so symbols that look the same and fit
//! one row are on one card, even if no edge can be seen between cards.

use gamevision_core::geometry::{Point, Vector};
use gamevision_core::statistics::{quantile, sort_by_number};
use gamevision_core::{Result, color};

use super::detect::frame::Frame;
use super::detect::network::Appearance;
use super::detect::patch::{Rgb, hue};
use super::detect::pyramid::Pyramid;
use super::symbols::Symbol;

/// Up to this distance, in half widths, there is no room for two cards' margins between symbols. So
/// they join even if glare has changed one's looks.
const CLOSE: f32 = 3.4;

/// Up to this distance, symbols join if they look the same.
const FARTHEST: f32 = 7.0;

/// How far a neighbour may be off to one end, for each half width of distance.
const MOST_SKEW: f32 = 0.3;

/// A low camera can make a symbol look less elongated than this. Which way it points is then a
/// guess, so a neighbour may be on any side.
const ROUND: f32 = 1.65;

/// The most by which neighbours differ in size, and the two steps of a row of three in length.
const MOST_UNEVEN: f32 = 1.4;

/// Symbols differ in an attribute if their descriptors are further apart than this.
const DIFFERENT: f32 = 0.4;

/// A line between two symbols is a card's edge if it has less than this part of the paper's light.
const EDGE_LIGHT: f32 = 0.8;

/// The symbols of one card.
#[derive(Clone, Debug)]
pub(super) struct Group {
    pub(super) symbols: Vec<Symbol>,
    /// The frame that a symbol in the middle of the card would have.
    pub(super) frame: Frame,
    /// Ink, fill and shape. The symbols share their print, light and blur, so this is their mean
    /// rather than their sum.
    pub(super) appearances: [Appearance; 3],
}

impl Group {
    fn new(symbols: Vec<Symbol>) -> Self {
        let center = symbols.iter().map(|symbol| symbol.frame.center.coords).sum::<Vector>();
        let first = symbols[0].frame;
        let mean = |axis: fn(&Frame) -> Vector| {
            // Round symbols may have their axes exchanged, so each gives its ellipse's radius.
            let radius = |symbol: &Symbol| symbol.frame.local(axis(&first)).norm().recip();
            axis(&first) * symbols.iter().map(radius).sum::<f32>() / symbols.len() as f32
        };
        let mut frame = Frame {
            center: Point::from(center / symbols.len() as f32),
            along: mean(|frame| frame.along),
            across: mean(|frame| frame.across),
        };
        // A row of symbols gives the card's direction better than any one of them does.
        if let Some(second) = symbols.get(1) {
            let way = frame.local(second.frame.center - first.center).normalize();
            if way.x.abs() > 2.0 * MOST_SKEW {
                frame.along = frame.vector(Vector::new(way.y, -way.x));
                frame.across = first.vector(way);
            } else {
                frame.across = frame.vector(way);
            }
        }
        let appearances = [0, 1, 2].map(|attribute| {
            let weight = |each: &Symbol| each.presence * (1.0 + each.wholeness).powi(3);
            Appearance::mean(
                symbols.iter().map(|each| (&each.appearances[attribute], weight(each))),
            )
        });
        Self { symbols, frame, appearances }
    }

    /// The group without its least likely symbol, if that leaves a row, and that symbol's probability.
    pub(super) fn without_weakest(&self) -> Option<(Self, f32)> {
        let mut symbols = self.symbols.clone();
        sort_by_number(&mut symbols, |each| -each.presence);
        let weakest = symbols.pop()?;
        let is_at_an_end = self.frame.locate(weakest.frame.center).y.abs() > 0.5;
        is_at_an_end.then(|| (Self::new(symbols), weakest.presence))
    }

    /// How far the outermost symbols reach from the middle, in half widths.
    pub(super) fn reach(&self) -> f32 {
        let offsets = self.symbols.iter().map(|symbol| self.frame.locate(symbol.frame.center).y);
        1.0 + offsets.fold(0.0, f32::max)
    }

    /// The probability of the likeliest symbol, and so that there is a card at all.
    pub(super) fn presence(&self) -> f32 {
        self.symbols.iter().map(|symbol| symbol.presence).fold(0.0, f32::max)
    }

    /// How many of the symbols are neither covered nor cut off.
    pub(super) fn whole_symbols(&self) -> usize {
        self.symbols.iter().filter(|symbol| symbol.wholeness > 0.5).count()
    }

    /// Whether it has one of the standard shapes.
    pub(super) fn is_familiar(&self) -> bool {
        self.symbols.iter().any(Symbol::is_familiar)
    }

    /// The colour of the paper.
    pub(super) fn paper(&self) -> Rgb {
        self.symbols.iter().map(|symbol| symbol.paper).sum::<Rgb>() / self.symbols.len() as f32
    }

    /// How far the ink is from grey: about 1 for a pure solid.
    pub(super) fn chroma(&self) -> f32 {
        let ink = self.symbols.iter().map(|symbol| symbol.ink).sum::<Rgb>();
        Vector::from(hue(ink)).norm() / self.symbols.len() as f32
    }

    /// Whether the two have the same ink (0), fill (1) or shape (2).
    pub(super) fn is_like(&self, other: &Self, attribute: usize) -> bool {
        is_same(&self.appearances[attribute], &other.appearances[attribute])
    }

    /// Whether the two would be the same card, were they from one deck.
    pub(super) fn is_twin_of(&self, other: &Self) -> bool {
        self.symbols.len() == other.symbols.len()
            && differences(&self.appearances, &other.appearances) == 0
    }
}

/// Puts every symbol into one group.
pub(super) fn join(pyramid: &Pyramid, symbols: &[Symbol]) -> Result<Vec<Group>> {
    let pairs = (0..symbols.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    let mut links: Vec<_> =
        pairs.filter_map(|(a, b)| Some((link(&symbols[a], &symbols[b])?, a, b))).collect();
    // Whole symbols join first, so that an imagined part of one can't take a true one's place.
    let is_whole = |index: usize| symbols[index].presence * symbols[index].wholeness > 0.5;
    sort_by_number(&mut links, |link| link.0);
    links.sort_by_key(|&(_, a, b)| !(is_whole(a) && is_whole(b)));
    let mut owners: Vec<usize> = (0..symbols.len()).collect();
    for (_, a, b) in links {
        let joined = [owners[a], owners[b]];
        let members: Vec<_> = (0..owners.len()).filter(|&i| joined.contains(&owners[i])).collect();
        if joined[0] != joined[1]
            && is_row(&members.iter().map(|&i| symbols[i].frame.center).collect::<Vec<_>>())
            && !is_edge_between(pyramid, &symbols[a], &symbols[b])?
        {
            members.into_iter().for_each(|member| owners[member] = joined[0]);
        }
    }
    let mut groups = vec![Vec::new(); symbols.len()];
    symbols.iter().zip(owners).for_each(|(symbol, owner)| groups[owner].push(symbol.clone()));
    Ok(groups.into_iter().filter(|group| !group.is_empty()).map(Group::new).collect())
}

/// The distance between two symbols in half widths, if they may be neighbours on a card.
fn link(a: &Symbol, b: &Symbol) -> Option<f32> {
    // One frame may be askew, so the one that points better at the other symbol decides.
    let [one, other] = [(a, b), (b, a)].map(|(from, to)| from.frame.locate(to.frame.center).abs());
    let offset = if one.x * other.y < other.x * one.y { one } else { other };
    let distance = offset.norm();
    let is_beside = offset.x < MOST_SKEW * offset.y;
    let is_round = a.frame.elongation().min(b.frame.elongation()) < ROUND;
    let is_placed = distance < if is_beside { FARTHEST } else { CLOSE } && (is_beside || is_round);
    // The shape of a part, and to some extent its fill, is a guess.
    let leeway = usize::from(distance < CLOSE || a.is_named_like(b))
        * if a.wholeness.min(b.wholeness) < 0.5 { 2 } else { 1 };
    (is_placed
        && a.frame.is_sized_like(&b.frame, MOST_UNEVEN)
        && differences(&a.appearances, &b.appearances) <= leeway)
        .then_some(distance)
}

fn is_same(a: &Appearance, b: &Appearance) -> bool {
    (a.descriptor - b.descriptor).norm() < DIFFERENT
}

fn differences(a: &[Appearance; 3], b: &[Appearance; 3]) -> usize {
    a.iter().zip(b).filter(|(a, b)| !is_same(a, b)).count()
}

/// Whether a dark line runs through nearly all the room between two symbols.
fn is_edge_between(pyramid: &Pyramid, a: &Symbol, b: &Symbol) -> Result<bool> {
    const SAMPLES: [usize; 2] = [16, 24];
    let step = a.frame.local(b.frame.center - a.frame.center);
    let room = (step.norm() - CLOSE) / 2.0;
    if room * a.frame.size() < 1.0 {
        return Ok(false);
    }
    let way = step.normalize();
    let gap = Frame {
        center: a.frame.center + a.frame.vector(step / 2.0),
        along: a.frame.vector(Vector::new(way.y, -way.x)),
        across: a.frame.vector(way * room),
    };
    let light = color::darkest(pyramid.sample(&gap, SAMPLES[0], SAMPLES[1]).view())?;
    let lines =
        light.rows().into_iter().filter_map(|row| quantile(row.iter().map(|&v| v.into()), 0.8));
    Ok(lines.fold(f32::MAX, f32::min) < EDGE_LIGHT * a.paper.min().min(b.paper.min()))
}

/// Whether these are two points, or three of which one is about midway between the others.
fn is_row(centers: &[Point]) -> bool {
    let is_midway = |middle: Point, a: Point, b: Point| {
        let (one, other) = (middle - a, b - middle);
        (one - other).norm() < (MOST_UNEVEN - 1.0) * one.norm().min(other.norm())
    };
    match *centers {
        [_, _] => true,
        [a, b, c] => is_midway(a, b, c) || is_midway(b, a, c) || is_midway(c, a, b),
        _ => false,
    }
}
