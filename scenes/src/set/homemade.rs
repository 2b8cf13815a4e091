//! Random decks as apps draw them, with any artwork on cards of any proportions.

use std::f32::consts::{FRAC_PI_2, PI};

use fastrand::Rng;

use super::deck::{Deck, Spacing, Trim};
use super::fill::{Fill, Texture};
use super::ink::{Hue, Ink};
use super::outline::{Figure, Outline};
use super::silhouettes::{Silhouettes, are_alike};
use crate::chance::Draws;
use crate::paint::{Color, contrast, mix};

/// Inks that differ by less, summed over red, green and blue, would make a deck unplayable.
const LEAST_DIFFERENCE: u32 = 110;

impl Deck {
    /// Some app's deck: often a copy of the printed one, often with artwork of its own.
    pub(super) fn homemade(silhouettes: &Silhouettes, rng: &mut Rng) -> Self {
        let is_faithful = rng.chance(0.12);
        let novelty = *rng.pick(&[0.0, 0.0, 0.3, 0.3, 0.3, 0.9, 1.0, 1.0]);
        let mut deck =
            if is_faithful { Self::printed(rng) } else { Self::novel(silhouettes, novelty, rng) };
        if !is_faithful {
            deck.pen = rng.chance(0.04).then(|| rng.color(0.0..360.0, 0.0..0.3, 0.0..0.3));
            deck.proportion(rng);
        }
        deck.wear = 0.0;
        deck.decorate(rng);
        deck
    }

    /// A deck of usual proportions, each of whose inks, shapes and fills is its own with about the
    /// probability `novelty`.
    pub(super) fn novel(silhouettes: &Silhouettes, novelty: f32, rng: &mut Rng) -> Self {
        let mut deck = if rng.chance(0.25) { Self::printed(rng) } else { Self::drawn(rng) };
        deck.inks = if rng.chance(novelty + 0.15) { inks(rng) } else { deck.inks };
        deck.outlines = outlines(&deck.outlines, novelty, silhouettes, rng);
        deck.fills = fills(novelty, rng);
        (deck.is_outlined, deck.wear) = (rng.chance(0.8), 0.0);
        deck
    }

    /// Chooses the proportions of cards and symbols.
    fn proportion(&mut self, rng: &mut Rng) {
        self.card_width = match rng.u8(..20) {
            0..14 => rng.within(0.52..0.78),
            14..18 => rng.within(0.4..1.05),
            _ => rng.within(1.0..1.6),
        };
        // Characters of a font, such as ▲ ● ■, are small, and as wide as they are high.
        let is_typed = rng.chance(0.1);
        let is_narrow = is_typed || rng.chance(0.1);
        let width = if is_narrow { rng.within(0.1..0.19) } else { rng.within(0.16..0.29) };
        let pitch = rng.scale(1.02..1.9).min((0.47 - width / 2.0) / width);
        let aspect = match rng.u8(..10) {
            _ if is_typed => 1.0,
            0..2 => rng.within(0.9..1.2),
            2 => rng.within(1.2..1.6),
            _ => rng.within(1.6..3.0),
        };
        self.symbol = [width, (width * aspect).min(0.88 * self.card_width)];
        self.line = (width * rng.scale(0.025..0.22)).min(width * (pitch - 0.93));
        self.spacing = match rng.u8(..56) {
            0..6 => Spacing::Spread,
            6..10 | 50.. => {
                self.symbol[1] = self.card_width * rng.within(0.4..0.85);
                if rng.chance(0.4) {
                    self.outlines = [
                        Outline::diamond(),
                        Outline::oval(rng.within(0.5..1.0)),
                        Outline::rectangle(0.0),
                    ];
                }
                Spacing::Stretched
            }
            10..13 => Spacing::Grown,
            13..15 => Spacing::Ends(pitch),
            15 => Spacing::Flush(pitch),
            16..19 => {
                (self.card_width, self.symbol) = (rng.within(0.9..1.2), [rng.within(0.2..0.33); 2]);
                Spacing::Triangle(rng.within(0.68..0.9).min(0.27 / self.symbol[0]))
            }
            19 => {
                (self.card_width, self.symbol) =
                    (rng.within(0.9..1.2), [rng.within(0.18..0.27); 2]);
                Spacing::Diagonal(rng.within(0.9..1.15))
            }
            _ => Spacing::Fixed(pitch),
        };
        if self.symbol[1] < 1.2 * self.symbol[0] && rng.chance(0.4) {
            let square = Outline::rectangle(rng.sometimes(0.4, 0.0..0.3));
            self.outlines = [Outline::triangle(), Outline::oval(1.0), square];
        }
        if aspect < 1.2 && rng.chance(0.3) {
            self.outlines = self.outlines.clone().map(Outline::transposed);
            self.symbol[1] *= 1.0 - rng.sometimes(0.3, 0.1..0.45);
        }
    }

