//! What is printed in a cell, and with which effects.

use fastrand::Rng;
use tiny_skia::{Path, PathBuilder, PathSegment, Point, Transform};

use super::{Content, Layout, Place, markings};
use crate::chance::Draws;
use crate::fonts::{ACCENTED, DIGITS, Face, LOWERCASE, UPPERCASE};
use crate::library::Library;
use crate::paint::{Color, Position, Sheet, circle, mix, polygon, rectangle};
use crate::tents::art;

#[derive(Clone, Copy)]
enum Effect {
    Plain,
    Bolder,
    Worn,
    Hollow,
    Rimmed,
    Shadowed,
}

pub(super) struct Lettering<'a> {
    layout: &'a Layout,
    effect: Effect,
    /// How far from the middle of their cells letters stand.
    offset: [f32; 2],
    /// Whether cells have a score or a badge in a corner.
    has_scores: bool,
    blanks: f32,
}

impl<'a> Lettering<'a> {
    pub(super) fn random(layout: &'a Layout, rng: &mut Rng) -> Self {
        let effect = match rng.u8(..100) {
            0..10 => Effect::Bolder,
            10..13 if layout.height > 13.0 => Effect::Hollow,
            13..18 if layout.height > 10.0 => Effect::Rimmed,
            18..23 => Effect::Shadowed,
            23..33 => Effect::Worn,
            _ => Effect::Plain,
        };
        let offset = layout.pitch.map(|pitch| rng.around(0.25 * (pitch - layout.height).max(0.0)));
        let has_scores = layout.height < 0.55 * layout.unit() && rng.chance(0.2);
        Self { layout, effect, offset, has_scores, blanks: rng.sometimes(0.5, 0.05..0.6) }
    }

    pub(super) fn paint(
        &self,
        sheet: &mut Sheet,
        center: Position,
        colors @ [_, ink]: [Color; 2],
        library: &Library,
        rng: &mut Rng,
    ) -> Place {
        let Layout { pitch, height, .. } = *self.layout;
        let ink_center = [0, 1].map(|i| center[i] + self.offset[i] + rng.around(0.06 * height));
        let (side, ink_size) = (pitch[0].max(pitch[1]), [0.7 * height, height]);
        let mut place = Place {
            content: Content::Blank,
            center,
            side,
            ink_center,
            ink_size,
            is_crowded: false,
        };
        let face = library.face(rng);
        if rng.chance(self.blanks) {
            markings::in_a_blank(sheet, self.layout, center, ink, rng);
        } else if rng.chance(0.1) {
            let size = rng.within(height..1.1 * self.layout.unit().max(height));
            figure(sheet, ink_center, size, ink, library, rng);
            (place.content, place.ink_size) = (Content::Other, [size; 2]);
        } else {
            let (content, text) = text(face, pitch[0] > 1.6 * height, rng);
            if let Some(path) = self.set(&text, face, ink_center, rng) {
                let bounds = path.compute_tight_bounds().unwrap_or(path.bounds());
                place.ink_center = [
                    bounds.left().midpoint(bounds.right()),
                    bounds.top().midpoint(bounds.bottom()),
                ];
                (place.content, place.ink_size) = (content, [bounds.width(), bounds.height()]);
                self.print(sheet, &Some(path), colors, rng);
                markings::by_a_character(sheet, &place, ink, rng);
            }
        }
        if self.has_scores {
            markings::score(sheet, self.layout, center, face, ink, rng);
        }
        place
    }

    /// The outline of `text`, a little stretched, bent, slanted and turned, and no wider than its cell.
    fn set(&self, text: &str, face: Face, [x, y]: Position, rng: &mut Rng) -> Option<Path> {
        let height = self.layout.height * rng.around(0.12).exp();
        let fitting = 0.98 * self.layout.pitch[0] / face.width(text, height);
        let wildness = if rng.chance(0.25) { 1.0 } else { 0.25 };
        let pose = Transform::from_scale(rng.around(0.25).exp().min(fitting), 1.0)
            .post_concat(Transform::from_skew(rng.around(0.25 * wildness), 0.0))
            .post_rotate(rng.around(12.0 * wildness));
        let path = bent(&face.path(text, 1.0)?, 0.3 * wildness / text.len() as f32, rng)?;
        path.transform(pose.pre_scale(height, height).post_translate(x, y))
    }

