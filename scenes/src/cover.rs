//! Things that get between a board and its reader: fingers, banners, dialogs and blots.

use std::f32::consts::TAU;

use fastrand::Rng;
use image::RgbImage;
use tiny_skia::Transform;

use crate::chance::Draws;
use crate::fonts::Face;
use crate::paint::{Position, Sheet, centered, mix, polyline};

/// Something that lies over a picture.
#[derive(Clone, Debug)]
pub struct Cover(Sheet);

impl Cover {
    /// Any cover for a picture of `size`, whose cells are `pitch` pixels wide.
    ///
    /// # Panics
    /// When a side is zero.
    pub fn random(size: [u32; 2], pitch: f32, face: Face, rng: &mut Rng) -> Self {
        let mut sheet = Sheet::clear(size[0], size[1]);
        let [x, y] = size.map(|side| side as f32 * rng.within(0.25..0.75));
        sheet.transform = Transform::from_row(pitch, 0.0, 0.0, pitch, x, y);
        match rng.u8(..10) {
            0..2 => finger(&mut sheet, rng),
            2..6 => sheet.text(&words(rng), face, [0.0; 2], rng.within(1.1..2.4), shout(rng)),
            6..9 => dialog(&mut sheet, face, rng),
            _ => blot(&mut sheet, rng),
        }
        Self(sheet)
    }

    /// Like [`Cover::random`], anywhere in the picture: a hand, a pen, or a window or a banner.
    /// `unit` is about a hand's width.
    ///
    /// # Panics
    /// When a side is zero.
    pub fn large(size: [u32; 2], unit: f32, face: Face, rng: &mut Rng) -> Self {
        let mut sheet = Sheet::clear(size[0], size[1]);
        let [x, y] = size.map(|side| side as f32 * rng.f32());
        sheet.transform = Transform::from_row(unit, 0.0, 0.0, unit, x, y);
        match rng.u8(..10) {
            0..3 => hand(&mut sheet, rng),
            3 => pen(&mut sheet, rng),
            _ => {
                let width = if rng.chance(0.35) { 40.0 } else { rng.scale(0.3..4.0) };
                window(&mut sheet, [width, rng.scale(0.25..1.8)], face, rng);
            }
        }
        Self(sheet)
    }

    /// A window that hides all of the thing with these corners, or all but a sliver.
    ///
    /// # Panics
    /// When a side is zero.
    pub fn window_over(size: [u32; 2], corners: [Position; 4], face: Face, rng: &mut Rng) -> Self {
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
            let ends = corners.map(|corner| corner[axis]).into_iter();
            let (low, high) =
                (ends.clone().fold(f32::MAX, f32::min), ends.fold(f32::MIN, f32::max));
            let mut beyond = || match rng.u8(..10) {
                0..5 => rng.within(-0.25..0.0),
                5..9 => rng.within(0.0..0.25),
                _ => rng.within(0.25..2.0),
            };
            [low - (high - low) * beyond(), high + (high - low) * beyond()]
        });
        let (mut sheet, unit) = (Sheet::clear(size[0], size[1]), bottom - top);
        let [x, y] = [left.midpoint(right), top.midpoint(bottom)];
        sheet.transform = Transform::from_row(unit, 0.0, 0.0, unit, x, y);
        window(&mut sheet, [(right - left) / unit, 1.0], face, rng);
        Self(sheet)
    }

    /// Lays it over `sheet`.
    pub fn paint(&self, sheet: &mut Sheet) {
        sheet.overlay(&self.0);
    }

    /// Lays it over `picture`.
    pub fn over(&self, picture: &mut RgbImage) {
        for (pixel, top) in picture.pixels_mut().zip(self.0.pixels().pixels()) {
            let color = top.demultiply();
            let color = [color.red(), color.green(), color.blue()];
            pixel.0 = mix(pixel.0, color, f32::from(top.alpha()) / 255.0);
        }
    }

    /// How much it hides of a box around a position, from 0 to 1.
    pub fn hides(&self, [x, y]: Position, [wide, high]: [f32; 2]) -> f32 {
        let steps = [-0.45, -0.3, -0.15, 0.0, 0.15, 0.3, 0.45];
        let points = steps.iter().flat_map(|a| steps.map(|b| [x + a * wide, y + b * high]));
        let hidden = points.filter_map(|[x, y]| self.0.pixels().pixel(x as u32, y as u32));
        hidden.map(|pixel| f32::from(pixel.alpha()) / 255.0).sum::<f32>()
            / steps.len().pow(2) as f32
    }
}

fn words(rng: &mut Rng) -> String {
    (0..rng.u8(5..12)).map(|_| if rng.chance(0.1) { ' ' } else { rng.uppercase() }).collect()
}

fn shout(rng: &mut Rng) -> [u8; 3] {
    if rng.bool() { [255; 3] } else { rng.any_color() }
}

