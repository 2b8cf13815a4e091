//! Pages without a word search: apps, prose, keyboards, and the boards of other games.

use fastrand::Rng;

use super::{Page, list};
use crate::chance::Draws;
use crate::clutter::Clutter;
use crate::library::Library;
use crate::paint::{Sheet, rectangle};
use crate::scripts::UPPERCASE;
use crate::typography::Style;
use crate::wording::Language;
use crate::{others, tents};

/// Any page without a word search, whose text is about `height` pixels high.
pub fn screen(library: &Library, height: f32, rng: &mut Rng) -> Page {
    let (kind, ground) = (rng.u8(..32), rng.paper());
    let mut sheet = Sheet::new(rng.u32(160..300), rng.u32(160..300), ground);
    let clutter = Clutter { library, ground, unit: 3.5 * height };
    if rng.chance(0.3) {
        sheet.opacity = rng.within(0.3..1.0);
        clutter.things(&mut sheet, rng.usize(1..8), rng);
        sheet.opacity = 1.0;
    }
    let widgets = (6e4 / (height * height) * rng.within(0.01..0.06)).clamp(3.0, 40.0) as usize;
    clutter.widgets(&mut sheet, if kind < 10 { widgets } else { widgets / 5 }, rng);
    let style = Style::random(library.face(rng), height, [ground, rng.ink_on(ground)], rng);
    match kind {
        0..10 => {}
        10..15 => prose(&mut sheet, &style, library, rng),
        15 => keyboard(&mut sheet, &style, rng),
        16 if height > 9.0 => sheet = others::sheet(*rng.pick(&others::Kind::ALL), rng),
        28.. => {
            sheet.fill(&rectangle([0.0; 2], [400.0; 2], 0.0), ground);
            list::scatter(&mut sheet, &style, library, rng);
        }
        20..28 => {
            let (size, corner) = ([400.0; 2], [(); 2].map(|()| height * rng.within(0.2..3.0)));
            sheet.fill(&rectangle([0.0; 2], size, 0.0), ground);
            let room = [corner, [sheet.pixels().width() as f32, sheet.pixels().height() as f32]];
            list::paint(&mut sheet, room, &style, height * rng.scale(1.25..3.0), library, rng);
        }
        _ => {
            let (side, seed) = (rng.usize(5..10), rng.u64(..));
            let board = tents::Board::planted(side, side, seed).played(
                rng.sometimes(0.5, 0.2..1.0),
                0,
                seed,
            );
            let look = tents::Look {
                pitch: (2.3 * height).min(40.0),
                page: tents::Page::Captioned,
                ..tents::Look::wide(library, seed)
            };
            let scene = tents::render(&board, &look);
            return Page::of_text(scene.picture, scene.lines).captured(
                height,
                100.0,
                rng.chance(0.2),
                library,
                rng,
            );
        }
    }
    let mut lines = sheet.lines();
    if (15..17).contains(&kind) {
        // The letters on keys and pieces may pass for lines or not.
        lines
            .iter_mut()
            .filter(|line| line.shown.len() < 2)
            .for_each(|line| line.shown.fill(false));
    }
    Page::of_text(sheet.into_picture(), lines).captured(
        height,
        100.0,
        rng.chance(0.2),
        library,
        rng,
    )
}

/// A paragraph, a menu, or the rows of a grid that were typed in a proportional font.
fn prose(sheet: &mut Sheet, style: &Style, library: &Library, rng: &mut Rng) {
    let (language, leading) = (Language::random(library, rng), style.height * rng.scale(1.35..2.6));
    let is_proportional = style.width("IIII") < 0.8 * style.width("MMMM");
    let (typed, words) =
        ((is_proportional && rng.chance(0.2)).then(|| rng.usize(6..16)), rng.scale(1.0..9.0) as u8);
    let [left, top] = [(); 2].map(|()| rng.within(-10.0..60.0));
    sheet.fill(&rectangle([left - style.height, top - leading], [400.0; 2], 0.0), style.colors[0]);
    for line in 0..rng.u8(4..24) {
        let text = match typed {
            Some(length) => (0..length).map(|_| rng.character(UPPERCASE)).collect(),
            None => (0..words).map(|_| language.line(rng)).collect::<Vec<_>>().join(" "),
        };
        let text: String =
            text.chars().filter(|&character| style.face.has(character)).take(60).collect();
        style.write(sheet, text.trim(), [left, top + f32::from(line) * leading], rng);
    }
}

fn keyboard(sheet: &mut Sheet, style: &Style, rng: &mut Rng) {
    let (width, key) = (style.height * rng.within(1.6..3.0), rng.paper());
    let ([left, top], high) =
        ([(); 2].map(|()| rng.within(0.0..60.0)), width * rng.within(1.0..1.5));
    let (indents, ink) = (*rng.pick(&[[0.0, 0.5, 1.5], [0.0, 0.25, 0.75]]), rng.ink_on(key));
    for (row, keys) in ["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"].into_iter().enumerate() {
        for (column, letter) in keys.chars().enumerate() {
            let [x, y] = [left + width * (column as f32 + indents[row]), top + high * row as f32];
            sheet.fill(&rectangle([x, y], [0.88 * width, 0.88 * high], 0.1 * width), key);
            sheet.text(
                &letter.to_string(),
                style.face,
                [x + 0.44 * width, y + 0.44 * high],
                style.height,
                ink,
            );
        }
    }
}
