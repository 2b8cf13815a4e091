//! Thin lines by Bresenham's steps, and thick ones as a bar between two discs.

use super::clip::clip;
use super::{FRACTION_BITS, MaskCanvas, ONE, Position, nearest};

impl MaskCanvas<'_> {
    pub(super) fn thin_line(&mut self, mut ends: [Position; 2], value: u8) {
        if !clip(&mut ends, self.size()) {
            return;
        }
        let [mut at, to] = if ends[0][0] <= ends[1][0] { ends } else { [ends[1], ends[0]] };
        let (across, down) = (to[0] - at[0], (to[1] - at[1]).abs());
        let diagonal = [1, (to[1] - at[1]).signum()];
        let (straight, long, short) =
            if across >= down { ([1, 0], across, down) } else { ([0, diagonal[1]], down, across) };
        let mut error = long;
        for _ in 0..long + 1 {
            self.dot(at, value);
            error -= 2 * short;
            let (step, gain) = if error < 0 { (diagonal, 2 * long) } else { (straight, 0) };
            (at, error) = ([at[0] + step[0], at[1] + step[1]], error + gain);
        }
    }

    pub(super) fn thick_line(&mut self, ends: [Position; 2], thickness: i64, value: u8) {
        let moved = |[[a, b], [c, d]]: [Position; 2], by| [[a + by, b + by], [c + by, d + by]];
        let (mut ends, [width, height]) = (moved(ends, thickness), self.size());
        if !clip(&mut ends, [width + 2 * thickness, height + 2 * thickness]) {
            return;
        }
        let ([from, to], radius) = (moved(ends, -thickness), (thickness + 1) / 2);
        if from != to {
            let normal = [(to[1] - from[1]) as f64, (from[0] - to[0]) as f64];
            let scale = (radius * ONE) as f64 / (normal[0].powi(2) + normal[1].powi(2)).sqrt();
            let reach = |axis: usize| (normal[axis] * scale).round_ties_even() as i64;
            let (dx, dy) = (reach(0), reach(1));
            let beside = |[x, y]: Position, side| [x * ONE + side * dx, y * ONE + side * dy];
            self.bar([beside(from, 1), beside(from, -1), beside(to, -1), beside(to, 1)], value);
        }
        self.fill_disc(from, radius, value);
        self.fill_disc(to, radius, value);
    }

    /// A rectangle whose corners are in fixed point.
    fn bar(&mut self, corners: [Position; 4], value: u8) {
        let mut sides = [(0..0, 0, 0), (0..0, 0, 0), (0..0, 0, 0), (0..0, 0, 0)];
        let (mut top, mut bottom) = (i64::MAX, i64::MIN);
        for (index, side) in sides.iter_mut().enumerate() {
            let (from, to) = (corners[index], corners[(index + 1) % 4]);
            self.fixed_point_line([from, to], value);
            let (upper, lower) = if from[1] <= to[1] { (from, to) } else { (to, from) };
            let rows = nearest(upper[1])..nearest(lower[1]);
            let height = (rows.end - rows.start).max(1);
            (top, bottom) = (top.min(rows.start), bottom.max(rows.end));
            *side = (rows, upper[0], (2 * (lower[0] - upper[0]) + height) / (2 * height));
        }
        for y in self.visible(top, bottom) {
            let (mut left, mut right) = (i64::MAX, i64::MIN);
            for (rows, start, slope) in sides.iter().filter(|(rows, ..)| rows.contains(&y)) {
                let x = nearest(start + (y - rows.start) * slope);
                (left, right) = (left.min(x), right.max(x));
            }
            self.span(y, left, right, value);
        }
    }

    /// A pixel for each whole step along the longer axis, and one at the end.
    fn fixed_point_line(&mut self, mut ends: [Position; 2], value: u8) {
        let [width, height] = self.size();
        if !clip(&mut ends, [width * ONE, height * ONE]) {
            return;
        }
        let extent = |axis: usize| (ends[1][axis] - ends[0][axis]).abs();
        let (long, short) = if extent(0) > extent(1) { (0, 1) } else { (1, 0) };
        let [from, to] = if ends[0][long] <= ends[1][long] { ends } else { [ends[1], ends[0]] };
        let slope = (to[short] - from[short]) * ONE / (extent(long) | 1);
        self.dot([nearest(to[0]), nearest(to[1])], value);
        for step in 0..(extent(long) >> FRACTION_BITS) + 1 {
            let (along, aside) = (nearest(from[long]) + step, nearest(from[short] + step * slope));
            self.dot(if long == 0 { [along, aside] } else { [aside, along] }, value);
        }
    }
}
