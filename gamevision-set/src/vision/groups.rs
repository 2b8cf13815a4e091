//! Symbols joined into cards: up to three that are alike and stand evenly side by side.
//!
//! The closest pairs join first. No two cards are the same, so symbols that look the same and fit
//! one row are on one card, even if no edge can be seen between cards.

use gamevision_core::geometry::{Point, Vector};
use gamevision_core::statistics::sort_by_number;

use super::detect::frame::Frame;
use super::detect::network::softmax;
use super::detect::patch::{Rgb, hue};
use super::symbols::Symbol;

/// Up to this distance, in half widths, there is no room for two cards' margins between symbols. So
/// they join even if glare has changed one's looks.
const CLOSE: f32 = 3.4;

/// Up to this distance, symbols join if they look the same.
const FARTHEST: f32 = 6.2;

/// How far a neighbour may be off to one end, for each half width of distance.
const MOST_SKEW: f32 = 0.3;

/// A low camera can make a symbol look less elongated than this. Which way it points is then a
/// guess, so a close neighbour may be on any side.
const ROUND: f32 = 1.65;

/// The most by which neighbours differ in size, and the two steps of a row of three in length.
const MOST_UNEVEN: f32 = 1.4;

/// Symbols differ in an attribute if they are less likely than this to agree in it.
const DIFFERENT: f32 = 0.1;

/// A card's symbols share their print, light and blur, so each after the first counts only this.
const FURTHER_SYMBOL: f32 = 0.25;

/// The symbols of one card.
#[derive(Clone, Debug)]
pub(super) struct Group {
    pub(super) symbols: Vec<Symbol>,
    /// The frame that a symbol in the middle of the card would have.
    pub(super) frame: Frame,
}

impl Group {
    pub(super) fn new(symbols: Vec<Symbol>) -> Self {
        let first = symbols[0].frame;
        let mean = |part: &dyn Fn(&Frame) -> Vector| {
            symbols.iter().map(|symbol| part(&symbol.frame)).sum::<Vector>() / symbols.len() as f32
        };
        let mut frame = Frame {
            center: Point::from(mean(&|frame| frame.center.coords)),
            along: mean(&|frame| frame.along * frame.along.dot(&first.along).signum()),
            across: mean(&|frame| frame.across * frame.across.dot(&first.across).signum()),
        };
        // A row of symbols gives the card's direction better than any one of them does.
        if let Some(second) = symbols.get(1) {
            let step = second.frame.center - first.center;
            let way = frame.local(step).normalize();
            if way.x.abs() > 2.0 * MOST_SKEW {
                frame.along = frame.vector(Vector::new(way.y, -way.x));
            }
            frame.across = frame.vector(way);
        }
        Self { symbols, frame }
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

    /// The colour of the paper.
    pub(super) fn paper(&self) -> Rgb {
        self.symbols.iter().map(|symbol| symbol.paper).sum::<Rgb>() / self.symbols.len() as f32
    }

    /// The ink's hue as a direction, and its chroma as a length.
    pub(super) fn hue(&self) -> Vector {
        hue(self.symbols.iter().map(|symbol| symbol.ink).sum::<Rgb>() / self.symbols.len() as f32)
            .into()
    }

    /// How far the ink is from grey: about 1 for a pure solid.
    pub(super) fn chroma(&self) -> f32 {
        self.hue().norm()
    }

    /// The probability of each value of colour (0), shading (1) or shape (2), by the symbols' votes.
    pub(super) fn chances(&self, attribute: usize) -> [f32; 3] {
        let count = self.symbols.len() as f32;
        let weight = (1.0 + FURTHER_SYMBOL * (count - 1.0)) / count;
        let votes =
            |value: usize| self.symbols.iter().map(move |each| each.logits[attribute][value]);
        softmax([0, 1, 2].map(|value| weight * votes(value).sum::<f32>()))
    }
}

/// Puts every symbol into one group.
pub(super) fn join(symbols: Vec<Symbol>) -> Vec<Group> {
    let pairs = (0..symbols.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    let mut links: Vec<_> =
        pairs.filter_map(|(a, b)| Some((link(&symbols[a], &symbols[b])?, a, b))).collect();
    links.sort_by(|one, other| one.0.total_cmp(&other.0));
    let mut owners: Vec<usize> = (0..symbols.len()).collect();
    for (_, a, b) in links {
        let joined = [owners[a], owners[b]];
        let members: Vec<_> = (0..owners.len()).filter(|&i| joined.contains(&owners[i])).collect();
        if is_row(&members.iter().map(|&i| symbols[i].frame.center).collect::<Vec<_>>()) {
            members.into_iter().for_each(|member| owners[member] = joined[0]);
        }
    }
    let mut groups = vec![Vec::new(); symbols.len()];
    symbols.into_iter().zip(owners).for_each(|(symbol, owner)| groups[owner].push(symbol));
    groups.into_iter().filter(|group| !group.is_empty()).map(Group::new).collect()
}

/// The distance between two symbols in half widths, if they may be neighbours on a card.
fn link(a: &Symbol, b: &Symbol) -> Option<f32> {
    let offset =
        (a.frame.locate(b.frame.center).abs() + b.frame.locate(a.frame.center).abs()) / 2.0;
    let distance = offset.norm();
    let is_round =
        |frame: &Frame| frame.along.norm().max(frame.across.norm()) < ROUND.sqrt() * frame.size();
    let is_beside = distance < FARTHEST && offset.x < MOST_SKEW * offset.y;
    let may_be_beside = distance < CLOSE && (is_round(&a.frame) || is_round(&b.frame));
    if !(is_beside || may_be_beside) || !a.frame.is_sized_like(&b.frame, MOST_UNEVEN) {
        return None;
    }
    let agreement =
        |(a, b): (&[f32; 3], &[f32; 3])| Rgb::from(softmax(*a)).dot(&Rgb::from(softmax(*b)));
    let differences = a.logits.iter().zip(&b.logits).filter(|&pair| agreement(pair) < DIFFERENT);
    (differences.count() <= usize::from(is_beside && distance < CLOSE)).then_some(distance)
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