    /// Chooses the paper, and what is around it.
    fn decorate(&mut self, rng: &mut Rng) {
        let is_dark = rng.chance(0.1) && self.inks.iter().all(|ink| ink.hue != Hue::Black);
        self.paper = match rng.u8(..10) {
            _ if is_dark => rng.color(0.0..360.0, 0.0..0.4, -0.05..0.3),
            0..6 => [255; 3],
            6..9 => rng.color(0.0..360.0, 0.0..0.12, 0.88..1.0),
            _ => rng.color(0.0..360.0, 0.0..0.3, 0.7..1.0),
        };
        let full = if is_dark { [255; 3] } else { [0; 3] };
        for ink in &mut self.inks {
            if is_dark {
                let gain =
                    rng.within(190.0..255.0) / f32::from(*ink.color.iter().max().unwrap_or(&1));
                ink.color = ink.color.map(|level| (f32::from(level) * gain.max(1.0)) as u8);
            }
            while contrast(ink.color, self.paper) < 40.0 {
                ink.color = mix(ink.color, full, 0.1);
            }
        }
        self.pen = self.pen.filter(|_| !is_dark);
        self.selected =
            self.selected.map(|tint| mix(self.paper, tint, if is_dark { 0.25 } else { 1.0 }));
        self.radius = rng.sometimes(0.8, 0.01..0.14);
        self.border = match rng.u8(..10) {
            0..3 => (self.paper, 0.003),
            3..7 => (mix(self.paper, full, rng.within(0.08..1.0)), rng.scale(0.004..0.025)),
            _ => (rng.any_color(), rng.scale(0.008..0.06)),
        };
        let glow = if rng.chance(0.8) { [0; 3] } else { rng.any_color() };
        self.trim = Trim {
            is_inked: rng.chance(0.06),
            chosen: rng
                .chance(0.3)
                .then(|| (rng.color(0.0..360.0, 0.4..1.0, 0.5..1.0), rng.within(0.015..0.07))),
            shadow: rng.chance(0.3).then(|| (glow, rng.scale(0.01..0.06), rng.within(0.0..0.03))),
            gloss: 0.0,
            caption: rng.chance(0.04).then(|| rng.ink_on(self.paper)),
        };
        if self.trim.is_inked {
            self.border.1 = rng.within(0.015..0.08);
        }
    }
}

/// Three inks that a player can tell apart, each in the place of the standard ink nearest to it.
fn inks(rng: &mut Rng) -> [Ink; 3] {
    let difference =
        |a: Color, b: Color| (0..3).map(|c| u32::from(a[c].abs_diff(b[c]))).sum::<u32>();
    if rng.chance(0.35) {
        return Ink::palette(rng);
    }
    loop {
        let [a, b, c] = [(); 3].map(|()| Ink::any(rng));
        let differ =
            |[a, b]: [Ink; 2]| a.hue != b.hue && difference(a.color, b.color) > LEAST_DIFFERENCE;
        if [[a, b], [b, c], [a, c]].into_iter().all(differ) {
            let orders = [[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]];
            let distance =
                |inks: &[Ink; 3]| (0..3).map(|value| inks[value].hue.distance(value)).sum::<u32>();
            return orders.into_iter().min_by_key(distance).unwrap_or(orders[0]);
        }
    }
}

