//! What a character must be read in spite of: highlights, loops, ticks, scores and pencil notes.

use fastrand::Rng;
use tiny_skia::{LineCap, Path, Stroke, Transform};

use super::{Content, Layout, Place};
use crate::chance::Draws;
use crate::fonts::Face;
use crate::paint::{Color, Position, Sheet, circle, polygon, polyline, rectangle};

/// A run of cells, mostly straight, as indices, and the line through them.
fn run(layout: &Layout, rng: &mut Rng) -> (Vec<usize>, Option<Path>) {
    let [columns, rows] = layout.counts().map(|count| count as i32);
    let mut cell = [rng.i32(0..rows), rng.i32(0..columns)];
    let (mut step, is_bent) = ([rng.i32(-1..=1), *rng.pick(&[-1, 0, 1, 1])], rng.chance(0.25));
    let mut indices = Vec::new();
    for _ in 0..rng.u8(3..9) {
        if (0..rows).contains(&cell[0]) && (0..columns).contains(&cell[1]) {
            indices.push((cell[0] * columns + cell[1]) as usize);
        }
        step = if is_bent || step == [0; 2] { [rng.i32(-1..=1), rng.i32(-1..=1)] } else { step };
        cell = [cell[0] + step[0], cell[1] + step[1]];
    }
    let centers: Vec<_> = indices.iter().filter_map(|&index| layout.centers().nth(index)).collect();
    (indices, polyline(&centers))
}

/// Opaque bars under found words, which become their letters' ground.
pub(super) fn bars(sheet: &mut Sheet, layout: &Layout, grounds: &mut [Color], rng: &mut Rng) {
    let (color, is_beaded) = (rng.any_color(), rng.chance(0.4));
    let width = (layout.unit() * rng.within(0.6..0.95)).max(1.3 * layout.height);
    for _ in 0..rng.u8(2..6) {
        let (cells, line) = run(layout, rng);
        sheet.stroke(&line, if is_beaded { 0.3 * width } else { width }, color);
        for (cell, center) in layout.centers().enumerate().filter(|(cell, _)| cells.contains(cell))
        {
            sheet.fill(&circle(center, width / 2.0), color);
            grounds[cell] = color;
        }
    }
}

/// Often nothing; or a highlighter's strokes, a pen's loops, thin lines through words, or a swipe.
pub(super) fn over_letters(sheet: &mut Sheet, layout: &Layout, ink: Color, rng: &mut Rng) {
    let (style, pen) = (rng.u8(..100), if rng.bool() { ink } else { rng.any_color() });
    let cells = layout.centers().count();
    for stroke in 0..rng.usize(2..6 + cells / 12) {
        let line = run(layout, rng).1;
        match style {
            0..16 => {
                // Only one stroke is dense: where two crossed, nothing would be left to read.
                sheet.opacity = rng.within(0.2..if stroke == 0 { 0.85 } else { 0.6 });
                let color = rng.color(0.0..360.0, 0.3..1.0, 0.55..1.0);
                sheet.stroke(&line, layout.unit() * rng.within(0.3..0.9), color);
            }
            16..21 => {
                let width = (layout.unit() * rng.within(0.7..1.0)).max(1.35 * layout.height);
                let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
                let around = line.and_then(|line| line.stroke(&stroke, 1.0));
                sheet.stroke(&around, layout.height * rng.within(0.04..0.12), pen);
            }
            21..26 => {
                sheet.opacity = rng.within(0.5..1.0);
                let width = rng.within(0.04..if pen == ink { 0.08 } else { 0.22 });
                sheet.stroke(&line, layout.height * width, pen);
            }
            26..35 if stroke < 3 => {
                sheet.opacity = rng.within(0.55..1.0);
                let color = if rng.chance(0.3) {
                    [255; 3]
                } else {
                    rng.color(0.0..360.0, 0.4..1.0, 0.4..1.0)
                };
                sheet.stroke(&line, layout.height * rng.within(0.12..0.45), color);
            }
            _ => {}
        }
    }
    sheet.opacity = 1.0;
}

/// Often nothing; or a tick, a cross, an underline, a stroke through it, or a neighbour that reaches in.
pub(super) fn by_a_character(sheet: &mut Sheet, place: &Place, ink: Color, rng: &mut Rng) {
    let ([x, y], [wide, high]) = (place.ink_center, place.ink_size);
    let (pen, side) = (high * rng.within(0.05..0.13), if rng.bool() { 1.0 } else { -1.0 });
    let line = |points: &[Position]| {
        polyline(&points.iter().map(|[a, b]| [x + a * high, y + b * high]).collect::<Vec<_>>())
    };
    let beside = side * (wide / high / 2.0 + rng.within(0.2..0.4));
    match rng.u8(..100) {
        0..4 => {
            let tick = [[beside - 0.14, 0.0], [beside - 0.04, 0.11], [beside + 0.15, -0.1]];
            sheet.stroke(&line(&tick), pen, ink);
        }
        8..13 => {
            for rise in [-0.1, 0.1] {
                sheet.stroke(&line(&[[beside - 0.1, rise], [beside + 0.1, -rise]]), pen, ink);
            }
        }
        4 => sheet.stroke(&line(&[[-0.35, 0.68], [0.35, 0.68]]), pen, ink),
        5 => sheet.stroke(&line(&[[-0.5, 0.5 * side], [0.5, -0.5 * side]]), 0.7 * pen, ink),
        6 | 7 => {
            let size = high * rng.within(0.5..1.2);
            let corner = [x - size / 2.0, y + high * rng.within(0.42..0.8)];
            sheet.fill(&rectangle(corner, [size; 2], rng.f32() * size), rng.any_color());
        }
        _ => {}
    }
}

