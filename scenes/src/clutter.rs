//! What surrounds a game and is no part of it: an app's text, buttons and icons, or the things on
//! a desk.

use fastrand::Rng;
use tiny_skia::Transform;

use crate::chance::Draws;
use crate::library::Library;
use crate::paint::{
    Color, Position, Sheet, centered, circle, luma, mix, polygon, polyline, rectangle,
};
use crate::typography::Style;
use crate::wording::{Language, phrase};

/// Strews things over a sheet.
#[derive(Debug)]
pub struct Clutter<'a> {
    /// Where the fonts and sprites come from.
    pub library: &'a Library,
    /// The colour that things must show on.
    pub ground: Color,
    /// The size of a large button or a small thing, in pixels.
    pub unit: f32,
}

impl Clutter<'_> {
    /// Paints so many parts of an app or a web page.
    pub fn widgets(&self, sheet: &mut Sheet, count: usize, rng: &mut Rng) {
        let accent = rng.color(0.0..360.0, 0.4..1.0, 0.5..1.0);
        for _ in 0..count {
            let [x, y] = anywhere(sheet, rng);
            let size = self.unit * rng.scale(0.2..1.2);
            let color = if rng.chance(0.4) { accent } else { rng.ink_on(self.ground) };
            let (kind, is_row) = (rng.u8(..11), rng.chance(0.3));
            let step = size * rng.within(1.1..3.5);
            let step = if rng.chance(0.7) { [step, 0.0] } else { [0.0, step] };
            for index in 0..if is_row && kind > 3 { rng.u8(2..6) } else { 1 } {
                let at = [x + f32::from(index) * step[0], y + f32::from(index) * step[1]];
                match kind {
                    0..3 => self.paragraph(sheet, at, 0.5 * size, color, rng),
                    3 if is_row => navigation(sheet, at, 0.5 * size, rng),
                    3 => panel(sheet, at, size, rng),
                    4..7 => self.button(sheet, at, size, color, rng),
                    7..9 => self.library.sprite(rng).paint(sheet, at, [size; 2], color),
                    9 => self.control(sheet, at, 0.6 * size, color, rng),
                    _ => self.icon_button(sheet, at, size, color, rng),
                }
            }
        }
    }

    /// Paints a row of buttons with icons, from a position to the right.
    pub fn toolbar(&self, sheet: &mut Sheet, [x, y]: Position, rng: &mut Rng) {
        let color = if rng.chance(0.4) { [rng.u8(235..); 3] } else { rng.any_color() };
        let step = self.unit * rng.scale(1.1..3.0);
        for index in 0..rng.u8(1..6) {
            self.icon_button(sheet, [x + f32::from(index) * step, y], self.unit, color, rng);
        }
    }

    /// Paints scores and large square buttons right along one side of the box between two corners.
    pub fn controls(&self, sheet: &mut Sheet, [low, high]: [Position; 2], rng: &mut Rng) {
        let (along, face) = (usize::from(rng.chance(0.3)), self.library.face(rng));
        let size = [rng.within(0.6..2.0), rng.within(0.3..0.8)].map(|side| side * self.unit);
        let step = size.map(|side| side + self.unit * rng.scale(0.04..0.3));
        let (across, mut at) = (1 - along, [0.0; 2]);
        at[across] =
            *rng.pick(&[low[across] - step[across] / 2.0, high[across] + step[across] / 2.0]);
        let band = if rng.bool() { self.ground } else { rng.any_color() };
        let mut extent = step;
        extent[along] = 3.0 * (high[along] - low[along]);
        at[along] = low[along] + size[along] / 2.0;
        sheet.fill(&centered(at, extent, 0.0), band);
        let color = if rng.bool() { rng.paper() } else { rng.any_color() };
        let (radius, rim) = (rng.sometimes(0.5, 0.0..0.2) * size[1], rng.chance(0.4));
        while at[along] < high[along] {
            let (plate, is_button) = (centered(at, size, radius), rng.chance(0.7));
            let ink = rng.ink_on(if is_button { color } else { band });
            if is_button {
                sheet.fill(&plate, color);
                sheet.stroke(&plate, 0.04 * size[1], if rim { ink } else { color });
            }
            let text = phrase(rng.usize(1..3), rng);
            let height = (size[1] * rng.within(0.2..0.45)).min(size[0] / face.width(&text, 1.1));
            sheet.text(&text, face, at, height, ink);
            at[along] += step[along] * rng.within(1.0..1.1);
        }
    }

    /// Paints so many things that lie about, at any angle.
    pub fn things(&self, sheet: &mut Sheet, count: usize, rng: &mut Rng) {
        for _ in 0..count {
            let (at @ [x, y], size) = (anywhere(sheet, rng), self.unit * rng.scale(0.3..4.0));
            let color = if rng.chance(0.4) { rng.paper() } else { rng.any_color() };
            sheet.transform = Transform::from_rotate_at(rng.within(0.0..360.0), x, y);
            match rng.u8(..10) {
                0..4 => {
                    let size = [size, size * rng.scale(0.5..2.0)];
                    rng.pick(&self.library.emoji).paint(sheet, at, size, color);
                }
                4..6 => {
                    let cable = [(); 5].map(|()| at.map(|middle| middle + rng.around(2.0 * size)));
                    sheet.stroke(&polyline(&cable), self.unit * rng.scale(0.02..0.3), color);
                }
                6 => {
                    let far = 9.0 * size;
                    let edge = [[x - far, y], [x + far, y], [x + far, y + far], [x - far, y + far]];
                    sheet.fill(&polygon(&edge), color);
                }
                _ => {
                    let sides = [(); 2].map(|()| size * rng.scale(0.5..2.0));
                    sheet.fill(&centered(at, sides, rng.sometimes(0.5, 0.0..0.2 * size)), color);
                    if rng.bool() {
                        self.paragraph(
                            sheet,
                            at,
                            size * rng.scale(0.05..0.6),
                            rng.ink_on(color),
                            rng,
                        );
                    }
                }
            }
        }
        sheet.transform = Transform::identity();
    }

    /// Paints a jumble of shaded things, many small and a few large, that hide one another. Such
    /// "dead leaves" have the edges and corners of a real room.
    pub fn jumble(&self, sheet: &mut Sheet, rng: &mut Rng) {
        let (middle, spread) = (anywhere(sheet, rng), [(); 2].map(|()| rng.scale(1.5..9.0)));
        let (grain, disorder) = (rng.within(0.0..180.0), rng.scale(3.0..180.0));
        let colors = [self.ground, rng.paper(), rng.paper(), rng.any_color(), rng.any_color()];
        for _ in 0..(4.0 * spread[0] * spread[1]) as usize {
            let [x, y] = [0, 1].map(|axis| middle[axis] + self.unit * rng.around(spread[axis]));
            let size = 0.12 * self.unit / rng.within(0.06..1.0);
            let (wide, high) = (size * rng.scale(1.0..5.0), size * rng.scale(0.3..1.0));
            let shape = match rng.chance(0.6) {
                true => rectangle([-wide / 2.0, 0.0], [wide, high], rng.sometimes(0.5, 0.0..high)),
                false => polygon(&[(); 5].map(|()| [rng.around(wide), rng.around(2.0 * high)])),
            };
            let degrees = grain + rng.around(disorder) + if rng.chance(0.3) { 90.0 } else { 0.0 };
            sheet.transform = Transform::from_translate(x, y).pre_rotate(degrees);
            let color = *rng.pick(&colors);
            sheet.fade(&shape, [[255; 3], [0; 3]].map(|to| mix(color, to, rng.f32().powi(3))));
            if rng.chance(0.2) {
                sheet.stroke(&shape, size * rng.scale(0.03..0.2), *rng.pick(&colors));
            }
        }
        sheet.transform = Transform::identity();
    }

    fn paragraph(
        &self,
        sheet: &mut Sheet,
        [x, y]: Position,
        height: f32,
        ink: Color,
        rng: &mut Rng,
    ) {
        let (face, leading) = (self.library.face(rng), height * rng.within(1.4..2.4));
        let (style, language) = (
            Style::random(face, height, [self.ground, ink], rng),
            Language::random(self.library, rng),
        );
        let alignment = *rng.pick(&[0.0, 0.0, 0.5, 1.0]);
        for line in 0..if rng.chance(0.7) { 1 } else { rng.u8(2..8) } {
            let text = if rng.bool() { phrase(rng.usize(1..4), rng) } else { language.line(rng) };
            let text: String = text.chars().filter(|&character| face.has(character)).collect();
            let start = [x - alignment * style.width(text.trim()), y + f32::from(line) * leading];
            style.write(sheet, text.trim(), start, rng);
        }
    }

    fn button(&self, sheet: &mut Sheet, [x, y]: Position, high: f32, color: Color, rng: &mut Rng) {
        let (face, text) = (self.library.face(rng), phrase(rng.usize(1..3), rng));
        let height = high * rng.within(0.25..0.6);
        let wide = face.width(&text, height) + high * rng.within(0.3..1.5);
        let plate = centered([x, y], [wide, high], high * rng.f32().powi(2));
        let ground = if rng.bool() { color } else { rng.paper() };
        sheet.fill(&plate, ground);
        sheet.stroke(&plate, high * rng.scale(0.02..0.1), color);
        let style = Style {
            tracking: 0.0,
            stretch: 1.0,
            ..Style::random(face, height, [ground, rng.ink_on(ground)], rng)
        };
        style.write(sheet, &text, [x - style.width(&text) / 2.0, y], rng);
    }

    /// A plate with a sprite, or with the bars that stand for a menu or a pause.
    fn icon_button(
        &self,
        sheet: &mut Sheet,
        at @ [x, y]: Position,
        size: f32,
        color: Color,
        rng: &mut Rng,
    ) {
        let (sides, radius) =
            ([size * (1.0 + rng.sometimes(0.4, 0.0..0.3)), size], 0.5 * size * rng.f32().powi(2));
        let drop = rng.sometimes(0.5, 0.03..0.12) * size;
        sheet.fill(&centered([x, y + drop], sides, radius), mix(color, [0; 3], 0.3));
        sheet.fill(&centered(at, sides, radius), color);
        let ink = match rng.u8(..5) {
            0 => rng.ink_on(color),
            1..4 if luma(color) > 230.0 => rng.color(0.0..360.0, 0.6..1.0, 0.4..1.0),
            _ if luma(color) > 180.0 => mix(color, [0; 3], rng.within(0.6..1.0)),
            _ => mix(color, [255; 3], rng.within(0.7..1.0)),
        };
        let long = size * rng.within(0.5..0.88);
        let (thick, radius) = (long * rng.within(0.11..0.31), rng.sometimes(0.7, 0.0..0.15) * long);
        let (offsets, is_upright): (&[f32], _) = match rng.u8(..10) {
            0..5 => (&[-0.36, 0.0, 0.36], rng.chance(0.3)),
            5 => (&[-0.25, 0.25], true),
            _ => return self.library.sprite(rng).paint(sheet, at, [long; 2], ink),
        };
        let outline = rng.chance(0.45).then(|| thick * rng.scale(0.04..0.25));
        for offset in offsets {
            let bar = match is_upright {
                true => centered([x + offset * long, y], [thick, long], radius),
                false => centered([x, y + offset * long], [long, thick], radius),
            };
            match outline {
                Some(width) => sheet.stroke(&bar, width, ink),
                None => sheet.fill(&bar, ink),
            }
        }
    }

    /// A radio button, a tick box, a switch or a round icon.
    fn control(&self, sheet: &mut Sheet, [x, y]: Position, size: f32, color: Color, rng: &mut Rng) {
        let (half, wide) = (size / 2.0, if rng.chance(0.3) { 1.9 * size } else { size });
        let radius = if rng.chance(0.6) { half } else { 0.1 * size };
        let shape = rectangle([x - half, y - half], [wide, size], radius);
        let ground = if rng.bool() { color } else { self.ground };
        sheet.fill(&shape, ground);
        sheet.stroke(&shape, size * rng.scale(0.04..0.15), color);
        match rng.u8(..3) {
            0 => sheet.fill(&circle([x, y], half * rng.within(0.4..0.9)), rng.ink_on(ground)),
            1 => self.library.sprite(rng).paint(sheet, [x, y], [0.7 * size; 2], rng.ink_on(ground)),
            _ => {}
        }
    }
}

