//! The line through points, by total least squares.

use fearless_simd::f64x4;
use fearless_simd::prelude::*;

use super::{Point, Vector};
use crate::simd::dispatch;

/// The line with the least sum of squared distances from the points: their mean, and a unit vector
/// along it that points to the right, or straight down. There is none unless two points differ and
/// all are finite.
///
/// ```
/// use gamevision_core::geometry::{self, Point, Vector};
///
/// let points = [Point::new(0.0, 1.0), Point::new(4.0, 3.0), Point::new(0.0, 3.0), Point::new(4.0, 1.0)];
/// assert_eq!(geometry::fit_line(&points), Some((Point::new(2.0, 2.0), Vector::new(1.0, 0.0))));
/// ```
pub fn fit_line(points: &[Point]) -> Option<(Point, Vector)> {
    // Sums about one of the points lose no digits to its distance from the origin.
    let first = *points.first()?;
    let (left, top) = (f64::from(first.x), f64::from(first.y));
    let ((fours, rest), mut last) = (points.as_chunks::<4>(), [first; 4]);
    last[..rest.len()].copy_from_slice(rest);
    let sums = dispatch!(simd => {
        let mut sums = [f64x4::splat(simd, 0.0); 5];
        for four in fours.iter().chain([&last]) {
            let dx = f64x4::from_fn(simd, |at| f64::from(four[at].x)) - left;
            let dy = f64x4::from_fn(simd, |at| f64::from(four[at].y)) - top;
            let [x, y, xx, xy, yy] = sums;
            sums = [x + dx, y + dy, xx + dx * dx, xy + dx * dy, yy + dy * dy];
        }
        sums.map(|sum| *sum)
    });
    let [x, y, xx, xy, yy] = sums.map(|sum| sum.iter().sum::<f64>());
    let count = points.len() as f64;
    let (across, skew, down) = (xx - x * x / count, xy - x * y / count, yy - y * y / count);
    let (sin, cos) = ((2.0 * skew).atan2(across - down) / 2.0).sin_cos();
    let mean = Point::new((left + x / count) as f32, (top + y / count) as f32);
    (across + down > 0.0).then(|| (mean, Vector::new(cos as f32, sin as f32)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing;

    proptest! {
        #![proptest_config(testing::config())]

        #[test]
        fn no_line_at_another_angle_fits_better(points in proptest::collection::vec([-50.0..50_f32, 0.0..30.0], 2..20)) {
            let points: Vec<_> = points.into_iter().map(Point::from).collect();
            let (mean, along) = fit_line(&points).unwrap();
            let misfit = |along: Vector| points.iter().map(|at| (at - mean).perp(&along).powi(2)).sum::<f32>();
            for (sin, cos) in (0..180).map(|degrees| (degrees as f32).to_radians().sin_cos()) {
                assert!(misfit(along) <= misfit(Vector::new(cos, sin)) + 1e-2);
            }
        }
    }

    #[test]
    fn too_few_points_and_senseless_ones_have_no_line() {
        let point = Point::new(3.0, 4.0);
        for points in [&[][..], &[point, point], &[point, Point::new(f32::INFINITY, 0.0)]] {
            assert_eq!(fit_line(points), None);
        }
    }
}
