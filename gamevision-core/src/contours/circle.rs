//! The smallest circle around points (Elzinga and Hearn, 1972). Up to three points hold a circle;
//! the point farthest outside takes the place of one of them, until none is outside.

use super::Vertex;
use super::polygon::{dot, offset, position};
use crate::geometry::Point;
use crate::simd::dispatch_wide;

/// The centre and the radius of the smallest circle that holds the points, unless there are none.
pub fn enclosing_circle(points: &[Vertex]) -> Option<(Point, f32)> {
    let mut circle = Circle::through([*points.first()?; 3])?;
    loop {
        let farthest = circle.farthest(points)?;
        let most = circle.square_to(farthest);
        match circle.taking_in(farthest) {
            Some(larger) if most > circle.square && larger.square > circle.square => {
                circle = larger;
            }
            _ => {
                return Some((
                    Point::new(circle.center[0] as f32, circle.center[1] as f32),
                    most.sqrt() as f32,
                ));
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Circle {
    /// The points that hold it. If there are fewer than three, the last is repeated.
    support: [Vertex; 3],
    center: [f64; 2],
    /// Of the radius.
    square: f64,
}

impl Circle {
    /// The smallest that passes through the points, if any does.
    fn through(support @ [a, b, c]: [Vertex; 3]) -> Option<Self> {
        let origin = position(a);
        let (u, v) = (offset(origin, b), offset(origin, c));
        let scale = 0.5 / (u[0] * v[1] - u[1] * v[0]);
        let step = match scale.is_finite() {
            _ if b == c => [u[0] / 2.0, u[1] / 2.0],
            true => [
                (v[1] * dot(u, u) - u[1] * dot(v, v)) * scale,
                (u[0] * dot(v, v) - v[0] * dot(u, u)) * scale,
            ],
            false => return None,
        };
        Some(Self {
            support,
            center: [origin[0] + step[0], origin[1] + step[1]],
            square: dot(step, step),
        })
    }

    #[inline(always)]
    fn square_to(&self, point: Vertex) -> f64 {
        let step = offset(self.center, point);
        dot(step, step)
    }

    /// The first of the points that are farthest from the centre.
    fn farthest(&self, points: &[Vertex]) -> Option<Vertex> {
        // A square's bits are in the order of its size, and vectors can find the greatest of those.
        let rank = |point: &Vertex| self.square_to(*point).to_bits().cast_signed();
        let greatest = |part: &[Vertex]| dispatch_wide!(size_of_val(part), _ => part.iter().map(rank).fold(0, i64::max));
        let stretches = points.chunks(256).rev().map(|stretch| (greatest(stretch), stretch));
        let (most, stretch) = stretches.max_by_key(|&(most, _)| most)?;
        stretch.iter().copied().find(|point| rank(point) == most)
    }

    /// The smallest around this one's support and a point outside it, which must lie on it. Of the
    /// circles that might be, it is the one whose centre is least far from the farthest of them.
    fn taking_in(&self, point: Vertex) -> Option<Self> {
        let [a, b, c] = self.support;
        let reach = |circle: &Self| {
            circle.square.max(circle.square_to(a)).max(circle.square_to(b)).max(circle.square_to(c))
        };
        let pairs = [(a, a), (b, b), (c, c), (a, b), (a, c), (b, c)];
        let circles =
            pairs.into_iter().filter_map(|(one, other)| Self::through([point, one, other]));
        circles.min_by(|one, other| reach(one).total_cmp(&reach(other)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::contours::tests::{points, polygon};
    use crate::testing;

    proptest! {
        #![proptest_config(testing::config())]

        #[test]
        fn no_circle_through_two_or_three_points_is_smaller(points in points()) {
            let reach = |circle: Circle| points.iter().map(|&at| circle.square_to(at)).fold(0.0, f64::max);
            let mut least = f64::INFINITY;
            for (a, b, c) in ndarray::indices((points.len(), points.len(), points.len())) {
                least = Circle::through([points[a], points[b], points[c]]).map_or(least, reach).min(least);
            }
            let radius = enclosing_circle(&points).map_or(f64::INFINITY, |(_, radius)| radius.into());
            assert!(radius == least || (radius - least.sqrt()).abs() < 1e-4);
        }
    }

    #[test]
    fn the_farthest_points_are_found_wherever_they_are_among_many() {
        let inner = Vec::from_iter((0..700).map(|at| Vertex::new(at % 7, at % 5)));
        for (one, other) in [(0, 699), (255, 256), (511, 300)] {
            let mut points = inner.clone();
            (points[one], points[other]) = (Vertex::new(-20, 2), Vertex::new(30, 2));
            let expected = Some((Point::new(5.0, 2.0), 25.0));
            testing::on_every_backend(|| assert_eq!(enclosing_circle(&points), expected));
        }
    }

    #[test]
    fn a_blunt_triangle_is_held_by_its_longest_side() {
        let circle = enclosing_circle(&polygon(&[[2, 1], [0, 0], [6, 0]]));
        assert_eq!(circle, Some((Point::new(3.0, 0.0), 3.0)));
        assert_eq!(enclosing_circle(&[]), None);
    }
}
