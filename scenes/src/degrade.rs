//! What happens to a picture on its way to us: shrinking, recompression, a camera.

use fastrand::Rng;
use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};
use nalgebra::{Matrix3, Point2, Vector2};

const TILT_DEGREES: f32 = 5.0;
/// How much wider the near edge of a photographed picture is than the far one.
const KEYSTONE: f32 = 0.1;
/// The canvas grows by this factor, so that the tilted picture stays whole.
const ROOM: f32 = 1.1;
const BLUR_SIGMA: f32 = 0.9;
/// The light in the darkest corner, as a part of that in the brightest.
const DIMMEST: f32 = 0.6;
/// The most that noise adds to or takes from a channel.
const NOISE: f32 = 4.0;
const TABLE: Rgb<u8> = Rgb([96, 88, 80]);

/// The picture as a JPEG file.
///
/// # Panics
/// When a side is zero or above JPEG's 65,535.
pub fn jpeg_file(picture: &RgbImage, quality: u8) -> Vec<u8> {
    let mut file = Vec::new();
    let encoder = JpegEncoder::new_with_quality(&mut file, quality);
    picture.write_with_encoder(encoder).expect("JPEG holds a picture of this size");
    file
}

/// The picture saved as JPEG and opened again.
///
/// # Panics
/// As [`jpeg_file`].
pub fn recompressed(picture: &RgbImage, quality: u8) -> RgbImage {
    image::load_from_memory(&jpeg_file(picture, quality)).expect("it was just encoded").into_rgb8()
}

/// Like [`recompressed`], with colour at half the resolution, as cameras and messengers save it.
///
/// # Panics
/// As [`jpeg_file`].
pub fn subsampled(picture: &RgbImage, quality: u8) -> RgbImage {
    let mut file = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut file, quality);
    encoder.set_sampling_factor(jpeg_encoder::SamplingFactor::R_4_2_0);
    let [width, height] = [picture.width(), picture.height()].map(|side| side as u16);
    let encoded = encoder.encode(picture, width, height, jpeg_encoder::ColorType::Rgb);
    encoded.expect("JPEG holds a picture of this size");
    image::load_from_memory(&file).expect("it was just encoded").into_rgb8()
}

/// The picture at `factor` times its size.
pub fn scaled(picture: &RgbImage, factor: f32) -> RgbImage {
    let side = |length: u32| ((length as f32 * factor).round() as u32).max(1);
    imageops::resize(picture, side(picture.width()), side(picture.height()), FilterType::Triangle)
}

/// The picture as a hand-held camera sees it on a table: tilted by 5 degrees, keystoned, blurred,
/// unevenly lit and noisy. The seed chooses the directions.
pub fn photographed(picture: &RgbImage, seed: u64) -> RgbImage {
    let mut rng = Rng::with_seed(seed);
    let mut sign = || if rng.bool() { 1.0 } else { -1.0 };
    let slanted = slanted(picture, sign() * TILT_DEGREES, sign() * KEYSTONE);
    let falloff = Vector2::new(sign() / slanted.width() as f32, sign() / slanted.height() as f32);
    let middle = Vector2::new(slanted.width() as f32, slanted.height() as f32) / 2.0;
    let mut photo = imageops::blur(&slanted, BLUR_SIGMA);
    for (x, y, pixel) in photo.enumerate_pixels_mut() {
        let shade = (1.0 + falloff.dot(&(Vector2::new(x as f32, y as f32) - middle))) / 2.0;
        let light = 1.0 - (1.0 - DIMMEST) * shade;
        let noise = NOISE * (rng.f32() - rng.f32());
        pixel.0 = pixel.0.map(|value| (f32::from(value) * light + noise).round() as u8);
    }
    photo
}

/// The picture turned by `degrees`, with its bottom edge about `keystone` wider than its top, on a
/// table that shows all of it.
pub fn slanted(picture: &RgbImage, degrees: f32, keystone: f32) -> RgbImage {
    let size = Vector2::new(picture.width() as f32, picture.height() as f32);
    let mut lean = Matrix3::identity();
    lean.m32 = keystone / size.y;
    let turn = Matrix3::new_rotation(degrees.to_radians());
    let canvas = ROOM * turn.abs().transform_vector(&size);
    let to_source = Matrix3::new_translation(&(size / 2.0))
        * lean
        * turn
        * Matrix3::new_translation(&(-canvas / 2.0));
    RgbImage::from_fn(canvas.x as u32, canvas.y as u32, |x, y| {
        let source = to_source.transform_point(&Point2::new(x as f32, y as f32));
        imageops::interpolate_bilinear(picture, source.x, source.y).unwrap_or(TABLE)
    })
}