impl Hue {
    /// How unlike red, green or purple it is.
    fn distance(self, value: usize) -> u32 {
        let distances = match self {
            Self::Red => [0, 90, 90],
            Self::Green => [90, 0, 90],
            Self::Purple => [90, 90, 0],
            Self::Orange => [2, 9, 10],
            Self::Yellow => [5, 4, 9],
            Self::Teal => [12, 2, 7],
            Self::Blue => [12, 7, 3],
            Self::Pink => [3, 12, 5],
            Self::Black => [7, 6, 5],
        };
        distances[value]
    }
}

/// Three shapes that a player can tell apart. Each standard one is replaced with the probability
/// `novelty`, and the squiggle, which is hard to program, more often.
fn outlines(
    standard: &[Outline; 3],
    novelty: f32,
    silhouettes: &Silhouettes,
    rng: &mut Rng,
) -> [Outline; 3] {
    loop {
        let mut outlines = standard.clone();
        match rng.u8(..10) {
            0..2 => outlines[2] = Outline::stroked_squiggle(rng),
            2..4 => outlines[2] = Outline::sketched_squiggle(rng),
            4..6 => outlines[2] = Outline::flag(rng),
            _ => {}
        }
        for (outline, extra) in outlines.iter_mut().zip([0.0, 0.0, 0.15]) {
            if rng.chance(novelty + extra) {
                *outline = match rng.u8(..10) {
                    0..2 => Outline::rectangle(rng.sometimes(0.4, 0.0..0.4)),
                    2 if rng.bool() => Outline::triangle().transposed(),
                    2..4 if novelty < 0.5 => Outline::triangle(),
                    4..6 if novelty < 0.5 => Outline::rectangle(0.0),
                    _ => silhouettes.any(rng),
                };
            }
        }
        let differ = |[a, b]: [usize; 2]| match (outlines[a].figure, outlines[b].figure) {
            (Figure::Other, _) | (_, Figure::Other) => !are_alike(&outlines[a], &outlines[b]),
            (one, other) => one != other,
        };
        if [[0, 1], [1, 2], [0, 2]].into_iter().all(differ) {
            return outlines;
        }
    }
}

/// A dark, a middle and an empty fill.
fn fills(novelty: f32, rng: &mut Rng) -> [Fill; 3] {
    let tint = |coverage| Fill::new(Texture::Tint, coverage, 0.0);
    let textures = [
        Texture::Dots,
        Texture::Dots,
        Texture::Dashes,
        Texture::Waves,
        Texture::Gradient,
        Texture::Pierced,
        Texture::Spot,
        Texture::Band,
    ];
    let middle = match rng.u8(..20) {
        _ if rng.chance(0.04 + 0.5 * novelty) => {
            let angle = rng.sometimes(0.3, 0.2..0.6);
            Fill {
                angle,
                ..Fill::new(*rng.pick(&textures), rng.within(0.2..0.55), rng.scale(4.0..18.0))
            }
        }
        0..5 => tint(rng.within(0.12..0.55)),
        5 => Fill { angle: rng.within(0.0..PI), ..Fill::drawn_stripes(rng) },
        6..11 => Fill {
            angle: if rng.bool() { FRAC_PI_2 } else { 0.0 },
            ..Fill::new(Texture::Stripes, rng.within(0.08..0.4), rng.within(12.0..34.0))
        },
        _ => Fill::drawn_stripes(rng),
    };
    match rng.u8(..20) {
        0 => [tint(rng.within(0.45..0.8)), Fill::drawn_stripes(rng), Fill::OPEN],
        1..3 => {
            let dark = rng.within(0.45..0.85);
            [tint(dark), tint(dark * rng.within(0.2..0.55)), Fill::OPEN]
        }
        _ => [Fill::SOLID, middle, Fill::OPEN],
    }
}
