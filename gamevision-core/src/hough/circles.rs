//! Circles by the gradient method (Yuen and others, 1990), with OpenCV's arithmetic.
//!
//! Each edge pixel votes for the centres along its gradient. Each centre that stands out then takes
//! the radius at which edge pixels lie thickest.

use std::ops::{Range, RangeInclusive};

use ndarray::ArrayView2;

use crate::components::Runs;
use crate::edges::{self, Norm};
use crate::geometry::Point;
use crate::rows::{self, Border, Rows};
use crate::simd::{blank, ops};
use crate::statistics::sort_by_number;
use crate::{Error, Result};

const MAX_RADIUS: u32 = 1 << 14;
const FRACTION_BITS: u32 = 10;
/// Radii are counted in this many bins to a pixel.
const BINS: usize = 10;

/// The options of [`circles`].
#[derive(Clone, Debug, PartialEq)]
pub struct CircleOptions {
    radii: RangeInclusive<u32>,
    min_votes: u32,
    spacing: f32,
    edge_threshold: u16,
}

impl CircleOptions {
    /// Looks for circles of these radii, whose centres and whose rims each have `min_votes`. The
    /// centres are at least the smallest radius apart.
    pub fn new(radii: RangeInclusive<u32>, min_votes: u32) -> Self {
        Self { spacing: *radii.start() as f32, radii, min_votes, edge_threshold: 100 }
    }

    /// Drops a circle whose centre is nearer than this to that of a better one.
    #[must_use]
    pub fn with_spacing(self, spacing: f32) -> Self {
        Self { spacing, ..self }
    }

    /// Finds edges with this as Canny's `high`, rather than 100, and half of it as `low`.
    #[must_use]
    pub fn with_edge_threshold(self, edge_threshold: u16) -> Self {
        Self { edge_threshold, ..self }
    }
}

/// A circle that was voted for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    center: Point,
    radius: f32,
    votes: u32,
}

impl Circle {
    /// Its centre, to within about a pixel.
    pub fn center(self) -> Point {
        self.center
    }

    /// Its radius.
    pub fn radius(self) -> f32 {
        self.radius
    }

    /// The number of edge pixels on it.
    pub fn votes(self) -> u32 {
        self.votes
    }
}

/// The circles in a grey picture, those with most votes first. Blur a photo first: every likely
/// centre is compared with all the edges within reach.
///
/// # Errors
/// When the radii don't rise from the first to the last, or pass 16,384; when `min_votes` or the
/// edge threshold is 0; or when the picture has over [`MAX_PIXELS`](crate::components::MAX_PIXELS).
pub fn circles(gray: ArrayView2<'_, u8>, options: &CircleOptions) -> Result<Vec<Circle>> {
    let CircleOptions { ref radii, min_votes, spacing, edge_threshold: high } = *options;
    if radii.start() >= radii.end() || *radii.end() > MAX_RADIUS {
        return Err(Error::parameter(
            "radii",
            format!("must rise, to {MAX_RADIUS} at most, not {radii:?}"),
        ));
    } else if min_votes == 0 || high == 0 {
        let name = if high == 0 { "edge_threshold" } else { "min_votes" };
        return Err(Error::parameter(name, "must be 1 or more"));
    }
    let edges =
        Runs::of(edges::canny(gray, (high / 2).max(1).into(), high.into(), Norm::L1)?.view())?;
    let centers = centers(&Rows::new(gray), &edges, radii, min_votes);
    let parts = rows::in_parallel(rows::split(centers.len(), 1 << 10), |part| {
        let mut bins = vec![0; BINS * (radii.end() - radii.start()) as usize];
        centers[part]
            .iter()
            .map(|&center| best_circle(center, &edges, radii, &mut bins))
            .collect::<Vec<_>>()
    });
    let mut found = parts.concat();
    found.retain(|circle| circle.votes >= min_votes);
    // The last key decides most.
    let keys: [fn(&Circle) -> f32; 3] =
        [|one| one.center.x, |one| -one.radius, |one| -(one.votes as f32)];
    keys.into_iter().for_each(|key| sort_by_number(&mut found, key));
    let mut kept: Vec<Circle> = Vec::new();
    for circle in found {
        let gap = |other: &Circle| {
            (other.center.x - circle.center.x).powi(2) + (other.center.y - circle.center.y).powi(2)
        };
        if !kept.iter().any(|better| gap(better) < spacing.max(0.0).powi(2)) {
            kept.push(circle);
        }
    }
    Ok(kept)
}

