//! Symbols, as the network sees them.
//!
//! It judges every mark and corrects its frame, and then looks again through the corrected frame.
//! Last it is shown the places beside each symbol, which finds those that glare or a stain hid from
//! the search for marks.

use gamevision_core::geometry::Vector;
use gamevision_core::statistics::sort_by_number;
use gamevision_core::{Result, Stages};

use super::detect::frame::Frame;
use super::detect::marks;
use super::detect::network::{ATTRIBUTES, GEOMETRY, NETWORK, PRESENCE, logit, root, sigmoid};
use super::detect::patch::{Patch, Rgb};
use super::detect::pyramid::Pyramid;

/// Marks that are looked at before those that they make needless are dropped.
const BATCH: usize = 8;

/// A mark that is less likely than this to be a symbol is not looked at again.
const WORTH_A_LOOK: f32 = 0.05;

/// One that is less likely than this after the second look is forgotten.
const WORTH_KEEPING: f32 = 0.25;

/// A mark that is likelier than this to be a symbol needs no other evidence.
pub(super) const UNMISTAKABLE: f32 = 0.99;

/// Perspective doesn't make a symbol smaller than this part of every other.
const SPECK: f32 = 0.4;

/// Where the next symbol may be, in half widths: from a crowded card to an airy one.
const NEXT_SYMBOL: [f32; 2] = [2.55, 3.25];

/// What the network makes of one place in the picture.
#[derive(Clone, Debug)]
pub(super) struct Symbol {
    pub(super) frame: Frame,
    /// The probability that it is a symbol at all.
    pub(super) presence: f32,
    /// The logits of each value of colour, shading and shape.
    pub(super) logits: [[f32; 3]; 3],
    /// The colour of the paper around it.
    pub(super) paper: Rgb,
    /// The part of each channel that its ink absorbs.
    pub(super) ink: Rgb,
}

impl Symbol {
    fn new(shown: &Frame, patch: &Patch, output: &[f32]) -> Self {
        let pair = |index: usize| Vector::from_row_slice(&output[GEOMETRY][2 * index..][..2]);
        let [along, across] = [1, 2].map(|index| shown.vector(root(pair(index))));
        let frame = Frame { center: shown.center + shown.vector(pair(0)), along, across };
        // Geometry is taught only on symbols, so elsewhere it can be anything.
        let [absent, present] = PRESENCE.map(|index| output[index]);
        let presence = sigmoid(present - absent);
        let frame = if presence > WORTH_A_LOOK && shown.is_sized_like(&frame, 2.0) {
            frame
        } else {
            *shown
        };
        let logits = ATTRIBUTES.map(|range| std::array::from_fn(|i| output[range.start + i]));
        Self { frame, presence, logits, paper: patch.paper, ink: patch.ink }
    }

    /// Whether the two can't both be symbols, because they would overlap.
    fn collides_with(&self, other: &Frame) -> bool {
        let covers = |a: &Frame, b: &Frame| {
            let offset = a.locate(b.center);
            offset.x.abs() < 1.1 && offset.y.abs() < 1.5
        };
        covers(&self.frame, other) || covers(other, &self.frame)
    }
}

/// The symbols in the picture, of which no two overlap, and the marks as they looked at first.
pub(super) fn find(pyramid: &Pyramid, stages: &mut Stages) -> Result<(Vec<Symbol>, Vec<Symbol>)> {
    let mut symbols = Vec::new();
    let marks = glimpse(pyramid, marks::find(pyramid, stages)?)?;
    let mut glimpses = marks.clone();
    // One symbol of three may lead to the second, and that to the third.
    for _ in 0..3 {
        let known = symbols.len();
        let found = look_again(pyramid, glimpses)?;
        add_apart(&mut symbols, found);
        let sure = symbols[known..].iter().filter(|symbol| symbol.presence > 0.5);
        let mut frames: Vec<_> =
            sure.flat_map(|symbol| free_places_beside(&symbol.frame, &symbols)).collect();
        frames.retain(|frame| pyramid.contains(frame.center));
        glimpses = look(pyramid, &frames)?;
    }
    Ok((symbols, marks))
}

/// A first look at the marks, best first. Those that lie on an unmistakable symbol, or are specks
/// beside every such symbol, are passed over.
fn glimpse(pyramid: &Pyramid, mut marks: Vec<Frame>) -> Result<Vec<Symbol>> {
    let mut glimpses: Vec<Symbol> = Vec::new();
    while !marks.is_empty() {
        let batch: Vec<Frame> = marks.drain(..marks.len().min(BATCH)).collect();
        glimpses.extend(look(pyramid, &batch)?);
        let known = glimpses.iter().filter(|symbol| symbol.presence > UNMISTAKABLE);
        let smallest = known.clone().map(|symbol| symbol.frame.size()).reduce(f32::min);
        let is_covered = |mark: &Frame| {
            known.clone().any(|symbol| symbol.frame.locate(mark.center).norm() < 1.0)
        };
        marks.retain(|mark| mark.size() > SPECK * smallest.unwrap_or(0.0) && !is_covered(mark));
    }
    Ok(glimpses)
}

fn free_places_beside(frame: &Frame, symbols: &[Symbol]) -> Vec<Frame> {
    let sides =
        [-1.0, 1.0].map(|side| NEXT_SYMBOL.map(|at| frame.moved_to(frame.at(0.0, side * at))));
    let is_free = |place: &Frame| !symbols.iter().any(|symbol| symbol.collides_with(place));
    sides.into_iter().flatten().filter(is_free).collect()
}

/// Looks again at each glimpse that may be of a symbol.
fn look_again(pyramid: &Pyramid, glimpses: Vec<Symbol>) -> Result<Vec<Symbol>> {
    let mut likely: Vec<Symbol> = Vec::new();
    for symbol in likeliest_first(glimpses) {
        let is_known = |other: &Symbol| {
            other.collides_with(&symbol.frame) && other.frame.is_sized_like(&symbol.frame, 1.4)
        };
        if symbol.presence > WORTH_A_LOOK && !likely.iter().any(is_known) {
            likely.push(symbol);
        }
    }
    let corrected: Vec<Frame> = likely.iter().map(|symbol| symbol.frame).collect();
    let mut symbols = look(pyramid, &corrected)?;
    for (second, first) in symbols.iter_mut().zip(&likely) {
        // A bad correction shouldn't undo a good first look, but a good one may undo a bad look.
        let both = sigmoid((logit(first.presence) + logit(second.presence)) / 2.0);
        second.presence = second.presence.max(both);
        let pairs = second.logits.as_flattened_mut().iter_mut().zip(first.logits.as_flattened());
        pairs.for_each(|(second, first)| *second = (*second + first) / 2.0);
    }
    symbols.retain(|symbol| symbol.presence > WORTH_KEEPING);
    Ok(symbols)
}

fn look(pyramid: &Pyramid, frames: &[Frame]) -> Result<Vec<Symbol>> {
    let judge = |frame: &Frame| {
        let patch = Patch::new(pyramid, frame)?;
        Ok(Symbol::new(frame, &patch, &NETWORK.run(&patch.values)?))
    };
    frames.iter().map(judge).collect()
}

fn add_apart(symbols: &mut Vec<Symbol>, found: Vec<Symbol>) {
    for symbol in likeliest_first(found) {
        if !symbols.iter().any(|other| other.collides_with(&symbol.frame)) {
            symbols.push(symbol);
        }
    }
}

fn likeliest_first(mut symbols: Vec<Symbol>) -> Vec<Symbol> {
    sort_by_number(&mut symbols, |each| -each.presence);
    symbols
}
