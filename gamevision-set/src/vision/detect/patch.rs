//! What the network is shown of a mark: a small rectified crop, as ink on white.
//!
//! The paper just around the mark is the white reference, which removes the light's colour and
//! strength. The ink is then scaled by its own contrast, so that a faint print looks like a bold one.

use gamevision_core::Result;
use gamevision_core::nalgebra::Vector3;

use super::frame::Frame;
use super::pyramid::Pyramid;

/// Rows, columns and channels. A symbol lies along the rows.
pub(crate) const SHAPE: [usize; 3] = [24, 40, 3];

/// The network's input for ink of full strength.
const FULL_INK: f32 = 50.0;

/// How far the patch reaches along and across, in the frame's units.
const REACH: [f32; 2] = [1.5, 1.85];

/// The radii between which there is mostly paper. Inside the first is the symbol.
const RING: [f32; 2] = [1.15, 1.7];

/// Added to the contrast before dividing by it, so that the grain of blank paper stays faint.
const CONTRAST_FLOOR: f32 = 0.12;

/// Hue differences are smaller than those in lightness, and cameras blur them more.
const COLOR_GAIN: f32 = 2.0;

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
        let pixels = sample(pyramid, frame)?;
        let within = |from: f32, to: f32| {
            let radii = from * from..to * to;
            let pixels = pixels.iter().enumerate();
            pixels
                .filter(move |(index, _)| radii.contains(&squared_radius(*index)))
                .map(|(_, &pixel)| pixel)
        };
        // The darker half may be a neighbour, a shadow or the table; the brightest is glare or halo.
        let paper = mean_between(within(RING[0], RING[1]), 0.45, 0.85).add_scalar(1.0);
        let gain = paper.map(f32::recip);
        let absorbed = |pixel: Rgb| (-pixel.component_mul(&gain)).add_scalar(1.0);
        let ink = absorbed(mean_between(within(0.0, RING[0]), 0.0, 0.15));
        let scale = 1.0 / (ink.max().max(0.0) + CONTRAST_FLOOR);
        let channels = |&pixel: &Rgb| {
            let ink = scale * absorbed(pixel);
            let [warm, cool] = hue(ink).map(|value| COLOR_GAIN * value);
            [ink.sum() / 3.0, warm, cool].map(|value| (FULL_INK * value) as i8)
        };
        let values = pixels.iter().map(channels).collect::<Vec<_>>().into_flattened();
        Ok(Self { values, paper, ink })
    }
}

/// How red rather than green, and how blue rather than yellow, an ink is that absorbs this much.
pub(crate) fn hue(absorbed: Rgb) -> [f32; 2] {
    [absorbed.y - absorbed.x, (absorbed.x + absorbed.y) / 2.0 - absorbed.z]
}

/// The patch's pixels, each the mean of four samples, so that no thin line falls between them.
fn sample(pyramid: &Pyramid, frame: &Frame) -> Result<Vec<Rgb>> {
    let [height, width, _] = SHAPE;
    let fine = pyramid.sample(&frame.stretched(REACH[0], REACH[1]), 2 * width, 2 * height)?;
    let fine = gamevision_core::resize::shrink_rgb(fine.view(), 2)?;
    let pixels: &[[u8; 3]] = fine.as_slice().unwrap_or_default().as_chunks().0;
    Ok(pixels.iter().map(|pixel| pixel.map(f32::from).into()).collect())
}

fn squared_radius(index: usize) -> f32 {
    let [height, width, _] = SHAPE;
    let offset = |at: usize, side: usize| (2 * at + 1) as f32 / side as f32 - 1.0;
    (REACH[0] * offset(index % width, width)).powi(2)
        + (REACH[1] * offset(index / width, height)).powi(2)
}

/// The mean of the pixels between two quantiles of brightness.
pub(crate) fn mean_between(pixels: impl Iterator<Item = Rgb>, from: f32, to: f32) -> Rgb {
    let mut pixels: Vec<(u32, Rgb)> = pixels.map(|pixel| (pixel.sum() as u32, pixel)).collect();
    let [from, to] = [from, to].map(|part| (part * pixels.len() as f32) as usize);
    pixels.select_nth_unstable_by_key(to, |pixel| pixel.0);
    pixels[..=to].select_nth_unstable_by_key(from, |pixel| pixel.0);
    pixels[from..=to].iter().map(|pixel| pixel.1).sum::<Rgb>() / (to + 1 - from) as f32
}
