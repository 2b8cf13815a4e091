//! Measurements of a polygon, side by side. Products are taken in 128 bits, so none overflows.

use fearless_simd::prelude::*;
use fearless_simd::{f64x8, i32x16};

use super::Vertex;
use crate::geometry::{Point, Rect};
use crate::simd::dispatch_wide;

/// How many sides are passed over at once, if they lie far from a point.
const STRETCH: usize = 64;

/// Where a point lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Containment {
    /// Strictly inside the polygon.
    Inside,
    /// Exactly on a side.
    Boundary,
    /// Strictly outside.
    Outside,
}

/// The area inside the polygon. A contour runs through the centres of pixels, so this is less
/// than the number of its blob's pixels. It is 0 for fewer than three points.
pub fn area(polygon: &[Vertex]) -> f64 {
    signed_area(polygon).abs()
}

/// The [`area`], but negative if the points run anticlockwise on the screen.
pub fn signed_area(polygon: &[Vertex]) -> f64 {
    // No difference of two such products leaves 64 bits.
    let cross = |(from, to): (&Vertex, &Vertex)| {
        i64::from(from.x) * i64::from(to.y) - i64::from(from.y) * i64::from(to.x)
    };
    let [first, rest @ ..] = polygon else { return 0.0 };
    // Their sum may, so its halves are kept apart, which vectors can do.
    let add = |(high, low), term: i64| (high + (term >> 32), low + (term & 0xffff_ffff));
    let start = add((0_i64, 0_i64), cross((rest.last().unwrap_or(first), first)));
    let (high, low) = dispatch_wide!(size_of_val(polygon), _ => polygon.iter().zip(rest).map(cross).fold(start, add));
    ((i128::from(high) << 32) + i128::from(low)) as f64 / 2.0
}

/// The length of the way through the points and back to the first.
pub fn perimeter(polygon: &[Vertex]) -> f64 {
    let ends = polygon.last().zip(polygon.first());
    length(polygon) + ends.map_or(0.0, |(&last, &first)| squared_distance(last, first).sqrt())
}

/// The length of the way from the first point to the last.
pub fn length(curve: &[Vertex]) -> f64 {
    let (froms, tos) =
        (curve.as_chunks::<8>().0, curve.get(1..).unwrap_or_default().as_chunks::<8>().0);
    let sums = dispatch_wide!(size_of_val(curve), simd => {
        let mut sums = f64x8::splat(simd, 0.0);
        for (froms, tos) in froms.iter().zip(tos) {
            sums += f64x8::from_fn(simd, |at| squared_distance(froms[at], tos[at])).sqrt();
        }
        *sums
    });
    let rest =
        curve[8 * tos.len()..].windows(2).map(|pair| squared_distance(pair[0], pair[1]).sqrt());
    sums.into_iter().chain(rest).sum()
}

/// The smallest upright rectangle that holds the pixel of each point; empty if there is none.
pub fn bounding_rect(points: &[Vertex]) -> Rect {
    let [first, rest @ ..] = points else { return Rect::default() };
    let (eights, rest) = rest.as_chunks::<8>();
    let (mut least, mut most) = (*first, *first);
    if !eights.is_empty() {
        // A vector holds x and y by turns.
        let [lows, highs] = dispatch_wide!(size_of_val(points), simd => {
            let (mut lows, mut highs) = (i32x16::splat(simd, i32::MAX), i32x16::splat(simd, i32::MIN));
            for eight in eights {
                let values = i32x16::from_fn(simd, |at| eight[at / 2][at % 2]);
                (lows, highs) = (lows.min(values), highs.max(values));
            }
            [*lows, *highs]
        });
        for (&low, &high) in lows.as_chunks().0.iter().zip(highs.as_chunks().0) {
            (least, most) = (least.inf(&low.into()), most.sup(&high.into()));
        }
    }
    for point in rest {
        (least, most) = (least.inf(point), most.sup(point));
    }
    let [left, top, right, bottom] = [least.x, least.y, most.x, most.y];
    Rect::from_edges(left, top, right.saturating_add(1), bottom.saturating_add(1))
}