/// The places with enough votes, and more than their neighbours, from the top.
fn centers(
    gray: &Rows<'_>,
    edges: &Runs,
    radii: &RangeInclusive<u32>,
    min_votes: u32,
) -> Vec<Point> {
    // A last row and column without votes give every pixel its neighbours.
    let (height, stride) = (gray.height(), gray.width() + 1);
    let (mut votes, _) = blank::<u32, _>((height + 1) * stride).into_raw_vec_and_offset();
    let mut rest = &mut votes[..];
    let bands = rows::split(height + 1, stride)
        .filter_map(|rows| Some((rest.split_off_mut(..rows.len() * stride)?, rows)));
    rows::in_parallel(bands, |(votes, rows)| vote(gray, edges, radii, rows, votes));
    let bands = rows::in_parallel(rows::split(height, stride), |rows| {
        let (mut centers, start) = (Vec::new(), rows.start * stride);
        for (first, stretch) in
            (start..).step_by(64).zip(votes[start..rows.end * stride].chunks(64))
        {
            if stretch.iter().fold(false, |any, &count| any | (count >= min_votes)) {
                for (at, &count) in (first..).zip(stretch).filter(|&(_, &count)| count >= min_votes)
                {
                    let (x, y) = (at % stride, at / stride);
                    let beats = |step: usize| count > votes[at - step] && count >= votes[at + step];
                    if x > 0 && y > 0 && beats(1) && beats(stride) {
                        centers.push(Point::new(x as f32 + 0.5, y as f32 + 0.5));
                    }
                }
            }
        }
        centers
    });
    bands.concat()
}

/// Counts the votes for some `rows`: each edge pixel gives one to all that lie along its gradient.
fn vote(
    gray: &Rows<'_>,
    edges: &Runs,
    radii: &RangeInclusive<u32>,
    rows: Range<usize>,
    votes: &mut [u32],
) {
    let (width, reach) = (gray.width(), *radii.end() as usize + 1);
    let height = rows.end.min(gray.height()) - rows.start;
    votes.fill(0);
    for y in rows.start.saturating_sub(reach)..edges.height().min(rows.end + reach) {
        for x in edges.all()[edges.in_row(y)].iter().flat_map(|&[start, end]| start..end) {
            let [dx, dy] = direction(gray, x as isize, y as isize);
            let from = [i64::from(x), y as i64 - rows.start as i64].map(|at| at << FRACTION_BITS);
            for step in [[dx, dy], [-dx, -dy]] {
                let mut at = [0, 1].map(|axis| from[axis] + step[axis] * i64::from(*radii.start()));
                for _ in *radii.start()..radii.end() + 1 {
                    let [x, y] = at.map(|at| (at >> FRACTION_BITS) as usize);
                    if x < width && y < height {
                        votes[y * (width + 1) + x] += 1;
                    }
                    at = [at[0] + step[0], at[1] + step[1]];
                }
            }
        }
    }
}

/// The unit vector along the Sobel gradient at an edge pixel, in fixed point.
fn direction(gray: &Rows<'_>, x: isize, y: isize) -> [i64; 2] {
    let (mut across, mut down) = (0.0, 0.0);
    for (dy, row_weight) in [(-1, 1.0), (0, 2.0), (1, 1.0)] {
        let row = gray.row_or(y + dy, Border::Repeat);
        let value = |dx: isize| f32::from(row[Border::Repeat.resolve(x + dx, row.len())]);
        across += row_weight * (value(1) - value(-1));
        down += dy as f32 * (value(-1) + 2.0 * value(0) + value(1));
    }
    let length = (across * across + down * down).sqrt();
    let fixed = |part: f32| {
        (part * (1 << FRACTION_BITS) as f32 / length + ops::ROUNDER - ops::ROUNDER) as i64
    };
    [fixed(across), fixed(down)]
}

