//! Polygons, filled from the top between each two sides that a row crosses.

use super::clip::clip;
use super::{FRACTION_BITS, MaskCanvas, ONE, Position, position};
use crate::contours::{Vertex, sides};

/// The rows of the picture that a side crosses, and where, in fixed point.
#[derive(Clone, Copy)]
struct Edge {
    top: i64,
    bottom: i64,
    x: i64,
    slope: i64,
}

impl MaskCanvas<'_> {
    pub(super) fn fill_polygons(&mut self, polygons: &[&[Vertex]], value: u8) {
        let mut edges = Vec::new();
        for polygon in polygons {
            for (from, to) in sides(polygon) {
                let ends = [position(from), position(to)];
                self.thin_line(ends, value);
                edges.extend(self.edge(ends));
            }
        }
        let top = edges.iter().map(|edge| edge.top).min().unwrap_or(0);
        let bottom = edges.iter().map(|edge| edge.bottom).max().unwrap_or(0);
        // The edges that start in each row, as linked lists.
        let (mut firsts, mut nexts) = (vec![None; (bottom - top) as usize], Vec::new());
        for (index, edge) in edges.iter().enumerate() {
            nexts.push(firsts[(edge.top - top) as usize].replace(index));
        }
        let mut active: Vec<Edge> = Vec::new();
        for (y, first) in (top..).zip(firsts) {
            active.extend(std::iter::successors(first, |&at| nexts[at]).map(|at| edges[at]));
            // They are nearly in order from the row before, which this sort makes use of.
            active.sort_by_key(|edge| edge.x);
            for [left, right] in active.as_chunks().0 {
                let left = left.x.saturating_add(ONE - 1) >> FRACTION_BITS;
                self.span(y, left, right.x >> FRACTION_BITS, value);
            }
            active.retain_mut(|edge| {
                edge.x = edge.x.saturating_add(edge.slope);
                edge.bottom > y + 1
            });
        }
    }

    /// The slope is that of the line as it is drawn, which is between its clipped ends.
    fn edge(&self, [from, to]: [Position; 2]) -> Option<Edge> {
        let rows = self.visible(from[1].min(to[1]), from[1].max(to[1]));
        if rows.is_empty() {
            return None;
        }
        let mut ends = [from, to];
        clip(&mut ends, self.size());
        if ends[0][1] == ends[1][1] {
            (ends[0][1], ends[1][1]) = (from[1], to[1]);
        }
        let slope = (ends[1][0] - ends[0][0]) * ONE / (ends[1][1] - ends[0][1]);
        let [x, y] = ends[usize::from(from[1] > to[1])];
        let x = (x * ONE).saturating_add((rows.start - y).saturating_mul(slope));
        Some(Edge { top: rows.start, bottom: rows.end, x, slope })
    }
}
