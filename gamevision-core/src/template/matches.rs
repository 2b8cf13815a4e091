//! Places where a template was found, and the best of those that overlap.

use super::pose::Pose;
use super::{Peak, Template};
use crate::geometry::{Point, Quad, Rect, Vector};
use crate::statistics::sort_by_number;

/// The best matches, up to `limit`, of which no two are of the same thing.
pub(super) fn best_apart(
    mut matches: Vec<Match>,
    limit: usize,
    is_same: fn(&Match, &Match) -> bool,
) -> Vec<Match> {
    sort_by_number(&mut matches, |found| -found.score);
    let mut kept: Vec<Match> = Vec::new();
    for found in matches {
        if kept.len() < limit && !kept.iter().any(|better| is_same(better, &found)) {
            kept.push(found);
        }
    }
    kept
}

/// A place where a template was found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Match {
    template: usize,
    bounds: Rect,
    score: f32,
    pose: Pose,
    /// Its own width and height, before it was turned.
    size: [f32; 2],
}

impl Match {
    pub(super) fn at(peak: Peak, posed: &Template, pose: Pose) -> Self {
        let (width, height) = (posed.width() as u32, posed.height() as u32);
        let bounds = Rect::new(peak.x() as i32, peak.y() as i32, width, height);
        Self { template: 0, bounds, score: peak.score(), pose, size: posed.upright_size }
    }

    /// The same match, as one of template number `template`.
    pub(super) fn of(self, template: usize) -> Self {
        Self { template, ..self }
    }

    /// The same match in the whole picture, if it was found in `area` of a copy `factor` times
    /// smaller.
    pub(super) fn placed(self, area: Rect, factor: u32) -> Self {
        let [x, y] = [self.bounds.x() + area.x(), self.bounds.y() + area.y()];
        let [width, height] = [self.bounds.width(), self.bounds.height()].map(|side| side * factor);
        let bounds = Rect::new(x * factor as i32, y * factor as i32, width, height);
        Self { bounds, size: self.size.map(|side| side * factor as f32), ..self }
    }

    /// Which of the templates it is, counting from 0.
    pub fn template(&self) -> usize {
        self.template
    }

    /// The pixels that it covers, or if it is turned, the upright rectangle around them.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Its corners, clockwise from the template's top left.
    pub fn outline(&self) -> Quad {
        let ((sin, cos), [width, height]) = (self.pose.angle.sin_cos(), self.size);
        let (across, down) = (width * Vector::new(cos, -sin), height * Vector::new(sin, cos));
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
        Quad::new(corners.map(|(x, y)| self.center() + x * across + y * down))
    }

    /// Its middle: where to tap.
    pub fn center(&self) -> Point {
        self.bounds.center()
    }

    /// How like the template it is: 1 at most.
    pub fn score(&self) -> f32 {
        self.score
    }

    /// Its size over the template's.
    pub fn scale(&self) -> f32 {
        self.pose.scale
    }

    /// How far it is turned from the template, in radians, anticlockwise on the screen.
    pub fn angle(&self) -> f32 {
        self.pose.angle
    }

    pub(super) fn pose(&self) -> Pose {
        self.pose
    }
}
