//! A picture's main colours, by Lloyd's algorithm from a k-means++ start (Arthur and
//! Vassilvitskii, 2007). The start is drawn from a fixed seed, so the result never varies.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u8x32};
use ndarray::{Array2, ArrayView2, ArrayView3};

use crate::rows::{self, Rows};
use crate::simd::rgb::{self, Pixels};
use crate::simd::{blank, dispatch, memory, ops};
use crate::{Error, Result};

const MAX_CLUSTERS: usize = 256;
/// The start is chosen among about this many pixels.
const SAMPLES: usize = 4096;

type Center = [f32; 3];

/// Sorts a picture's pixels into clusters of like colour. Any three channels will do.
///
/// ```
/// use gamevision_core::{color::KMeans, ndarray::array};
///
/// let picture = array![[[250, 0, 0], [0, 0, 90], [240, 10, 0], [230, 20, 0]]];
/// let clusters = KMeans::new(2).find(picture.view())?;
/// let red = usize::from(clusters.labels()[(0, 0)]);
/// assert_eq!((clusters.centers()[red], clusters.sizes()[red]), ([240.0, 10.0, 0.0], 3));
/// # Ok::<(), gamevision_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct KMeans {
    count: usize,
    start: Vec<Center>,
    iterations: usize,
}

/// What [`KMeans`] found.
#[derive(Clone, Debug, PartialEq)]
pub struct Clusters {
    centers: Vec<Center>,
    sizes: Vec<usize>,
    labels: Array2<u8>,
}

impl KMeans {
    /// Looks for `count` clusters, in up to 10 iterations.
    pub fn new(count: usize) -> Self {
        Self { count, start: Vec::new(), iterations: 10 }
    }

    /// Looks for a cluster near each of these colours, in their order.
    pub fn starting_from(colors: &[[u8; 3]]) -> Self {
        Self {
            start: colors.iter().map(|&color| center_at(color)).collect(),
            ..Self::new(colors.len())
        }
    }

    /// Moves the centres this many times at most. It stops sooner if they come to rest.
    #[must_use]
    pub fn with_iterations(self, iterations: usize) -> Self {
        Self { iterations, ..self }
    }

    /// The clusters. One that gets no pixel, as when the picture has too few colours, has size 0.
    ///
    /// # Errors
    /// When `pixels` is empty or doesn't have three channels, the count is not from 1 to 256, or
    /// the iterations are 0.
    pub fn find(&self, pixels: ArrayView3<'_, u8>) -> Result<Clusters> {
        let shape = rows::rgb_size("pixels", pixels.shape())?;
        if pixels.is_empty() {
            return Err(Error::parameter("pixels", "must not be empty"));
        } else if !(1..=MAX_CLUSTERS).contains(&self.count) {
            return Err(Error::parameter("count", format!("must be from 1 to {MAX_CLUSTERS}")));
        } else if self.iterations == 0 {
            return Err(Error::parameter("iterations", "must be 1 or more"));
        }
        let source = Rows::interleaved(pixels);
        let centers = if self.start.is_empty() {
            spread_out(&source, self.count)
        } else {
            self.start.clone()
        };
        let mut clusters = Clusters { centers, sizes: vec![0; self.count], labels: blank(shape) };
        for _ in 0..self.iterations {
            clusters.assign(&source);
            if !clusters.move_centers(&source) {
                break;
            }
        }
        Ok(clusters)
    }
}

impl Clusters {
    /// The mean colour of each cluster.
    pub fn centers(&self) -> &[[f32; 3]] {
        &self.centers
    }