/// Whether the polygon turns the same way at every point, going round once. One with fewer than
/// three points, or with three in a line, isn't convex.
pub fn is_convex(polygon: &[Vertex]) -> bool {
    let afters = polygon.iter().cycle().skip(2);
    let turns = sides(polygon).zip(afters).map(|((from, at), &to)| turn(from, at, to).signum());
    let is_forward = |from: Vertex, to: Vertex| (from.x, from.y) < (to.x, to.y);
    let reversals = (sides(polygon).zip(polygon.iter().cycle().skip(2)))
        .filter(|&((from, at), &to)| is_forward(from, at) != is_forward(at, to));
    turns.sum::<i128>().unsigned_abs() == polygon.len() as u128 && reversals.count() == 2
}

/// Where `point` lies, by the even-odd rule. Everything is outside a polygon without points.
pub fn containment(polygon: &[Vertex], point: Point) -> Containment {
    containment_visiting(polygon, point, |_, _| {})
}

/// Like [`containment`], showing `visit` each stretch of sides and its bounds.
fn containment_visiting(
    polygon: &[Vertex],
    point: Point,
    mut visit: impl FnMut(&[Vertex], Rect),
) -> Containment {
    let point = [point.x, point.y].map(f64::from);
    let (mut crossings, mut is_on_side) = (0, false);
    let closing = polygon.last().zip(polygon.first()).map(|(&last, &first)| [last, first]);
    let stretches = (0..polygon.len())
        .step_by(STRETCH)
        .map(|start| &polygon[start..polygon.len().min(start + STRETCH + 1)]);
    for stretch in stretches.chain(closing.as_ref().map(|ends| &ends[..])) {
        let bounds = bounding_rect(stretch);
        visit(stretch, bounds);
        // Only a side that reaches the point's row can be crossed or touched.
        if !(f64::from(bounds.y())..=f64::from(bounds.bottom())).contains(&point[1]) {
            continue;
        }
        for side in stretch.windows(2) {
            let ([from_x, from_y], [to_x, to_y]) = (offset(point, side[0]), offset(point, side[1]));
            let cross = from_x * to_y - from_y * to_x;
            is_on_side |= cross == 0.0 && from_x * to_x + from_y * to_y <= 0.0;
            crossings += u64::from((from_y > 0.0) != (to_y > 0.0) && (cross > 0.0) == (to_y > 0.0));
        }
    }
    match crossings % 2 {
        _ if is_on_side => Containment::Boundary,
        1 => Containment::Inside,
        _ => Containment::Outside,
    }
}

/// The distance from `point` to the nearest side: positive inside and negative outside.
/// It is minus infinity for a polygon without points.
pub fn signed_distance(polygon: &[Vertex], point: Point) -> f64 {
    let at = [point.x, point.y].map(f64::from);
    // No side is the nearest if it is further than some corner.
    let corners = polygon.iter().step_by(STRETCH).map(|&corner| offset(at, corner));
    let reach = corners.map(|corner| dot(corner, corner)).fold(f64::INFINITY, f64::min);
    let gap =
        |at: f64, first: i32, last: i32| (f64::from(first) - at).max(at - f64::from(last)).max(0.0);
    let mut least = f64::INFINITY;
    let containment = containment_visiting(polygon, point, |stretch, bounds| {
        let gaps =
            [gap(at[0], bounds.x(), bounds.right()), gap(at[1], bounds.y(), bounds.bottom())];
        if dot(gaps, gaps) <= reach {
            for side in stretch.windows(2) {
                least = least.min(squared_distance_to_side(at, side[0], side[1]));
            }
        }
    });
    match containment {
        Containment::Inside => least.sqrt(),
        Containment::Boundary => 0.0,
        Containment::Outside => -least.sqrt(),
    }
}

/// Each point with the next, and the last with the first.
pub(crate) fn sides(polygon: &[Vertex]) -> impl Iterator<Item = (Vertex, Vertex)> + Clone {
    let closing = polygon.last().copied().zip(polygon.first().copied());
    polygon.windows(2).map(|pair| (pair[0], pair[1])).chain(closing)
}

/// Twice the area of a triangle: positive if it runs clockwise on the screen.
pub(super) fn turn(a: Vertex, b: Vertex, c: Vertex) -> i128 {
    let from_a =
        |to: Vertex| [i128::from(to.x) - i128::from(a.x), i128::from(to.y) - i128::from(a.y)];
    let ([bx, by], [cx, cy]) = (from_a(b), from_a(c));
    bx * cy - by * cx
}

#[inline]
pub(crate) fn position(point: Vertex) -> [f64; 2] {
    [f64::from(point.x), f64::from(point.y)]
}

