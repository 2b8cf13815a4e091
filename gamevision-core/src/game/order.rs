//! Reading order.

use crate::geometry::Rect;
use crate::statistics::sort_by_number;

/// Sorts into rows, each from the left. A row has all whose middles are level with its highest.
pub fn sort_for_reading<T>(mut items: &mut [T], bounds: impl Fn(&T) -> Rect) {
    sort_by_number(items, |item| bounds(item).center().y);
    while let Some(highest) = items.first().map(&bounds) {
        let beside =
            items[1..].partition_point(|item| bounds(item).center().y < highest.bottom() as f32);
        let (row, rest) = items.split_at_mut(1 + beside);
        sort_by_number(row, |item| bounds(item).center().x);
        items = rest;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rows_of_a_tilted_page_are_kept_together() {
        let in_order = [(0, 30), (120, 15), (240, 0), (10, 150), (130, 135)];
        let mut corners = [3, 2, 4, 0, 1].map(|index| in_order[index]);
        sort_for_reading(&mut corners, |&(x, y)| Rect::new(x, y, 100, 100));
        assert_eq!(corners, in_order);
    }
}
