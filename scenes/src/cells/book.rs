//! A page of a puzzle book in a phone's photo: plain capitals, each only a few soft pixels high.

use fastrand::Rng;
use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};
use tiny_skia::Transform;

use super::{Content, Layout, Place};
use crate::camera::Camera;
use crate::chance::Draws;
use crate::library::Library;
use crate::paint::{Sheet, contrast, mix};
use crate::wear::grain;

/// Letters that blur into each other come more often.
const ALIKE: &str = "BCDEFGHMNOQRSUY";

pub(super) fn page(library: &Library, rng: &mut Rng) -> (RgbImage, Vec<Place>, f32) {
    let layout = Layout::random([5; 2], rng.within(11.0..18.0), rng);
    let ([width, height], side) = (layout.size(), layout.pitch[0].max(layout.pitch[1]));
    let (paper, ink) = (rng.color(20.0..60.0, 0.0..0.1, 0.7..1.0), [rng.u8(..90); 3]);
    let mut sheet = Sheet::new(width, height, paper);
    let print = |center @ [x, y]: [f32; 2]| {
        let letter = if rng.bool() { rng.character(ALIKE) } else { rng.uppercase() };
        let path = library.face(rng).path(&letter.to_string(), layout.height)?;
        let path = path.transform(Transform::from_translate(x, y))?;
        let bounds =
            path.compute_tight_bounds().filter(|ink| ink.width() < 0.7 * layout.pitch[0])?;
        sheet.fill(&Some(path), ink);
        Some(Place {
            content: Content::Character(letter),
            center,
            side,
            ink_center: [
                bounds.left().midpoint(bounds.right()),
                bounds.top().midpoint(bounds.bottom()),
            ],
            ink_size: [bounds.width(), bounds.height()],
            is_crowded: false,
        })
    };
    let places = layout.centers().filter_map(print).collect();
    let mut picture = sheet.into_picture();

    // Rough paper takes more ink here than there.
    let mut taken = RgbImage::from_pixel(width, height, Rgb([170; 3]));
    grain(&mut taken, rng.within(10.0..85.0), layout.height * rng.scale(0.12..0.5), rng);
    for (pixel, taken) in picture.pixels_mut().zip(taken.pixels()) {
        pixel.0 = mix(paper, pixel.0, f32::from(taken[0]) / 255.0);
    }
    (photographed(&picture, layout.height, contrast(paper, ink), rng), places, layout.height)
}

/// The picture, whose letters are `detail` high, as a camera that is far away sees it, at its old size.
fn photographed(picture: &RgbImage, detail: f32, contrast: f32, rng: &mut Rng) -> RgbImage {
    let (seen, (width, height)) = (rng.scale(5.5..12.0), picture.dimensions());
    let [columns, rows] = [width, height].map(|side| (side as f32 * seen / detail) as u32);
    let mut small = imageops::resize(picture, columns, rows, FilterType::Triangle);
    let camera = Camera {
        blur: [(); 2].map(|()| seen * rng.within(0.03..0.09)),
        sharpening: rng.sometimes(0.5, 0.0..1.5),
        noise: contrast * rng.within(0.0..0.06),
        quality: rng.bool().then(|| rng.u8(60..96)),
        ..Camera::default()
    };
    // A phone smooths its noise into blotches.
    grain(&mut small, contrast * rng.within(0.0..0.05), rng.scale(1.0..3.0), rng);
    let filter = *rng.pick(&[FilterType::Triangle, FilterType::CatmullRom]);
    imageops::resize(&camera.shoot(&small, 6.0 * seen, rng), width, height, filter)
}
