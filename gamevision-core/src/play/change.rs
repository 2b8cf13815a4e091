//! Whether a part of the screen differs between two screenshots.

use image::RgbImage;

use crate::geometry::Rect;
use crate::pixels;

/// Screenshots are lossless, so only dithering moves a still channel, by a level or two.
const NOISE_LEVELS: u8 = 3;

/// Whether anything visible differs within `area`, of which what lies outside the screen is
/// ignored. Screens of different sizes always differ.
pub fn has_changed(area: Rect, before: &RgbImage, after: &RgbImage) -> bool {
    let [old, new] = [before, after].map(|screen| pixels::crop(pixels::rgb_view(screen), area));
    before.dimensions() != after.dimensions()
        || old.outer_iter().zip(new.outer_iter()).any(|(old, new)| {
            let [old, new] = [old, new].map(|row| row.to_slice().unwrap_or_default());
            old.iter().zip(new).map(|(old, &new)| old.abs_diff(new)).fold(0, u8::max) > NOISE_LEVELS
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_visible_change_inside_counts() {
        let before = RgbImage::new(8, 6);
        let with = |x, y, level| {
            let mut after = before.clone();
            after[(x, y)].0[2] = level;
            after
        };
        let area = Rect::from_edges(-5, 2, 4, 100);
        assert!(has_changed(area, &before, &with(3, 5, 40)));
        assert!(!has_changed(area, &before, &with(4, 5, 40)));
        assert!(!has_changed(area, &before, &with(3, 1, 40)));
        assert!(!has_changed(area, &before, &with(3, 5, NOISE_LEVELS)));
        assert!(has_changed(area, &before, &RgbImage::new(6, 8)));
        assert!(!has_changed(Rect::around([[50.0, f32::NAN].into()]), &before, &with(0, 0, 40)));
    }
}
