//! The camera's motion between two frames, by inverse compositional alignment from coarse to fine
//! (Baker and Matthews, "Lucas-Kanade 20 years on", 2004).
//!
//! Each sample counts by how far it says that the picture has moved, and not by its contrast. Those
//! that disagree with most count for little, so that the table is followed and not a hand over it.

use nalgebra::{Matrix3, SMatrix, SVector};
use ndarray::{Array2, ArrayView2};

use crate::geometry::{Point, Vector};
use crate::statistics::median;
use crate::warp::Homography;

/// About so many samples are taken of each level: the steepest pixel of each block.
const SAMPLES: usize = 600;
/// A gentler slope than this, in levels a pixel, may be noise.
const LEAST_SLOPE: f32 = 3.0;
const MOST_STEPS: usize = 8;
/// A step of less than so many pixels ends the search on a level.
const CONVERGED: f32 = 0.02;
/// Even where most samples agree exactly, one that is off by so many pixels is no outlier.
const LEAST_SPREAD: f32 = 0.15;
/// So many samples' worth of doubt is added to each parameter, so that few samples can't bend the map.
const DAMPING: f32 = 2.0;

/// The entries of a homography's matrix but its last, less those of the identity.
type Parameters = SVector<f32, 8>;

struct Sample {
    at: Point,
    level: f32,
    slope: f32,
    /// How far each parameter moves it up its slope.
    jacobian: Parameters,
}

/// The map from the pixels of one pyramid's first level to those of another's. Each level is half
/// as large as the one before it.
pub(super) fn align(before: &[Array2<u8>], after: &[Array2<u8>]) -> Homography {
    let levels = before.iter().zip(after).enumerate().rev();
    levels.fold(Homography::identity(), |motion, (halvings, (before, after))| {
        let up = enlargement(1 << halvings);
        let guess = up.then(&motion).then(&up.inverse());
        let level = Level::new(before.view(), after.view());
        // On a coarse level a hand may be all that shows, so each level also starts afresh.
        let (guided, fresh) = (level.refine(guess), level.refine(Homography::identity()));
        let better = if guided.1 <= fresh.1 { guided.0 } else { fresh.0 };
        up.inverse().then(&better).then(&up)
    })
}

/// The map from a picture that was shrunk by `factor` to the whole one.
pub(super) fn enlargement(factor: usize) -> Homography {
    scaling(factor as f32, Vector::repeat((factor as f32 - 1.0) / 2.0))
}

fn scaling(factor: f32, offset: Vector) -> Homography {
    let matrix = Matrix3::new(factor, 0.0, offset.x, 0.0, factor, offset.y, 0.0, 0.0, 1.0);
    Homography::from_matrix(matrix.cast()).expect("no factor is zero")
}

/// One level of both pyramids.
struct Level<'a> {
    samples: Vec<Sample>,
    after: ArrayView2<'a, u8>,
    /// Parameters are alike in size where the origin is the middle, and the unit this radius.
    radius: f32,
    to_pixels: Homography,
}

impl<'a> Level<'a> {
    fn new(before: ArrayView2<u8>, after: ArrayView2<'a, u8>) -> Self {
        let middle = Vector::new(before.ncols() as f32, before.nrows() as f32) / 2.0;
        let radius = middle.max().max(1.0);
        let to_pixels = scaling(radius, middle);
        Self { samples: samples(before, &to_pixels.inverse()), after, radius, to_pixels }
    }

    /// The best motion near this one, and the spread of the samples about it.
    fn refine(&self, mut motion: Homography) -> (Homography, f32) {
        let mut spread = f32::INFINITY;
        for _ in 0..MOST_STEPS {
            let Some((step, now)) = step(&self.samples, self.after, &motion) else { break };
            let [a, b, c, d, e, f, g, h] = (step / self.radius).cast::<f64>().into();
            let matrix = Matrix3::new(1.0 + a, b, c, d, 1.0 + e, f, g, h, 1.0);
            let Ok(update) = Homography::from_matrix(matrix) else { break };
            let back = self.to_pixels.inverse().then(&update.inverse()).then(&self.to_pixels);
            (motion, spread) = (back.then(&motion), now);
            if step.amax() < CONVERGED {
                break;
            }
        }
        (motion, spread)
    }
}

