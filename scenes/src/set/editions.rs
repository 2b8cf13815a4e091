//! Random decks: the printed game, programmers' copies of it, and decks with artwork of their own.

use fastrand::Rng;

use super::deck::{Deck, Spacing};
use super::fill::{Fill, Texture};
use super::ink::{Hue, Ink};
use super::outline::Outline;
use crate::chance::Draws;

impl Deck {
    /// Some edition of the printed game, as some camera renders its inks.
    pub(super) fn printed(rng: &mut Rng) -> Self {
        let (width, length) = (rng.within(0.17..0.225), rng.within(0.38..0.48));
        let stripes = Fill::new(Texture::Stripes, rng.within(0.1..0.42), rng.within(13.0..32.0));
        Self {
            paper: rng.color(0.0..360.0, 0.0..0.04, 0.92..1.0),
            inks: Ink::standard([
                rng.color(-18.0..18.0, 0.7..1.0, 0.6..1.0),
                rng.color(110.0..168.0, 0.65..1.0, 0.35..0.85),
                rng.color(240.0..302.0, 0.5..0.9, 0.22..0.72),
            ]),
            border: (rng.color(0.0..60.0, 0.0..0.2, 0.3..0.9), rng.within(0.001..0.008)),
            symbol: [width, length],
            spacing: Spacing::Fixed(rng.within(1.17..1.5).min((0.44 - width / 2.0) / width)),
            line: rng.within(0.005..0.018),
            outlines: [
                Outline::diamond(),
                Outline::oval(rng.within(0.38..0.58)),
                Outline::printed_squiggle(rng),
            ],
            fills: [Fill::SOLID, stripes, Fill::OPEN],
            wear: rng.sometimes(0.15, 0.1..0.6),
            ..Self::default()
        }
    }

    /// The European edition, with rectangles, ellipses and speckles.
    pub(super) fn european(rng: &mut Rng) -> Self {
        let mut deck = Self::printed(rng);
        deck.outlines[..2].clone_from_slice(&[Outline::rectangle(0.0), Outline::oval(1.0)]);
        deck.symbol[0] *= rng.within(0.8..1.0);
        let speckles = Fill::new(Texture::Dots, rng.within(0.2..0.45), rng.within(14.0..24.0));
        deck.fills[1] = Fill { angle: 0.6, ..speckles };
        deck
    }

    /// Some programmer's idea of the game.
    pub(super) fn drawn(rng: &mut Rng) -> Self {
        let mut deck = Self::printed(rng);
        deck.inks = [Hue::Red, Hue::Green, Hue::Purple].map(|hue| Ink::drawn(hue, rng));
        let width = rng.within(0.13..0.26);
        let pitch = rng.scale(1.06..1.9).min((0.46 - width / 2.0) / width);
        deck.symbol = [width, (width * rng.within(1.6..3.0)).min(0.55)];
        deck.spacing = if rng.chance(0.12) { Spacing::Spread } else { Spacing::Fixed(pitch) };
        deck.line = (width * rng.scale(0.03..0.22)).min(0.75 * width * (pitch - 1.0));
        deck.border = (rng.color(0.0..360.0, 0.0..0.3, 0.0..0.85), rng.within(0.003..0.02));
        deck.outlines[1] = Outline::oval(rng.within(0.25..1.2).min(1.0));
        if rng.chance(0.65) {
            deck.outlines[2] = Outline::drawn_squiggle(rng);
        }
        deck.fills[1] = match rng.chance(0.2) {
            true => Fill::new(Texture::Tint, rng.within(0.15..0.5), 0.0),
            false => Fill::drawn_stripes(rng),
        };
        deck.wear = 0.0;
        deck.relief = rng.sometimes(0.2, 0.1..0.4);
        deck.selected = rng.chance(0.25).then(|| rng.color(0.0..360.0, 0.1..0.7, 0.75..1.0));
        deck
    }

    /// A deck with shapes, inks and fills of its own.
    pub(super) fn invented(rng: &mut Rng) -> Self {
        let mut deck = Self::drawn(rng);
        deck.inks = Ink::palette(rng);
        let mut others =
            vec![Outline::rectangle(rng.sometimes(0.4, 0.0..0.4)), Outline::triangle()];
        rng.shuffle(&mut others);
        for outline in &mut deck.outlines {
            match rng.u8(..10) {
                0..3 => *outline = others.pop().unwrap_or_else(|| Outline::invented(rng)),
                3..7 => *outline = Outline::invented(rng),
                _ => {}
            }
        }
        let tint = |coverage| Fill::new(Texture::Tint, coverage, 0.0);
        let dots = Fill::new(Texture::Dots, rng.within(0.2..0.6), rng.within(6.0..16.0));
        match rng.u8(..10) {
            0..2 => deck.fills[1] = dots,
            2..4 => deck.fills[1] = tint(rng.within(0.2..0.55)),
            4 => deck.fills = [tint(rng.within(0.5..0.8)), Fill::drawn_stripes(rng), Fill::OPEN],
            5 => {
                deck.fills = [tint(rng.within(0.55..0.8)), tint(rng.within(0.15..0.3)), Fill::OPEN];
            }
            _ => {}
        }
        deck.is_outlined = rng.chance(0.7);
        match rng.u8(..10) {
            0..3 => deck.symbol[1] = deck.symbol[0] * rng.within(0.95..1.2),
            3 => (deck.symbol[1], deck.spacing) = (rng.within(0.3..0.5), Spacing::Stretched),
            _ => {}
        }
        deck
    }

    /// A deck whose three shapes and three inks, and the fill between solid and open, are of kinds
    /// that no network is trained on.
    pub(super) fn held_out(rng: &mut Rng) -> Self {
        let (mut deck, mut outlines, mut inks) =
            (Self::drawn(rng), Outline::held_out(), Ink::held_out(rng));
        rng.shuffle(&mut outlines);
        rng.shuffle(&mut inks);
        deck.outlines.clone_from_slice(&outlines[..3]);
        deck.inks.copy_from_slice(&inks[..3]);
        let texture = *rng.pick(&[Texture::Mesh, Texture::Half, Texture::Rings]);
        deck.fills[1] = Fill::new(texture, rng.within(0.3..0.5), rng.within(6.0..12.0));
        deck.symbol[1] = deck.symbol[1].min(deck.symbol[0] * rng.within(1.0..3.0));
        deck
    }
}
