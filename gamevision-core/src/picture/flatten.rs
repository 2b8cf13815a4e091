//! From pixels as stored to pixels as shown: three opaque 8-bit channels of sRGB, the right way up.

use image::metadata::Orientation;
use image::{DynamicImage, RgbImage};
use moxcms::{ColorProfile, Layout};

use super::profile;
use crate::{orient, pixels};

/// A channel below this is dark enough to be seen on white.
const VISIBLE_ON_WHITE: u8 = 160;

pub(super) fn opaque(stored: DynamicImage, profile: Option<ColorProfile>) -> RgbImage {
    let (width, height) = (stored.width(), stored.height());
    let (mut values, layout) = if stored.has_alpha() {
        (stored.into_rgba8().into_raw(), Layout::Rgba)
    } else {
        (stored.into_rgb8().into_raw(), Layout::Rgb)
    };
    if let Some(profile) = profile {
        profile::to_srgb(profile, &mut values, layout, width as usize);
    }
    if layout == Layout::Rgba {
        drop_alpha(&mut values);
    }
    RgbImage::from_raw(width, height, values).expect("three values are left of each pixel")
}

fn drop_alpha(values: &mut Vec<u8>) {
    let pixels = values.len() / 4;
    let background = background(values.as_chunks().0);
    // Packed in place: a second buffer would cost more in page faults than all of this work.
    for index in 0..pixels {
        let mut pixel = [0; 4];
        pixel.copy_from_slice(&values[4 * index..][..4]);
        if let Some(background) = background.filter(|_| pixel[3] != u8::MAX) {
            pixel = pixel.map(|value| blend(value, background, pixel[3]));
        }
        values[3 * index..][..4].copy_from_slice(&pixel);
    }
    values.truncate(3 * pixels);
}

/// White, unless the picture is a light drawing made for a dark page. It is `None` if alpha is the
/// same everywhere: that draws nothing, and some programs leave it at zero.
fn background(pixels: &[[u8; 4]]) -> Option<u8> {
    pixels.iter().find(|pixel| pixel[3] != pixels[0][3])?;
    let shows_on_white =
        |&[r, g, b, alpha]: &[u8; 4]| alpha > u8::MAX / 2 && r.min(g).min(b) < VISIBLE_ON_WHITE;
    Some(if pixels.iter().any(shows_on_white) { u8::MAX } else { 0 })
}

fn blend(value: u8, background: u8, alpha: u8) -> u8 {
    let weigh = |value: u8, weight: u8| u32::from(value) * u32::from(weight);
    ((weigh(value, alpha) + weigh(background, u8::MAX - alpha) + 127) / 255) as u8
}

pub(super) fn upright(mut stored: RgbImage, orientation: Orientation) -> RgbImage {
    let row_length = stored.width().max(1) as usize;
    let pixels = stored.as_chunks_mut::<3>().0;
    match orientation {
        Orientation::NoTransforms => {}
        Orientation::Rotate180 => pixels.reverse(),
        Orientation::FlipHorizontal => pixels.chunks_mut(row_length).for_each(<[_]>::reverse),
        Orientation::FlipVertical => image::imageops::flip_vertical_in_place(&mut stored),
        // Rows and columns change places, which takes a second buffer.
        _ => {
            let turned = orient::apply_rgb(pixels::rgb_view(&stored), orientation);
            return turned.and_then(pixels::into_rgb_image).expect("it has three channels");
        }
    }
    stored
}

#[cfg(test)]
mod tests {
    use image::{Rgb, RgbaImage};

    use super::*;

    #[test]
    fn all_eight_orientations_agree_with_the_image_crate() {
        let stored = RgbImage::from_fn(131, 70, |x, y| Rgb([x as u8, y as u8, 0]));
        for orientation in (1..=8).filter_map(Orientation::from_exif) {
            let mut expected = DynamicImage::from(stored.clone());
            expected.apply_orientation(orientation);
            assert!(
                upright(stored.clone(), orientation) == expected.into_rgb8(),
                "{orientation:?}"
            );
        }
    }

    #[test]
    fn a_transparent_drawing_stays_visible_whatever_its_ink() {
        let flat = |values: [[u8; 4]; 3]| {
            opaque(RgbaImage::from_raw(3, 1, values.concat()).unwrap().into(), None).into_raw()
        };
        let dark_ink = flat([[0, 0, 0, 255], [0, 0, 0, 0], [0, 0, 0, 128]]);
        assert_eq!(dark_ink, [[0; 3], [255; 3], [127; 3]].concat());
        let light_ink = flat([[255; 4], [255, 255, 255, 0], [255, 255, 255, 128]]);
        assert_eq!(light_ink, [[255; 3], [0; 3], [128; 3]].concat());
    }
}