fn samples(gray: ArrayView2<u8>, to_unit: &Homography) -> Vec<Sample> {
    let (height, width) = gray.dim();
    let gradient = |(y, x): (usize, usize)| {
        let slope = |from, to| (f32::from(gray[to]) - f32::from(gray[from])) / 2.0;
        Vector::new(slope((y, x - 1), (y, x + 1)), slope((y - 1, x), (y + 1, x)))
    };
    let side = (gray.len() / SAMPLES).isqrt().max(1);
    let spans = |length: usize| {
        let end = length.saturating_sub(1);
        (1..end).step_by(side).map(move |start| start..end.min(start + side))
    };
    let blocks = spans(height).flat_map(|ys| spans(width).map(move |xs| (ys.clone(), xs)));
    let steepest = blocks.filter_map(|(ys, xs)| {
        let pixels = ys.flat_map(|y| xs.clone().map(move |x| (y, x)));
        pixels.max_by_key(|&pixel| gradient(pixel).norm_squared() as u32)
    });
    let sample = |pixel @ (row, column): (usize, usize)| {
        let (at, slope) = (Point::new(column as f32, row as f32), gradient(pixel).norm());
        let ([u, v], [x, y]) = ((gradient(pixel) / slope).into(), to_unit.apply(at).into());
        let outward = u * x + v * y;
        let jacobian = [u * x, u * y, u, v * x, v * y, v, -outward * x, -outward * y].into();
        Sample { at, level: gray[pixel].into(), slope, jacobian }
    };
    steepest.map(sample).filter(|sample| sample.slope >= LEAST_SLOPE).collect()
}

/// One step of Gauss and Newton, in pixels, with weights that fall to nothing for outliers, and
/// the spread of the samples before it.
fn step(
    samples: &[Sample],
    after: ArrayView2<u8>,
    motion: &Homography,
) -> Option<(Parameters, f32)> {
    let seen = samples.iter().filter_map(|it| Some((it, level_at(after, motion.apply(it.at))?)));
    let seen: Vec<_> = seen.collect();
    // A camera sets its exposure anew from frame to frame.
    let gain = median(seen.iter().map(|(sample, level)| (sample.level + 1.0) / (level + 1.0)))?;
    let shift = |(sample, level): &(&Sample, f32)| (gain * level - sample.level) / sample.slope;
    let spread = 3.0 * median(seen.iter().map(|it| shift(it).abs()))? + LEAST_SPREAD;
    let mut normal = SMatrix::<f32, 8, 8>::from_diagonal_element(DAMPING);
    let mut sum = Parameters::zeros();
    for one @ (sample, _) in &seen {
        let weighted = sample.jacobian / (1.0 + (shift(one) / spread).powi(2)).powi(2);
        normal += weighted * sample.jacobian.transpose();
        sum += weighted * shift(one);
    }
    Some((normal.cholesky()?.solve(&sum), spread))
}

/// By bilinear interpolation, if the point lies among the pixels.
fn level_at(gray: ArrayView2<u8>, point: Point) -> Option<f32> {
    let (x, y) = (point.x as usize, point.y as usize);
    let is_inside = point.x >= 0.0 && point.y >= 0.0 && gray.get((y, x)).is_some();
    let level = |down, across| gray.get((y + down, x + across)).map(|&level| f32::from(level));
    let between = |from: f32, to: f32, part: f32| from + (to - from) * part;
    let row = |down| Some(between(level(down, 0)?, level(down, 1)?, point.x - x as f32));
    is_inside.then(|| Some(between(row(0)?, row(1)?, point.y - y as f32)))?
}
