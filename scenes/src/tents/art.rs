//! Trees, tents and grass marks as any artist might draw them, and whole looks made with them.

use std::f32::consts::TAU;

use fastrand::Rng;
use tiny_skia::Path;

use super::look::{Art, Cells, Grass, Look, Palette};
use crate::chance::Draws;
use crate::library::Library;
use crate::paint::{Color, Position, circle, contrast, mix, polygon, polyline, rectangle};
use crate::sprite::{Shape, Sprite};

/// How the shapes of one drawing are coloured.
struct Pen {
    edge: Option<(f32, Color)>,
    /// Replaces every fill, in a line drawing or a silhouette.
    flat: Option<Color>,
    shapes: Vec<Shape>,
}

impl Pen {
    fn random(rng: &mut Rng) -> Self {
        let (black, width) = (rng.color(0.0..360.0, 0.0..0.5, 0.0..0.3), rng.within(0.025..0.08));
        let (edge, flat) = match rng.u8(..100) {
            0..10 => (Some((width, black)), Some([rng.u8(150..); 3])),
            10..18 => (None, Some([rng.u8(..120); 3])),
            18..42 => (Some((0.7 * width, black)), None),
            _ => (None, None),
        };
        Self { edge, flat, shapes: Vec::new() }
    }

    fn draw(&mut self, path: Option<Path>, color: Color) {
        self.shapes.push(Shape { path, fill: self.flat.or(Some(color)), edge: self.edge });
    }

    fn line(&mut self, points: &[Position], width: f32, color: Color) {
        self.shapes.push(Shape { path: polyline(points), fill: None, edge: Some((width, color)) });
    }
}

/// An ellipse whose rim is ragged by the part `rough` of its radius.
fn blob([x, y]: Position, [wide, high]: [f32; 2], rough: f32, rng: &mut Rng) -> Option<Path> {
    let rim = |step: u8| {
        let ((sin, cos), reach) =
            ((f32::from(step) * TAU / 20.0).sin_cos(), 1.0 + rng.around(rough));
        [x + reach * wide * cos, y + reach * high * sin]
    };
    polygon(&(0..20).map(rim).collect::<Vec<_>>())
}

/// Any tree: round, bushy, a conifer, or cut to a block.
pub fn tree(rng: &mut Rng) -> Sprite {
    let mut pen = Pen::random(rng);
    let hues = if rng.chance(0.94) { 70.0..190.0 } else { 5.0..60.0 };
    let leaves = rng.color(hues, 0.35..1.0, 0.3..0.9);
    let [shade, light] = [[0; 3], [255; 3]].map(|end| mix(leaves, end, rng.within(0.1..0.45)));
    let bark = if rng.chance(0.25) { shade } else { rng.color(10.0..45.0, 0.4..0.9, 0.25..0.7) };
    let (trunk, foot, half) = (rng.scale(0.07..0.26), rng.within(0.55..0.9), rng.within(0.22..0.5));
    if rng.chance(0.25) {
        pen.draw(blob([0.5, 0.9], [rng.within(0.25..0.5), 0.1], 0.3, rng), shade);
    }
    pen.draw(rectangle([0.5 - trunk / 2.0, 0.45], [trunk, 0.55], 0.02), bark);
    match rng.u8(..10) {
        0..3 => {
            pen.draw(blob([0.5, foot / 2.0], [half, foot / 2.0], rng.f32() * 0.25, rng), leaves);
        }
        3..5 => {
            for _ in 0..rng.u8(5..12) {
                let at = [0.5 + rng.within(-0.6..0.6) * half, foot * rng.within(0.25..0.75)];
                pen.draw(circle(at, rng.within(0.14..0.24)), *rng.pick(&[leaves, leaves, shade]));
            }
        }
        5..8 => {
            let tiers = rng.u8(1..5);
            for tier in (1..=tiers).rev() {
                let part = f32::from(tier) / f32::from(tiers);
                let (base, half) = (foot * (0.25 + 0.75 * part), half * (0.4 + 0.6 * part));
                let top = [0.5, foot * 0.6 * (part - 1.0 / f32::from(tiers))];
                pen.draw(polygon(&[top, [0.5 + half, base], [0.5 - half, base]]), leaves);
            }
        }
        _ => {
            let (half, radius) = (half * rng.within(0.6..1.0), rng.within(0.0..0.3));
            pen.draw(rectangle([0.5 - half, 0.0], [2.0 * half, foot], radius), leaves);
            pen.edge = None;
            pen.draw(rectangle([0.5, 0.08], [half, foot - 0.1], radius), shade);
        }
    }
    pen.edge = None;
    let trim = *rng.pick(&[shade, light, light, [250, 245, 210], [210, 40, 40]]);
    for _ in 0..rng.sometimes(0.45, 1.0..7.0) as u8 {
        let at = [0.5 + rng.around(0.7 * half), foot * rng.within(0.3..0.9)];
        pen.draw(blob(at, [rng.within(0.03..0.2), rng.within(0.02..0.07)], 0.3, rng), trim);
    }
    Sprite::Drawing(pen.shapes)
}

