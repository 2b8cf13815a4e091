//! Examples for core's cell reader: the cells of boards in one font, and of sheets with all that a cell
//! may hold, each as a reader would cut it out.

use anyhow::Result;
use fastrand::Rng;
use gamevision_core::geometry::{Point, Quad, Rect, Vector};
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::ocr::training::{Form, SHAPE_COUNT, cell_input, glyph_input};
use gamevision_core::ocr::{Glyph, Pose, ink_from_rgb};
use gamevision_core::pixels;
use gamevision_core::warp::Homography;
use gamevision_scenes::cells::{self, Content, Place};
use gamevision_scenes::chance::Draws;
use gamevision_scenes::library::Library;
use gamevision_scenes::scripts;

use crate::{Example, UNTAUGHT, askew};

/// The part of the examples that aren't upright.
const TURNED: f32 = 0.16;
/// Where each head's targets start.
const ACCENT: usize = 1;
const POSE: usize = 2;
const CROWDED: usize = 3;
const SHAPE: usize = 4;
const LIKENESS: usize = 5;
const REMNANT: usize = LIKENESS + 2 + SHAPE_COUNT;
const BOUNDS: usize = REMNANT + 1;

pub(crate) fn examples(library: &Library, rng: &mut Rng) -> Result<Vec<Example>> {
    if rng.chance(0.65) { of_a_board(library, rng) } else { of_a_sheet(library, rng) }
}

/// Each cell in a window of about twice its letter's height, which perspective has stretched.
fn of_a_board(library: &Library, rng: &mut Rng) -> Result<Vec<Example>> {
    let (picture, places, typeface) = cells::board(library, rng);
    let (board, mut allowed) = (rng.u32(..1 << 24) as f32, [0.0; SHAPE_COUNT]);
    typeface.letters.chars().for_each(|letter| allowed[form(letter)[0] as usize] = 1.0);
    let (stretch, shear) =
        (rng.around(0.2) + rng.sometimes(0.25, -0.3..0.3), rng.sometimes(0.3, -0.3..0.3));
    let side = 2.0 * rng.around(0.3).exp();
    let example = |place: &Place| {
        let center = Point::from(place.center.map(|at| at - 0.5 + rng.around(0.22 * place.height)));
        let half = place.height * side * rng.around(0.08).exp() / 2.0;
        let (across, down) = (
            Vector::new(stretch.exp(), rng.around(0.08)),
            Vector::new(shear + rng.around(0.08), (-stretch).exp()),
        );
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let cell = Quad::new(corners.map(|(x, y)| center + half * (across * x + down * y)));
        let mut example = example(pixels::rgb_view(&picture), place, &cell, rng)?;
        if !example.targets[SHAPE].is_nan() && !typeface.letters.starts_with(scripts::is_foreign) {
            let shape = example.targets[SHAPE];
            example.targets[LIKENESS..REMNANT]
                .copy_from_slice(&[&[shape, board][..], &allowed].concat());
        }
        Ok(example)
    };
    places.iter().map(example).collect()
}

/// Each cell whole, or from close by, or as a glyph.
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
        let sides =
            [place.side * rng.scale(0.85..1.2), (high * rng.scale(1.4..2.8)).max(1.1 * wide)];
        for (center, side) in centers.into_iter().zip(sides) {
            examples.push(example(rgb, place, &askew(center, side, rng), rng)?);
        }
        let is_inked =
            matches!(place.content, Content::Character(_) | Content::Several | Content::Other);
        if is_inked && !place.is_crowded && rng.chance(0.3) {
            examples.extend(as_a_glyph(rgb, place, rng)?);
        }
    }
    Ok(examples)
}

/// A glyph as callers get it: from a tight crop, some as a hard mask.
fn as_a_glyph(rgb: ArrayView3<u8>, place: &Place, rng: &mut Rng) -> Result<Option<Example>> {
    let corners =
        [-0.5, 0.5].map(|side| Point::from(place.ink_center) + side * Vector::from(place.ink_size));
    let crop = pixels::crop(rgb, Rect::around(corners).grown(1 + (0.1 * place.height) as i32));
    let mut ink = ink_from_rgb(crop)?;
    if place.height > 11.0 && rng.chance(0.2) {
        let level = rng.u8(80..150);
        ink.mapv_inplace(|ink| if ink > level { 255 } else { 0 });
    }
    let glyph = Glyph::from_ink(ink.view());
    let input = glyph_input(&glyph)?;
    Ok((!glyph.is_blank()).then(|| Example { input, targets: targets(place, true) }))
}

fn example(rgb: ArrayView3<u8>, place: &Place, upright: &Quad, rng: &mut Rng) -> Result<Example> {
    let poses = if rng.chance(0.3) { &Pose::ALL[1..] } else { &Pose::ALL[1..4] };
    let cell = if rng.chance(TURNED) { rng.pick(poses).apply(upright) } else { *upright };
    let mut targets = targets(place, cell == *upright);
    if matches!(place.content, Content::Several | Content::Character(_)) {
        let pose = Pose::ALL.iter().position(|pose| pose.apply(&cell) == *upright);
        targets[POSE] = pose.map_or(UNTAUGHT, |pose| pose as f32);
    }
    if targets[POSE] == 0.0 {
        let to_cell = Homography::between(&cell, &Rect::new(0, 0, 1, 1).into())?;
        let middle = to_cell.apply(Point::from(place.ink_center.map(|at| at - 0.5)));
        let ([a, b, _, d], [wide, high]) = (cell.corners(), place.ink_size);
        targets[CROWDED] = f32::from(place.is_crowded);
        targets[BOUNDS..].copy_from_slice(&[
            middle.x,
            middle.y,
            wide / (b - a).norm(),
            high / (d - a).norm(),
        ]);
    }
    Ok(Example { input: cell_input(rgb, &cell)?, targets })
}

/// The content, whether it is a remnant and, if it is upright, its shape and accent.
fn targets(place: &Place, is_upright: bool) -> Vec<f32> {
    let mut targets = vec![UNTAUGHT; BOUNDS + 4];
    targets[0] = match place.content {
        Content::Unseen => UNTAUGHT,
        Content::Blank => 0.0,
        Content::Covered | Content::Remnant => 1.0,
        Content::Other => 2.0,
        Content::Several => 3.0,
        Content::Character(_) => 4.0,
    };
    targets[REMNANT] = f32::from(place.content == Content::Remnant);
    if let (Content::Character(character), true) = (place.content, is_upright) {
        [targets[SHAPE], targets[ACCENT]] = form(character);
    }
    targets
}

/// The targets for a character's shape and its accent.
fn form(character: char) -> [f32; 2] {
    if scripts::is_foreign(character) {
        return [form(char::REPLACEMENT_CHARACTER)[0], UNTAUGHT];
    }
    let Form { shape, accent } = Form::of(character).expect("scenes draw what the readers know");
    [shape as f32, accent as f32]
}
