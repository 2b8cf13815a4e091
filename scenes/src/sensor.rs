//! What a camera's sensor and its software make of the light that reaches them.

use fastrand::Rng;
use image::RgbImage;
use nalgebra::{Matrix3, Vector3};

use crate::chance::Draws;
use crate::degrade::subsampled;

/// The picture with some camera's colours, tone curve and file format.
pub fn developed(mut picture: RgbImage, rng: &mut Rng) -> RgbImage {
    if rng.chance(0.08) {
        picture = demosaiced(&picture);
    }
    tone(&mut picture, rng);
    match rng.u8(..10) {
        0..5 => subsampled(&picture, rng.u8(55..96)),
        5 => subsampled(&picture, rng.u8(20..55)),
        _ => picture,
    }
}

/// Shifts hues a little, as lamps with gaps in their spectrum do, and bends the levels.
fn tone(picture: &mut RgbImage, rng: &mut Rng) {
    let (gamma, black) = (rng.around(0.45).exp(), rng.sometimes(0.4, -0.1..0.2));
    let level = |value: usize| black + (1.0 - black) * (value as f32 / 255.0).powf(gamma);
    let curve: [u8; 256] = std::array::from_fn(|value| (255.0 * level(value)).round() as u8);
    let leaks = Matrix3::from_fn(|_, _| rng.around(0.14));
    // Grey stays grey.
    let mixing = Matrix3::identity() + leaks - Matrix3::from_diagonal(&leaks.column_sum());
    for pixel in picture.pixels_mut() {
        let mixed = mixing * Vector3::from(pixel.0.map(f32::from));
        pixel.0 = [0, 1, 2].map(|channel| curve[usize::from((mixed[channel] + 0.5) as u8)]);
    }
}

/// A cheap sensor sees one colour at each pixel and takes the others from its neighbours, which
/// gives thin lines and fine stripes false colours.
fn demosaiced(picture: &RgbImage) -> RgbImage {
    let (width, height) = picture.dimensions();
    RgbImage::from_fn(width, height, |x, y| {
        let (mut sums, mut weights) = ([0; 3], [0; 3]);
        for near_y in y.saturating_sub(1)..(y + 2).min(height) {
            for near_x in x.saturating_sub(1)..(x + 2).min(width) {
                let channel = (near_x % 2 + near_y % 2) as usize;
                let weight = 1 << (3 * (u32::from(near_x == x) + u32::from(near_y == y)));
                sums[channel] += weight * u32::from(picture[(near_x, near_y)][channel]);
                weights[channel] += weight;
            }
        }
        [0, 1, 2].map(|channel| (sums[channel] / weights[channel].max(1)) as u8).into()
    })
}