    /// The number of pixels in each.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    /// Each pixel's cluster, counting from 0.
    pub fn labels(&self) -> ArrayView2<'_, u8> {
        self.labels.view()
    }

    fn assign(&mut self, source: &Rows<'_>) {
        let centers = &self.centers;
        rows::convert(source, 3, self.labels.view_mut(), &|row, out| {
            dispatch!(simd => memory::map_blocks(row, out, #[inline(always)] |pixels: &Pixels| {
                *nearest(simd, rgb::split(simd, pixels), centers)
            }));
        });
    }

    /// Says whether any has moved.
    fn move_centers(&mut self, source: &Rows<'_>) -> bool {
        const BLOCK: usize = 8;
        let (labels, mut totals) = (Rows::new(self.labels.view()), [[0; 4]; MAX_CLUSTERS]);
        for y in 0..source.height() {
            let pixels = source.row(y).as_chunks::<3>().0;
            for (pixels, labels) in pixels.chunks(BLOCK).zip(labels.row(y).chunks(BLOCK)) {
                // Neighbours are mostly of one cluster, and are summed before its total is touched.
                if let Some(block) = pixels.first_chunk::<BLOCK>()
                    && labels == [labels[0]; BLOCK]
                {
                    add(&mut totals[usize::from(labels[0])], block);
                    continue;
                }
                for (&pixel, &label) in pixels.iter().zip(labels) {
                    add(&mut totals[usize::from(label)], &[pixel]);
                }
            }
        }
        let before = self.centers.clone();
        for (index, [red, green, blue, size]) in totals.into_iter().take(before.len()).enumerate() {
            let mean = |sum: u64| (sum as f64 / size as f64) as f32;
            self.sizes[index] = size as usize;
            if size > 0 {
                self.centers[index] = [mean(red), mean(green), mean(blue)];
            }
        }
        self.centers != before
    }
}

/// Adds to the sums of red, green and blue, and to the number of pixels.
#[inline(always)]
fn add<const COUNT: usize>(total: &mut [u64; 4], pixels: &[[u8; 3]; COUNT]) {
    for channel in 0..3 {
        total[channel] += pixels.iter().map(|pixel| u64::from(pixel[channel])).sum::<u64>();
    }
    total[3] += COUNT as u64;
}

fn center_at([red, green, blue]: [u8; 3]) -> Center {
    [red.into(), green.into(), blue.into()]
}

/// The number of each pixel's nearest centre, and of equals the first.
#[inline(always)]
fn nearest<S: Simd>(simd: S, [red, green, blue]: [u8x32<S>; 3], centers: &[Center]) -> u8x32<S> {
    let mut labels = i32x8::splat(simd, 0);
    for index in 0..4 {
        let red = ops::to_float(ops::byte_of(red.bitcast(), index));
        let green = ops::to_float(ops::byte_of(green.bitcast(), index));
        let blue = ops::to_float(ops::byte_of(blue.bitcast(), index));
        let (mut least, mut best) = (f32x8::splat(simd, f32::INFINITY), i32x8::splat(simd, 0));
        for (label, center) in (0..).zip(centers) {
            let (a, b, c) = (red - center[0], green - center[1], blue - center[2]);
            let distance = a * a + b * b + c * c;
            best = distance.simd_lt(least).select(i32x8::splat(simd, label), best);
            least = least.min(distance);
        }
        labels |= best << (8 * index);
    }
    labels.bitcast()
}

/// Draws each centre with a chance that grows as the square of its distance from those before.
fn spread_out(source: &Rows<'_>, count: usize) -> Vec<Center> {
    let mut state = 1_u64;
    let mut below = |limit: u64| {
        state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0x1405_7b7e_f767_814f);
        ((u128::from(state) * u128::from(limit)) >> 64) as u64
    };
    let width = source.width() / 3;
    let stride = (source.height() * width / SAMPLES).max(1);
    // Each sample, with the square of its distance from the nearest centre.
    let mut samples = Vec::new();
    for first in (0..source.height() * width / stride).map(|index| index * stride) {
        let at = first + below(stride as u64) as usize;
        samples.push((source.row(at / width).as_chunks::<3>().0[at % width], u64::from(u32::MAX)));
    }
    let mut centers = Vec::new();
    while centers.len() < count {
        let (ticket, mut total) = (below(samples.iter().map(|sample| sample.1).sum()), 0);
        let drawn = samples.iter().find(|sample| {
            total += sample.1;
            total > ticket
        });
        let (center, _) = *drawn.unwrap_or(&samples[0]);
        for (color, distance) in &mut samples {
            let gap = |channel: usize| u64::from(color[channel].abs_diff(center[channel])).pow(2);
            *distance = (gap(0) + gap(1) + gap(2)).min(*distance);
        }
        centers.push(center_at(center));
    }
    centers
}