fn finger(sheet: &mut Sheet, rng: &mut Rng) {
    let (skin, width) = (rng.color(10.0..30.0, 0.2..0.6, 0.3..0.95), rng.within(1.0..3.0));
    let (sin, cos) = rng.within(0.0..TAU).sin_cos();
    let along = |from: f32, to: f32| polyline(&[[from * cos, from * sin], [to * cos, to * sin]]);
    for step in 0..5_u8 {
        let shade = 0.3 - 0.07 * f32::from(step);
        sheet.stroke(&along(0.0, 60.0), width * (0.7 + shade), mix(skin, [0; 3], shade));
    }
    sheet.stroke(&along(0.0, 0.3 * width), 0.55 * width, mix(skin, [255; 3], 0.3));
}

fn hand(sheet: &mut Sheet, rng: &mut Rng) {
    let (skin, spread) = (rng.color(8.0..30.0, 0.2..0.6, 0.25..0.95), rng.within(0.05..0.3));
    sheet.transform = sheet.transform.pre_rotate(rng.within(0.0..360.0));
    let mut limbs = vec![([[0.0, 0.0], [0.0, 0.4]], 0.9), ([[0.0, 0.4], [0.0, 30.0]], 0.7)];
    for finger in [-1.5, -0.5, 0.5, 1.5, 3.0_f32] {
        let (length, (sin, cos)) = (rng.within(0.4..1.3), (spread * finger).sin_cos());
        let root = [0.2 * finger.min(2.0), 0.4 * (finger - 1.5).max(0.0) - 0.2];
        limbs.push(([root, [root[0] + length * sin, root[1] - length * cos]], 0.21));
    }
    for shade in [0.3, 0.2, 0.1, 0.0] {
        for (ends, width) in &limbs {
            sheet.stroke(&polyline(ends), width * (0.7 + shade), mix(skin, [0; 3], shade));
        }
    }
}

fn pen(sheet: &mut Sheet, rng: &mut Rng) {
    let (color, width, length) = (rng.any_color(), rng.scale(0.04..0.2), rng.within(1.0..2.5));
    sheet.transform = sheet.transform.pre_rotate(rng.within(0.0..360.0));
    let shaft = |y: f32| polyline(&[[-length / 2.0, y], [length / 2.0, y]]);
    sheet.stroke(&shaft(0.0), width, color);
    sheet.stroke(&shaft(0.15 * width), 0.2 * width, mix(color, [255; 3], 0.5));
}

/// An upright panel, plain or with lines of text. A banner is one that spans the picture.
fn window(sheet: &mut Sheet, size @ [width, _]: [f32; 2], face: Face, rng: &mut Rng) {
    let ground = if rng.chance(0.6) { rng.paper() } else { rng.any_color() };
    let panel = centered([0.0; 2], size, rng.sometimes(0.4, 0.0..0.2));
    sheet.fill(&panel, ground);
    if rng.bool() {
        sheet.stroke(&panel, rng.scale(0.005..0.03), mix(ground, rng.ink_on(ground), 0.4));
    }
    let ink = mix(rng.ink_on(ground), ground, rng.sometimes(0.3, 0.0..0.7));
    let (lines, is_flush_left) = (*rng.pick(&[0_u8, 1, 1, 2, 3]), rng.chance(0.4));
    for line in 0..lines {
        let text = crate::wording::phrase(rng.usize(1..=1 + width.min(5.0) as usize), rng);
        let step = size[1] / f32::from(lines + 1);
        let height = (step * rng.within(0.25..0.55)).min(width / face.width(&text, 1.1));
        let x = if is_flush_left { 0.45 * (face.width(&text, height) - width) } else { 0.0 };
        sheet.text(&text, face, [x, f32::from(line + 1) * step - size[1] / 2.0], height, ink);
    }
}

fn dialog(sheet: &mut Sheet, face: Face, rng: &mut Rng) {
    let (size, ground) = ([rng.within(2.5..9.0), rng.within(0.8..3.0)], rng.paper());
    let panel = centered([0.0; 2], size, rng.within(0.0..0.4));
    sheet.fill(&panel, ground);
    sheet.stroke(&panel, rng.within(0.01..0.08), rng.ink_on(ground));
    let text = words(rng).to_lowercase();
    let height = rng.within(0.15..0.3).min(size[0] / face.width(&text, 1.1));
    sheet.text(&text, face, [0.0, rng.around(0.3)], height, rng.ink_on(ground));
}

fn blot(sheet: &mut Sheet, rng: &mut Rng) {
    let color = rng.color(0.0..360.0, 0.0..1.0, 0.0..0.5);
    for _ in 0..3 {
        let [x, y] = [rng.around(2.0), rng.around(2.0)];
        let turns: Vec<_> = (0..6).map(|_| [x + rng.around(0.7), y + rng.around(0.7)]).collect();
        sheet.stroke(&polyline(&turns), rng.within(0.1..0.3), color);
    }
}
