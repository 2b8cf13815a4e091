//! A segment cut to a picture (Cohen and Sutherland), in whole numbers.

use super::Position;

/// Moves each end along the segment to within `size`: first to the top or the bottom, then to a
/// side. It says whether any of the segment is inside; if not, the ends may have been moved.
#[inline(always)]
pub(super) fn clip(ends: &mut [Position; 2], size: Position) -> bool {
    let is_inside =
        |end: Position| (0..size[0]).contains(&end[0]) && (0..size[1]).contains(&end[1]);
    (is_inside(ends[0]) && is_inside(ends[1])) || cut(ends, size)
}

fn cut(ends: &mut [Position; 2], size: Position) -> bool {
    let misses = |[a, b]: &[Position; 2], axis: usize| {
        a[axis].max(b[axis]) < 0 || a[axis].min(b[axis]) >= size[axis] || size[axis] == 0
    };
    for (axis, other) in [(1, 0), (0, 1)] {
        if misses(ends, other) || misses(ends, axis) {
            return false;
        }
        for end in 0..2 {
            let [from, to] = *ends;
            let edge = ends[end][axis].clamp(0, size[axis] - 1);
            if edge != ends[end][axis] {
                let rise = (edge - ends[end][axis]) as f64 * (to[other] - from[other]) as f64;
                ends[end][other] += (rise / (to[axis] - from[axis]) as f64) as i64;
                ends[end][axis] = edge;
            }
        }
    }
    true
}
