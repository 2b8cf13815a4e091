//! What print, screens and cameras do to a picture without moving anything in it.

use std::f32::consts::TAU;

use fastrand::Rng;
use image::RgbImage;
use image::imageops::{self, BiLevel};

use crate::camera::Camera;
use crate::chance::Draws;
use crate::degrade::{recompressed, subsampled};
use crate::paint::{luma, mix};
use crate::sensor;

/// A screenshot, a scan or a photo of `picture`, of which the worst is hard for a person to read.
/// `detail` is the height in pixels of what must stay legible, and `contrast` its contrast in levels.
pub fn worn(mut picture: RgbImage, detail: f32, contrast: f32, rng: &mut Rng) -> RgbImage {
    let noise = contrast * (detail / 60.0).min(0.4);
    let least_quality = (90.0 - 0.03 * detail * contrast).clamp(15.0, 80.0) as u8;
    match rng.u8(..100) {
        0..20 => return picture,
        20..36 => return recompressed(&picture, rng.u8(least_quality..96)),
        36..40 if detail > 14.0 && contrast > 90.0 => dither(&mut picture, rng),
        40..45 => speckle(&mut picture, rng.f32() * noise / 300.0, rng),
        45..52 => moire(&mut picture, rng.within(0.2..1.0) * noise, rng),
        52..70 => grain(&mut picture, rng.f32() * noise, rng.scale(1.0..detail.max(2.0)), rng),
        _ => {}
    }
    let mut camera = Camera::random(rng, 8.0 * detail);
    let focus = 0.3 + detail * rng.f32().powi(2) * (contrast / 1000.0).clamp(0.04, 0.115);
    camera.blur = [(); 2].map(|()| focus * rng.within(0.75..1.1));
    camera.noise = camera.noise.min(noise / 2.0);
    camera.shadow *= (contrast / 100.0).min(1.0);
    camera.glare *= (contrast / 255.0).min(0.7);
    camera.quality = camera.quality.map(|_| rng.u8(least_quality..96));
    camera.shoot(&picture, 6.0 * detail, rng)
}

/// Like [`worn`], with more that goes wrong: glare that burns out, over-exposure, a screen's flicker,
/// photocopies, and soft, pale photos.
pub fn harsh(mut picture: RgbImage, detail: f32, contrast: f32, rng: &mut Rng) -> RgbImage {
    let blur = detail * (contrast / 900.0).clamp(0.04, 0.13);
    match rng.u8(..100) {
        0..50 => return worn(picture, detail, contrast, rng),
        50..58 => return picture,
        58..64 => {
            return subsampled(
                &picture,
                rng.u8((80.0 - 0.025 * detail * contrast).clamp(8.0, 70.0) as u8..90),
            );
        }
        64..70 if contrast > 80.0 => return photocopied(&picture, blur, rng),
        70..75 => flicker(&mut picture, detail * rng.scale(0.5..12.0), rng),
        75..85 => {
            let camera = Camera {
                blur: [(); 2].map(|()| blur * rng.within(0.65..1.15)),
                ..Camera::default()
            };
            picture = camera.shoot(&picture, 6.0 * detail, rng);
            grain(
                &mut picture,
                contrast * rng.within(0.02..0.1),
                detail * rng.scale(0.08..0.5).max(1.0 / detail),
                rng,
            );
            let (paleness, paper) = (rng.within(0.0..0.65), [rng.u8(170..); 3]);
            picture.pixels_mut().for_each(|pixel| pixel.0 = mix(pixel.0, paper, paleness));
            return if rng.bool() { subsampled(&picture, rng.u8(60..96)) } else { picture };
        }
        _ => {}
    }
    let mut camera = Camera::harsh(rng, 8.0 * detail, 0.7 * blur);
    camera.noise = camera.noise.min(contrast * detail / 150.0);
    sensor::developed(camera.shoot(&picture, 6.0 * detail, rng), rng)
}

