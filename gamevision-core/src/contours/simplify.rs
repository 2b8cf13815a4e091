//! Fewer points for the same shape, by Douglas and Peucker's method: keep the point farthest from
//! the chord, and do the same on either side of it.

use super::Vertex;
use super::polygon::{dot, offset, position, squared_distance, turn};
use crate::simd::dispatch;
use crate::{Error, Result};

/// Some of the polygon's points, in order, which stay about `tolerance` pixels from it at most.
/// A fiftieth of the [`perimeter`](super::perimeter) leaves the corners of a card.
///
/// The time is at worst the number of points times the number kept.
///
/// # Errors
/// When `tolerance` is negative or not a number.
pub fn simplify(polygon: &[Vertex], tolerance: f64) -> Result<Vec<Vertex>> {
    let limit = squared(tolerance)?;
    if polygon.is_empty() {
        return Ok(Vec::new());
    }
    // Two points far apart are surely corners, wherever the polygon happens to start.
    let start = farthest_from(polygon, farthest_from(polygon, 0));
    let opposite = farthest_from(polygon, start);
    if squared_distance(polygon[start], polygon[opposite]) <= limit {
        return Ok(vec![polygon[start]]);
    }
    let ring = [&polygon[start..], &polygon[..=start]].concat();
    let opposite = (opposite + polygon.len() - start) % polygon.len();
    let mut kept = Vec::new();
    keep_corners(&ring[..=opposite], limit, &mut kept);
    keep_corners(&ring[opposite..], limit, &mut kept);
    Ok(without_slight_bends(&kept, limit, true))
}

/// Like [`simplify`], for a curve that doesn't close. Its ends are kept.
///
/// # Errors
/// When `tolerance` is negative or not a number.
pub fn simplify_open(curve: &[Vertex], tolerance: f64) -> Result<Vec<Vertex>> {
    let limit = squared(tolerance)?;
    let [_, .., last] = *curve else { return Ok(curve.to_vec()) };
    let mut kept = Vec::new();
    keep_corners(curve, limit, &mut kept);
    kept.push(last);
    Ok(without_slight_bends(&kept, limit, false))
}

fn squared(tolerance: f64) -> Result<f64> {
    if tolerance >= 0.0 {
        return Ok(tolerance * tolerance);
    }
    Err(Error::parameter("tolerance", format!("must be 0 or more, not {tolerance}")))
}

/// The index of the point farthest from the one at `from`: the next such, going round.
fn farthest_from(polygon: &[Vertex], from: usize) -> usize {
    let center = polygon[from];
    let (before, after) = polygon.split_at(from);
    let [before, after] = [before, after].map(|points| farthest(points, center, center));
    if before.1 > after.1 { before.0 } else { from + after.0 }
}

/// The index of the first of the points farthest from a side, and the square of its distance.
#[inline]
fn farthest(points: &[Vertex], from: Vertex, to: Vertex) -> (usize, f64) {
    const BLOCK: usize = 8;
    let (start, side) = (position(from), offset(position(from), to));
    // A side of no length may point any way.
    let (way, end) = (if from == to { [1.0, 0.0] } else { side }, dot(side, side));
    // Distances are compared times the length of `way`, which takes neither division nor branch.
    let scaled = |&point: &Vertex| {
        let point = offset(start, point);
        let (along, aside) = (dot(point, way), point[0] * way[1] - point[1] * way[0]);
        let beyond = along - along.clamp(0.0, end);
        dot([aside, beyond], [aside, beyond])
    };
    let ((blocks, rest), mut best) = (points.as_chunks::<BLOCK>(), (0, 0.0));
    if !blocks.is_empty() {
        dispatch!(_ => for (first, block) in (0..).step_by(BLOCK).zip(blocks) {
            let mut distances = [0.0; BLOCK];
            distances.iter_mut().zip(block).for_each(|(own, point)| *own = scaled(point));
            if distances.iter().fold(false, |is_any, &own| is_any | (own > best.1)) {
                best = (first..).zip(distances).fold(best, greater);
            }
        });
    }
    let (index, most) = (BLOCK * blocks.len()..).zip(rest.iter().map(scaled)).fold(best, greater);
    (index, most / dot(way, way))
}

