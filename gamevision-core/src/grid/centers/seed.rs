//! Tests whether a mark is the middle of a 3 by 3 lattice of marks like it.

use super::frame::Frame;
use super::index::Index;
use crate::geometry::Vector;

/// The least and greatest distance between neighbours, in mark sizes. Letters set as text are
/// narrower than they are high.
const PITCH: [f32; 2] = [0.5, 7.0];
/// The tangent of a row's greatest slope: 35 degrees, and some for marks off their cell's centre.
const TILT: f32 = 0.8;
/// The tangent of the most that columns may lean from square. Staggered rows, as of keys or
/// bricks, lean by 0.5.
const LEAN: f32 = 0.3;
/// How far from its place a neighbour may be, in cells.
const SLACK: f32 = 0.22;
/// The most that one side of a cell may be, in lengths of the other.
const ASPECT: f32 = 3.0;

/// Which way a lattice's rows may run.
#[derive(Clone, Copy)]
pub(super) enum Rows {
    Level,
    Any,
}

/// The lattice around mark `start`, if it has all four side neighbours and most corner ones.
pub(super) fn frame_at(index: &Index, start: usize, rows: Rows) -> Option<Frame> {
    let mark = index.marks[start];
    let [nearest, farthest] = PITCH.map(|pitch| pitch * mark.size);
    let alike = index.near(mark.center, farthest).filter(|(_, other)| other.is_about(mark.size));
    let offsets: Vec<Vector> = alike
        .map(|(_, other)| other.center - mark.center)
        .filter(|offset| offset.norm_squared() >= nearest * nearest)
        .collect();
    let nearest = || offsets.iter().min_by(|a, b| a.norm_squared().total_cmp(&b.norm_squared()));
    let across = match rows {
        Rows::Level => step_along(&offsets, Vector::x(), TILT)?,
        Rows::Any => step_along(&offsets, *nearest()?, LEAN)?,
    };
    let down = step_along(&offsets, Vector::new(-across.y, across.x), LEAN)?;
    let frame = Frame { center: mark.center, across, down };
    let filled = |corner: &Vector| {
        let at_corner = |&offset| (frame.steps_to(mark.center + offset) - corner).amax() <= SLACK;
        offsets.iter().any(at_corner)
    };
    let corners =
        [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)].map(|(x, y)| Vector::new(x, y));
    let compact = frame.reach() <= ASPECT * across.norm().min(down.norm());
    (compact && corners.into_iter().filter(filled).count() >= 3).then_some(frame)
}

/// The step to the nearest neighbour within `spread` of `direction`, if the nearest on the other
/// side mirrors it.
fn step_along(offsets: &[Vector], direction: Vector, spread: f32) -> Option<Vector> {
    let nearest = |direction: Vector| {
        let ahead = offsets.iter().filter(|o| direction.perp(o).abs() < spread * direction.dot(o));
        ahead.min_by(|a, b| a.norm_squared().total_cmp(&b.norm_squared()))
    };
    let (ahead, behind) = (nearest(direction)?, nearest(-direction)?);
    let step = (ahead - behind) / 2.0;
    ((ahead - step).norm() <= SLACK * step.norm()).then_some(step)
}
