//! Rebuilds core's label font from DejaVu Sans Bold. The format is described where it is read, in
//! core's `draw/font.rs`.

use std::ops::RangeInclusive;

use ab_glyph::{Font, FontRef, OutlineCurve, Point, point};
use anyhow::{Context, Result};

const OUTPUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../gamevision-core/data/label-font.bin");

/// ASCII, the accented Latin letters, Greek, Cyrillic, and the typographer's dashes and quotes.
const CHARACTERS: [RangeInclusive<char>; 5] =
    [' '..='~', '¡'..='ž', 'Ά'..='ώ', 'Ѐ'..='џ', '–'..='„'];

/// The height of a capital in the output's units.
const CAPITAL: f32 = 1024.0;

/// The straight pieces that stand for one curve.
const PIECES: u8 = 4;

fn main() -> Result<()> {
    let font = FontRef::try_from_slice(dejavu::sans::bold())?;
    let capital = font.outline(font.glyph_id('H')).context("the font has no H")?.bounds;
    let scale = |value: f32| (value * CAPITAL / capital.height().abs()).round() as i16;
    let mut numbers = Vec::new();
    for character in CHARACTERS.into_iter().flatten().filter(|&it| font.glyph_id(it).0 != 0) {
        let id = font.glyph_id(character);
        numbers.push(u32::from(character).try_into()?);
        numbers.push(scale(font.h_advance_unscaled(id)));
        let curves = font.outline(id).map(|outline| outline.curves).unwrap_or_default();
        for corners in flatten(&curves) {
            numbers.push(corners.len().try_into()?);
            numbers.extend(corners.iter().flat_map(|corner| [scale(corner.x), scale(-corner.y)]));
        }
        numbers.push(0);
    }
    let bytes: Vec<u8> = numbers.into_iter().flat_map(i16::to_le_bytes).collect();
    std::fs::write(OUTPUT, bytes).with_context(|| format!("writing {OUTPUT}"))
}

/// Polygons for the curves. One that doesn't start where the last ended begins a new outline.
fn flatten(curves: &[OutlineCurve]) -> Vec<Vec<Point>> {
    let mut outlines: Vec<Vec<Point>> = Vec::new();
    for curve in curves {
        let (controls, pieces) = match *curve {
            OutlineCurve::Line(a, b) => (vec![a, b], 1),
            OutlineCurve::Quad(a, b, c) => (vec![a, b, c], PIECES),
            OutlineCurve::Cubic(a, b, c, d) => (vec![a, b, c, d], PIECES),
        };
        let ends = (1..=pieces).map(|end| bezier(&controls, f32::from(end) / f32::from(pieces)));
        match outlines.last_mut() {
            Some(outline) if outline.last() == controls.first() => outline.extend(ends),
            _ => outlines.push(ends.collect()),
        }
    }
    outlines
}

/// De Casteljau's construction.
fn bezier(controls: &[Point], t: f32) -> Point {
    if let [only] = controls {
        return *only;
    }
    let between = |pair: &[Point]| {
        point(pair[0].x * (1.0 - t) + pair[1].x * t, pair[0].y * (1.0 - t) + pair[1].y * t)
    };
    bezier(&controls.windows(2).map(between).collect::<Vec<_>>(), t)
}
