//! The colours of symbols.

use fastrand::Rng;

use crate::chance::Draws;
use crate::paint::Color;

/// What a player would call an ink.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names of colours explain themselves")]
pub enum Hue {
    Red,
    Green,
    Purple,
    Orange,
    Yellow,
    Teal,
    Blue,
    Pink,
    Black,
}

/// An ink.
#[derive(Clone, Copy, Debug)]
pub struct Ink {
    /// What it is called.
    pub hue: Hue,
    /// What it looks like.
    pub color: Color,
}

impl Ink {
    /// Three colours that go by the standard names.
    pub fn standard([red, green, purple]: [Color; 3]) -> [Self; 3] {
        [(Hue::Red, red), (Hue::Green, green), (Hue::Purple, purple)]
            .map(|(hue, color)| Self { hue, color })
    }

    /// Some screen's version of a hue.
    pub(super) fn drawn(hue: Hue, rng: &mut Rng) -> Self {
        let (degrees, saturation, value) = match hue {
            Hue::Red => (-10.0..12.0, 0.65..1.0, 0.5..1.15),
            Hue::Green => (95.0..155.0, 0.55..1.0, 0.4..1.05),
            Hue::Purple => (262.0..305.0, 0.5..1.0, 0.4..1.05),
            Hue::Orange => (24.0..38.0, 0.75..1.0, 0.85..1.05),
            Hue::Yellow => (46.0..56.0, 0.8..1.0, 0.8..1.0),
            Hue::Teal => (170.0..190.0, 0.65..1.0, 0.5..0.9),
            Hue::Blue => (210.0..245.0, 0.6..1.0, 0.55..1.15),
            Hue::Pink => (315.0..335.0, 0.5..1.0, 0.85..1.05),
            Hue::Black => (0.0..360.0, 0.0..0.1, 0.0..0.2),
        };
        let value = rng.within(value).min(1.0);
        Self { hue, color: rng.color(degrees, saturation, value..value) }
    }

    /// Three inks that a player can tell apart, each in the place of the standard ink that is
    /// nearest to it.
    pub(super) fn palette(rng: &mut Rng) -> [Self; 3] {
        use Hue::*;
        let palettes = [
            [Red, Green, Purple],
            [Red, Green, Purple],
            [Red, Green, Blue],
            [Red, Blue, Purple],
            [Red, Yellow, Blue],
            [Red, Black, Blue],
            [Red, Teal, Black],
            [Orange, Green, Purple],
            [Orange, Teal, Blue],
            [Pink, Green, Blue],
            [Yellow, Teal, Pink],
        ];
        rng.pick(&palettes).map(|hue| Self::drawn(hue, rng))
    }

    /// Any ink but those that are [held out](Self::held_out).
    pub(super) fn any(rng: &mut Rng) -> Self {
        if rng.chance(0.05) {
            return Self::drawn(Hue::Black, rng);
        }
        let (degrees, value) = (rng.within(0.0..360.0), rng.within(0.4..1.2).min(1.0));
        let hue = match degrees {
            ..17.0 | 340.0.. => Hue::Red,
            ..42.0 if value > 0.7 => Hue::Orange,
            42.0..64.0 => Hue::Yellow,
            92.0..163.0 => Hue::Green,
            163.0..191.0 => Hue::Teal,
            209.0..252.0 => Hue::Blue,
            252.0..310.0 => Hue::Purple,
            310.0..340.0 => Hue::Pink,
            _ => return Self::any(rng),
        };
        Self { hue, color: rng.color(degrees..degrees, 0.35..1.0, value..value) }
    }

    /// Inks that no network is trained on: brown, lime, sky blue and grey, under their nearest names.
    pub(super) fn held_out(rng: &mut Rng) -> [Self; 4] {
        [
            (Hue::Orange, rng.color(20.0..32.0, 0.65..0.9, 0.42..0.6)),
            (Hue::Green, rng.color(70.0..86.0, 0.8..1.0, 0.6..0.8)),
            (Hue::Blue, rng.color(195.0..205.0, 0.7..1.0, 0.8..1.0)),
            (Hue::Black, rng.color(0.0..360.0, 0.0..0.04, 0.35..0.5)),
        ]
        .map(|(hue, color)| Self { hue, color })
    }
}
