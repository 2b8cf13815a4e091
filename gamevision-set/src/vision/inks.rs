//! A table has three inks. Cards of one hue share one, and so share their evidence about its name.

use gamevision_core::geometry::Vector;

use super::groups::Group;

/// The standard deviation of one ink's hue over a table, in radians.
const HUE_SPREAD: f32 = 0.25;

/// Hues this far apart are two inks, however they are lit and filled.
const OTHER_INK: f32 = 0.9;

/// From this chroma on, a hue is fully trusted.
const VIVID: f32 = 0.15;

/// The support that every colour has without any other card, counted in cards.
const BASE_SUPPORT: f32 = 0.4;

/// What the table says about one card's colour.
pub(super) struct Ink {
    /// The probability of red, green and purple.
    pub(super) chances: [f32; 3],
    /// Whether a plainly different ink has the same name while a name is unused, as happens when
    /// a game has colours of its own.
    pub(super) is_ambiguous: bool,
}

/// The ink of each card.
pub(super) fn share(cards: &[&Group]) -> Vec<Ink> {
    let alone: Vec<[f32; 3]> = cards.iter().map(|card| card.chances(0)).collect();
    let hues: Vec<Vector> = cards.iter().map(|card| card.hue()).collect();
    let trust = |card: usize| (hues[card].norm() / VIVID).min(1.0);
    let jointly = |card: usize| {
        let kinship = |other: usize| {
            let difference = hues[card].angle(&hues[other]) / HUE_SPREAD;
            trust(card) * trust(other) * (-0.5 * difference * difference).exp()
        };
        let weights = [0, 1, 2].map(|color| {
            let others = (0..cards.len()).filter(|&other| other != card);
            let support: f32 = others.map(|other| kinship(other) * alone[other][color]).sum();
            alone[card][color] * (BASE_SUPPORT + support)
        });
        weights.map(|weight| weight / weights.iter().sum::<f32>())
    };
    let chances: Vec<[f32; 3]> = (0..cards.len()).map(jointly).collect();
    let name = |card: usize| chances[card].iter().position(|&chance| chance > 0.5);
    let has_spare_name = (0..3).any(|color| (0..cards.len()).all(|card| name(card) != Some(color)));
    let clash = |a: usize, b: usize| {
        name(a) == name(b) && trust(a).min(trust(b)) == 1.0 && hues[a].angle(&hues[b]) > OTHER_INK
    };
    let ink = |card: usize| Ink {
        chances: chances[card],
        is_ambiguous: has_spare_name && (0..cards.len()).any(|other| clash(card, other)),
    };
    (0..cards.len()).map(ink).collect()
}
