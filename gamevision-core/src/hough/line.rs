//! A line that was voted for, and how to tell it from its echoes.

use std::f32::consts::PI;

use crate::geometry::{Point, Quad, Rect, Vector};

/// The points at which `x cos(angle) + y sin(angle) = distance`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    distance: f32,
    angle: f32,
    votes: u32,
}

impl Line {
    pub(super) fn new(distance: f32, angle: f32, votes: u32) -> Self {
        Self { distance, angle, votes }
    }

    /// How far it passes from the top left pixel, along its normal. It may be negative.
    pub fn distance(self) -> f32 {
        self.distance
    }

    /// The direction of its normal, in radians clockwise on the screen from the `x` axis.
    pub fn angle(self) -> f32 {
        self.angle
    }

    /// The number of edge pixels on it.
    pub fn votes(self) -> u32 {
        self.votes
    }

    /// Where it enters and leaves `area`, unless it misses.
    pub fn ends_within(self, area: Rect) -> Option<[Point; 2]> {
        let (corners, normal) = (Quad::from(area).corners(), self.normal());
        let offsets = corners.map(|corner| corner.coords.dot(&normal) - self.distance);
        let mut crossings = (0..4).filter_map(|from| {
            let to = (from + 1) % 4;
            let share = offsets[from] / (offsets[from] - offsets[to]);
            let is_crossed = (offsets[from] < 0.0) != (offsets[to] < 0.0);
            is_crossed.then(|| corners[from].lerp(&corners[to], share))
        });
        Some([crossings.next()?, crossings.next()?])
    }

    fn normal(self) -> Vector {
        Vector::new(self.angle.cos(), self.angle.sin())
    }
}

/// The lines without their echoes. A line is dropped if it misses `area`, or if an earlier one
/// that was kept is within `angle` radians of it and comes within `distance` pixels of it there.
/// Angles wrap round, so 179° is next to 0°.
pub fn suppress(lines: &[Line], area: Rect, distance: f32, angle: f32) -> Vec<Line> {
    let mut kept = Vec::new();
    let mut families: Vec<Parallels> = Vec::new();
    for &line in lines {
        let Some(ends) = line.ends_within(area) else { continue };
        let is_echo = families.iter().any(|family| {
            let turn = (line.angle - family.angle).abs();
            turn.min((PI - turn).abs()) <= angle && family.passes_near(ends, distance)
        });
        if is_echo {
            continue;
        }
        kept.push(line);
        match families.iter_mut().find(|family| family.angle == line.angle) {
            Some(family) => family.insert(line.distance),
            None => families.push(Parallels::new(line)),
        }
    }
    kept
}

/// The kept lines of one angle, in order, so that a line needn't be compared with each.
struct Parallels {
    angle: f32,
    normal: Vector,
    distances: Vec<f32>,
}

impl Parallels {
    fn new(line: Line) -> Self {
        Self { angle: line.angle, normal: line.normal(), distances: vec![line.distance] }
    }

    fn insert(&mut self, distance: f32) {
        self.distances.insert(self.first_from(distance), distance);
    }

    /// Whether any comes within `reach` of the segment between `ends`.
    fn passes_near(&self, ends: [Point; 2], reach: f32) -> bool {
        let [from, to] = ends.map(|end| end.coords.dot(&self.normal));
        let nearest = self.distances.get(self.first_from(from.min(to) - reach));
        nearest.is_some_and(|&distance| distance <= from.max(to) + reach)
    }

    fn first_from(&self, least: f32) -> usize {
        self.distances.partition_point(|&distance| distance < least)
    }
}