/// A thick pen's strokes to and fro, which blot out a cell's letter.
pub(super) fn scribble(sheet: &mut Sheet, layout: &Layout, place: &mut Place, rng: &mut Rng) {
    let ([x, y], height) = (place.ink_center, layout.height);
    let turn = |index: u8| {
        let side = if index.is_multiple_of(2) { -0.5 } else { 0.5 };
        [x + height * (side + rng.around(0.15)), y + height * rng.around(0.6)]
    };
    let points: Vec<_> = (0..7).map(turn).collect();
    let line = polyline(&points[..rng.usize(4..8).min(rng.usize(4..8))]);
    sheet.stroke(&line, height * rng.within(0.25..0.5), rng.ink_on(layout.page));
    place.content = Content::Covered;
}

/// Mostly nothing; or a speck, or a solver's small pencil notes.
pub(super) fn in_a_blank(
    sheet: &mut Sheet,
    layout: &Layout,
    at: Position,
    ink: Color,
    rng: &mut Rng,
) {
    let anywhere = |rng: &mut Rng| [0, 1].map(|i| at[i] + layout.pitch[i] * rng.within(-0.4..0.4));
    match rng.u8(..100) {
        0..10 => sheet.fill(&circle(anywhere(rng), layout.height * rng.within(0.03..0.1)), ink),
        10..14 if layout.height > 0.45 * layout.unit() => {
            sheet.opacity = rng.within(0.3..0.7);
            for _ in 0..rng.u8(1..4) {
                let corner = [0, 1].map(|i| at[i] + layout.pitch[i] * rng.pick(&[-0.32, 0.32]));
                let digit = rng.digit(10).to_string();
                sheet.text(&digit, Face::SansLight, corner, 0.17 * layout.unit(), ink);
            }
            sheet.opacity = 1.0;
        }
        _ => {}
    }
}

/// A small number in a corner of a tile, and sometimes a badge on another. `corner` says which way
/// the first lies.
pub(super) fn score(
    sheet: &mut Sheet,
    layout: &Layout,
    at: Position,
    corner: [f32; 2],
    (face, ink): (Face, Color),
    rng: &mut Rng,
) {
    let towards =
        |way: [f32; 2], reach: f32| [0, 1].map(|i| at[i] + layout.pitch[i] * reach * way[i]);
    let (number, height) = (rng.u8(1..13).to_string(), layout.unit() * rng.within(0.1..0.17));
    sheet.text(&number, face, towards(corner, rng.within(0.28..0.35)), height, ink);
    if rng.chance(0.2) {
        let (way, color) = ([-corner[0], *rng.pick(&[-1.0, 1.0])], rng.any_color());
        let triangle =
            [[way[0], way[1]], [0.0, way[1]], [way[0], 0.0]].map(|way| towards(way, 0.46));
        let badge = if rng.chance(0.25) {
            polygon(&triangle)
        } else {
            circle(towards(way, 0.38), layout.unit() * rng.within(0.13..0.22))
        };
        sheet.fill(&badge, color);
        sheet.text(
            rng.pick::<&str>(&["2L", "3W", "TL", "x2"]),
            face,
            towards(way, 0.36),
            0.12 * layout.unit(),
            rng.ink_on(color),
        );
    }
}

/// The mirrored print of the other side of thin paper.
pub(super) fn show_through(
    sheet: &mut Sheet,
    layout: &Layout,
    face: Face,
    strength: f32,
    rng: &mut Rng,
) {
    let ([width, height], size) =
        (layout.size().map(|side| side as f32), layout.height * rng.scale(0.3..2.0));
    (sheet.transform, sheet.opacity) =
        (Transform::from_row(-1.0, 0.0, 0.0, 1.0, width, 0.0), strength);
    for line in 0..(height / (1.7 * size)) as usize {
        let text: String = (0..(1.3 * width / size) as usize).map(|_| rng.alphanumeric()).collect();
        let place = Transform::from_translate(width / 2.0, (line as f32 + 0.5) * 1.7 * size);
        sheet.fill(&face.path(&text, size).and_then(|path| path.transform(place)), [0; 3]);
    }
    (sheet.transform, sheet.opacity) = (Transform::identity(), 1.0);
}
