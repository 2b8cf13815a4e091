//! Symbols, as the network sees them.
//!
//! It judges every mark and corrects its frame, and then looks again through the corrected frame.
//! Last it is shown the places beside each symbol, which finds those that glare, a stain or a
//! cover hid from the search for marks.

use gamevision_core::Result;
use gamevision_core::geometry::Vector;
use gamevision_core::statistics::sort_by_number;

use super::detect::frame::{Frame, NEARLY_A_CIRCLE};
use super::detect::network::{Appearance, Opinion};
use super::detect::patch::{Patch, Rgb, hue};
use super::detect::pyramid::Pyramid;

/// A mark that is less likely than this to be a symbol is not looked at again.
const WORTH_A_LOOK: f32 = 0.05;

/// One that is less likely than this after the second look is forgotten.
const WORTH_KEEPING: f32 = 0.25;

/// A mark that is likelier than this to be a symbol needs no other evidence.
pub(super) const UNMISTAKABLE: f32 = 0.99;

/// Perspective doesn't make a symbol smaller than this part of every other.
const SPECK: f32 = 0.4;

/// Where the next symbol may be, in half widths: from a crowded card to an airy one.
const NEXT_SYMBOL: [f32; 2] = [2.45, 3.25];

/// What the network makes of one place in the picture.
#[derive(Clone, Debug)]
pub(super) struct Symbol {
    pub(super) frame: Frame,
    /// The probability that it is a symbol at all.
    pub(super) presence: f32,
    /// If it is one, the probability that none of it is covered or cut off.
    pub(super) wholeness: f32,
    /// Ink, fill and shape.
    pub(super) appearances: [Appearance; 3],
    /// The colour of the paper around it.
    pub(super) paper: Rgb,
    /// The part of each channel that its ink absorbs.
    pub(super) ink: Rgb,
}

impl Symbol {
    /// A first look at what lies in a frame.
    pub(super) fn glimpse(pyramid: &Pyramid, shown: &Frame) -> Result<Self> {
        let patch = Patch::new(pyramid, shown)?;
        let Opinion { content: [_, whole, part], frame, appearances } =
            Opinion::new(&patch, shown)?;
        let presence = whole + part;
        let is_trusted = presence > WORTH_A_LOOK && shown.is_sized_like(&frame, 2.0);
        let (frame, wholeness) = (if is_trusted { frame } else { *shown }, whole / presence);
        Ok(Self { frame, presence, wholeness, appearances, paper: patch.paper, ink: patch.ink })
    }

    /// Whether it is a whole diamond, oval or squiggle, which little else in a picture resembles.
    /// Of those that look round, only a squiggle is no common sight.
    pub(super) fn is_familiar(&self) -> bool {
        let shapes = self.appearances[2].words.xyz();
        self.wholeness * if self.is_round() { shapes.z } else { shapes.sum() } > 0.5
    }

    /// Whether the network gives the two the same standard values.
    pub(super) fn is_named_like(&self, other: &Self) -> bool {
        self.appearances
            .iter()
            .zip(&other.appearances)
            .all(|(a, b)| a.logits.imax() == b.logits.imax())
    }

    /// How far its ink is from grey: about 1 for a pure solid.
    pub(super) fn chroma(&self) -> f32 {
        Vector::from(hue(self.ink)).norm()
    }

    fn is_round(&self) -> bool {
        self.frame.elongation() < NEARLY_A_CIRCLE
    }

    /// Whether a symbol in `other` would overlap it.
    pub(super) fn collides_with(&self, other: &Frame) -> bool {
        let covers = |a: &Frame, b: &Frame| {
            let offset = a.locate(b.center);
            offset.x.abs() < 1.1 && offset.y.abs() < 1.5
        };
        covers(&self.frame, other) || covers(other, &self.frame)
    }

    /// Where its neighbours on a card may be.
    fn places_beside(&self) -> impl Iterator<Item = Frame> {
        let ways = [(0.0, -1.0), (0.0, 1.0), (-1.0, 0.0), (1.0, 0.0)];
        let ways = ways.into_iter().take(if self.is_round() { 4 } else { 2 });
        let frame = self.frame;
        ways.flat_map(move |(x, y)| NEXT_SYMBOL.map(|at| frame.moved_to(frame.at(at * x, at * y))))
    }
}

/// A first look at the marks, best first. Those that lie on an unmistakable symbol, or are specks
/// beside every such symbol, are passed over.
pub(super) fn glimpse(pyramid: &Pyramid, marks: &[Frame]) -> Result<Vec<Symbol>> {
    let mut glimpses: Vec<Symbol> = Vec::new();
    for mark in marks {
        let mut known =
            glimpses.iter().filter(|each| each.presence * each.wholeness > UNMISTAKABLE);
        let sizes = known.clone().filter(|each| each.is_familiar()).map(|each| each.frame.size());
        if mark.size() > SPECK * sizes.reduce(f32::min).unwrap_or(0.0)
            && known.all(|symbol| symbol.frame.locate(mark.center).norm() > 1.0)
        {
            glimpses.push(Symbol::glimpse(pyramid, mark)?);
        }
    }
    Ok(glimpses)
}

/// Adds the glimpses that prove to be symbols, and the symbols beside those. No two overlap.
pub(super) fn confirm(
    pyramid: &Pyramid,
    mut glimpses: Vec<Symbol>,
    symbols: &mut Vec<Symbol>,
) -> Result<()> {
    // One symbol of three may lead to the second, and that to the third.
    for _ in 0..3 {
        let known = symbols.len();
        for symbol in likeliest_first(look_again(pyramid, glimpses)?) {
            if is_free(&symbol.frame, symbols) {
                symbols.push(symbol);
            }
        }
        let sure = symbols[known..].iter().filter(|symbol| symbol.presence > 0.5);
        let places = sure.flat_map(Symbol::places_beside);
        let places = places.filter(|at| pyramid.contains(at.center) && is_free(at, symbols));
        glimpses = places.map(|place| Symbol::glimpse(pyramid, &place)).collect::<Result<_>>()?;
    }
    Ok(())
}

fn is_free(place: &Frame, symbols: &[Symbol]) -> bool {
    !symbols.iter().any(|symbol| symbol.collides_with(place))
}

/// Looks again at each glimpse that may be of a symbol.
fn look_again(pyramid: &Pyramid, glimpses: Vec<Symbol>) -> Result<Vec<Symbol>> {
    let mut symbols: Vec<Symbol> = Vec::new();
    for first in likeliest_first(glimpses) {
        let is_known = |other: &Symbol| {
            other.collides_with(&first.frame) && other.frame.is_sized_like(&first.frame, 1.4)
        };
        if first.presence < WORTH_A_LOOK || symbols.iter().any(is_known) {
            continue;
        }
        let mut second = Symbol::glimpse(pyramid, &first.frame)?;
        // A bad correction shouldn't undo a good first look, but a good one may undo a bad look.
        second.presence = second.presence.max((first.presence + second.presence) / 2.0);
        for (second, first) in second.appearances.iter_mut().zip(&first.appearances) {
            *second = Appearance::mean([(first, 1.0), (&*second, 2.0)]);
        }
        symbols.extend((second.presence > WORTH_KEEPING).then_some(second));
    }
    Ok(symbols)
}

fn likeliest_first(mut symbols: Vec<Symbol>) -> Vec<Symbol> {
    sort_by_number(&mut symbols, |each| -each.presence * (1.0 + each.wholeness));
    symbols
}
