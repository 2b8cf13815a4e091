//! What examples show: a character, or one of the things that readers mistake for one.
//!
//! Lengths are in capital heights.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::outline::Outline;
use crate::chance::Draws;
use crate::fonts::Face;
use crate::library::Library;
use crate::scripts::{DIGITS, LOWERCASE, UPPERCASE, rare_letter};
use crate::sprite::Sprite;

/// What a picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A letter, a digit or a slash.
    Character(char),
    /// An icon, a blot, punctuation or a part of a character.
    Mark,
    /// Characters that touch.
    Several,
}

/// Any subject, unless the face lacks a character that was drawn.
pub(super) fn any(face: Face, library: &Library, rng: &mut Rng) -> Option<(Subject, Outline)> {
    let mark = match rng.u8(..100) {
        0..81 => return character(face, library, rng),
        81..88 => return Some((Subject::Several, touching(face, rng)?)),
        88..90 => fragment(face, rng)?,
        90..92 => Outline::of(face, rng.character("????#%&*+-<=>@^~\"(){}"))?,
        92..93 => counter(face, rng)?,
        93..94 => tile(face, rng)?,
        94..96 => figure(rng),
        _ => match rng.pick(&library.icons) {
            Sprite::Icon(Some(path)) => Outline::along(path)?,
            _ => return None,
        },
    };
    Some((Subject::Mark, mark))
}

fn any_alphabet(rng: &mut Rng) -> &'static str {
    match rng.u8(..100) {
        0..50 => UPPERCASE,
        50..79 => LOWERCASE,
        _ => DIGITS,
    }
}

fn character(face: Face, library: &Library, rng: &mut Rng) -> Option<(Subject, Outline)> {
    let (shown, face) = if rng.chance(0.24) {
        let letter = rare_letter(rng);
        (letter, library.face_with(&letter.to_string(), rng)?)
    } else {
        let alphabet = if rng.chance(0.006) { "/" } else { any_alphabet(rng) };
        (rng.character(alphabet), face)
    };
    let mut outline = Outline::of(face, shown)?;
    if rng.chance(0.06) && outline.bounds().width() > 0.4 {
        outline = miscut(outline, face, rng)?;
    }
    Some((Subject::Character(shown), outline))
}

/// A character cut from its neighbour a little to one side of where they meet.
fn miscut(outline: Outline, face: Face, rng: &mut Rng) -> Option<Outline> {
    let (bounds, error) = (outline.bounds(), rng.within(0.03..0.14));
    let alphabet = any_alphabet(rng);
    let neighbor = Outline::of(face, rng.character(alphabet))?;
    let (other, gap) = (neighbor.bounds(), rng.within(0.0..0.1));
    Some(match rng.u8(..4) {
        0 => outline.cut(error, 1.0),
        1 => outline.cut(0.0, 1.0 - error),
        2 => {
            outline.with(neighbor.cut(0.0, error).moved([bounds.max[0] + gap - other.min[0], 0.0]))
        }
        _ => outline
            .with(neighbor.cut(1.0 - error, 1.0).moved([bounds.min[0] - gap - other.max[0], 0.0])),
    })
}

/// Two or three characters with no room between them, the first or last perhaps cut in two.
fn touching(face: Face, rng: &mut Rng) -> Option<Outline> {
    let alphabet = any_alphabet(rng);
    let count = if rng.chance(0.1) { 3 } else { 2 };
    let halved = rng.usize(..4 * count);
    let mut all = Outline::default();
    let mut right = 0.0;
    for index in 0..count {
        let is_initial = index == 0 && alphabet == LOWERCASE && rng.chance(0.25);
        let mut next =
            Outline::of(face, rng.character(if is_initial { UPPERCASE } else { alphabet }))?;
        if index == halved && next.bounds().width() > 0.5 {
            let kept = rng.within(0.45..0.7);
            next = if index == 0 { next.cut(1.0 - kept, 1.0) } else { next.cut(0.0, kept) };
        }
        let bounds = next.bounds();
        let left = right + rng.within(-0.05..0.12);
        all = all.with(next.moved([left - bounds.min[0], 0.0]));
        right = left + bounds.width();
    }
    Some(all)
}

/// A part of a character, as a wrong cut leaves it.
fn fragment(face: Face, rng: &mut Rng) -> Option<Outline> {
    let whole = Outline::of(face, rng.character("ABCDGHKMNOQRSUVWXYZabdeghkmnopqsuwxy023456890"))?;
    let kept = rng.within(0.3..0.55);
    Some(if rng.bool() { whole.cut(0.0, kept) } else { whole.cut(1.0 - kept, 1.0) })
}

/// The paper inside a letter, or its whole silhouette.
fn counter(face: Face, rng: &mut Rng) -> Option<Outline> {
    let holed = Outline::of(face, rng.character("ADOQPabdegopq0469"))?;
    let contour = Outline::polygon(rng.pick(&holed.contours).clone()).fitted(1.0);
    (holed.contours.len() == 2 && contour.bounds().width() > 0.45).then_some(contour)
}

/// The paper round a letter on a tile.
fn tile(face: Face, rng: &mut Rng) -> Option<Outline> {
    let letter = Outline::of(face, rng.alphanumeric())?.fitted(rng.within(0.35..0.7));
    Some(Outline::rounded(1.0, rng.within(2.0..12.0)).without(letter))
}

/// A disc, box, frame, tick, triangle or blot.
fn figure(rng: &mut Rng) -> Outline {
    let squareness = if rng.bool() { 2.0 } else { rng.within(3.0..30.0) };
    match rng.u8(..10) {
        0..3 => Outline::rounded(rng.within(0.55..1.6), squareness),
        3 => {
            let square = Outline::rounded(rng.within(0.9..1.2), 30.0);
            square.clone().without(square.thickened(-rng.within(0.03..0.15)))
        }
        4 => tick(rng),
        5 => Outline::polygon(vec![[rng.around(0.2), -0.5], [0.55, 0.5], [-0.55, 0.5]]),
        _ => {
            let corners = rng.u8(5..16);
            let roughness = rng.within(0.1..0.45);
            let corner = |step: u8| {
                let (sine, cosine) = (f32::from(step) * TAU / f32::from(corners)).sin_cos();
                let radius = 0.55 - rng.within(0.0..roughness);
                [radius * cosine, radius * sine]
            };
            Outline::polygon((0..corners).map(corner).collect())
        }
    }
}

pub(super) fn tick(rng: &mut Rng) -> Outline {
    let points = [
        [-0.5, rng.within(0.0..0.15)],
        [rng.within(-0.25..-0.1), 0.4],
        [0.5, -rng.within(0.3..0.5)],
    ];
    Outline::stroke(&points, rng.within(0.08..0.25))
}
