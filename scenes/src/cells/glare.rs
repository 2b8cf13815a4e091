//! A lamp's reflection, which pales the letters around it and burns out those in its middle.

use fastrand::Rng;
use image::RgbImage;

use super::{Content, Layout, Place};
use crate::chance::Draws;
use crate::paint::{Position, mix};

/// A letter is read through less glare than the first share, and is gone under more than the second.
const DAZZLING: [f32; 2] = [0.7, 0.97];

pub(super) fn burn(
    picture: &mut RgbImage,
    layout: &Layout,
    places: &mut Vec<Place>,
    rng: &mut Rng,
) {
    let Some(near) = rng.choice(places.iter()).map(|place| place.center) else { return };
    let middle = near.map(|at| at + rng.around(0.4 * layout.unit()));
    let radii = [rng.scale(0.5..1.5) * layout.height; 2].map(|radius| radius * rng.scale(0.8..1.5));
    let (fringe, light) = (rng.scale(0.3..2.0), [rng.u8(240..); 3]);
    let glare = |[x, y]: Position| {
        let distance = ((x - middle[0]) / radii[0]).hypot((y - middle[1]) / radii[1]);
        (1.0 - (distance - 1.0) / fringe).clamp(0.0, 1.0).powi(2)
    };
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        pixel.0 = mix(pixel.0, light, glare([x as f32, y as f32]));
    }
    places.retain_mut(|place| {
        let ([x, y], [wide, high]) = (place.ink_center, place.ink_size);
        let corners = [(-0.4, -0.4), (0.4, -0.4), (0.4, 0.4), (-0.4, 0.4), (0.0, 0.0)];
        let shares = corners.map(|(across, down)| glare([x + across * wide, y + down * high]));
        let is_gone = shares.iter().filter(|&&share| share > DAZZLING[1]).count() >= 2;
        if is_gone {
            place.content = Content::Covered;
        }
        is_gone || shares.iter().all(|&share| share < DAZZLING[0])
    });
}