pub(super) fn offset([x, y]: [f64; 2], to: Vertex) -> [f64; 2] {
    [f64::from(to.x) - x, f64::from(to.y) - y]
}

pub(super) fn dot(one: [f64; 2], other: [f64; 2]) -> f64 {
    one[0] * other[0] + one[1] * other[1]
}

#[inline(always)]
pub(super) fn squared_distance(from: Vertex, to: Vertex) -> f64 {
    let step = offset(position(from), to);
    dot(step, step)
}

fn squared_distance_to_side(point: [f64; 2], from: Vertex, to: Vertex) -> f64 {
    let (start, end, side) = (offset(point, from), offset(point, to), offset(position(from), to));
    if dot(start, side) >= 0.0 {
        dot(start, start)
    } else if dot(end, side) <= 0.0 {
        dot(end, end)
    } else {
        (start[0] * side[1] - start[1] * side[0]).powi(2) / dot(side, side)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contours::tests::polygon;

    #[test]
    fn a_triangle_is_measured() {
        let triangle = polygon(&[[1, 1], [5, 1], [5, 4]]);
        assert_eq!(
            (signed_area(&triangle), perimeter(&triangle), length(&triangle)),
            (6., 12., 7.)
        );
        assert_eq!(bounding_rect(&triangle), Rect::new(1, 1, 5, 4));
    }

    #[test]
    fn the_bounds_reach_a_point_wherever_it_is_among_many() {
        for (at, [x, y]) in (0..45).flat_map(|at| [[-3, 9], [9, -3]].map(|far| (at, far))) {
            let mut points = [Vertex::new(1, 1); 45];
            points[at] = Vertex::new(x, y);
            let expected = Rect::from_edges(x.min(1), y.min(1), x.max(1) + 1, y.max(1) + 1);
            crate::testing::on_every_backend(|| assert_eq!(bounding_rect(&points), expected));
        }
    }

    #[test]
    fn no_points_measure_nothing() {
        assert_eq!((area(&[]), perimeter(&[]), length(&[])), (0.0, 0.0, 0.0));
        assert!(bounding_rect(&[]).is_empty() && !is_convex(&[]));
        assert_eq!(signed_distance(&[], Point::origin()), f64::NEG_INFINITY);
    }

    #[test]
    fn the_largest_square_does_not_overflow() {
        let (low, high) = (i32::MIN, i32::MAX);
        let square = polygon(&[[low, low], [high, low], [high, high], [low, high]]);
        assert_eq!(area(&square), f64::from(u32::MAX).powi(2));
        assert!(is_convex(&square));
    }

    #[test]
    fn a_long_polygon_is_measured_as_its_four_corners_are() {
        let square = polygon(&[[0, 0], [100, 0], [100, 100], [0, 100]]);
        let steps = |(from, to): (Vertex, Vertex)| {
            (0..100).map(move |step| from + (to - from) * step / 100)
        };
        let long: Vec<_> = sides(&square).flat_map(steps).collect();
        assert_eq!(perimeter(&long), 400.0);
        for (x, y) in ndarray::indices((30, 30)) {
            let point = Point::new(x as f32 * 4.5 - 9.0, y as f32 * 4.0 - 8.0);
            assert_eq!(signed_distance(&long, point), signed_distance(&square, point), "{point}");
        }
    }

    #[test]
    fn a_dart_and_a_star_are_not_convex() {
        assert!(!is_convex(&polygon(&[[0, 0], [4, 2], [0, 4], [1, 2]])));
        assert!(!is_convex(&polygon(&[[0, -10], [6, 8], [-10, -3], [10, -3], [-6, 8]])));
    }

    #[test]
    fn points_are_placed_about_a_notched_square() {
        let notched = polygon(&[[0, 0], [8, 0], [8, 8], [4, 4], [0, 8]]);
        let distance = |x, y| signed_distance(&notched, Point::new(x, y));
        assert_eq!([distance(4.0, 1.0), distance(1.0, 4.0)], [1.0, 1.0]);
        assert_eq!([distance(-3.0, 4.0), distance(11.0, -4.0)], [-3.0, -5.0]);
        assert_eq!(containment(&notched, Point::new(6.0, 6.0)), Containment::Boundary);
        assert_eq!(containment(&notched, Point::new(4.0, 8.0)), Containment::Outside);
    }
}
