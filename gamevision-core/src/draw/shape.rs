//! Outlines, and the pixels that they cover.
//!
//! Each row of pixels is cut by a few scanlines. Along one, the spans inside the shape are exact.

use std::f32::consts::TAU;

use crate::geometry::{Point, Vector};
use crate::statistics::sort_by_number;

const SCANLINES_PER_ROW: u32 = 4;

/// Closed outlines, filled by the non-zero winding rule.
#[derive(Default)]
pub(super) struct Shape {
    edges: Vec<Edge>,
    has_bad_point: bool,
}

/// A side that is not level, stored from top to bottom.
#[derive(Clone, Copy)]
struct Edge {
    top: Point,
    bottom: Point,
    winding: i32,
}

/// The corners of a polygon that no eye tells from the circle, clockwise.
pub(super) fn circle(center: Point, radius: f32) -> impl DoubleEndedIterator<Item = Point> {
    let sides = if radius > 0.0 { (8.0 * radius.sqrt()).clamp(8.0, 512.0) as u16 } else { 0 };
    (0..sides).map(move |side| {
        let (sin, cos) = (TAU * f32::from(side) / f32::from(sides)).sin_cos();
        center + radius * Vector::new(cos, sin)
    })
}

impl Shape {
    pub(super) fn polygon(corners: impl IntoIterator<Item = Point>) -> Self {
        let mut shape = Self::default();
        shape.add(corners);
        shape
    }

    /// A disc at each point and a bar between neighbours, all clockwise so that they unite.
    pub(super) fn stroke(points: impl Iterator<Item = Point>, width: f32) -> Self {
        let radius = width.max(0.0) / 2.0;
        let mut shape = Self::default();
        let mut previous = None;
        for to in points {
            shape.add(circle(to, radius));
            let from: Point = previous.replace(to).unwrap_or(to);
            if let Some(along) = (to - from).try_normalize(0.0) {
                let left = radius * Vector::new(along.y, -along.x);
                shape.add([from + left, to + left, to - left, from - left]);
            }
        }
        shape
    }

    /// Adds one closed outline.
    pub(super) fn add(&mut self, corners: impl IntoIterator<Item = Point>) {
        let mut corners = corners.into_iter();
        let Some(first) = corners.next() else { return };
        let mut from = first;
        for to in corners.chain([first]) {
            self.has_bad_point |= !(to.x.is_finite() && to.y.is_finite());
            if from.y < to.y {
                self.edges.push(Edge { top: from, bottom: to, winding: 1 });
            } else if from.y > to.y {
                self.edges.push(Edge { top: to, bottom: from, winding: -1 });
            }
            from = to;
        }
    }

    /// Calls `visit` with `x`, `y` and the covered part of each pixel that the shape touches.
    pub(super) fn scan(&self, width: u32, height: u32, mut visit: impl FnMut(u32, u32, f32)) {
        if self.has_bad_point {
            return;
        }
        let mut waiting = self.edges.clone();
        sort_by_number(&mut waiting, |edge| -edge.top.y);
        let first_row = waiting.last().map_or(height, |edge| edge.top.y as u32);
        let (mut active, mut crossings) = (Vec::new(), Vec::new());
        let mut row = Row::new(width);
        for y in first_row..height {
            for scanline in 0..SCANLINES_PER_ROW {
                let level = y as f32 - 0.5 + (scanline as f32 + 0.5) / SCANLINES_PER_ROW as f32;
                active.extend(std::iter::from_fn(|| waiting.pop_if(|edge| edge.top.y <= level)));
                active.retain(|edge| edge.bottom.y > level);
                crossings.clear();
                crossings.extend(active.iter().map(|edge| (edge.x_at(level), edge.winding)));
                row.add_scanline(&mut crossings);
            }
            row.drain(|x, coverage| visit(x, y, coverage));
            if active.is_empty() && waiting.is_empty() {
                break;
            }
        }
    }
}

impl Edge {
    fn x_at(&self, level: f32) -> f32 {
        let down = (level - self.top.y) / (self.bottom.y - self.top.y);
        self.top.x * (1.0 - down) + self.bottom.x * down
    }
}

/// The coverage of one row of pixels, kept as the places where it steps up or down.
struct Row {
    width: u32,
    steps: Vec<(u32, f32)>,
}

impl Row {
    fn new(width: u32) -> Self {
        Self { width, steps: Vec::new() }
    }

    fn add_scanline(&mut self, crossings: &mut [(f32, i32)]) {
        sort_by_number(crossings, |crossing| crossing.0);
        let mut winding = 0;
        for &(x, turn) in &*crossings {
            let change = i8::from(winding + turn != 0) - i8::from(winding != 0);
            winding += turn;
            if change != 0 {
                let step = f32::from(change) / SCANLINES_PER_ROW as f32;
                let from_left = (x + 0.5).max(0.0).min(self.width as f32);
                let (pixel, missed) = (from_left as u32, from_left.fract());
                self.steps.push((pixel, step * (1.0 - missed)));
                self.steps.push((pixel.saturating_add(1), step * missed));
            }
        }
    }

    fn drain(&mut self, mut visit: impl FnMut(u32, f32)) {
        sort_by_number(&mut self.steps, |&(x, _)| x);
        let (mut start, mut coverage) = (0, 0.0);
        for (end, step) in self.steps.drain(..) {
            // Less than this changes no pixel, and may be rounding error alone.
            if coverage > 1e-3 {
                (start..end.min(self.width)).for_each(|x| visit(x, coverage));
            }
            (start, coverage) = (end, coverage + step);
        }
    }
}