/// Any tent: a triangle, a tipi, a ridge tent from the side, a bell, a pyramid or a dome.
pub fn tent(rng: &mut Rng) -> Sprite {
    let mut pen = Pen::random(rng);
    let cloth = match rng.u8(..10) {
        0..6 => rng.color(-15.0..55.0, 0.35..1.0, 0.45..1.0),
        6 => rng.color(0.0..60.0, 0.0..0.2, 0.6..1.0),
        _ => rng.color(170.0..420.0, 0.2..1.0, 0.35..1.0),
    };
    let [shade, dark] = [0.1..0.4, 0.5..0.9].map(|part| mix(cloth, [0; 3], rng.within(part)));
    let (top, base, half) = (rng.within(0.0..0.25), rng.within(0.8..1.0), rng.within(0.36..0.5));
    let (mut peak, left, right) = ([0.5, top], [0.5 - half, base], [0.5 + half, base]);
    if rng.chance(0.2) {
        let ground = rng.color(60.0..150.0, 0.3..0.9, 0.3..0.8);
        pen.draw(blob([0.5, base - 0.08], [0.55, rng.within(0.08..0.25)], 0.15, rng), ground);
    }
    match rng.u8(..10) {
        0 => {
            let arc = (0..=12_u8).map(|step| (f32::from(step) * TAU / 24.0).sin_cos());
            let rim = |(sin, cos): (f32, f32)| [0.5 + half * cos, base - 0.8 * (base - top) * sin];
            pen.draw(polygon(&arc.map(rim).collect::<Vec<_>>()), cloth);
        }
        1 | 2 => {
            peak = [0.33, top + 0.1];
            pen.draw(polygon(&[peak, [0.72, top + 0.1], [1.0, base - 0.08], [0.6, base]]), shade);
            pen.draw(polygon(&[peak, [0.62, base], [0.02, base]]), cloth);
        }
        3 => {
            let (bulge, waist) = (half * rng.within(0.55..0.85), top.midpoint(base));
            let rim =
                [peak, [0.5 + bulge, waist], right, [0.5, base + 0.08], left, [0.5 - bulge, waist]];
            pen.draw(polygon(&rim), cloth);
            pen.draw(polygon(&rim[..4]), shade);
        }
        4..7 => {
            let front = [0.5 + rng.around(0.2), base + rng.sometimes(0.5, 0.0..0.15)];
            pen.draw(polygon(&[peak, right, front]), shade);
            pen.draw(polygon(&[peak, front, left]), cloth);
        }
        _ => pen.draw(polygon(&[peak, right, left]), cloth),
    }
    if rng.chance(0.65) {
        let (x, wide, high) = (peak[0], rng.within(0.07..0.2), rng.within(0.25..0.6));
        let door = polygon(&[[x, base - high], [x + wide, base], [x - wide, base]]);
        pen.shapes.push(Shape {
            path: door,
            fill: Some(if rng.chance(0.2) { [255, 200, 110] } else { dark }),
            edge: None,
        });
    }
    for side in [-0.09, 0.09].into_iter().take(if rng.chance(0.3) { 2 } else { 0 }) {
        pen.line(&[peak, [peak[0] + side, peak[1] - 0.14]], 0.04, dark);
    }
    Sprite::Drawing(pen.shapes)
}

/// A triangle, or else a cross, a ring, a dot, a dash or a tuft, by a pen or an unsteady pencil.
fn mark(is_tent: bool, color: Color, rng: &mut Rng) -> Sprite {
    let (width, shake) = (rng.scale(0.05..0.2), rng.sometimes(0.5, 0.05..0.2));
    let mut pen = Pen { edge: None, flat: None, shapes: Vec::new() };
    let strokes: &[&[Position]] = match rng.u8(..10) {
        _ if is_tent => &[&[[0.5, 0.0], [1.0, 1.0], [0.0, 1.0], [0.5, 0.0]]],
        0..4 => &[&[[0.1, 0.1], [0.9, 0.9]], &[[0.9, 0.1], [0.1, 0.9]]],
        4 => &[&[[0.1, 0.5], [0.9, 0.5]]],
        5 => &[&[[0.1, 0.4], [0.4, 0.9], [0.5, 0.2]], &[[0.6, 0.9], [0.9, 0.35]]],
        _ => &[],
    };
    for stroke in strokes {
        let shaken: Vec<_> = stroke.iter().map(|at| at.map(|at| at + rng.around(shake))).collect();
        pen.line(&shaken, width, color);
    }
    if strokes.is_empty() {
        let path = blob([0.5; 2], [rng.within(0.15..0.35); 2], shake, rng);
        pen.shapes.push(Shape {
            path,
            fill: rng.bool().then_some(color),
            edge: Some((width, color)),
        });
    }
    Sprite::Drawing(pen.shapes)
}

