//! What is printed in a cell, and with which effects.

use fastrand::Rng;
use tiny_skia::{Path, PathBuilder, PathSegment, Point, Stroke, Transform};

use super::{Content, Layout, Place, Typeface, markings};
use crate::chance::Draws;
use crate::dice::mark_foot;
use crate::fonts::Face;
use crate::library::Library;
use crate::paint::{Color, Position, Sheet, circle, polygon, rectangle};
use crate::scripts::{DIGITS, LOWERCASE, UPPERCASE, rare_letter};
use crate::tents::art;
use crate::typography::Effect;

/// What a grid's cells hold.
#[derive(Clone, Copy)]
pub(crate) enum Filling<'a> {
    /// Anything, each in its own font.
    Mixed,
    /// Letters, in the cells whose index passes a test.
    Letters(&'a Typeface, &'a dyn Fn(usize) -> bool),
    /// Numbers, as in Sudoku or 2048.
    Numbers(Face),
    /// Pictures, as in a memory game.
    Figures,
}

pub(super) struct Lettering<'a> {
    layout: &'a Layout,
    filling: Filling<'a>,
    effect: Effect,
    /// How far from the middle of their cells letters stand, and how far they stray from there.
    offset: [f32; 2],
    stray: f32,
    /// Whether they all start at one place in their cells, whatever their width.
    is_flush: bool,
    /// The corner in which cells have a score, if they do.
    scores: Option<[f32; 2]>,
    blanks: f32,
}

impl<'a> Lettering<'a> {
    pub(super) fn random(
        layout: &'a Layout,
        filling: Filling<'a>,
        ink: Color,
        rng: &mut Rng,
    ) -> Self {
        let (is_board, stray) = match filling {
            Filling::Letters(typeface, _) if typeface.is_by_hand => (true, 0.25),
            Filling::Letters(..) => (true, rng.sometimes(0.2, 0.0..0.08)),
            _ => (false, 0.06),
        };
        let blanks = if is_board { 0.0 } else { rng.sometimes(0.5, 0.05..0.6) };
        let effect = Effect::random(layout.height, ink, rng);
        let own = Self {
            layout,
            filling,
            effect,
            offset: [0.0; 2],
            stray,
            is_flush: false,
            scores: None,
            blanks,
        };
        if layout.dice.is_some() {
            let effect =
                *rng.pick(&[Effect::Plain, Effect::Plain, Effect::Bolder(0.07), Effect::Worn]);
            return Self { effect, stray: 0.12, blanks: blanks.min(0.02), ..own };
        }
        let offset = layout.pitch.map(|pitch| rng.around(0.25 * (pitch - layout.height).max(0.0)));
        let has_scores = layout.height < 0.55 * layout.unit()
            && rng.chance(if layout.counts()[0] < 7 { 0.25 } else { 0.04 });
        let scores = has_scores.then(|| [(); 2].map(|()| *rng.pick(&[-1.0, 1.0])));
        Self {
            offset,
            is_flush: rng.chance(0.15) && layout.pitch[0] > 1.3 * layout.height,
            scores,
            ..own
        }
    }

    /// Paints the cell with this index.
    pub(super) fn paint(
        &self,
        sheet: &mut Sheet,
        index: usize,
        center: Position,
        colors @ [_, ink]: [Color; 2],
        library: &Library,
        rng: &mut Rng,
    ) -> Place {
        let Layout { pitch, height, .. } = *self.layout;
        let center = [0, 1].map(|i| center[i] + self.offset[i]);
        let ink_center = center.map(|at| at + rng.around(self.stray * height));
        let (side, ink_size) = (pitch[0].max(pitch[1]), [0.7 * height, height]);
        let mut place = Place {
            content: Content::Blank,
            center,
            side,
            ink_center,
            ink_size,
            is_crowded: false,
        };
        let mut face = library.face(rng);
        match self.filling {
            Filling::Letters(_, is_lettered) if !is_lettered(index) => return place,
            Filling::Letters(typeface, _) => {
                face = typeface.face;
                self.print(sheet, &mut place, typeface.text(rng), face, colors, rng);
            }
            _ if rng.chance(self.blanks) => {
                markings::in_a_blank(sheet, self.layout, center, ink, rng);
            }
            Filling::Numbers(face) => {
                sheet.text(&(rng.scale(1.0..30.0) as u8).to_string(), face, center, height, ink);
            }
            Filling::Mixed if self.layout.dice.is_some() || rng.chance(0.9) => {
                let (content, text, face) = self.text(face, library, rng);
                self.print(sheet, &mut place, (content, text), face, colors, rng);
            }
            _ => {
                let size = rng.within(height..1.1 * self.layout.unit().max(height));
                figure(sheet, ink_center, size, ink, library, rng);
                (place.content, place.ink_size) = (Content::Other, [size; 2]);
            }
        }
        if let Some(corner) = self.scores {
            let middle = [0, 1].map(|i| center[i] - self.offset[i]);
            markings::score(sheet, self.layout, middle, corner, (face, ink), rng);
        }
        place
    }

