//! A list of words to find.

use fastrand::Rng;
use tiny_skia::Transform;

use crate::chance::Draws;
use crate::library::Library;
use crate::paint::{Position, Sheet, mix, polyline, rectangle};
use crate::typography::Style;
use crate::wording::Language;

/// Some room on a page, from its top left to its bottom right corner.
pub(super) type Room = [Position; 2];

/// Words in columns or in running lines, perhaps on chips, numbered, with boxes to tick, or crossed out.
pub(super) fn paint(
    sheet: &mut Sheet,
    [[left, top], [right, bottom]]: Room,
    style: &Style,
    leading: f32,
    library: &Library,
    rng: &mut Rng,
) {
    let (language, height, roundness) =
        (Language::random(library, rng), style.height, rng.sometimes(0.5, 0.2..0.5));
    let tracking = style.tracking + rng.sometimes(0.12, 0.2..0.7);
    let style = &Style { tracking, spacing: style.spacing + tracking.max(0.0), ..*style };
    let column = rng.chance(0.75).then(|| style.width("nnnnnnnnnnn") * rng.within(0.8..1.6));
    let (alignment, decoration, found) =
        (*rng.pick(&[0.0, 0.0, 0.5]), rng.u8(..10), rng.sometimes(0.2, 0.2..0.9));
    for row in 0..((bottom - top) / leading).min(rng.scale(3.0..60.0)) as u8 + 1 {
        let (mut x, y) = (left, top + (f32::from(row) + 0.5) * leading);
        loop {
            let entry = entry(&language, style, rng);
            let text = if decoration == 0 { format!("{}. {entry}", row + 1) } else { entry };
            let width = style.width(&text);
            if x + width > right + 2.0 * height && (x > left || left == 0.0) {
                break;
            }
            let start = x + alignment
                * (column.unwrap_or(width) - width).max(0.0).min(right - x - width).max(0.0);
            if decoration == 1 && leading > 2.2 * height {
                let chip = rectangle(
                    [start - 0.5 * height, y - height],
                    [width + height, 2.0 * height],
                    height,
                );
                sheet.fill(&chip, mix(style.colors[0], style.colors[1], 0.2));
            }
            if decoration == 2 {
                let side = height * rng.within(0.95..1.05);
                let corner = [start - 1.5 * height, y - side / 2.0];
                sheet.stroke(
                    &rectangle(corner, [side; 2], roundness * side),
                    0.08 * height,
                    style.colors[1],
                );
            }
            style.write(sheet, &text, [start, y], rng);
            if rng.chance(found) {
                sheet.stroke(
                    &polyline(&[[start, y], [start + width, y]]),
                    0.1 * height,
                    style.colors[1],
                );
            }
            x += column.unwrap_or(0.0).max(width + height * rng.within(1.5..3.0));
        }
    }
}

/// Words all over the sheet, each at a tilt of its own. Many are short, and so show little of their slope.
pub(super) fn scatter(sheet: &mut Sheet, style: &Style, library: &Library, rng: &mut Rng) {
    let (language, most_tilt) = (Language::random(library, rng), rng.within(20.0..60.0));
    let size = [sheet.pixels().width(), sheet.pixels().height()].map(|side| side as f32);
    let mut taken: Vec<(Position, f32)> = Vec::new();
    for _ in 0..60 {
        let text: String =
            entry(&language, style, rng).chars().take(*rng.pick(&[3, 3, 4, 5, 12])).collect();
        let (at, half) = (size.map(|side| side * rng.f32()), style.width(text.trim()) / 2.0);
        let is_clear = |&([x, y], other): &(Position, f32)| {
            (x - at[0]).hypot(y - at[1]) > half + other + style.height
        };
        if taken.iter().all(is_clear) {
            taken.push((at, half));
            sheet.turn(rng.within(-most_tilt..most_tilt), at);
            style.write(sheet, text.trim(), [at[0] - half, at[1]], rng);
            sheet.transform = Transform::identity();
        }
    }
}

/// A word or two, of letters that the face has.
pub(super) fn entry(language: &Language, style: &Style, rng: &mut Rng) -> String {
    let words = (0..1 + u8::from(rng.chance(0.1))).map(|_| language.word(rng)).collect::<Vec<_>>();
    words
        .join(" ")
        .chars()
        .filter(|&letter| style.face.has(letter))
        .collect::<String>()
        .trim()
        .to_owned()
}
