//! Chooses between direct correlation and each size of tile, by reckoning their costs.
//!
//! The choice depends on sizes alone, never on the processor or the threads, so that the rounding
//! is the same everywhere. The unit of cost is one multiplication of the direct method.

use super::fourier::LANES;
use super::{Template, direct};

/// Of one butterfly level of a transform, for a point of a pair of tiles.
const LEVEL_COST: f64 = 2.5;
/// Of loading, transposing and storing such a point.
const MOVE_COST: f64 = 16.0;
/// Larger tiles leave the processor's caches, and each of their points costs this much more.
const CACHED_POINTS: usize = 1 << 15;
const UNCACHED_FACTOR: f64 = 1.3;
/// The positions in a strip of the direct method.
const DIRECT_ROWS: usize = 32;

/// How a picture is cut up. Sizes are widths and heights.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    /// The size of a tile, or none for the direct method.
    pub(super) tile: Option<[usize; 2]>,
    /// The positions that one piece of work scores.
    pub(super) step: [usize; 2],
    /// The pixels that a row of pieces reads.
    pub(super) strip: [usize; 2],
}

impl Plan {
    pub(super) fn cheapest(picture: [usize; 2], templates: &[Template]) -> Self {
        let plans = Self::all(picture, templates).into_iter();
        plans.min_by(|one, other| one.1.total_cmp(&other.1)).expect("the direct plan is there").0
    }

    /// Each way to score `templates`, all of which fit in the picture, with its cost.
    pub(super) fn all(picture: [usize; 2], templates: &[Template]) -> Vec<(Self, f64)> {
        let sizes = || templates.iter().map(|template| [template.width(), template.height()]);
        let largest = [0, 1].map(|axis| sizes().map(|size| size[axis]).max().unwrap_or(1));
        let positions = [0, 1]
            .map(|axis| picture[axis] + 1 - sizes().map(|size| size[axis]).min().unwrap_or(1));
        let reading = |across: usize, down: usize| [across + largest[0] - 1, down + largest[1] - 1];

        let step = [direct::BLOCK, DIRECT_ROWS.min(positions[1])];
        let across = positions[0].next_multiple_of(step[0]);
        let weights: usize = sizes().map(|[width, height]| width * height).sum();
        let cost = across as f64 * positions[1] as f64 * weights as f64;
        let mut plans = vec![(Self { tile: None, step, strip: reading(across, step[1]) }, cost)];

        let sides = |axis: usize| {
            let [least, most] = [largest[axis], picture[axis]]
                .map(|side| side.max(LANES).next_power_of_two().ilog2());
            (least..=most).map(|power| 1_usize << power)
        };
        for tile in sides(0).flat_map(|width| sides(1).map(move |height| [width, height])) {
            let step = [0, 1].map(|axis| tile[axis] + 1 - largest[axis]);
            let (pairs, strips) =
                (positions[0].div_ceil(2 * step[0]), positions[1].div_ceil(step[1]));
            // One of each template; and for each pair, one forwards and one back for each template.
            let transforms = templates.len() + pairs * strips * (1 + templates.len());
            let plan =
                Self { tile: Some(tile), step, strip: reading(pairs * 2 * step[0], step[1]) };
            plans.push((plan, transforms as f64 * transform_cost(tile[0] * tile[1])));
        }
        plans
    }
}

fn transform_cost(points: usize) -> f64 {
    let factor = if points > CACHED_POINTS { UNCACHED_FACTOR } else { 1.0 };
    points as f64 * (f64::from(points.ilog2()) * LEVEL_COST + MOVE_COST) * factor
}