/// An exclamation mark on a diamond or a disc.
fn warning(rng: &mut Rng) -> Sprite {
    let edge = rng.bool().then_some((0.05, [0; 3]));
    let mut pen = Pen { edge, flat: None, shapes: Vec::new() };
    let diamond = polygon(&[[0.5, 0.0], [1.0, 0.5], [0.5, 1.0], [0.0, 0.5]]);
    let plate = if rng.chance(0.7) { diamond } else { circle([0.5; 2], 0.4) };
    pen.draw(plate, rng.color(-15.0..25.0, 0.7..1.0, 0.7..1.0));
    let width = rng.within(0.07..0.15);
    pen.line(&[[0.5, 0.25], [0.5, 0.55]], width, [255; 3]);
    pen.line(&[[0.5, 0.72], [0.5, 0.75]], width, [255; 3]);
    Sprite::Drawing(pen.shapes)
}

impl Look {
    /// Any look, from far more than [`Look::random`]'s: any palette, the library's fonts, and drawn
    /// trees and tents or the library's sprites, which may show anything at all.
    pub fn wide(library: &Library, seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let mut look = Self { face: library.face(rng), ..Self::random(rng.u64(..)) };
        if rng.chance(0.1) {
            return look;
        }
        if rng.chance(0.8) {
            look.palette = palette(&look, rng);
        }
        let Palette { empty, grass, .. } = look.palette;
        let is_colored = matches!(look.grass, Grass::Filled | Grass::Shaded);
        look.lawn = if is_colored { rng.chance(0.7) } else { rng.chance(0.2) };
        let ink = rng.ink_on(if look.lawn { grass } else { empty });
        let drawn = |draw: fn(&mut Rng) -> Sprite, ready: &[Sprite], rng: &mut Rng| {
            let count = if rng.chance(0.15) { 3 } else { 1 };
            match rng.u8(..100) {
                0..10 => vec![library.sprite(rng).clone()],
                10..24 if !ready.is_empty() => vec![rng.pick(ready).clone()],
                _ => (0..count).map(|_| draw(rng)).collect(),
            }
        };
        let mut art = Art {
            trees: drawn(tree, &library.trees, rng),
            tents: drawn(tent, &library.tents, rng),
            marks: Vec::new(),
            ink,
            size: [rng.within(0.55..1.0), rng.within(0.55..0.95), rng.within(0.25..0.7)],
            link: rng.chance(0.2).then(|| (rng.within(0.03..0.13), rng.any_color())),
            overhang: rng.sometimes(0.2, 0.1..0.5),
            warning: rng.chance(0.15).then(|| (warning(rng), rng.within(0.4..0.9))),
        };
        if rng.chance(0.12) {
            art.tents = (0..4).map(|_| mark(true, ink, rng)).collect();
            art.size[1] *= rng.within(0.55..0.85);
        }
        if !is_colored {
            let color = rng.ink_on(empty);
            art.marks = (0..rng.u8(1..4)).map(|_| mark(false, color, rng)).collect();
        } else if rng.chance(0.07) {
            // An app that draws nothing but coloured squares.
            let squares =
                [(100.0..150.0, 0.2..0.5), (-10.0..50.0, 0.4..1.0)].map(|(hues, values)| {
                    let (path, fill) =
                        (rectangle([0.0; 2], [1.0; 2], 0.0), rng.color(hues, 0.7..1.0, values));
                    vec![Sprite::Drawing(vec![Shape { path, fill: Some(fill), edge: None }])]
                });
            [art.trees, art.tents] = squares;
            (art.size, art.overhang, art.link, look.lawn) = ([0.96; 3], 0.0, None, false);
        }
        Self { art: Some(art), ..look }
    }
}

fn palette(look: &Look, rng: &mut Rng) -> Palette {
    loop {
        let page = rng.paper();
        let empty = match rng.u8(..20) {
            0..8 => mix(page, rng.ink_on(page), rng.within(0.0..0.15)),
            8..13 => rng.color(0.0..360.0, 0.0..0.1, 0.75..1.0),
            13..17 => rng.color(0.0..360.0, 0.0..0.3, 0.0..0.4),
            17..19 => rng.color(185.0..280.0, 0.3..0.85, 0.2..0.5),
            _ => rng.color(0.0..360.0, 0.0..0.7, 0.3..1.0),
        };
        let hues = if rng.chance(0.92) { 60.0..175.0 } else { 0.0..360.0 };
        let grass = rng.color(hues, 0.2..0.9, 0.3..1.0);
        let are_tiles_seen =
            matches!(look.cells, Cells::Ruled { .. }) || contrast(empty, page) > 14.0;
        if contrast(grass, empty) > 28.0 && are_tiles_seen {
            let (line, ink) = (rng.ink_on(empty), rng.ink_on(page));
            return Palette { page, empty, grass, line, ink, ..look.palette.clone() };
        }
    }
}
