//! How text is set: its face, its spacing, and the effects of game lettering.

use std::ops::Range;

use fastrand::Rng;
use tiny_skia::{Path, PathBuilder, Transform};

use crate::chance::Draws;
use crate::fonts::Face;
use crate::paint::{Color, Position, Sheet, circle, contrast, mix};

/// What is done to letters beyond filling them. Lengths are in heights of a capital.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effect {
    Plain,
    Bolder(f32),
    /// Thinned, with holes.
    Worn,
    Hollow(f32),
    Rimmed(f32, Color),
    Shadowed([f32; 2]),
    /// A rim, a shadow, and a fill that turns to another colour towards the foot.
    Glossy(f32, Color, Color),
}

impl Effect {
    /// Any that leaves letters of `height` pixels legible.
    pub(crate) fn random(height: f32, ink: Color, rng: &mut Rng) -> Self {
        match rng.u8(..100) {
            0..10 => Self::Bolder(rng.scale(0.02..0.17)),
            10..13 if height > 13.0 => Self::Hollow(rng.within(0.1..0.18)),
            13..19 if height > 10.0 => Self::Rimmed(rng.within(0.08..0.3), rng.ink_on(ink)),
            19..24 => Self::Shadowed([rng.within(0.0..0.08), rng.within(0.03..0.1)]),
            24..31 => Self::Worn,
            31..36 if height > 10.0 => {
                let (rim, foot) =
                    (rng.ink_on(ink), mix(ink, rng.any_color(), rng.within(0.3..0.9)));
                let foot = if contrast(foot, rim) > 40.0 { foot } else { ink };
                Self::Glossy(rng.within(0.1..0.3), rim, foot)
            }
            _ => Self::Plain,
        }
    }

    /// Paints letters of `height` in `ink`, which lie on `ground`.
    pub(crate) fn print(
        self,
        sheet: &mut Sheet,
        path: &Option<Path>,
        height: f32,
        [ground, ink]: [Color; 2],
        rng: &mut Rng,
    ) {
        let shifted = |[x, y]: [f32; 2]| {
            path.clone()?.transform(Transform::from_translate(x * height, y * height))
        };
        match self {
            Self::Plain | Self::Worn => {}
            Self::Bolder(width) | Self::Hollow(width) => sheet.stroke(path, width * height, ink),
            Self::Rimmed(width, color) => sheet.stroke(path, width * height, color),
            Self::Shadowed(shift) => sheet.fill(&shifted(shift), mix(ground, [0; 3], 0.45)),
            Self::Glossy(width, rim, foot) => {
                sheet.stroke(&shifted([0.02, 0.08]), width * height, mix(rim, [0; 3], 0.5));
                sheet.stroke(path, width * height, rim);
                return sheet.fade(path, [ink, foot]);
            }
        }
        sheet.fill(path, if matches!(self, Self::Hollow(_)) { ground } else { ink });
        if let (Self::Worn, Some(bounds)) = (self, path.as_ref().map(Path::bounds)) {
            sheet.opacity = rng.within(0.4..0.9);
            sheet.stroke(path, height * rng.within(0.0..0.04), ground);
            for _ in 0..rng.u8(1..5) {
                let at = [
                    rng.within(bounds.left()..bounds.right()),
                    rng.within(bounds.top()..bounds.bottom()),
                ];
                sheet.fill(&circle(at, height * rng.within(0.05..0.13)), ground);
            }
            sheet.opacity = 1.0;
        }
    }
}

/// A way to set lines of text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub(crate) face: Face,
    /// Of a capital, in pixels.
    pub(crate) height: f32,
    /// The ground and the ink.
    pub(crate) colors: [Color; 2],
    pub(crate) effect: Effect,
    /// More room between letters, and between words, in heights.
    pub(crate) tracking: f32,
    pub(crate) spacing: f32,
    /// How much wider than the face's own its letters are, and how they lean.
    pub(crate) stretch: f32,
    pub(crate) slant: f32,
    /// How much that width varies from letter to letter, as it does from one face to another.
    pub(crate) unevenness: f32,
}

impl Style {
    pub(crate) fn random(face: Face, height: f32, colors: [Color; 2], rng: &mut Rng) -> Self {
        let tracking = match rng.u8(..20) {
            0..2 => -rng.within(0.0..0.07),
            2..5 => rng.within(0.0..0.15),
            5 => rng.within(0.1..0.55),
            // So tight that letters run together.
            6 | 7 => -rng.within(0.07..0.18),
            _ => 0.0,
        };
        let effect = Effect::random(height, colors[1], rng);
        let spacing = tracking.max(0.0) + rng.sometimes(0.25, 0.0..0.45);
        let stretch = rng.around(0.2).exp() * (1.0 - rng.sometimes(0.08, 0.1..0.35));
        Self {
            face,
            height,
            colors,
            effect,
            tracking,
            spacing,
            stretch,
            slant: rng.sometimes(0.06, -0.05..0.25),
            unevenness: rng.sometimes(0.2, 0.1..0.35),
        }
    }

    fn stretch_of(&self, character: char) -> f32 {
        let mut own =
            Rng::with_seed(u64::from(self.stretch.to_bits()) << 32 | u64::from(character));
        self.stretch * own.within(-self.unevenness..self.unevenness).exp()
    }

    /// From where to where each character reaches, from the start of the text.
    pub(crate) fn spans(&self, text: &str) -> Vec<Range<f32>> {
        let mut pen = 0.0;
        let span = |character: char| {
            let own = self.face.width(character.encode_utf8(&mut [0; 4]), self.height)
                * self.stretch_of(character);
            // Some faces have next to no space.
            let own = if character == ' ' {
                own.max(0.25 * self.height) + self.spacing * self.height
            } else {
                own
            };
            let span = pen..pen + own;
            pen = span.end + self.tracking * self.height;
            span
        };
        text.chars().map(span).collect()
    }

    pub(crate) fn width(&self, text: &str) -> f32 {
        self.spans(text).last().map_or(0.0, |last| last.end)
    }

    /// Writes `text` with its spine starting at a position.
    pub(crate) fn write(&self, sheet: &mut Sheet, text: &str, [x, y]: Position, rng: &mut Rng) {
        let (mut builder, spans) = (PathBuilder::new(), self.spans(text));
        for (character, span) in text.chars().zip(&spans) {
            let pose = Transform::from_row(
                self.stretch_of(character),
                0.0,
                -self.slant,
                1.0,
                x + span.start.midpoint(span.end),
                y,
            );
            let path = self.face.path(character.encode_utf8(&mut [0; 4]), self.height);
            path.and_then(|path| path.transform(pose))
                .iter()
                .for_each(|path| builder.push_path(path));
        }
        let (path, right) = (builder.finish(), x + spans.last().map_or(0.0, |last| last.end));
        sheet.labelled(&path, [[x, y], [right, y]], self.height, |sheet| {
            self.effect.print(sheet, &path, self.height, self.colors, rng);
        });
    }
}
