//! What cards lie on: a ground of one colour, a pattern of strokes or blots, and stray things.

use std::f32::consts::TAU;

use fastrand::Rng;
use tiny_skia::Transform;

use crate::chance::Draws;
use crate::fonts::Face;
use crate::paint::{Color, Position, Sheet, circle, mix, polygon, polyline, rectangle};

/// Round and wavy ones come more than once, since those are the ones that resemble symbols.
const CHARACTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789000OOODSSIQ8oaes";

/// What cards lie on.
#[derive(Clone, Debug)]
pub struct Surface {
    /// The ground, and the pattern on it.
    pub colors: [Color; 2],
    /// The kind of pattern.
    pub pattern: Pattern,
    /// How many stray things lie around.
    pub clutter: usize,
}

/// A kind of pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// None.
    Plain,
    /// Long, faint streaks.
    Wood,
    /// Small blots, as in carpet or terrazzo.
    Speckles,
    /// Large blots and loops, as on a tablecloth.
    Flowers,
    /// Crossing bands.
    Checks,
    /// A grid of letters, digits and icons, as in other puzzles.
    Print,
}

impl Surface {
    pub(crate) fn table(rng: &mut Rng) -> Self {
        use Pattern::*;
        let ground = match rng.usize(..4) {
            0 => rng.color(0.0..360.0, 0.0..0.5, 0.03..0.3),
            1 => rng.color(15.0..45.0, 0.3..0.8, 0.3..0.85),
            2 => rng.color(0.0..360.0, 0.0..0.1, 0.7..1.0),
            _ => rng.color(0.0..360.0, 0.0..0.9, 0.2..0.9),
        };
        let figure = mix(ground, rng.color(0.0..360.0, 0.0..0.7, 0.0..0.8), rng.within(0.2..1.0));
        let pattern = [Plain, Wood, Wood, Speckles, Speckles, Flowers, Checks][rng.usize(..7)];
        Self { colors: [ground, figure], pattern, clutter: rng.usize(..8) }
    }

    pub(super) fn page(rng: &mut Rng) -> Self {
        let ground = if rng.bool() { [255; 3] } else { rng.color(0.0..360.0, 0.0..0.6, 0.1..1.0) };
        let figure = rng.color(0.0..360.0, 0.0..1.0, 0.0..0.7);
        Self { colors: [ground, figure], pattern: Pattern::Plain, clutter: 0 }
    }

    /// `unit` is a card's length in pixels.
    pub(crate) fn paint(&self, [width, height]: [u32; 2], unit: f32, rng: &mut Rng) -> Sheet {
        let mut sheet = Sheet::new(width, height, self.colors[0]);
        let size = [width as f32, height as f32];
        let cards = size[0] * size[1] / (unit * unit);
        let (mut painter, color) = (Painter { sheet: &mut sheet, size, rng }, self.colors[1]);
        match self.pattern {
            Pattern::Plain => {}
            Pattern::Wood => painter.streaks(unit, color),
            Pattern::Speckles => painter.blots(30.0 * cards, 0.09 * unit, color),
            Pattern::Flowers => painter.blots(6.0 * cards, 0.3 * unit, color),
            Pattern::Checks => painter.checks(unit, color),
            Pattern::Print => painter.print(unit, color),
        }
        for _ in 0..self.clutter {
            let (at, height) = (painter.anywhere(), unit * painter.rng.within(0.1..0.6));
            let (color, degrees) = (painter.any_color(), painter.rng.within(0.0..360.0));
            painter.sheet.transform = Transform::from_rotate_at(degrees, at[0], at[1]);
            painter.thing(at, height, color, 0.4);
        }
        sheet.transform = Transform::identity();
        sheet
    }
}

struct Painter<'a> {
    sheet: &'a mut Sheet,
    size: [f32; 2],
    rng: &'a mut Rng,
}

