//! What the network is shown of a mark: a small rectified crop, as ink on white.
//!
//! The paper just around the mark is the white reference, which removes the light's colour and
//! strength. The ink is then scaled by its own contrast, so that a faint print looks like a bold
//! one. What was divided out still matters, since a thin purple line under a warm lamp comes out
//! red. So the first and last columns hold the ink's strength and the paper's hue.

use std::ops::Range;
use std::sync::LazyLock;

use gamevision_core::nalgebra::Vector3;
use gamevision_core::{Result, resize};

use super::frame::Frame;
use super::pyramid::Pyramid;

/// A symbol lies along the rows.
const HEIGHT: usize = 24;
const WIDTH: usize = 40;

/// The network's input for ink of full strength.
const FULL_INK: f32 = 50.0;

/// How far the patch reaches along and across, in the frame's units.
const REACH: [f32; 2] = [1.5, 1.85];

/// The radii between which there is mostly paper. Inside the first is the symbol.
const RING: Range<f32> = 1.15..1.7;

/// Added to the contrast before dividing by it, so that the grain of blank paper stays faint.
const CONTRAST_FLOOR: f32 = 0.12;

static AROUND: LazyLock<Vec<usize>> = LazyLock::new(|| pixels_between(RING));
static INSIDE: LazyLock<Vec<usize>> = LazyLock::new(|| pixels_between(0.0..RING.start));

/// Red, green and blue.
pub(crate) type Rgb = Vector3<f32>;

/// A mark as ink on white.
pub(crate) struct Patch {
    /// For each pixel: darkness, red against green, and blue against yellow.
    pub(crate) values: Vec<i8>,
    /// The paper's colour, from 0 to 255.
    pub(crate) paper: Rgb,
    /// The part of each channel that the strongest ink absorbs.
    pub(crate) ink: Rgb,
}

impl Patch {
    pub(crate) fn new(pyramid: &Pyramid, frame: &Frame) -> Result<Self> {
        // Each pixel is the mean of four samples, so that no thin line falls between them.
        let fine = pyramid.sample(&frame.stretched(REACH[0], REACH[1]), 2 * WIDTH, 2 * HEIGHT);
        let coarse = resize::shrink_rgb(fine.view(), 2)?;
        let pixels: &[[u8; 3]] = coarse.as_slice().unwrap_or_default().as_chunks().0;
        // The darker half may be a neighbour, a shadow or the table; the brightest is glare or halo.
        let brightness = |pixel: [u8; 3]| pixel.map(u32::from).iter().sum();
        let paper = mean_between(pixels, &AROUND, brightness, 0.45..0.85).add_scalar(1.0);
        let (gain, white) = (paper.map(f32::recip), paper.map(|value| value as u8));
        let absorbed = |pixel: Rgb| (-pixel.component_mul(&gain)).add_scalar(1.0);
        let contrast =
            |pixel: [u8; 3]| (0..3).map(|c| u32::from(pixel[c].abs_diff(white[c]))).sum();
        let ink = absorbed(mean_between(pixels, &INSIDE, contrast, 0.85..1.0));
        let scale = 1.0 / (ink.amax() + CONTRAST_FLOOR);
        let encode = |darkness: f32, absorbed: Rgb| {
            // Hue differences are smaller than those in lightness, and cameras blur them more.
            let [warm, cool] = hue(2.0 * absorbed);
            [darkness, warm, cool].map(|value| (FULL_INK * value) as i8)
        };
        let inks = pixels.iter().map(|pixel| scale * absorbed(pixel.map(f32::from).into()));
        let mut values: Vec<_> = inks.map(|ink| encode(ink.sum() / 3.0, ink)).collect();
        let legend = encode(ink.amax(), -paper / paper.max());
        for row in values.as_chunks_mut::<WIDTH>().0 {
            (row[0], row[WIDTH - 1]) = (legend, legend);
        }
        Ok(Self { values: values.into_flattened(), paper, ink })
    }
}

/// How red rather than green, and how blue rather than yellow, an ink is that absorbs this much.
pub(crate) fn hue(absorbed: Rgb) -> [f32; 2] {
    [absorbed.y - absorbed.x, (absorbed.x + absorbed.y) / 2.0 - absorbed.z]
}

/// The indices of the pixels at these distances from the middle, in the frame's units.
fn pixels_between(radii: Range<f32>) -> Vec<usize> {
    let offset = |at: usize, side: usize| (2 * at + 1) as f32 / side as f32 - 1.0;
    let radius = |index: usize| {
        let (x, y) = (offset(index % WIDTH, WIDTH), offset(index / WIDTH, HEIGHT));
        ((REACH[0] * x).powi(2) + (REACH[1] * y).powi(2)).sqrt()
    };
    (0..WIDTH * HEIGHT).filter(|&index| radii.contains(&radius(index))).collect()
}

/// The mean of the `chosen` pixels that lie between two quantiles of `key`, which is below 768.
fn mean_between(
    pixels: &[[u8; 3]],
    chosen: &[usize],
    key: impl Fn([u8; 3]) -> u32,
    quantiles: Range<f32>,
) -> Rgb {
    let mut bins = [[0_u32; 4]; 768 / 4];
    for &index in chosen {
        let ([red, green, blue], bin) = (pixels[index], &mut bins[key(pixels[index]) as usize / 4]);
        *bin = std::array::from_fn(|i| bin[i] + u32::from([red, green, blue, 1][i]));
    }
    let [from, to] = [quantiles.start, quantiles.end].map(|part| part * chosen.len() as f32);
    let (mut sum, mut below) = (Rgb::zeros(), 0.0);
    for [red, green, blue, count] in bins.into_iter().filter(|bin| bin[3] > 0) {
        let above = below + count as f32;
        let share = (above.min(to) - from.max(below)).max(0.0) / count as f32;
        sum += share * Rgb::new(red as f32, green as f32, blue as f32);
        below = above;
    }
    sum / (to - from)
}
