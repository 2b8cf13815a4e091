//! The pictures that examples are cut from, and what each truly shows.

use fastrand::Rng;
use gamevision_core::geometry::{Point, Quad};
use gamevision_core::image::RgbImage;
use gamevision_scenes::chance::Draws;
use gamevision_scenes::cover::Cover;
use gamevision_scenes::fonts::Face;
use gamevision_scenes::set::{self, Deck, Look, Pattern, Spacing};
use gamevision_scenes::{degrade, tents};
use gamevision_set::training::Frame;

/// A symbol as it was drawn.
pub(super) struct Symbol {
    pub(super) frame: Frame,
    pub(super) card: set::Card,
    /// The part of it that is neither covered nor cut off.
    pub(super) visible: f32,
    /// Whether nothing in its shape says which of its axes is which.
    pub(super) may_turn: bool,
}

/// A table, or now and then a page of something else. Tables are small, since many looks teach
/// more than many cards in one.
pub(super) fn random(rng: &mut Rng) -> (RgbImage, Deck, Vec<Symbol>) {
    let (seed, mut look) = (rng.u64(..), random_look(rng));
    let count = match rng.u8(..100) {
        0..2 => {
            let board = tents::Board::planted(5, 5, seed);
            let picture = tents::render(&board, &tents::Look::random(seed)).picture;
            return (picture, look.deck, Vec::new());
        }
        2..8 => {
            (look.surface.pattern, look.surface.colors[0]) = (Pattern::Print, look.deck.paper);
            0
        }
        _ if look.view.card_length < 110.0 => 6,
        _ => 4,
    };
    let cards = set::deal(count, seed);
    let set::Scene { mut picture, cards: places } = set::render(&cards, &look);
    let (size, pitch) = (picture.dimensions().into(), 0.4 * look.view.card_length);
    let cover = rng.chance(0.2).then(|| Cover::random(size, pitch, Face::random(rng), rng));
    cover.iter().for_each(|cover| cover.over(&mut picture));
    if look.camera.is_none() && rng.chance(0.3) {
        picture = degrade::recompressed(&picture, rng.u8(30..90));
    }
    let quads: Vec<Quad> = places.iter().map(|at| Quad::new(at.corners.map(Point::from))).collect();
    let [width, length] = look.deck.symbol;
    let may_turn = length < 1.5 * width || look.deck.spacing == Spacing::Stretched;
    let mut symbols = Vec::new();
    for (index, (&card, placed)) in cards.iter().zip(&places).enumerate() {
        let shows = |at: &Point| {
            (0..2).all(|axis| (0.0..size[axis] as f32).contains(&at[axis]))
                && !quads[index + 1..].iter().any(|above| above.contains(*at))
                && cover.as_ref().is_none_or(|cover| cover.hides((*at).into(), [0.0; 2]) < 0.5)
        };
        for &set::Symbol { center, along, across } in &placed.symbols {
            let frame = Frame { center: center.into(), along: along.into(), across: across.into() };
            let steps = [-0.8, -0.4, 0.0, 0.4, 0.8];
            let points = steps.iter().flat_map(|&x| steps.map(|y| frame.at(x, y)));
            let visible = points.filter(shows).count() as f32 / steps.len().pow(2) as f32;
            symbols.push(Symbol { frame, card, visible, may_turn });
        }
    }
    (picture, look.deck, symbols)
}

fn random_look(rng: &mut Rng) -> Look {
    let seed = rng.u64(..);
    let mut look = match rng.u8(..100) {
        0..42 => Look::photo(seed),
        42..46 => Look::european(seed),
        46..50 => Look { deck: Look::invented(seed).deck, ..Look::photo(seed) },
        50..64 => Look::screen(seed),
        _ => Look::invented(seed),
    };
    look.view.columns = 2;
    match &mut look.camera {
        // A filament lamp, a hard shadow, and a picture without colour.
        Some(camera) => match rng.u8(..100) {
            0..14 => {
                let warmth = rng.within(0.15..0.55);
                camera.exposure[1] *= 1.0 - warmth / 2.0;
                camera.exposure[2] *= 1.0 - warmth;
            }
            14..22 => camera.shadow = rng.within(0.4..0.7),
            22 => camera.saturation = 0.0,
            _ => {}
        },
        None => look.view.card_length *= rng.within(0.55..0.9),
    }
    match rng.u8(..100) {
        0..12 => look.view.margin = rng.within(-0.45..-0.15),
        12..17 if look.camera.is_some() => look.view.gap = rng.within(-0.3..-0.1),
        _ => {}
    }
    look
}
