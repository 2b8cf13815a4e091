//! A part of the screen, and whether it differs between two screenshots.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use image::RgbImage;

/// Screenshots are lossless, so only dithering moves a still channel, by a level or two.
const NOISE_LEVELS: u8 = 3;

/// A region is cut into so many tiles each way, to tell how much of it has changed.
const TILES: u32 = 8;

/// An upright rectangle of a screenshot's pixels. What lies outside the screen is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    start: [u32; 2],
    end: [u32; 2],
}

impl Region {
    /// The whole of any screen.
    pub const ALL: Self = Self { start: [0; 2], end: [u32::MAX; 2] };

    /// The smallest region that holds `points`, such as a board's corners. It is empty if there
    /// are none.
    pub fn around(points: impl IntoIterator<Item: Into<[f32; 2]>>) -> Self {
        let mut region = Self { start: [u32::MAX; 2], end: [0; 2] };
        for point in points {
            for (axis, value) in point.into().into_iter().enumerate() {
                region.start[axis] = region.start[axis].min(value.round() as u32);
                region.end[axis] = region.end[axis].max((value.round() + 1.0) as u32);
            }
        }
        region
    }

    /// Whether anything visible inside it differs. Screens of different sizes always do.
    pub fn differs(self, before: &RgbImage, after: &RgbImage) -> bool {
        let row_differs = |span: Range<usize>| {
            let pairs = before.as_raw()[span.clone()].iter().zip(&after.as_raw()[span]);
            pairs.map(|(a, &b)| a.abs_diff(b)).fold(0, u8::max) > NOISE_LEVELS
        };
        before.dimensions() != after.dimensions() || self.rows(before).any(row_differs)
    }

    /// Whether it shows something else altogether: more than two thirds of its tiles differ. A few
    /// moves change less, and a call, an advert or a dialog that dims the game changes more.
    pub(super) fn is_replaced(self, before: &RgbImage, after: &RgbImage) -> bool {
        let size = [before.width(), before.height()];
        let corner = |tile: [u32; 2]| {
            let length =
                |axis: usize| self.end[axis].min(size[axis]).saturating_sub(self.start[axis]);
            [0, 1].map(|axis| self.start[axis] + length(axis) * tile[axis] / TILES)
        };
        let tiles = (0..TILES).flat_map(|y| (0..TILES).map(move |x| [x, y]));
        let tiles = tiles.map(|[x, y]| Self { start: corner([x, y]), end: corner([x + 1, y + 1]) });
        3 * tiles.filter(|tile| tile.differs(before, after)).count() as u32 > 2 * TILES * TILES
    }

    /// A hash of exactly what it shows of `screen`.
    pub(super) fn fingerprint(self, screen: &RgbImage) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.rows(screen).for_each(|span| screen.as_raw()[span].hash(&mut hasher));
        hasher.finish()
    }

    /// Where each of its rows lies among the screen's values.
    fn rows(self, screen: &RgbImage) -> impl Iterator<Item = Range<usize>> + use<> {
        let (width, height) = screen.dimensions();
        let offset = move |x: u32, y: u32| 3 * (y as usize * width as usize + x as usize);
        let (left, right) = (self.start[0], self.end[0].min(width));
        let rows = (self.start[1]..self.end[1].min(height)).filter(move |_| left < right);
        rows.map(move |y| offset(left, y)..offset(right, y))
    }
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
        let region = Region::around([[-5.0, 2.0], [3.0, 99.0]]);
        assert!(region.differs(&before, &with(3, 5, 40)));
        assert!(!region.differs(&before, &with(4, 5, 40)));
        assert!(!region.differs(&before, &with(3, 1, 40)));
        assert!(!region.differs(&before, &with(3, 5, NOISE_LEVELS)));
        assert!(region.differs(&before, &RgbImage::new(6, 8)));
        assert!(!Region::around([[50.0, f32::NAN]]).differs(&before, &with(0, 0, 40)));
    }
}
