//! What cards lie on: a table with its things, or an app's page with its controls.

use fastrand::Rng;

use super::view::Pose;
use super::{Deck, Pattern, Surface};
use crate::chance::Draws;
use crate::clutter::Clutter;
use crate::library::Library;
use crate::paint::{Sheet, mix, rectangle};

/// A table, a floor or a cloth, with things on it.
pub(super) fn table(
    size: [u32; 2],
    unit: f32,
    deck: &Deck,
    library: &Library,
    rng: &mut Rng,
) -> Sheet {
    let mut surface = Surface::table(rng);
    if rng.chance(0.1) {
        surface.colors[0] = mix(deck.paper, [0; 3], rng.within(0.0..0.12));
    }
    surface.clutter /= 3;
    let mut sheet = surface.paint(size, unit, rng);
    let clutter = Clutter { library, ground: surface.colors[0], unit: 0.6 * unit };
    if rng.chance(0.4) {
        clutter.jumble(&mut sheet, rng);
    }
    if rng.chance(0.45) {
        clutter.things(&mut sheet, rng.usize(1..10), rng);
    }
    for _ in 0..rng.u8(..3) {
        sheet.roughen(rng.scale(0.04..0.5), unit * rng.scale(0.015..0.6), rng);
    }
    sheet
}

/// An app's or a site's page, with a pane for the cards.
pub(super) fn page(
    size: [u32; 2],
    unit: f32,
    deck: &Deck,
    poses: &[Pose],
    library: &Library,
    rng: &mut Rng,
) -> Sheet {
    let near_paper = |rng: &mut Rng| match rng.u8(..10) {
        0..3 => deck.paper,
        3..5 => mix(deck.paper, [128; 3], rng.within(0.03..0.3)),
        _ => rng.paper(),
    };
    let ground = near_paper(rng);
    let pattern = if rng.chance(0.08) { Surface::table(rng).pattern } else { Pattern::Plain };
    let mut sheet =
        Surface { colors: [ground, rng.any_color()], pattern, clutter: 0 }.paint(size, unit, rng);
    let area = (size[0] * size[1]) as f32 / (unit * unit);
    let clutter = Clutter { library, ground, unit: 0.5 * unit };
    clutter.widgets(&mut sheet, (area * rng.f32().powi(2) * 1.5).min(40.0) as usize, rng);
    let corners = || poses.iter().flat_map(|pose| pose.corners(deck.card_width));
    let padding = unit * rng.within(0.02..0.15);
    let low = [0, 1].map(|axis| corners().map(|at| at[axis]).fold(f32::MAX, f32::min) - padding);
    let high = [0, 1].map(|axis| corners().map(|at| at[axis]).fold(f32::MIN, f32::max) + padding);
    if rng.chance(0.9) {
        let pane = rectangle(low, [high[0] - low[0], high[1] - low[1]], rng.within(0.0..padding));
        sheet.fill(&pane, if rng.chance(0.65) { ground } else { near_paper(rng) });
    }
    for _ in 0..rng.u8(..3) {
        Clutter { unit, ..clutter }.controls(&mut sheet, [low, high], rng);
    }
    sheet
}
