//! The convex hull, by Andrew's monotone chain, and the least rectangle, by rotating calipers.

use super::Vertex;
use super::polygon::{dot, offset, position, sides, turn};
use crate::geometry::{Point, Quad, Vector};

/// The corners of the smallest convex polygon around the points, clockwise on the screen from the
/// leftmost. Points that all lie on one line give its ends.
pub fn convex_hull(points: &[Vertex]) -> Vec<Vertex> {
    let mut sorted = candidates(points);
    if sorted.len() <= 2 {
        return sorted;
    }
    let mut hull = Vec::new();
    for _upper_then_lower in 0..2 {
        let start = hull.len();
        for &point in &sorted {
            while matches!(hull[start..], [.., before, last] if turn(before, last, point) <= 0) {
                hull.pop();
            }
            hull.push(point);
        }
        // The other half starts with this point.
        hull.pop();
        sorted.reverse();
    }
    hull
}

/// Points that may be corners of the hull, each once, in order of x and then y. Only the top and
/// bottom of a column can be, and where there are few columns those are found without sorting.
fn candidates(points: &[Vertex]) -> Vec<Vertex> {
    let xs = points.iter().map(|point| point.x);
    let (left, right) = (xs.clone().min().unwrap_or(0), xs.max().unwrap_or(0));
    let mut sorted = Vec::with_capacity(points.len());
    if (right.abs_diff(left) as usize) < points.len() {
        let mut columns = vec![(i32::MAX, i32::MIN); right.abs_diff(left) as usize + 1];
        for point in points {
            let (top, bottom) = &mut columns[point.x.abs_diff(left) as usize];
            (*top, *bottom) = (point.y.min(*top), point.y.max(*bottom));
        }
        for (x, (top, bottom)) in (left..=right).zip(columns) {
            if top <= bottom {
                sorted.extend([Vertex::new(x, top), Vertex::new(x, bottom)]);
            }
        }
    } else {
        sorted.extend(points);
        sorted.sort_unstable_by_key(|point| (i64::from(point.x) << 32) + i64::from(point.y));
    }
    sorted.dedup();
    sorted
}

/// A rectangle at any angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RotatedRect {
    center: Point,
    width: f32,
    height: f32,
    /// The unit vector along the width.
    across: Vector,
}

impl RotatedRect {
    /// The middle.
    pub fn center(&self) -> Point {
        self.center
    }

    /// The length of the sides that are nearer to level.
    pub fn width(&self) -> f32 {
        self.width
    }

    /// The length of the sides that are nearer to upright.
    pub fn height(&self) -> f32 {
        self.height
    }

    /// The width times the height.
    pub fn area(&self) -> f32 {
        self.width * self.height
    }

    /// How far it is turned clockwise on the screen, in radians: an eighth of a turn at most,
    /// either way.
    pub fn angle(&self) -> f32 {
        self.across.y.atan2(self.across.x)
    }

    /// Its corners, clockwise from the top left.
    pub fn quad(&self) -> Quad {
        let Self { center, width, height, across } = *self;
        Quad::new([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(u, v)| {
            let (u, v) = (u * width, v * height);
            Point::new(
                center.x + u * across.x - v * across.y,
                center.y + u * across.y + v * across.x,
            )
        }))
    }

    fn new(center: [f64; 2], mut size: [f64; 2], mut across: [f64; 2]) -> Self {
        if across[1].abs() > across[0].abs() {
            across = quarter_turn(across);
            size.reverse();
        }
        let [x, y] = across.map(|part| (part * across[0].signum()) as f32);
        let center = Point::from(center.map(|part| part as f32));
        Self { center, width: size[0] as f32, height: size[1] as f32, across: Vector::new(x, y) }
    }
}