    fn print(&self, sheet: &mut Sheet, path: &Option<Path>, colors: [Color; 2], rng: &mut Rng) {
        let ([ground, ink], height) = (colors, self.layout.height);
        let mut face = ink;
        match self.effect {
            Effect::Plain | Effect::Worn => {}
            Effect::Bolder => sheet.stroke(path, height * rng.scale(0.02..0.19), ink),
            Effect::Hollow => {
                sheet.stroke(path, height * rng.within(0.1..0.18), ink);
                face = ground;
            }
            Effect::Rimmed => sheet.stroke(path, height * rng.within(0.08..0.2), rng.ink_on(ink)),
            Effect::Shadowed => {
                let [x, y] = [rng.within(0.0..0.08), rng.within(0.03..0.1)].map(|d| d * height);
                let shadow =
                    path.clone().and_then(|p| p.transform(Transform::from_translate(x, y)));
                sheet.fill(&shadow, mix(ground, [0; 3], rng.within(0.2..0.6)));
            }
        }
        sheet.fill(path, face);
        if let (Effect::Worn, Some(bounds)) = (self.effect, path.as_ref().map(Path::bounds)) {
            sheet.opacity = rng.within(0.4..0.9);
            sheet.stroke(path, height * rng.within(0.0..0.04), ground);
            for _ in 0..rng.u8(1..5) {
                let at = [
                    rng.within(bounds.left()..bounds.right()),
                    rng.within(bounds.top()..bounds.bottom()),
                ];
                sheet.fill(&circle(at, height * rng.within(0.05..0.13)), ground);
            }
            sheet.opacity = 1.0;
        }
    }
}

/// A path around the origin as an unsteady hand would draw it, with each bend at most `most`.
fn bent(path: &Path, most: f32, rng: &mut Rng) -> Option<Path> {
    let bends = [[(); 5]; 2].map(|terms| terms.map(|()| rng.around(most)));
    let moved = |Point { x, y }: Point| {
        let terms = [x * x, x * y, y * y, x * y * y, y * x * x];
        let [right, down] =
            bends.map(|bends| bends.iter().zip(terms).map(|(b, t)| b * t).sum::<f32>());
        Point::from_xy(x + right, y + down)
    };
    let mut builder = PathBuilder::new();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(a) => builder.move_to(moved(a).x, moved(a).y),
            PathSegment::LineTo(a) => builder.line_to(moved(a).x, moved(a).y),
            PathSegment::QuadTo(a, b) => {
                builder.quad_to(moved(a).x, moved(a).y, moved(b).x, moved(b).y)
            }
            PathSegment::CubicTo(a, b, c) => {
                let [a, b, c] = [a, b, c].map(moved);
                builder.cubic_to(a.x, a.y, b.x, b.y, c.x, c.y);
            }
            PathSegment::Close => builder.close(),
        }
    }
    builder.finish()
}

/// Any text that a cell may hold, and what it is read as.
fn text(face: Face, has_room: bool, rng: &mut Rng) -> (Content, String) {
    let lower_case = if face.has_lower_case() { LOWERCASE } else { UPPERCASE };
    let single = |character: char| (Content::Character(character), character.to_string());
    match rng.u8(..100) {
        0..5 if has_room => {
            let end = *rng.pick(&[16, 100]);
            (Content::Several, rng.u8(10..end).to_string())
        }
        5..9 if has_room => {
            let first = if rng.chance(0.2) { 'Q' } else { rng.uppercase() };
            let rest = if rng.bool() { lower_case } else { UPPERCASE };
            let rest = (0..1 + u8::from(rng.chance(0.15))).map(|_| rng.character(rest));
            (Content::Several, [first].into_iter().chain(rest).collect())
        }
        9..11 => (Content::Other, rng.character("??#%&*+<=>@").to_string()),
        11..14 => {
            let &(accented, plain) = rng.pick(&ACCENTED[..7]);
            let shown = rng.character(accented);
            if face.has(shown) { (Content::Character(plain), shown.into()) } else { single(plain) }
        }
        14..38 => single(rng.character(DIGITS)),
        38..57 => single(rng.character(lower_case)),
        _ => single(rng.uppercase()),
    }
}

/// An icon, an emoji, a tree, a tent or a plain shape.
fn figure(
    sheet: &mut Sheet,
    at: Position,
    size: f32,
    ink: Color,
    library: &Library,
    rng: &mut Rng,
) {
    let ([x, y], half) = (at, size / 2.0);
    match rng.u8(..12) {
        0 => sheet.fill(&circle(at, half * rng.within(0.5..1.0)), ink),
        1 => sheet.fill(&rectangle([x - half, y - half], [size; 2], rng.f32() * half), ink),
        2 => {
            sheet.fill(&polygon(&[[x, y - half], [x + half, y + half], [x - half, y + half]]), ink)
        }
        3 | 4 => art::tree(rng).paint(sheet, at, [size; 2], ink),
        5 => art::tent(rng).paint(sheet, at, [size; 2], ink),
        _ => library.sprite(rng).paint(sheet, at, [size; 2], ink),
    }
}
