//! Single lines of text with what lies around them, for the line reader to learn from.

use std::ops::Range;

use fastrand::Rng;
use image::{RgbImage, imageops};

use crate::chance::Draws;
use crate::fonts::Face;
use crate::library::Library;
use crate::paint::{Color, Position, Sheet, circle, contrast, mix, polyline, rectangle};
use crate::scripts::is_foreign;
use crate::typography::Style;
use crate::{wear, wording};

/// A character with less than the first part hidden is whole, and with more than the second gone.
const HIDDEN: [f32; 2] = [0.22, 0.85];
/// Letters that look like none when they are upside down.
const ONE_WAY_UP: &str = "ABCDEFGJKPQRTUYacefhkrt";
/// The room around the line, in its heights.
const MARGIN: [f32; 2] = [2.2, 1.9];

/// A picture of a level line. Lengths are in pixels.
#[derive(Clone, Debug)]
pub struct Line {
    /// The picture.
    pub picture: RgbImage,
    /// The ends of the line's spine, which runs halfway up its capitals.
    pub ends: [Position; 2],
    /// The height of its capitals.
    pub height: f32,
    /// Each character that shows, and from where to where. One that is partly hidden or of an unknown
    /// script is U+FFFD.
    pub characters: Vec<(char, Range<f32>)>,
    /// Whether the picture was then given half a turn.
    pub is_upside_down: bool,
    /// From where to where it is struck through, and covered.
    pub struck: Range<f32>,
    /// See `struck`.
    pub covered: Range<f32>,
}

/// Any line in any style, of which the worst is hard for a person. Some have no text at all.
pub fn random(library: &Library, rng: &mut Rng) -> Line {
    let (text, face) = text_and_face(library, rng);
    let height = if rng.chance(0.3) { rng.scale(5.5..10.0) } else { rng.scale(9.0..26.0) };
    let ground = rng.paper();
    let mut style = Style::random(face, height, [ground, rng.ink_on(ground)], rng);
    if text.contains(|character: char| character.is_ascii_digit()) {
        // Digits that stand further apart are separate numbers.
        style.tracking = style.tracking.min(0.1);
    }
    let ([left, y], width) =
        (MARGIN.map(|margin| (margin + rng.f32() / 4.0) * height), style.width(&text));
    let mut sheet = Sheet::new((width + 2.0 * left) as u32, (2.0 * y) as u32, ground);
    let extent = left..left + width;
    backdrop(&mut sheet, &style, &extent, y, library, rng);
    let span = |span: Range<f32>| left + span.start..left + span.end;
    let shown =
        |character| if is_foreign(character) { char::REPLACEMENT_CHARACTER } else { character };
    let mut characters: Vec<_> =
        text.chars().map(shown).zip(style.spans(&text).into_iter().map(span)).collect();
    let (mut struck, mut covered, mut is_upside_down) = (0.0..0.0, 0.0..0.0, false);
    if rng.chance(0.1) {
        characters.clear();
        no_text(&mut sheet, &style, &extent, y, library, rng);
    } else {
        style.write(&mut sheet, &text, [left, y], rng);
        if rng.chance(0.08) {
            struck = strike(&mut sheet, &style, &extent, y, rng);
        } else if rng.chance(0.09) {
            covered = cover(&mut sheet, &style, &extent, y, rng);
        } else if rng.chance(0.035) {
            deface(&mut sheet, &style, &extent, y, rng);
            make_unreadable(&mut characters);
        } else if text.matches(|own| ONE_WAY_UP.contains(own)).count() > 2 {
            is_upside_down = rng.chance(0.04);
        }
        if text.chars().count() <= 4 && text.contains(char::is_alphabetic) && rng.chance(0.3) {
            score(&mut sheet, &style, &extent, y, rng);
        }
    }
    hide(&mut characters, &covered);
    let mut picture = sheet.into_picture();
    // Much of the text that is read is on screenshots, which have no wear.
    if rng.chance(0.65) {
        picture = wear::harsh(picture, height, contrast(ground, style.colors[1]), rng);
    }
    if is_upside_down {
        imageops::rotate180_in_place(&mut picture);
    }
    Line {
        picture,
        ends: [[extent.start, y], [extent.end, y]],
        height,
        characters,
        is_upside_down,
        struck,
        covered,
    }
}

/// Takes out the characters that lie in `range`, and marks those that partly do.
pub fn hide(characters: &mut Vec<(char, Range<f32>)>, range: &Range<f32>) {
    characters.retain_mut(|(character, span)| {
        let part =
            (span.end.min(range.end) - span.start.max(range.start)) / (span.end - span.start);
        if part > HIDDEN[0] && character.is_alphanumeric() {
            *character = char::REPLACEMENT_CHARACTER;
        }
        part < if *character == char::REPLACEMENT_CHARACTER { HIDDEN[1] } else { 0.5 }
    });
}

/// Keeps a U+FFFD for each letter or digit.
pub fn make_unreadable(characters: &mut Vec<(char, Range<f32>)>) {
    characters.retain(|(character, _)| character.is_alphanumeric());
    characters.iter_mut().for_each(|character| character.0 = char::REPLACEMENT_CHARACTER);
}

