//! From the detector's places to lines: those that point to one spine make one line.

use ndarray::{Array3, Ix3, s};

use crate::geometry::{Point, Quad, Vector, fit_line};
use crate::network::sigmoid;
use crate::resize::Level;
use crate::statistics::sort_by_number;

/// The pixels from one place of the network's outputs to the next.
pub const STRIDE: usize = 4;
/// The height of capitals whose logarithm the network gives as 0.
pub const USUAL_HEIGHT: f32 = 10.0;
/// The detector's first outputs: a line's log odds, the way to its spine in heights, the logarithm of its
/// height, and its direction.
pub(super) const OUTPUTS: usize = 6;
/// A line has a place with the first log odds, and goes on through those with the second. Both are
/// low, since the line reader tells what is no text.
const LOG_ODDS: [f32; 2] = [-0.8, -1.4];
/// Two places are of one line if their spines lie closer than this, in heights.
const ALIGNED: f32 = 0.4;
/// From this length in heights, a line's own points give its direction better than the network does.
const LONG: f32 = 3.0;

/// What one place says.
struct Vote {
    chance: f32,
    spine: Point,
    height: f32,
    direction: Vector,
}

/// A line, and how much speaks for it: its length in heights, weighed by how sure its places are.
pub(super) struct Found {
    outline: Quad,
    support: f32,
}

/// The lines of one level.
pub(super) fn find(level: &Level<'_, Ix3>, map: &Array3<f32>) -> Vec<Found> {
    let vote = |(row, column): (usize, usize)| {
        let [log_odds, x, y, log_height, cos, sin] =
            std::array::from_fn(|at| map[(row, column, at)]);
        let height = USUAL_HEIGHT * log_height.exp();
        let spine = level.to_picture(place(row, column) + height * Vector::new(x, y));
        Vote {
            chance: sigmoid(log_odds),
            spine,
            height: height * level.scale(),
            direction: Vector::new(cos, sin),
        }
    };
    let odds = map.slice(s![.., .., 0]);
    let (mut is_free, mut lines) = (odds.mapv(|log_odds| log_odds > LOG_ODDS[1]), Vec::new());
    for (seed, _) in odds.indexed_iter().filter(|place| *place.1 > LOG_ODDS[0]) {
        if !std::mem::take(&mut is_free[seed]) {
            continue;
        }
        let (mut open, mut votes) = (vec![seed], Vec::new());
        while let Some(at @ (row, column)) = open.pop() {
            let own = vote(at);
            for near in (0..9)
                .map(|step| ((row + step / 3).wrapping_sub(1), (column + step % 3).wrapping_sub(1)))
            {
                if is_free.get(near) == Some(&true) && own.agrees_with(&vote(near)) {
                    is_free[near] = false;
                    open.push(near);
                }
            }
            votes.push(own);
        }
        lines.extend(line(&votes));
    }
    lines
}

impl Vote {
    fn agrees_with(&self, other: &Self) -> bool {
        let aside = (other.spine - self.spine).perp(&self.direction).abs();
        aside <= ALIGNED * self.height * self.direction.norm()
            && (other.height / self.height).ln().abs() < ALIGNED
    }
}

fn line(votes: &[Vote]) -> Option<Found> {
    let total: f32 = votes.iter().map(|vote| vote.chance).sum();
    let mean = |part: fn(&Vote) -> Vector| {
        votes.iter().map(|vote| part(vote) * vote.chance).sum::<Vector>() / total
    };
    let (middle, height) =
        (Point::from(mean(|vote| vote.spine.coords)), mean(|vote| Vector::x() * vote.height).x);
    let told = mean(|vote| vote.direction).try_normalize(f32::EPSILON)?;
    let extent = |direction: Vector| {
        let distances = votes.iter().map(|vote| (vote.spine - middle).dot(&direction));
        distances.fold([0.0, 0.0], |[least, most]: [f32; 2], distance| {
            [least.min(distance), most.max(distance)]
        })
    };
    let is_long = |&direction: &Vector| extent(direction)[1] - extent(direction)[0] > LONG * height;
    let fitted = fit_line(&votes.iter().map(|vote| vote.spine).collect::<Vec<_>>())
        .map(|line| line.1)
        .filter(is_long);
    let direction = fitted.map_or(told, |fitted| fitted * fitted.dot(&told).signum());
    let [start, end] = extent(direction);
    // Even an I has some width.
    let ([start, end], down) = (
        [start.min(-height / 4.0), end.max(height / 4.0)],
        height / 2.0 * Vector::new(-direction.y, direction.x),
    );
    let corners = [(start, -down), (end, -down), (end, down), (start, down)];
    let support = (total / votes.len() as f32).powi(2) * ((end - start) / height + 1.0);
    Some(Found {
        outline: Quad::new(corners.map(|(along, aside)| middle + along * direction + aside)),
        support,
    })
}

/// Each line once, though two levels have found it: as the one that found more of it, and more surely.
pub(super) fn merged(mut found: Vec<Found>) -> Vec<Quad> {
    sort_by_number(&mut found, |line| -line.support);
    let mut lines: Vec<Quad> = Vec::new();
    for Found { outline, .. } in found {
        let bounds = outline.bounds();
        let near: Vec<_> =
            lines.iter().filter(|other| !other.bounds().intersection(bounds).is_empty()).collect();
        let spine = [0.1, 0.3, 0.5, 0.7, 0.9].map(|along| outline.at(along, 0.5));
        let shared =
            spine.iter().filter(|&&point| near.iter().any(|other| other.contains(point))).count();
        if 2 * shared < spine.len() && !near.iter().any(|other| outline.contains(other.center())) {
            lines.push(outline);
        }
    }
    lines
}

/// The middle of a place, in its level's pixels.
pub(super) fn place(row: usize, column: usize) -> Point {
    Point::from([column, row].map(|at| (at as f32 + 0.5) * STRIDE as f32 - 0.5))
}