/// The circle around `center` that has most edge pixels for its radius, in a ring a pixel wide.
fn best_circle(
    center: Point,
    edges: &Runs,
    radii: &RangeInclusive<u32>,
    bins: &mut [u32],
) -> Circle {
    let (least, most) = (*radii.start() as f32, *radii.end() as f32);
    let (left, right) = ((center.x - most) as u32, (center.x + most) as u32 + 1);
    bins.fill(0);
    for y in (center.y - most) as usize..edges.height().min((center.y + most) as usize + 1) {
        let runs = &edges.all()[edges.in_row(y)];
        let near = &runs[runs.partition_point(|run| run[1] <= left)..];
        for &[start, end] in near.iter().take_while(|run| run[0] < right) {
            for x in start.max(left)..end.min(right) {
                let square = (x as f32 - center.x).powi(2) + (y as f32 - center.y).powi(2);
                if (least * least..=most * most).contains(&square) {
                    let bin = (square.sqrt() - least) * BINS as f32 + ops::ROUNDER - ops::ROUNDER;
                    bins[(bin as usize).min(bins.len() - 1)] += 1;
                }
            }
        }
    }
    let (mut best, mut rest) = (Circle { center, radius: 0.0, votes: 0 }, &*bins);
    while let Some(outer @ 1..) = rest.iter().rposition(|&count| count > 0) {
        let inner = (outer + 1).saturating_sub(BINS);
        let votes: u32 = rest[inner..].iter().sum();
        let radius = (outer + inner - 1) as f32 / 2.0 / BINS as f32 + least;
        if votes as f32 * best.radius >= best.votes as f32 * radius
            || (best.radius == 0.0 && votes >= best.votes)
        {
            best = Circle { center, radius, votes };
        }
        rest = &rest[..inner.saturating_sub(1)];
    }
    best
}

#[cfg(test)]
mod tests {
    use ndarray::Array2;
    use proptest::prelude::*;

    use super::*;
    use crate::{filter, testing};

    proptest! {
        #![proptest_config(testing::config())]

        #[test]
        fn a_disc_is_found_where_it_is(x in 30.0..50_f32, y in 30.0..40_f32, radius in 10.0..25_f32) {
            let center = Point::new(x, y);
            let disc = Array2::from_shape_fn((70, 80), |(y, x)| {
                let depth = radius - (Point::new(x as f32, y as f32) - center).norm();
                (200.0 * (depth + 0.5).clamp(0.0, 1.0)) as u8
            });
            let smooth = filter::gaussian(disc.view(), 5, 0.0).unwrap();
            let found = circles(smooth.view(), &CircleOptions::new(8..=28, 12)).unwrap();
            assert!((found[0].center() - center).norm() < 2.0 && (found[0].radius() - radius).abs() < 1.5);
        }

        #[test]
        fn circles_keep_to_their_options(gray in testing::gray(30), least in 0..5_u32) {
            let found = circles(gray.view(), &CircleOptions::new(least..=9, 3).with_spacing(4.0)).unwrap();
            let options = CircleOptions::new(least..=9, 3).with_spacing(4.0);
            testing::on_every_backend(|| assert_eq!(circles(gray.view(), &options).unwrap(), found));
            assert!(found.is_sorted_by(|one, other| one.votes() >= other.votes()));
            for (index, circle) in found.iter().enumerate() {
                assert!(circle.votes() >= 3 && (least as f32..=9.0).contains(&circle.radius()));
                assert!(found[..index].iter().all(|other| (other.center() - circle.center()).norm() >= 4.0));
            }
        }
    }

    #[test]
    fn senseless_options_are_refused() {
        let (gray, options) = (Array2::zeros((4, 4)), CircleOptions::new);
        for odd in [options(5..=5, 9), options(0..=u32::MAX, 9), options(1..=5, 0)] {
            assert!(circles(gray.view(), &odd).is_err(), "{odd:?}");
        }
    }
}