    fn print(
        &self,
        sheet: &mut Sheet,
        place: &mut Place,
        (content, text): (Content, String),
        face: Face,
        colors: [Color; 2],
        rng: &mut Rng,
    ) {
        let (height, is_die) = (self.layout.height, self.layout.dice.is_some());
        let typeface =
            if let Filling::Letters(typeface, _) = self.filling { Some(typeface) } else { None };
        let (path, wildness) = self.set(&text, face, typeface, rng);
        let turn = if typeface.is_some_and(|own| own.is_shaken) {
            90.0 * f32::from(rng.u8(..4))
        } else {
            0.0
        };
        let indent =
            if self.is_flush { (face.width(&text, height) - 0.8 * height) / 2.0 } else { 0.0 };
        let [x, y] = place.ink_center;
        let pose =
            Transform::from_rotate(turn + rng.around(if is_die { 25.0 } else { 12.0 * wildness }));
        let pose = pose.post_translate(x + if text.len() > 1 { 0.0 } else { indent }, y);
        let Some(path) = path.and_then(|path| path.transform(pose)) else { return };
        let bounds = path.compute_tight_bounds().unwrap_or(path.bounds());
        place.ink_center =
            [bounds.left().midpoint(bounds.right()), bounds.top().midpoint(bounds.bottom())];
        (place.content, place.ink_size) = (content, [bounds.width(), bounds.height()]);
        self.effect.print(sheet, &Some(path), height, colors, rng);
        if is_die && rng.chance(marked_share(&text)) {
            sheet.transform = pose;
            if rng.chance(0.25) {
                // Upside down, a dot below looks like an accent.
                let radius = height * rng.within(0.05..0.13);
                sheet.fill(&circle([0.0, height / 2.0 + 2.0 * radius], radius), colors[1]);
            } else {
                mark_foot(sheet, [bounds.width(), height], colors[1], rng);
            }
            sheet.transform = Transform::identity();
        } else if !is_die && typeface.is_none() {
            markings::by_a_character(sheet, place, colors[1], rng);
        }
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

    /// The outline of `text`, a little stretched, bent and slanted, and no wider than its cell; and how
    /// unsteadily it stands. All of a typeface's letters share their proportions, and all its prints of
    /// one letter their bends.
    fn set(
        &self,
        text: &str,
        face: Face,
        typeface: Option<&Typeface>,
        rng: &mut Rng,
    ) -> (Option<Path>, f32) {
        let seed = typeface.map_or_else(|| rng.u64(..), |typeface| typeface.seed);
        let (font, is_by_hand) =
            (&mut Rng::with_seed(seed), typeface.is_some_and(|own| own.is_by_hand));
        let wildness = if font.chance(0.25) || is_by_hand { 1.0 } else { 0.25 };
        let (stretch, slant) = (font.around(0.25).exp(), font.around(0.25 * wildness));
        let own = text
            .chars()
            .fold(seed, |seed, letter| Rng::with_seed(seed ^ u64::from(letter)).u64(..));
        let letter = &mut Rng::with_seed(if is_by_hand { rng.u64(..) } else { own });
        let mut height = self.layout.height
            * letter.around(if typeface.is_some() { 0.15 * wildness } else { 0.12 }).exp();
        let room = if text.chars().count() > 1 { letter.within(0.7..0.95) } else { 0.98 }
            * self.layout.pitch[0];
        if text.chars().count() > 1 && letter.chance(0.7) {
            height = height.min(room / (stretch * face.width(text, 1.0)));
        }
        let pose = Transform::from_scale(stretch.min(room / face.width(text, height)), 1.0)
            .post_concat(Transform::from_skew(slant, 0.0));
        let path =
            if text == "Υ" && letter.bool() { fountain(letter) } else { face.path(text, 1.0) };
        let path =
            path.and_then(|path| bent(&path, 0.3 * wildness / text.chars().count() as f32, letter));
        let unsteadiness = if typeface.is_some() { f32::from(is_by_hand) } else { wildness };
        (path.and_then(|path| path.transform(pose.pre_scale(height, height))), unsteadiness)
    }
}

/// An upsilon whose arms curl outwards, as some faces have it. It is 1 high, and lies around the origin.
fn fountain(rng: &mut Rng) -> Option<Path> {
    let (width, reach, fork, droop) = (
        rng.within(0.07..0.2),
        rng.within(0.3..0.48),
        rng.within(-0.2..0.1),
        rng.within(0.0..0.25),
    );
    let (top, mut path) = (width / 2.0 - 0.5, PathBuilder::new());
    for side in [-reach, reach] {
        path.move_to(0.0, 0.5);
        path.line_to(0.0, fork);
        path.cubic_to(0.0, top, 0.8 * side, top - droop / 2.0, side, top + droop);
    }
    path.finish()?.stroke(&Stroke { width, ..Stroke::default() }, 100.0)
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
        4..40 => rng.character("MWNZMWNZCUIH"),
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
        // A thin 1 is easily taken for a rule or a scratch.
        13..18 => single('1'),
        18..47 => single(rng.character(DIGITS)),
        47..65 => single(rng.character(lower_case)),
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
