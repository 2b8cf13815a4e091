//! Tells the spaces between words from the gaps between characters. Lengths are in line heights.

use crate::geometry::Rect;

/// A gap this much wider than the line's usual one is a space.
const SPACE: f32 = 0.25;
/// The widest that the usual gap is taken to be in a line too short to show it.
const WIDEST_GAP: f32 = 0.35;
/// Narrow characters stand in at least this much room.
const NARROWEST_ROOM: f32 = 0.3;

/// For each character, whether a space comes before it.
pub(super) fn find(boxes: &[Rect], height: f32) -> impl Iterator<Item = bool> + use<> {
    let room = |bounds: Rect| (bounds.width() as f32 / height).max(NARROWEST_ROOM);
    let gap = |a: Rect, b: Rect| (b.center().x - a.center().x) / height - (room(a) + room(b)) / 2.0;
    let gaps: Vec<f32> = boxes.windows(2).map(|pair| gap(pair[0], pair[1])).collect();
    let mut sorted = gaps.clone();
    sorted.sort_by(f32::total_cmp);
    let usual = match sorted[..] {
        [] => 0.0,
        [least] | [least, _] => least.min(WIDEST_GAP),
        _ => sorted[(sorted.len() - 1) / 2],
    };
    std::iter::once(false).chain(gaps.into_iter().map(move |gap| gap > usual.max(0.0) + SPACE))
}
