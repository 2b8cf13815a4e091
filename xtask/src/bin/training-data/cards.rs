//! Examples for SET's card network: whatever the detector finds in a picture, its false positives
//! included, as the reader would cut it out.

use std::f32::consts::PI;

use anyhow::Result;
use fastrand::Rng;
use gamevision_core::geometry::{Point, Vector};
use gamevision_core::image::RgbImage;
use gamevision_core::nalgebra::Matrix2;
use gamevision_core::network::Frame;
use gamevision_core::pixels;
use gamevision_scenes::chance::Draws;
use gamevision_scenes::others;
use gamevision_scenes::set::{self, Deck, Figure, Look, Placed, Spacing, Texture};
use gamevision_set::training::{Detection, detect, patch};

use crate::card_detector::frame_of;
use crate::{Example, Sources, UNTAUGHT};

/// A card with more of its symbols hidden can't be read.
const MOST_HIDDEN: f32 = 0.7;
/// The first targets, which are the presence. One between two classes is partly each.
const NO_CARD: f32 = 0.0;
const UNREADABLE: f32 = 1.0;
const READABLE: f32 = 2.0;
/// Of the false positives that the detector itself doubts, this part is kept. The evidence that goes
/// with the examples makes up for that, so that the network's odds stay true.
const FAINT_KEPT: f32 = 0.12;
const TARGETS: usize = 54;

pub(crate) fn examples(sources: &Sources, rng: &mut Rng) -> Result<Vec<Example>> {
    let (picture, mut cards, deck) = scene(sources, rng);
    let (table, rgb) = (rng.u32(..1 << 24) as f32, pixels::rgb_view(&picture));
    let mut examples = Vec::new();
    for Detection { frame, log_odds } in detect(rgb)? {
        let (seen, kept) = (jittered(&frame, rng), if log_odds < 0.0 { FAINT_KEPT } else { 1.0 });
        let mut targets = vec![UNTAUGHT; TARGETS];
        targets[..2].copy_from_slice(&[NO_CARD, log_odds - kept.ln()]);
        let distance = |card: &Placed| frame_of(card).distance(frame.center);
        let nearest =
            (0..cards.len()).min_by(|&a, &b| distance(&cards[a]).total_cmp(&distance(&cards[b])));
        if let Some(index) = nearest.filter(|&index| distance(&cards[index]) < 0.8) {
            let card = cards.swap_remove(index);
            let growth = (frame.size() / frame_of(&card).size()).ln();
            let is_readable =
                card.hidden < MOST_HIDDEN && distance(&card) < 0.5 && (-0.5..0.7).contains(&growth);
            targets[0] = if is_readable { READABLE - dazzle(&card, &deck) } else { UNREADABLE };
            if is_readable {
                targets.truncate(2);
                targets.extend(attributes(&card, &deck, table));
                targets.extend(artwork(&card, &deck));
                targets.extend(corners(&card, &seen));
            }
        } else if !rng.chance(kept) {
            continue;
        }
        examples.push(Example { input: patch(rgb, &seen)?, targets });
    }
    Ok(examples)
}

fn scene(sources: &Sources, rng: &mut Rng) -> (RgbImage, Vec<Placed>, Deck) {
    if rng.chance(0.2) {
        let picture = others::any_game(&sources.library, rng.scale(20.0..110.0), rng);
        return (picture, Vec::new(), Deck::default());
    }
    // Bare tables are quick to draw. It takes many to learn every kind of artwork, and when burnt-out
    // paper may have swallowed stripes.
    if rng.chance(0.42) {
        let look = match rng.u8(..14) {
            0..6 => Look::novel(&sources.silhouettes, rng.u64(..)),
            6 => Look::faded(rng.u64(..)),
            7..9 => Look::overexposed(rng.u64(..)),
            9..11 => Look::bright(rng.u64(..)),
            _ => Look::glaring(rng.u64(..)),
        };
        let scene = set::render(&set::deal(8, rng.u64(..)), &look);
        return (scene.picture, scene.cards, look.deck);
    }
    let length = if rng.chance(0.2) { rng.scale(30.0..70.0) } else { rng.scale(65.0..190.0) };
    // Many decks teach more than many cards of one, and a close-up gives just one example.
    let most = if rng.chance(0.45) {
        1
    } else if length > 120.0 {
        6
    } else {
        12
    };
    let scene = set::wide(&sources.library, &sources.silhouettes, length, most, rng);
    (scene.picture, scene.cards, scene.deck)
}