#[inline(always)]
fn greater(best: (usize, f64), next: (usize, f64)) -> (usize, f64) {
    if next.1 > best.1 { next } else { best }
}

/// Appends the first point of `curve` and its corners, but not its last point.
fn keep_corners(curve: &[Vertex], limit: f64, kept: &mut Vec<Vertex>) {
    let mut pieces = vec![(0, curve.len() - 1)];
    while let Some((first, last)) = pieces.pop() {
        let between = curve.get(first + 1..last).unwrap_or_default();
        let (index, distance) = farthest(between, curve[first], curve[last]);
        if distance > limit {
            let corner = first + 1 + index;
            pieces.extend([(corner, last), (first, corner)]);
        } else {
            kept.push(curve[first]);
        }
    }
}

/// Drops points that splitting left in the middle of a slanting side, but never two in a row.
fn without_slight_bends(points: &[Vertex], limit: f64, is_closed: bool) -> Vec<Vertex> {
    let mut kept: Vec<Vertex> = Vec::with_capacity(points.len());
    let mut dropped_previous = false;
    for (index, &point) in points.iter().enumerate() {
        let before = kept.last().or(points.last().filter(|_| is_closed));
        let after = points.get(index + 1).or(kept.first().filter(|_| is_closed));
        let remaining = kept.len() + points.len() - index;
        dropped_previous = !dropped_previous
            && remaining > 2
            && before.zip(after).is_some_and(|(&from, &to)| is_slight_bend(from, point, to, limit));
        if !dropped_previous {
            kept.push(point);
        }
    }
    kept
}

fn is_slight_bend(from: Vertex, at: Vertex, to: Vertex, limit: f64) -> bool {
    let is_slanting = from.x != to.x && from.y != to.y;
    let goes_on = dot(offset(position(from), at), offset(position(at), to)) >= 0.0;
    let bend = (turn(from, at, to) as f64).powi(2);
    is_slanting && goes_on && bend <= 0.5 * limit * squared_distance(from, to)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::contours::signed_distance;
    use crate::contours::tests::{points, polygon};
    use crate::testing;

    proptest! {
        #![proptest_config(testing::config())]

        #[test]
        fn the_farthest_point_is_as_far_as_any(points in points()) {
            let [from, to, ref others @ ..] = points[..] else { return Ok(()) };
            for to in [from, to] {
                let distance = |at: &Vertex| signed_distance(&[from, to], at.cast()).powi(2);
                let most = others.iter().map(distance).fold(0.0, f64::max);
                testing::on_every_backend(|| {
                    let (index, found) = farthest(others, from, to);
                    let own = others.get(index).map_or(0.0, distance);
                    assert!((found - most).abs() < 1e-6 && (own - most).abs() < 1e-6);
                });
            }
        }

        #[test]
        fn the_shape_stays_near_every_point(points in points(), tolerance in 0.0..9.0) {
            // Dropping a slight bend moves a side by up to the tolerance over root two.
            let reach = tolerance * (1.0 + std::f64::consts::FRAC_1_SQRT_2) + 1e-9;
            let open = simplify_open(&points, tolerance).unwrap();
            assert_eq!((open.first(), open.last()), (points.first(), points.last()));
            for kept in [simplify(&points, tolerance).unwrap(), open] {
                assert!(points.iter().all(|at| signed_distance(&kept, at.cast()).abs() <= reach));
            }
        }
    }

    #[test]
    fn a_ragged_square_keeps_its_corners_wherever_it_starts() {
        let mut ragged = polygon(&[[0, 0], [9, 1], [20, 0], [21, 8], [20, 20], [0, 20], [1, 7]]);
        for _ in 0..ragged.len() {
            ragged.rotate_left(1);
            let mut corners = simplify(&ragged, 2.0).unwrap();
            corners.sort_by_key(|corner| (corner.x, corner.y));
            assert_eq!(corners, polygon(&[[0, 0], [0, 20], [20, 0], [20, 20]]));
        }
    }

    #[test]
    fn a_senseless_tolerance_is_refused() {
        assert!(simplify(&[], -1.0).is_err() && simplify_open(&[], f64::NAN).is_err());
    }
}