impl Painter<'_> {
    fn anywhere(&mut self) -> Position {
        self.size.map(|side| self.rng.within(0.0..side))
    }

    fn any_color(&mut self) -> Color {
        self.rng.color(0.0..360.0, 0.0..1.0, 0.0..1.0)
    }

    fn streaks(&mut self, unit: f32, color: Color) {
        let slope = self.rng.around(0.3);
        for _ in 0..(self.size[1] / unit * 40.0) as usize {
            let ([x, y], sway) = (self.anywhere(), self.rng.within(0.0..0.04) * unit);
            let streak = (-12..=12)
                .map(|step| step as f32 / 6.0)
                .map(|t| [x + t * unit, y + t * unit * slope + sway * (2.0 * t + x / unit).sin()]);
            self.sheet.opacity = self.rng.within(0.05..0.3);
            let width = unit * self.rng.within(0.003..0.03);
            self.sheet.stroke(&polyline(&streak.collect::<Vec<_>>()), width, color);
        }
        self.sheet.opacity = 1.0;
    }

    fn blots(&mut self, count: f32, largest: f32, color: Color) {
        for _ in 0..count as usize {
            let ([x, y], radius) = (self.anywhere(), largest * self.rng.within(0.15..1.0));
            let (corners, squash) = (self.rng.usize(5..12), self.rng.within(0.4..1.0));
            let corner = |index| {
                let (sin, cos) = (index as f32 / corners as f32 * TAU).sin_cos();
                let reach = radius * self.rng.within(0.55..1.0);
                [x + reach * cos, y + reach * sin * squash]
            };
            let blot = polygon(&(0..corners).map(corner).collect::<Vec<_>>());
            let color = mix(color, self.any_color(), self.rng.within(0.0..0.3));
            self.sheet.transform = Transform::from_rotate_at(self.rng.within(0.0..360.0), x, y);
            self.sheet.opacity = self.rng.within(0.2..1.0);
            if self.rng.chance(0.15) {
                self.sheet.stroke(&blot, radius / 8.0, color);
            } else {
                self.sheet.fill(&blot, color);
            }
        }
        self.sheet.opacity = 1.0;
    }

    fn checks(&mut self, unit: f32, color: Color) {
        let (pitch, reach) = (unit * self.rng.within(0.15..0.7), self.size[0] + self.size[1]);
        let band = pitch * self.rng.within(0.05..0.5);
        self.sheet.transform = Transform::from_rotate(self.rng.within(0.0..90.0));
        self.sheet.opacity = 0.5;
        for at in (0..(2.0 * reach / pitch) as usize).map(|index| index as f32 * pitch - reach) {
            self.sheet.fill(&rectangle([at, -reach], [band, 2.0 * reach], 0.0), color);
            self.sheet.fill(&rectangle([-reach, at], [2.0 * reach, band], 0.0), color);
        }
        self.sheet.opacity = 1.0;
    }

    fn print(&mut self, unit: f32, color: Color) {
        let height = unit * self.rng.within(0.15..0.45);
        let pitch = [self.rng.within(0.9..2.2) * height, self.rng.within(1.3..2.2) * height];
        let [columns, rows] = [0, 1].map(|axis| (self.size[axis] / pitch[axis]) as usize);
        for cell in 0..rows * columns {
            let at = [(cell % columns) as f32 + 0.5, (cell / columns) as f32 + 0.5];
            let color = if self.rng.chance(0.2) { self.any_color() } else { color };
            self.thing([at[0] * pitch[0], at[1] * pitch[1]], height, color, 0.75);
        }
    }

    /// A character with probability `lettered`, or else a tree, a button or an icon.
    fn thing(&mut self, [x, y]: Position, height: f32, color: Color, lettered: f32) {
        let (face, half) = (Face::ALL[self.rng.usize(..Face::ALL.len())], height / 2.0);
        let is_bare = self.rng.chance(lettered);
        let length = if is_bare || self.rng.bool() { 1 } else { self.rng.usize(2..6) };
        let text: String = (0..length).map(|_| char::from(*self.rng.pick(CHARACTERS))).collect();
        if is_bare {
            return self.sheet.text(&text, face, [x, y], height, color);
        }
        if self.rng.chance(0.25) {
            let trunk = rectangle([x - 0.1 * half, y], [0.2 * half, half], 0.0);
            self.sheet.fill(&trunk, [90, 60, 30]);
            return self.sheet.fill(&circle([x, y - 0.3 * half], 0.7 * half), color);
        }
        let (width, radius) = (face.width(&text, half) + half, self.rng.within(0.0..height));
        let plate = rectangle([x - width / 2.0, y - half], [width, height], radius);
        let is_filled = self.rng.bool();
        match is_filled {
            true => self.sheet.fill(&plate, color),
            false => self.sheet.stroke(&plate, height / 14.0, color),
        }
        self.sheet.text(&text, face, [x, y], half, if is_filled { [255; 3] } else { color });
    }
}