/// A phone's bar with a triangle, a circle and a square.
fn navigation(sheet: &mut Sheet, [x, y]: Position, size: f32, rng: &mut Rng) {
    let (ground, half, step) = (rng.paper(), size / 2.0, size * rng.within(3.5..7.0));
    sheet.fill(&centered([x, y], [4.0 * step, 3.0 * size], 0.0), ground);
    let (ink, is_filled, back) = (rng.ink_on(ground), rng.chance(0.3), x - step);
    for shape in [
        polygon(&[[back - half, y], [back + half, y - half], [back + half, y + half]]),
        circle([x, y], half),
        centered([x + step, y], [size; 2], 0.1 * size),
    ] {
        sheet.fill(&shape, if is_filled { ink } else { ground });
        sheet.stroke(&shape, 0.12 * size, ink);
    }
}

/// A bar, a pane or an empty field.
fn panel(sheet: &mut Sheet, at: Position, size: f32, rng: &mut Rng) {
    let sides = [(); 2].map(|()| size * rng.scale(0.5..20.0));
    let (shape, color) = (centered(at, sides, rng.sometimes(0.5, 0.0..size)), rng.paper());
    sheet.fill(&shape, color);
    if rng.bool() {
        sheet.stroke(&shape, size * rng.scale(0.02..0.2), mix(color, rng.any_color(), 0.6));
    }
}

fn anywhere(sheet: &mut Sheet, rng: &mut Rng) -> Position {
    [sheet.pixmap().width(), sheet.pixmap().height()].map(|side| side as f32 * rng.f32())
}
