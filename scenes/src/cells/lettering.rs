//! What is printed in a cell, and with which effects.

use fastrand::Rng;
use tiny_skia::{Path, PathBuilder, PathSegment, Point, Transform};

use super::{Content, Layout, Place, markings};
use crate::chance::Draws;
use crate::dice::mark_foot;
use crate::fonts::Face;
use crate::library::Library;
use crate::paint::{Color, Position, Sheet, circle, mix, polygon, rectangle};
use crate::scripts::{DIGITS, LOWERCASE, UPPERCASE, rare_letter};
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
        if layout.dice.is_some() {
            let effect = *rng.pick(&[Effect::Plain, Effect::Plain, Effect::Bolder, Effect::Worn]);
            return Self { layout, effect, offset: [0.0; 2], has_scores: false, blanks: 0.02 };
        }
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
        } else if self.layout.dice.is_none() && rng.chance(0.1) {
            let size = rng.within(height..1.1 * self.layout.unit().max(height));
            figure(sheet, ink_center, size, ink, library, rng);
            (place.content, place.ink_size) = (Content::Other, [size; 2]);
        } else {
            let (content, text, face) = self.text(face, library, rng);
            let wildness = if rng.chance(0.25) { 1.0 } else { 0.25 };
            let tilt = rng.around(if self.layout.dice.is_some() { 25.0 } else { 12.0 * wildness });
            let pose = Transform::from_rotate(tilt).post_translate(ink_center[0], ink_center[1]);
            if let Some(path) = self.set(&text, face, wildness, rng).and_then(|p| p.transform(pose))
            {
                let bounds = path.compute_tight_bounds().unwrap_or(path.bounds());
                place.ink_center = [
                    bounds.left().midpoint(bounds.right()),
                    bounds.top().midpoint(bounds.bottom()),
                ];
                (place.content, place.ink_size) = (content, [bounds.width(), bounds.height()]);
                self.print(sheet, &Some(path), colors, rng);
                if self.layout.dice.is_none() {
                    markings::by_a_character(sheet, &place, ink, rng);
                } else if rng.chance(marked_share(&text)) {
                    sheet.transform = pose;
                    mark_foot(sheet, [bounds.width(), height], ink, rng);
                    sheet.transform = Transform::identity();
                }
            }
        }
        if self.has_scores {
            markings::score(sheet, self.layout, center, face, ink, rng);
        }
        place
    }

    /// What a cell is to hold, and a face that has it.
    fn text(&self, face: Face, library: &Library, rng: &mut Rng) -> (Content, String, Face) {
        let rare = rng.chance(if self.layout.dice.is_some() { 0.08 } else { 0.23 });
        if let Some(letter) = rare.then(|| rare_letter(rng))
            && let Some(face) = library.face_with(&letter.to_string(), rng)
        {
            return (Content::Character(letter), letter.into(), face);
        }
        let (content, text) = match self.layout.dice {
            Some(_) => on_a_die(face, rng),
            None => plain_text(face, self.layout.pitch[0] > 1.6 * self.layout.height, rng),
        };
        (content, text, face)
    }

    /// The outline of `text`, a little stretched, bent and slanted, and no wider than its cell.
    fn set(&self, text: &str, face: Face, wildness: f32, rng: &mut Rng) -> Option<Path> {
        let height = self.layout.height * rng.around(0.12).exp();
        let fitting = 0.98 * self.layout.pitch[0] / face.width(text, height);
        let pose = Transform::from_scale(rng.around(0.25).exp().min(fitting), 1.0)
            .post_concat(Transform::from_skew(rng.around(0.25 * wildness), 0.0));
        let path = bent(&face.path(text, 1.0)?, 0.3 * wildness / text.chars().count() as f32, rng)?;
        path.transform(pose.pre_scale(height, height))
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
                builder.quad_to(moved(a).x, moved(a).y, moved(b).x, moved(b).y);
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

/// What a die shows. The letters that become others when turned come more often.
fn on_a_die(face: Face, rng: &mut Rng) -> (Content, String) {
    let letter = match rng.u8(..100) {
        0..4 if face.has_lower_case() => return (Content::Several, "Qu".into()),
        4..24 => rng.character("MWNZMWNZCUIH"),
        _ => rng.uppercase(),
    };
    (Content::Character(letter), letter.into())
}

/// How many dice with this letter mark its foot.
fn marked_share(text: &str) -> f32 {
    match text {
        "M" | "W" | "Z" => 0.7,
        "N" => 0.3,
        _ => 0.02,
    }
}

/// Any digits, Latin letters or signs that a cell may hold.
fn plain_text(face: Face, has_room: bool, rng: &mut Rng) -> (Content, String) {
    let lower_case = if face.has_lower_case() { LOWERCASE } else { UPPERCASE };
    let single = |character: char| (Content::Character(character), character.to_string());
    match rng.u8(..100) {
        0..5 if has_room => {
            let end = *rng.pick(&[16, 100]);
            (Content::Several, rng.u8(10..end).to_string())
        }
        5 if has_room => (Content::Several, format!("{}/{}", rng.uppercase(), rng.uppercase())),
        6..11 if has_room => {
            let first = if rng.chance(0.2) { 'Q' } else { rng.uppercase() };
            let rest = if rng.bool() { lower_case } else { UPPERCASE };
            let rest = (0..1 + u8::from(rng.chance(0.15))).map(|_| rng.character(rest));
            (Content::Several, [first].into_iter().chain(rest).collect())
        }
        11..13 => (Content::Other, rng.character("??#%&*+<=>@").to_string()),
        13..39 => single(rng.character(DIGITS)),
        39..59 => single(rng.character(lower_case)),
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
            sheet.fill(&polygon(&[[x, y - half], [x + half, y + half], [x - half, y + half]]), ink);
        }
        3 | 4 => art::tree(rng).paint(sheet, at, [size; 2], ink),
        5 => art::tent(rng).paint(sheet, at, [size; 2], ink),
        _ => library.sprite(rng).paint(sheet, at, [size; 2], ink),
    }
}
