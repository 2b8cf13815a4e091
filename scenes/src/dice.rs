//! Lettered dice in their tray, seen from above and a little from one side.

use fastrand::Rng;
use image::RgbImage;
use tiny_skia::Transform;

use crate::chance::Draws;
use crate::fonts::Face;
use crate::paint::{Color, Position, Sheet, circle, mix, polyline, rectangle};

/// A set of dice. Lengths are in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dice {
    /// The colour of a die.
    pub body: Color,
    /// The colour of its letters.
    pub ink: Color,
    /// The colour between dice.
    pub tray: Color,
    side: f32,
    roundness: f32,
    /// How far the foot of a die seems to lie from its top.
    depth: [f32; 2],
}

impl Dice {
    /// Any set: mostly ivory or wood with dark letters.
    pub fn random(rng: &mut Rng) -> Self {
        let body = match rng.u8(..10) {
            0..7 => rng.color(20.0..70.0, 0.0..0.25, 0.7..1.0),
            7..9 => rng.color(25.0..45.0, 0.3..0.55, 0.65..0.95),
            _ => rng.any_color(),
        };
        let is_dark = rng.chance(0.8) && crate::paint::luma(body) > 140.0;
        let ink =
            if is_dark { rng.color(180.0..370.0, 0.0..1.0, 0.05..0.5) } else { rng.ink_on(body) };
        Self {
            body,
            ink,
            tray: rng.color(0.0..360.0, 0.2..1.0, 0.1..0.9),
            side: rng.within(0.72..0.9),
            roundness: rng.within(0.08..0.4),
            depth: [rng.around(0.15), rng.within(-0.08..0.25)],
        }
    }

    /// A shaken tray, with `rows` of letters in `face`. M, W and Z have their feet marked.
    pub fn shaken(&self, rows: &[Vec<String>], face: Face, pitch: f32, rng: &mut Rng) -> RgbImage {
        let [width, height] = [rows[0].len(), rows.len()].map(|dice| (dice as f32 + 1.0) * pitch);
        let mut sheet = Sheet::new(width as u32, height as u32, self.tray);
        let high = pitch * self.side * rng.within(0.45..0.58);
        for (row, texts) in rows.iter().enumerate() {
            for (column, text) in texts.iter().enumerate() {
                let [x, y] = [column, row].map(|at| (at as f32 + 1.0 + rng.around(0.05)) * pitch);
                let tilt = rng.around(12.0);
                self.paint(&mut sheet, [x, y], pitch, tilt, rng);
                let turn = tilt + 90.0 * f32::from(rng.u8(..4));
                sheet.transform = Transform::from_rotate(turn).post_translate(x, y);
                let high = high.min(0.85 * self.side * pitch / face.width(text, 1.0));
                sheet.text(text, face, [0.0; 2], high, self.ink);
                if matches!(text.as_str(), "M" | "W" | "Z") {
                    mark_foot(&mut sheet, [face.width(text, high), high], self.ink, rng);
                }
                sheet.transform = Transform::identity();
            }
        }
        sheet.into_picture()
    }

    /// Paints a die with a bare top, `tilt` degrees askew. Its sides show slivers of other letters.
    pub(crate) fn paint(
        &self,
        sheet: &mut Sheet,
        [x, y]: Position,
        pitch: f32,
        tilt: f32,
        rng: &mut Rng,
    ) {
        let (before, half) = (sheet.transform, self.side / 2.0);
        let at = |[right, down]: Position| {
            before
                .pre_translate(x + right * pitch, y + down * pitch)
                .pre_scale(pitch, pitch)
                .pre_rotate(tilt)
        };
        let square = rectangle([-half; 2], [self.side; 2], self.roundness * self.side);
        let shade = mix(self.body, [0; 3], rng.within(0.1..0.5));
        for (part, color) in [(1.3, mix(self.tray, [0; 3], 0.6)), (1.0, shade), (0.5, shade)] {
            sheet.transform = at(self.depth.map(|depth| depth * part));
            sheet.fill(&square, color);
        }
        for (axis, depth) in self.depth.into_iter().enumerate() {
            let (mut middle, mut scale) = ([0.0; 2], [0.6 * self.side; 2]);
            (middle[axis], scale[axis]) = (half.copysign(depth) + depth / 2.0, 0.7 * depth.abs());
            let turn = Transform::from_rotate(90.0 * f32::from(rng.u8(..4)));
            sheet.transform = at(middle).pre_scale(scale[0], scale[1]).pre_concat(turn);
            sheet.text(
                &rng.uppercase().to_string(),
                Face::SansBold,
                [0.0; 2],
                1.0,
                mix(self.ink, shade, 0.3),
            );
        }
        sheet.transform = at([0.0; 2]);
        sheet.fill(&square, mix(self.body, [0; 3], rng.within(0.0..0.15)));
        sheet.fill(&circle([0.0; 2], half), self.body);
        sheet.transform = before;
    }
}

/// Paints the line or the dot that says which way up a letter is. The letter lies around the origin.
pub(crate) fn mark_foot(sheet: &mut Sheet, [wide, high]: [f32; 2], ink: Color, rng: &mut Rng) {
    let pen = high * rng.within(0.07..0.16);
    if rng.chance(0.8) {
        let (half, y) = (wide * rng.within(0.3..0.52), high * rng.within(0.56..0.68) + pen / 2.0);
        sheet.stroke(&polyline(&[[-half, y], [half, y]]), pen, ink);
    } else {
        let beside = [wide / 2.0 + 1.6 * pen, high / 2.0 - 0.8 * pen];
        let at = if rng.chance(0.7) { beside } else { [0.0, high / 2.0 + 1.6 * pen] };
        sheet.fill(&circle(at, 0.8 * pen), ink);
    }
}
