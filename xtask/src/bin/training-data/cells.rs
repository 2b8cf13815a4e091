//! Examples for core's cell reader: each cell whole, and again from close by.

use anyhow::Result;
use fastrand::Rng;
use gamevision_core::geometry::{Point, Quad, Rect, Vector};
use gamevision_core::ocr::training::cell_input;
use gamevision_core::pixels;
use gamevision_core::warp::Homography;
use gamevision_scenes::cells::{self, Content, Place};
use gamevision_scenes::chance::Draws;
use gamevision_scenes::library::Library;

use crate::{Example, UNTAUGHT, askew, form, turned};

/// The part of the examples that aren't upright.
const TURNED: f32 = 0.16;

pub(crate) fn examples(library: &Library, rng: &mut Rng) -> Result<Vec<Example>> {
    let (picture, places) = cells::sheet(library, rng);
    let mut examples = Vec::new();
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
        let close = (high * rng.scale(1.4..2.8)).max(1.1 * wide);
        let sides = [place.side * rng.scale(0.85..1.2), close];
        for (center, side) in centers.into_iter().zip(sides) {
            let quarters = if rng.chance(TURNED) { rng.usize(1..4) } else { 0 };
            let cell = turned(askew(center, side, rng), quarters);
            let input = cell_input(pixels::rgb_view(&picture), &cell)?;
            examples.push(Example { input, targets: targets(place, &cell, quarters)? });
        }
    }
    Ok(examples)
}

/// The content, the shape, the accent, the turn, whether it is crowded, whether it is a remnant, and
/// the ink's middle and size.
fn targets(place: &Place, cell: &Quad, quarters: usize) -> Result<Vec<f32>> {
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
    // So many more quarter turns of the cell's corners set it upright.
    targets[3] = ((4 - quarters) % 4) as f32;
    if quarters == 0 {
        let to_cell = Homography::between(cell, &Rect::new(0, 0, 1, 1).into())?;
        let middle = to_cell.apply(Point::from(place.ink_center.map(|at| at - 0.5)));
        let [a, b, _, d] = cell.corners();
        let [wide, high] = place.ink_size;
        if let Content::Character(character) = place.content {
            targets[1..3].copy_from_slice(&form(character));
        }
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
