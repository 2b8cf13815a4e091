//! Boards of games whose pieces are plain shapes: gems, pegs, stones and walls. Each piece alone in
//! its cell is much like a SET card with one symbol.

use std::f32::consts::TAU;

use fastrand::Rng;
use tiny_skia::{Path, Transform};

use crate::chance::Draws;
use crate::paint::{Color, Sheet, centered, circle, mix, polygon};
use crate::sprite::{Shape, Sprite};

pub(crate) fn board(rng: &mut Rng) -> Sheet {
    let (side, pitch) = (rng.usize(6..13), rng.scale(24.0..72.0));
    let (ground, margin) = (mix(rng.paper(), [128; 3], rng.within(0.0..0.4)), rng.scale(0.1..1.5));
    let (ink, pixels) = (rng.ink_on(ground), ((side as f32 + 2.0 * margin) * pitch) as u32);
    let mut sheet = Sheet::new(pixels, pixels, ground);
    sheet.transform = Transform::from_scale(pitch, pitch).pre_translate(margin, margin);
    let kinds: Vec<_> =
        (0..rng.u8(2..7)).map(|_| (any_piece(ink, rng), rng.within(0.5..0.95))).collect();
    let (rule, width) = (mix(ground, ink, rng.sometimes(0.85, 0.1..1.0)), rng.scale(0.015..0.06));
    let (density, chequer) = (rng.within(0.2..1.0), rng.sometimes(0.2, 0.05..0.4));
    for (row, column) in (0..side * side).map(|index| (index / side, index % side)) {
        let middle = [column, row].map(|at| at as f32 + 0.5);
        let cell = centered(middle, [1.0; 2], 0.0);
        sheet.fill(&cell, mix(ground, ink, chequer * ((row + column) % 2) as f32));
        sheet.stroke(&cell, width, rule);
        if rng.chance(density) {
            let (sprite, size) = rng.pick(&kinds);
            sprite.paint(&mut sheet, middle, [*size; 2], ink);
        }
    }
    sheet
}

fn any_piece(ink: Color, rng: &mut Rng) -> Sprite {
    let path = outline(rng);
    let color = if rng.chance(0.2) { ink } else { rng.color(0.0..360.0, 0.2..1.0, 0.6..1.0) };
    let fill = rng.chance(0.8).then_some(color);
    let edge = (fill.is_none() || rng.chance(0.6)).then(|| (rng.scale(0.02..0.08), ink));
    Sprite::Drawing(vec![Shape { path, fill, edge }])
}

/// A piece of this colour, perhaps with an edge of `ink`.
pub(crate) fn piece(color: Color, ink: Color, rng: &mut Rng) -> Sprite {
    let edge = rng.bool().then(|| (rng.scale(0.02..0.08), ink));
    Sprite::Drawing(vec![Shape { path: outline(rng), fill: Some(color), edge }])
}

fn outline(rng: &mut Rng) -> Option<Path> {
    match rng.u8(..10) {
        0..3 => circle([0.5; 2], 0.5),
        3..5 => centered([0.5; 2], [1.0; 2], rng.sometimes(0.3, 0.0..0.3)),
        _ => {
            let count = *rng.pick(&[3_u8, 4, 4, 4, 5, 6]);
            let corners = (0..count).map(|index| {
                let (sin, cos) = (TAU * f32::from(index) / f32::from(count)).sin_cos();
                [0.5 + sin / 2.0, 0.5 - cos / 2.0]
            });
            polygon(&corners.collect::<Vec<_>>())
        }
    }
}