/// How far a card counts as unreadable because of too much light. Washed-out ink may pass for
/// another, and on burnt-out paper an open symbol may have had stripes. A reading there is still the
/// best guess, but it should come with a doubt.
fn dazzle(card: &Placed, deck: &Deck) -> f32 {
    const MOST: f32 = 0.3;
    /// Few stripes outlast the clipping of this part of the range.
    const STRIPES_GONE: f32 = 0.17;
    let is_open = deck.fills[card.card.shading].texture == Texture::Open;
    let burnt = if is_open { card.clipped / STRIPES_GONE } else { 0.0 };
    MOST * card.washed.max(burnt).min(1.0).powi(3)
}

/// On real pictures the detector is less exact than on these. Either end of a card may come first.
fn jittered(frame: &Frame, rng: &mut Rng) -> Frame {
    let error = rng.sometimes(0.6, 0.0..0.2);
    let mirror =
        Matrix2::from_diagonal(&Vector::from_fn(|_, _| if rng.bool() { 1.0 } else { -1.0 }));
    let center = frame.at(rng.around(error), rng.around(error));
    Frame { center, axes: frame.axes * (mirror + Matrix2::from_fn(|_, _| rng.around(error))) }
}

/// The number; the colour, the shading and the shape, each with the table; and the words for those.
fn attributes(Placed { card, .. }: &Placed, deck: &Deck, table: f32) -> [f32; 10] {
    let fill = match deck.fills[card.shading].texture {
        Texture::Solid | Texture::Pierced => 0.0,
        Texture::Stripes | Texture::Waves => 1.0,
        Texture::Open => 2.0,
        Texture::Tint | Texture::Gradient => 3.0,
        _ => 4.0,
    };
    let is_round =
        (deck.symbol[1] / deck.symbol[0]).ln().abs() < 0.2 && deck.spacing != Spacing::Stretched;
    let figure = match deck.outlines[card.shape].figure {
        Figure::Oval if is_round => 6.0,
        Figure::Rectangle if is_round => 7.0,
        figure => f32::from(figure as u8),
    };
    let [number, color, shading, shape] =
        [card.count - 1, card.color, card.shading, card.shape].map(|value| value as f32);
    let ink = f32::from(deck.inks[card.color].hue as u8);
    [number, color, table, shading, table, shape, table, ink, fill, figure]
}

/// The ink's colour, how much of the symbol it covers, and the lowest terms of the shape's cosine
/// transform. Those whose sign a mirror changes are given without it. A standard shape would teach
/// nothing new.
fn artwork(Placed { card, .. }: &Placed, deck: &Deck) -> Vec<f32> {
    const SIDE: u8 = 24;
    const TERMS: [u8; 2] = [5, 6];
    /// It makes the terms about as large as the other targets.
    const GAIN: f32 = 8.0;
    let steps = || (0..SIDE).map(|step| (f32::from(step) + 0.5) / f32::from(SIDE));
    let points = steps().flat_map(|y| steps().map(move |x| [x, y]));
    let outline = &deck.outlines[card.shape];
    let is_standard = matches!(outline.figure, Figure::Diamond | Figure::Oval | Figure::Squiggle);
    let is_inside = |at: &[f32; 2]| outline.contains(at.map(|v| 2.0 * v - 1.0));
    let inside: Option<Vec<_>> = (!is_standard).then(|| points.filter(is_inside).collect());
    let term = |across: u8, along: u8| {
        let Some(inside) = &inside else { return UNTAUGHT };
        let wave = |order: u8, at: f32| (PI * f32::from(order) * at).cos();
        let sum: f32 = inside.iter().map(|&[x, y]| wave(across, x) * wave(along, y)).sum();
        let mean = GAIN * sum / f32::from(SIDE).powi(2);
        if across.is_multiple_of(2) && along.is_multiple_of(2) { mean } else { mean.abs() }
    };
    let shape = (0..TERMS[0]).flat_map(|across| (0..TERMS[1]).map(move |along| (across, along)));
    let ink = deck.inks[card.color].color.map(|level| f32::from(level) / 255.0);
    let coverage = deck.fills[card.shading].coverage;
    ink.into_iter().chain([coverage]).chain(shape.map(|(x, y)| term(x, y))).collect()
}

/// How far the card's nearest corner lies from each of the frame's, in the frame's half sides.
fn corners(card: &Placed, frame: &Frame) -> impl Iterator<Item = f32> {
    let corners = card.corners.map(|corner| frame.locate(Point::from(corner.map(|at| at - 0.5))));
    Frame::CORNERS.into_iter().flat_map(move |own| {
        let offsets = corners.map(|corner| corner - Vector::from(own));
        let nearest = offsets.into_iter().min_by(|a, b| a.norm().total_cmp(&b.norm()));
        <[f32; 2]>::from(nearest.unwrap_or_default())
    })
}