/// The rectangle of least area around the points, unless there are none. Points on one line give
/// a rectangle without area.
pub fn min_area_rect(points: &[Vertex]) -> Option<RotatedRect> {
    let hull = convex_hull(points);
    if let [only] = hull[..] {
        return Some(RotatedRect::new(position(only), [0.0; 2], [1.0, 0.0]));
    }
    // The corners farthest ahead of, away from and behind a side go round as the side does.
    let mut calipers = [0; 3];
    let rectangles = sides(&hull).map(|(from, to)| {
        let origin = position(from);
        let side = offset(origin, to);
        let (inward, length) = (quarter_turn(side), dot(side, side).sqrt());
        let mut extents = [0.0; 3];
        let mut corner = 0;
        for (jaw, direction) in [side, inward, quarter_turn(inward)].into_iter().enumerate() {
            let reach = |corner: usize| dot(offset(origin, hull[corner % hull.len()]), direction);
            corner = corner.max(calipers[jaw]);
            while reach(corner + 1) > reach(corner) {
                corner += 1;
            }
            (calipers[jaw], extents[jaw]) = (corner, reach(corner) / length);
        }
        let [ahead, away, behind] = extents;
        let middle = |i: usize| (side[i] * (ahead - behind) + inward[i] * away) / (2.0 * length);
        let center = [origin[0] + middle(0), origin[1] + middle(1)];
        RotatedRect::new(center, [ahead + behind, away], side.map(|part| part / length))
    });
    rectangles.min_by(|one, other| one.area().total_cmp(&other.area()))
}

fn quarter_turn([x, y]: [f64; 2]) -> [f64; 2] {
    [-y, x]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::contours::tests::{points, polygon};
    use crate::contours::{Containment, containment, is_convex};
    use crate::testing;

    /// The area of the rectangle around `points` that has a side along `from` and `to`.
    fn area_along(points: &[Vertex], (from, to): (Vertex, Vertex)) -> f64 {
        let side = offset(position(from), to);
        let extent = |direction| {
            let reaches = points.iter().map(|&point| dot(position(point), direction));
            reaches.clone().fold(f64::MIN, f64::max) - reaches.fold(f64::MAX, f64::min)
        };
        extent(side) * extent(quarter_turn(side)) / dot(side, side)
    }

    proptest! {
        #![proptest_config(testing::config())]

        #[test]
        fn the_hull_is_convex_and_holds_every_point(points in points()) {
            let hull = convex_hull(&points);
            assert!(hull.len() < 3 || is_convex(&hull));
            assert!(hull.iter().all(|corner| points.contains(corner)));
            for point in points {
                assert_ne!(containment(&hull, point.cast()), Containment::Outside);
            }
        }

        #[test]
        fn repeating_the_points_changes_no_hull(points in points()) {
            // So many have their columns' ends picked, where few are sorted.
            assert_eq!(convex_hull(&points.repeat(31)), convex_hull(&points));
        }

        #[test]
        fn no_rectangle_is_smaller(points in points()) {
            let hull = convex_hull(&points);
            prop_assume!(hull.len() >= 3);
            let least = sides(&hull).map(|side| area_along(&points, side)).fold(f64::MAX, f64::min);
            let rectangle = min_area_rect(&points).unwrap();
            assert!((f64::from(rectangle.area()) - least).abs() < 1e-2);
            assert!(rectangle.angle().abs() <= std::f32::consts::FRAC_PI_4);
            assert!(points.iter().all(|point| rectangle.quad().scaled(1.01).contains(point.cast())));
        }
    }

    #[test]
    fn rectangles_around_few_points_have_no_area() {
        assert_eq!(min_area_rect(&[]), None);
        assert_eq!(min_area_rect(&polygon(&[[3, 4]; 2])).unwrap().center(), Point::new(3.0, 4.0));
        let line = min_area_rect(&polygon(&[[0, 0], [3, 4], [6, 8]])).unwrap();
        assert_eq!((line.center(), line.width(), line.height()), (Point::new(3.0, 4.0), 0.0, 10.0));
    }
}
