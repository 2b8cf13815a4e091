//! Traces a card's edge where it shows, to put the network's guess at its corners right.

use gamevision_core::color;
use gamevision_core::contours::{self, Retrieval};
use gamevision_core::geometry::{Point, Vector, fit_line};
use gamevision_core::ndarray::{ArrayView3, s};
use gamevision_core::network::PADDING;

use super::rectify::on_card;
use crate::Result;

/// In the patch, paper differs by less than this from the card's own in every channel.
const PAPER: u8 = 40;
/// An edge is sought within so many half sides of the guess.
const REACH: f32 = 0.07;
/// This part of a side at each end may be rounded off.
const ROUNDED: f32 = 0.15;
/// An edge that shows has so many points for each half side of its length: half as many as a whole one.
const LEAST_DENSITY: f32 = 12.0;

/// A point on a line, and its direction.
type Line = (Point, Vector);

/// The corners, as `guess` has them: in half sides from the card's middle.
pub(super) fn trace(patch: ArrayView3<'_, u8>, guess: [Vector; 4]) -> Result<[Vector; 4]> {
    let paper =
        color::in_range(patch.slice(s![.., .., ..3]), [PADDING - PAPER; 3], [PADDING + PAPER; 3])?;
    let found = contours::find(paper.view(), Retrieval::External)?;
    let pixels = found.iter().flat_map(|contour| contour.pixels());
    let edge: Vec<Point> = pixels.map(|pixel| on_card(pixel.cast()).into()).collect();
    let sides =
        [0, 1, 2, 3].map(|first| side(&edge, guess[first].into(), guess[(first + 1) % 4].into()));
    Ok([0, 1, 2, 3].map(|corner| {
        let ((start, way), (through, direction)) = (sides[(corner + 3) % 4], sides[corner]);
        let crossing =
            start.coords + way * (through - start).perp(&direction) / way.perp(&direction);
        if (crossing - guess[corner]).amax() < 2.0 * REACH { crossing } else { guess[corner] }
    }))
}

/// The line through the points of `edge` that lie along a side, or else the side itself.
fn side(edge: &[Point], from: Point, to: Point) -> Line {
    let (length, direction) = ((to - from).norm(), (to - from).normalize());
    let is_along = |&point: &Point| {
        let part = (point - from).dot(&direction) / length;
        (ROUNDED..1.0 - ROUNDED).contains(&part) && (point - from).perp(&direction).abs() < REACH
    };
    let points: Vec<Point> = edge.iter().copied().filter(is_along).collect();
    fit_line(&points)
        .filter(|_| points.len() as f32 > LEAST_DENSITY * length)
        .unwrap_or((from, direction))
}