fn text_and_face(library: &Library, rng: &mut Rng) -> (String, Face) {
    loop {
        let text = wording::any_line(library, rng);
        let face = match library.face(rng) {
            _ if text.chars().all(|c| c.is_ascii_digit() || ":-".contains(c))
                && rng.chance(0.04) =>
            {
                library.digital_face(rng)
            }
            face if text.is_ascii() && text.chars().all(|character| face.has(character)) => {
                Some(face)
            }
            _ => library.face_with(&text, rng),
        };
        if let Some(face) = face {
            return (text, face);
        }
    }
}

/// What lies under and around a line: a texture, a button or rules, other lines, and icons.
fn backdrop(
    sheet: &mut Sheet,
    style: &Style,
    extent: &Range<f32>,
    y: f32,
    library: &Library,
    rng: &mut Rng,
) {
    let (Style { height, colors: [ground, ink], .. }, far) = (*style, 2.0 * extent.end);
    let faint = contrast(ground, ink) / 255.0;
    if rng.chance(0.2) {
        sheet.opacity = faint * rng.within(0.1..0.5);
        for _ in 0..rng.u8(1..6) {
            let (at, size) =
                ([far * rng.f32() / 2.0, 2.0 * y * rng.f32()], height * rng.scale(1.0..8.0));
            library.sprite(rng).paint(sheet, at, [size; 2], rng.any_color());
        }
        sheet.opacity = 1.0;
    }
    if rng.chance(0.3) {
        // The line lies on a plate, and the picture's rim is something else.
        let [left, right, above, below] =
            [0.25..1.5, 0.25..1.5, 0.62..1.4, 0.62..1.4].map(|room| height * rng.within(room));
        let size = [extent.end - extent.start + left + right, above + below];
        let plate =
            rectangle([extent.start - left, y - above], size, rng.sometimes(0.6, 0.0..height));
        if rng.bool() {
            sheet.fill(&rectangle([0.0; 2], [far, 2.0 * y], 0.0), rng.paper());
            sheet.fade(
                &plate,
                [ground, mix(ground, rng.any_color(), faint * rng.sometimes(0.4, 0.0..0.4))],
            );
        }
        if rng.chance(0.6) {
            sheet.stroke(
                &plate,
                height * rng.scale(0.04..0.2),
                if rng.bool() { ink } else { rng.any_color() },
            );
        }
    } else if rng.chance(0.4) {
        for side in [-1.0, 1.0] {
            let start = [
                extent.start + height * rng.sometimes(0.4, -3.0..3.0),
                y + side * height * rng.within(1.3..2.1),
            ];
            let other = text_and_face(library, rng)
                .0
                .chars()
                .filter(|&c| style.face.has(c))
                .collect::<String>();
            style.write(sheet, &other, start, rng);
        }
    } else if rng.chance(0.25) {
        let level = y + height * rng.pick(&[-1.0, 1.0]) * rng.within(0.62..1.1);
        sheet.stroke(&polyline(&[[0.0, level], [far, level]]), height * rng.scale(0.04..0.15), ink);
    }
    for (end, side) in [(extent.start, -1.0), (extent.end, 1.0)] {
        let size = height * rng.scale(0.5..1.6);
        let at = [end + side * (size / 2.0 + height * rng.within(0.05..0.7)), y];
        match rng.u8(..40) {
            10..13 if side < 0.0 => {
                // A hollow bullet is rounder and thinner than an O, and stands apart.
                let radius = height * rng.within(0.15..0.6);
                let at =
                    [end - radius - height * rng.within(0.3..1.0), y + height * rng.around(0.1)];
                sheet.stroke(&circle(at, radius), height * rng.scale(0.04..0.12), ink);
            }
            6..10 => {
                let tick = [[-0.3, 0.0], [-0.1, 0.2], [0.3, -0.25]];
                let tick = tick.map(|[x, y]| [at[0] + x * size, at[1] + y * size]);
                sheet.stroke(&polyline(&tick), size * rng.scale(0.05..0.15), ink);
            }
            0..3 => library.sprite(rng).paint(sheet, at, [size; 2], ink),
            3 => sheet.fill(&circle(at, size * rng.within(0.15..0.5)), ink),
            4 => sheet.stroke(
                &rectangle(at.map(|middle| middle - size / 2.0), [size; 2], 0.0),
                0.07 * size,
                ink,
            ),
            5 => sheet.stroke(
                &polyline(&[[at[0], 0.0], [at[0], 2.0 * y]]),
                height * rng.scale(0.04..0.2),
                ink,
            ),
            _ => {}
        }
    }
    if rng.chance(0.12) {
        sheet.roughen(faint * rng.within(0.1..0.6), height * rng.scale(0.1..3.0), rng);
    }
}

