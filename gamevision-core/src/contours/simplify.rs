//! Fewer points for the same shape, by Douglas and Peucker's method: keep the point farthest from
//! the chord, and do the same on either side of it.

use super::Vertex;
use super::polygon::{dot, offset, position, squared_distance, squared_distance_to_side, turn};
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
    let round = (from..polygon.len()).chain(0..from);
    first_greatest(round, |index| squared_distance(polygon[from], polygon[index])).0
}

fn first_greatest(indices: impl Iterator<Item = usize>, of: impl Fn(usize) -> f64) -> (usize, f64) {
    let greater =
        |best: (usize, f64), next: (usize, f64)| if next.1 > best.1 { next } else { best };
    indices.map(|index| (index, of(index))).fold((0, 0.0), greater)
}

/// Appends the first point of `curve` and its corners, but not its last point.
fn keep_corners(curve: &[Vertex], limit: f64, kept: &mut Vec<Vertex>) {
    let mut pieces = vec![(0, curve.len() - 1)];
    while let Some((first, last)) = pieces.pop() {
        let (corner, distance) = first_greatest(first + 1..last, |index| {
            squared_distance_to_side(position(curve[index]), curve[first], curve[last])
        });
        if distance > limit {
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