/// In black and white, with strokes that have spread or broken.
pub fn photocopied(picture: &RgbImage, blur: f32, rng: &mut Rng) -> RgbImage {
    let camera = Camera {
        blur: [blur * rng.within(0.2..0.6); 2],
        saturation: 0.0,
        noise: rng.within(0.0..12.0),
        falloff: 0.0,
        ..Camera::default()
    };
    let mut copy = camera.shoot(picture, 1.0, rng);
    let (darkest, lightest) = copy
        .pixels()
        .fold((u8::MAX, 0), |(low, high), pixel| (low.min(pixel[1]), high.max(pixel[1])));
    let range = f32::from(lightest - darkest).max(1.0);
    let (level, gain) =
        (f32::from(darkest) + range * rng.within(0.45..0.75), rng.scale(2.0..20.0) / range);
    copy.pixels_mut().for_each(|pixel| {
        pixel.0 = [(255.0 * (0.5 + gain * (f32::from(pixel[1]) - level))) as u8; 3];
    });
    copy
}

/// Thin paper, through which this part of the ink on its `back` shows, mirrored and soft.
pub fn show_through(picture: &mut RgbImage, back: &RgbImage, strength: f32) {
    let back = imageops::blur(&imageops::grayscale(back), 1.2);
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let [level] = back[(back.width() - 1 - x % back.width(), y % back.height())].0;
        pixel.0 = mix(pixel.0, [0; 3], strength * (1.0 - f32::from(level) / 255.0));
    }
}

/// The dark bands of a screen that flickers while the shutter rolls.
pub fn flicker(picture: &mut RgbImage, period: f32, rng: &mut Rng) {
    let (sin, cos) = (rng.around(0.3) + rng.sometimes(0.3, 1.5..1.6)).sin_cos();
    let (depth, hardness) = (rng.within(0.1..0.55), rng.scale(1.0..6.0));
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let wave =
            4.0 * (((x as f32 * sin + y as f32 * cos) / period).rem_euclid(1.0) - 0.5).abs() - 1.0;
        let gain = 1.0 - depth * (0.5 + 0.5 * (hardness * wave).clamp(-1.0, 1.0));
        pixel.0 = pixel.0.map(|level| (f32::from(level) * gain) as u8);
    }
}

/// Black and white dots, as on electronic paper: in a fixed pattern, or by error diffusion.
pub fn dither(picture: &mut RgbImage, rng: &mut Rng) {
    const BAYER: [u8; 16] = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];
    let mut gray = imageops::grayscale(picture);
    if rng.bool() {
        imageops::dither(&mut gray, &BiLevel);
    }
    for ((x, y, pixel), level) in picture.enumerate_pixels_mut().zip(gray.pixels()) {
        let threshold = 16 * BAYER[(y % 4 * 4 + x % 4) as usize] + 8;
        pixel.0 = [if level[0] > threshold { u8::MAX } else { 0 }; 3];
    }
}

/// Blotches of up to `strength` levels, `size` pixels wide: newsprint, crumpled paper, wood.
pub fn grain(picture: &mut RgbImage, strength: f32, size: f32, rng: &mut Rng) {
    let tall = size * if rng.chance(0.3) { rng.scale(0.2..5.0) } else { 1.0 };
    let columns = (picture.width() as f32 / size) as usize + 2;
    let rows = (picture.height() as f32 / tall) as usize + 2;
    let knots: Vec<f32> = (0..rows * columns).map(|_| rng.around(strength)).collect();
    shift(picture, |x, y| {
        let (x, y) = (x / size, y / tall);
        let (first, right, down) = (y as usize * columns + x as usize, x.fract(), y.fract());
        let along = |at: usize| knots[at] + right * (knots[at + 1] - knots[at]);
        along(first) + down * (along(first + columns) - along(first))
    });
}

/// The bending stripes of a photographed screen.
pub fn moire(picture: &mut RgbImage, strength: f32, rng: &mut Rng) {
    let (sin, cos) = rng.within(0.0..TAU).sin_cos();
    let (rate, bend) = (TAU / rng.scale(2.5..20.0), rng.around(0.004));
    shift(picture, |x, y| strength * (rate * (x * cos + y * sin + bend * x * y)).sin());
}

/// A poor scan's dust, on this part of the pixels.
fn speckle(picture: &mut RgbImage, part: f32, rng: &mut Rng) {
    for pixel in picture.pixels_mut().filter(|_| rng.chance(part)) {
        pixel.0 = [if luma(pixel.0) > 128.0 { 30 } else { 225 }; 3];
    }
}

fn shift(picture: &mut RgbImage, levels: impl Fn(f32, f32) -> f32) {
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let change = levels(x as f32, y as f32);
        pixel.0 = pixel.0.map(|level| (f32::from(level) + change) as u8);
    }
}
