//! Places where a template was found, and the best of those that overlap.

use super::{Peak, Template};
use crate::geometry::{Point, Rect};
use crate::statistics::sort_by_number;

/// The best matches, up to `limit`, of which no two are of the same thing.
pub(super) fn best_apart(
    mut matches: Vec<Match>,
    limit: usize,
    is_same: fn(Rect, Rect) -> bool,
) -> Vec<Match> {
    sort_by_number(&mut matches, |found| -found.score);
    let mut kept: Vec<Match> = Vec::new();
    for found in matches {
        if kept.len() < limit && !kept.iter().any(|better| is_same(better.bounds, found.bounds)) {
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
    scale: f32,
}

impl Match {
    pub(super) fn at(peak: Peak, sized: &Template, scale: f32) -> Self {
        let (width, height) = (sized.width() as u32, sized.height() as u32);
        let bounds = Rect::new(peak.x() as i32, peak.y() as i32, width, height);
        Self { template: 0, bounds, score: peak.score(), scale }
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
        Self { bounds: Rect::new(x * factor as i32, y * factor as i32, width, height), ..self }
    }

    /// Which of the templates it is, counting from 0.
    pub fn template(&self) -> usize {
        self.template
    }

    /// The pixels that it covers.
    pub fn bounds(&self) -> Rect {
        self.bounds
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
        self.scale
    }
}
