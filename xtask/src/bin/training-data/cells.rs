//! Examples for core's cell reader: the cells of boards as Words cuts them out, and of sheets with all
//! that a cell may hold.

use anyhow::Result;
use fastrand::Rng;
use gamevision_core::geometry::{Point, Quad, Rect, Vector};
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::ocr::training::{Form, cell_input, glyph_input};
use gamevision_core::ocr::{Glyph, ink_from_rgb};
use gamevision_core::pixels;
use gamevision_core::warp::Homography;
use gamevision_scenes::cells::{self, Content, Place};
use gamevision_scenes::chance::Draws;
use gamevision_scenes::library::Library;
use gamevision_scenes::scripts;

use crate::{Example, UNTAUGHT, askew, turned};

/// The part of the examples that aren't upright, and the part of those that are mirrored.
const TURNED: f32 = 0.18;
const MIRRORED: f32 = 0.3;

pub(crate) fn examples(library: &Library, rng: &mut Rng) -> Result<Vec<Example>> {
    if rng.chance(0.45) { of_a_board(library, rng) } else { of_a_sheet(library, rng) }
}

/// Each cell in a window of about twice its letter's height, or from close by, as perspective stretches it.
fn of_a_board(library: &Library, rng: &mut Rng) -> Result<Vec<Example>> {
    let (picture, places, height) = cells::board(library, rng);
    let example = |place: &Place| {
        let [wide, high] = place.ink_size;
        let (center, half, stray) = match rng.chance(0.45) {
            true => (place.ink_center, (0.75 * high).max(0.6 * wide) * rng.scale(0.9..1.2), 0.1),
            false => (place.center, height * rng.scale(0.75..1.25), 0.2),
        };
        let center = Point::from(center.map(|at| at - 0.5 + rng.around(stray * half)));
        let stretch = rng.sometimes(0.2, -0.35..0.35);
        let across = half * Vector::new((stretch + rng.around(0.1)).exp(), rng.around(0.06));
        let down = half * Vector::new(rng.sometimes(0.2, -0.25..0.25), (-stretch).exp());
        let corners = [-across - down, across - down, across + down, down - across];
        let window = Quad::new(corners.map(|corner| center + corner));
        posed(pixels::rgb_view(&picture), place, window, rng)
    };
    places.iter().map(example).collect()
}

/// Each cell whole, again from close by, and some as glyphs.
fn of_a_sheet(library: &Library, rng: &mut Rng) -> Result<Vec<Example>> {
    let (picture, places) = cells::sheet(library, rng);
    let (rgb, mut examples) = (pixels::rgb_view(&picture), Vec::new());
    for place in &places {
        let [wide, high] = place.ink_size;
        let mut near = |[x, y]: [f32; 2], most: f32| {
            let sideways = if place.is_crowded { most.min(0.3 * wide) } else { most };
            Point::new(x - 0.5, y - 0.5) + Vector::new(rng.around(sideways), rng.around(most))
        };
        // A close look at a blank is drawn to whatever passed for ink.
        let stray =
            if place.content == Content::Blank { 0.5 * place.side } else { 0.35 * high.max(wide) };
        let centers = [
            near(place.center, 0.16 * place.side),
            near(place.ink_center, stray.min(0.35 * place.side)),
        ];
        let close = (high * rng.scale(1.25..2.4)).max(1.1 * wide);
        let sides = [place.side * rng.scale(0.85..1.2), close];
        for (center, side) in centers.into_iter().zip(sides) {
            examples.push(posed(rgb, place, askew(center, side, rng), rng)?);
        }
        let is_inked =
            matches!(place.content, Content::Character(_) | Content::Several | Content::Other);
        if is_inked && !place.is_crowded && rng.chance(0.35) {
            examples.extend(as_a_glyph(rgb, place, rng)?);
        }
    }
    Ok(examples)
}

/// A glyph as callers get it: from a tight crop, some as a hard mask.
fn as_a_glyph(rgb: ArrayView3<u8>, place: &Place, rng: &mut Rng) -> Result<Option<Example>> {
    let [middle, size] = [place.ink_center, place.ink_size].map(Vector::from);
    let bounds = Rect::around([-0.5, 0.5].map(|side| Point::from(middle + side * size)));
    let mut ink = ink_from_rgb(pixels::crop(rgb, bounds.grown(1 + (0.1 * size.y) as i32)))?;
    if size.y > 11.0 && rng.chance(0.2) {
        let level = rng.u8(80..150);
        ink.mapv_inplace(|ink| if ink > level { 255 } else { 0 });
    }
    let glyph = Glyph::from_ink(ink.view());
    let example = Example { input: glyph_input(&glyph)?, targets: targets(place, None, 0)? };
    Ok((!glyph.is_blank()).then_some(example))
}

/// The cell, which may be made to need so many quarter turns, and then a mirror.
fn posed(rgb: ArrayView3<u8>, place: &Place, upright: Quad, rng: &mut Rng) -> Result<Example> {
    let poses = if rng.chance(MIRRORED) { 4..8 } else { 1..4 };
    let pose = if rng.chance(TURNED) { rng.usize(poses) } else { 0 };
    let mirrored = if pose < 4 { upright } else { upright.part([1.0, 0.0], [0.0, 1.0]) };
    let cell = turned(mirrored, (8 - pose) % 4);
    Ok(Example { input: cell_input(rgb, &cell)?, targets: targets(place, Some(&cell), pose)? })
}

/// The content, the shape, the accent, the pose, whether it is crowded, whether it is a remnant, and
/// the ink's middle and size in `cell`.
fn targets(place: &Place, cell: Option<&Quad>, pose: usize) -> Result<Vec<f32>> {
    let mut targets = vec![UNTAUGHT; 10];
    targets[0] = match place.content {
        Content::Unseen => UNTAUGHT,
        Content::Blank => 0.0,
        Content::Covered | Content::Remnant => 1.0,
        Content::Other => 2.0,
        Content::Several => 3.0,
        Content::Character(_) => 4.0,
    };
    targets[5] = f32::from(place.content == Content::Remnant);
    if !matches!(place.content, Content::Several | Content::Character(_)) {
        return Ok(targets);
    }
    targets[3] = pose as f32;
    if let (Content::Character(character), 0) = (place.content, pose) {
        [targets[1], targets[2]] = form(character);
    }
    if let (Some(cell), 0) = (cell, pose) {
        let to_cell = Homography::between(cell, &Rect::new(0, 0, 1, 1).into())?;
        let middle = to_cell.apply(Point::from(place.ink_center.map(|at| at - 0.5)));
        let [a, b, _, d] = cell.corners();
        let [wide, high] = place.ink_size;
        targets[4] = f32::from(place.is_crowded);
        targets[6..].copy_from_slice(&[
            middle.x,
            middle.y,
            wide / (b - a).norm(),
            high / (d - a).norm(),
        ]);
    }
    Ok(targets)
}

/// The targets for a character's shape and its accent.
fn form(character: char) -> [f32; 2] {
    if scripts::is_foreign(character) {
        return [form(char::REPLACEMENT_CHARACTER)[0], UNTAUGHT];
    }
    let Form { shape, accent } = Form::of(character).expect("scenes draw what the readers know");
    [shape as f32, accent as f32]
}