/// What a detector may take for text: icons, dots, or nothing at all.
fn no_text(
    sheet: &mut Sheet,
    style: &Style,
    extent: &Range<f32>,
    y: f32,
    library: &Library,
    rng: &mut Rng,
) {
    let (size, ink) = (style.height * rng.within(0.8..1.8), style.colors[1]);
    let (kind, step) = (rng.u8(..8), size * rng.within(1.0..1.6));
    if kind > 4 {
        // The empty place of a line, above or below a list.
        let level = y + style.height * rng.pick(&[-1.0, 1.0]) * rng.within(1.2..1.9);
        let word = rng.pick(&library.words);
        let word = if rng.bool() { word.to_uppercase() } else { word.clone() };
        style.write(sheet, &word, [extent.start, level], rng);
    }
    for index in 0..((extent.end - extent.start) / step).ceil() as u8 {
        let at = [extent.start + (f32::from(index) + 0.5) * step, y];
        match kind {
            0..3 => library.sprite(rng).paint(sheet, at, [size; 2], ink),
            3 | 4 => sheet.fill(&circle(at, size / 2.0), ink),
            _ => continue,
        }
        if rng.chance(0.35) {
            // A stalk, a tail or a tick may touch it.
            let side = size * rng.pick(&[-1.0, 1.0]);
            let tail = [0.42, 0.58, 0.8]
                .map(|far| [at[0] + side * (far + rng.around(0.08)), y + size * rng.around(0.25)]);
            sheet.stroke(&polyline(&tail), size * rng.scale(0.04..0.1), ink);
        }
    }
}

fn strike(
    sheet: &mut Sheet,
    style: &Style,
    extent: &Range<f32>,
    y: f32,
    rng: &mut Rng,
) -> Range<f32> {
    let (height, is_by_hand) = (style.height, rng.chance(0.3));
    let ends = [
        extent.start - height * rng.sometimes(0.5, 0.0..2.0),
        extent.end + height * rng.sometimes(0.5, 0.0..2.0),
    ];
    let level = y + height * rng.within(-0.08..0.22);
    let points =
        ends.map(|x| [x, level + if is_by_hand { height * rng.around(0.35) } else { 0.0 }]);
    let color = if rng.chance(0.6) { style.colors[1] } else { rng.ink_on(style.colors[0]) };
    sheet.stroke(&polyline(&points), (height * rng.scale(0.05..0.22)).max(0.7), color);
    ends[0]..ends[1]
}

/// Leaves no character legible: a scribble, or a panel over most of the line's height.
fn deface(sheet: &mut Sheet, style: &Style, extent: &Range<f32>, y: f32, rng: &mut Rng) {
    let (height, side) = (style.height, *rng.pick(&[-1.0, 1.0]));
    if rng.chance(0.35) {
        let step = height * rng.within(0.15..0.4);
        let turn = |index: u16| {
            let rise = if index.is_multiple_of(2) { side } else { -side } * rng.within(0.35..0.6);
            [extent.start + f32::from(index) * step, y + rise * height]
        };
        let points: Vec<_> =
            (0..((extent.end - extent.start) / step) as u16 + 2).map(turn).collect();
        return sheet.stroke(&polyline(&points), step * rng.within(0.4..0.8), style.colors[1]);
    }
    let edge = y + side * height * rng.within(0.05..0.3);
    let corner = [0.0, if side > 0.0 { edge - 2.0 * y } else { edge }];
    let color = if rng.chance(0.3) { style.colors[0] } else { rng.paper() };
    sheet.fill(&rectangle(corner, [2.0 * extent.end, 2.0 * y], 0.0), color);
}

/// The small number in a corner of a game's tile, which is no part of its line.
fn score(sheet: &mut Sheet, style: &Style, extent: &Range<f32>, y: f32, rng: &mut Rng) {
    let (height, out) = (style.height, style.height * rng.within(0.15..0.9));
    let x = *rng.pick(&[extent.start - out, extent.end + out]);
    let at = [x, y + height * rng.pick(&[-1.0, 1.0]) * rng.within(0.5..1.0)];
    let text = rng.u8(1..13).to_string();
    sheet.text(&text, style.face, at, height * rng.within(0.2..0.4), style.colors[1]);
}

/// A panel over one end of the line or just beyond it, or a blot in its middle.
fn cover(
    sheet: &mut Sheet,
    style: &Style,
    extent: &Range<f32>,
    y: f32,
    rng: &mut Rng,
) -> Range<f32> {
    let (height, at) = (style.height, rng.within(extent.start..extent.end));
    if rng.chance(0.3) {
        let radius = height * rng.within(0.4..0.8);
        sheet.fill(
            &circle([at, y + height * rng.around(0.15)], radius),
            if rng.bool() { style.colors[1] } else { rng.any_color() },
        );
        return at - 0.9 * radius..at + 0.9 * radius;
    }
    let range = if rng.bool() { 0.0..at } else { at..2.0 * extent.end };
    let color: Color =
        if rng.chance(0.3) { rng.color(10.0..30.0, 0.2..0.6, 0.3..0.95) } else { rng.paper() };
    // A cover that looks like the paper leaves no trace.
    let color = if contrast(color, style.colors[0]) < 25.0 { rng.ink_on(color) } else { color };
    sheet.fill(&rectangle([range.start, 0.0], [range.end - range.start, 2.0 * y], 0.0), color);
    range
}
