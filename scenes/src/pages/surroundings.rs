//! What stands beside a word search and may pass for more of it: its list, its title, rows of icons,
//! answer slots, and the numbers of its rows.

use fastrand::Rng;
use tiny_skia::Transform;

use super::list::{self, Room};
use crate::cells::Layout;
use crate::chance::Draws;
use crate::fonts::Face;
use crate::library::Library;
use crate::paint::{Color, Sheet, rectangle};
use crate::typography::Style;
use crate::wording::Language;

pub(super) struct Surroundings<'a> {
    pub(super) layout: &'a Layout,
    /// The grid's.
    pub(super) face: Face,
    pub(super) ground: Color,
    pub(super) library: &'a Library,
}

impl Surroundings<'_> {
    pub(super) fn paint(&self, sheet: &mut Sheet, rng: &mut Rng) {
        let ([[left, top], [right, bottom]], height) = (self.layout.corners(), self.layout.height);
        let [width, high] =
            [sheet.pixels().width(), sheet.pixels().height()].map(|side| side as f32);
        for side in 0..4 {
            let gap =
                self.layout.unit() * rng.within(0.3..0.6) + height * rng.sometimes(0.6, 0.0..2.0);
            let room = match side {
                0 => [[left, 0.0], [right, top - gap]],
                1 => [[left, bottom + gap], [right, high]],
                2 => [[0.0, top], [left - gap, bottom]],
                _ => [[right + gap, top], [width, bottom]],
            };
            match rng.u8(..20) {
                _ if self.layout.dice.is_some() => {}
                0..7 if side == 0 => self.title(sheet, room, rng),
                0..10 => self.list(sheet, room, rng),
                10..12 => self.scattered(sheet, room, rng),
                12..16 => self.row_of_things(sheet, side, rng),
                16..18 => self.pictures(sheet, room, rng),
                _ => {}
            }
        }
    }

    fn style(&self, heights: std::ops::Range<f32>, rng: &mut Rng) -> Style {
        let is_alike = rng.chance(0.35);
        let face = if is_alike { self.face } else { self.library.face(rng) };
        let height =
            self.layout.height * if is_alike && rng.bool() { 1.0 } else { rng.scale(heights) };
        Style::random(face, height.max(4.0), [self.ground, rng.ink_on(self.ground)], rng)
    }

    fn title(&self, sheet: &mut Sheet, [[left, _], [right, bottom]]: Room, rng: &mut Rng) {
        let (mut y, language) = (bottom, Language::random(self.library, rng));
        for _ in 0..rng.u8(1..4) {
            let style = self.style(0.5..2.5, rng);
            let text = [list::entry(&language, &style, rng), list::entry(&language, &style, rng)]
                [..rng.usize(1..3)]
                .join(" ");
            let start = [
                left + rng.pick(&[0.0, 0.5, 0.5]) * (right - left - style.width(text.trim())),
                y - style.height / 2.0,
            ];
            style.write(sheet, text.trim(), start, rng);
            y -= style.height * rng.within(1.7..3.0);
        }
    }

    fn list(&self, sheet: &mut Sheet, room: Room, rng: &mut Rng) {
        let (style, pitch) = (self.style(0.4..1.25, rng), self.layout.pitch[1]);
        let is_level = rng.chance(0.3) && style.height < 0.75 * pitch;
        let leading = if is_level { pitch } else { style.height * rng.scale(1.35..3.2) };
        list::paint(sheet, room, &style, leading, self.library, rng);
    }

    fn scattered(&self, sheet: &mut Sheet, [[left, top], [right, bottom]]: Room, rng: &mut Rng) {
        let (style, language) = (self.style(0.5..1.2, rng), Language::random(self.library, rng));
        for row in 0..((bottom - top) / (4.0 * style.height)) as u8 {
            let text = list::entry(&language, &style, rng);
            let width = style.width(&text);
            let [x, y] = [
                left + width / 2.0 + rng.f32() * (right - left - width),
                top + (f32::from(row) + 0.5) * 4.0 * style.height,
            ];
            sheet.turn(rng.around(45.0), [x, y]);
            style.write(sheet, &text, [x - width / 2.0, y], rng);
        }
        sheet.transform = Transform::identity();
    }

    /// Icons, slots or numbers in a line beside the grid, often in step with it.
    fn row_of_things(&self, sheet: &mut Sheet, side: usize, rng: &mut Rng) {
        let (layout, axis) = (self.layout, side / 2);
        let (across, [start, end], unit) = (1 - axis, layout.corners(), layout.unit());
        let (kind, color) = (rng.u8(..10), rng.ink_on(self.ground));
        let is_in_step = rng.chance(0.6) || kind > 7;
        let step = if is_in_step { layout.pitch[axis] } else { unit * rng.within(0.4..1.3) };
        let size = step.min(unit) * rng.within(0.6..0.95);
        let out = layout.pitch[across] * (0.5 + rng.sometimes(0.7, 0.0..0.7));
        let level = if side.is_multiple_of(2) { start[across] - out } else { end[across] + out };
        let (plate, lettered) =
            (rng.paper(), if is_in_step { 0.0 } else { rng.sometimes(0.6, 0.2..1.0) });
        let radius = size * rng.pick(&[0.0, 0.2, 0.5]);
        for index in 0..((end[axis] - start[axis]) / step).round() as u8 {
            let mut at = [level; 2];
            at[axis] = start[axis] + (f32::from(index) + 0.5) * step;
            let slot = rectangle(at.map(|middle| middle - size / 2.0), [size; 2], radius);
            if (2..8).contains(&kind) {
                sheet.fill(&slot, plate);
            }
            match kind {
                0..5 => self.library.sprite(rng).paint(sheet, at, [0.8 * size; 2], color),
                5..8 if rng.chance(lettered) => sheet.text(
                    &rng.uppercase().to_string(),
                    self.face,
                    at,
                    0.5 * size,
                    rng.ink_on(plate),
                ),
                5..8 => {}
                _ => sheet.text(
                    &(index + 1).to_string(),
                    self.face,
                    at,
                    layout.height.min(0.45 * step),
                    color,
                ),
            }
        }
    }

    fn pictures(&self, sheet: &mut Sheet, [start, end]: Room, rng: &mut Rng) {
        let (size, ink) =
            ((end[0] - start[0]).min(end[1] - start[1]).max(1.0), rng.ink_on(self.ground));
        for _ in 0..rng.u8(1..5) {
            let at =
                [0, 1].map(|axis| rng.within(start[axis] + size / 2.0..end[axis] - size / 2.0));
            self.library.sprite(rng).paint(sheet, at, [size * rng.within(0.5..1.0); 2], ink);
        }
    }
}
