//! How much of the part of the screen that a bot watches has changed.

use std::hash::{DefaultHasher, Hash, Hasher};

use gamevision_core::geometry::Rect;
use gamevision_core::{pixels, play};
use image::RgbImage;

/// The whole of any screen.
pub(super) const ALL: Rect = Rect::new(0, 0, u32::MAX, u32::MAX);

/// A region is cut into so many tiles each way, to tell how much of it has changed.
const TILES: u32 = 8;

/// Whether it shows something else altogether: more than two thirds of its tiles differ. A few
/// moves change less, and a call, an advert or a dialog that dims the game changes more.
pub(super) fn is_replaced(region: Rect, before: &RgbImage, after: &RgbImage) -> bool {
    let region = region.intersection(Rect::new(0, 0, before.width(), before.height()));
    let x = |tile| region.x().saturating_add_unsigned(region.width() * tile / TILES);
    let y = |tile| region.y().saturating_add_unsigned(region.height() * tile / TILES);
    let tiles = (0..TILES).flat_map(|row| (0..TILES).map(move |column| (row, column)));
    let tiles =
        tiles.map(|(row, column)| Rect::from_edges(x(column), y(row), x(column + 1), y(row + 1)));
    let changed = tiles.filter(|&tile| play::has_changed(tile, before, after));
    3 * changed.count() as u32 > 2 * TILES * TILES
}

/// A hash of exactly what it shows of `screen`.
pub(super) fn fingerprint(region: Rect, screen: &RgbImage) -> u64 {
    let mut hasher = DefaultHasher::new();
    let shown = pixels::crop(pixels::rgb_view(screen), region);
    shown.outer_iter().for_each(|row| row.to_slice().hash(&mut hasher));
    hasher.finish()
}
