//! A straight edge through a line of cells: that of a panel, or of the picture itself.

use fastrand::Rng;
use image::RgbImage;

use super::{Layout, Place};
use crate::chance::Draws;
use crate::paint::{Sheet, rectangle};

/// Everything on one side of a level or upright line is hidden.
pub(super) struct Edge {
    axis: usize,
    at: f32,
    hides_start: bool,
    pub(super) is_panel: bool,
}

impl Edge {
    pub(super) fn random(layout: &Layout, rng: &mut Rng) -> Self {
        let (axis, hides_start) = (rng.usize(..2), rng.bool());
        let line = if hides_start { 0 } else { layout.counts()[axis] - 1 };
        let at = layout.middle(axis, line) + layout.height * rng.around(0.8);
        Self { axis, at, hides_start, is_panel: rng.bool() }
    }

    /// How much of a cell's ink is hidden, from 0 to 1.
    pub(super) fn hides(&self, place: &Place) -> f32 {
        let before = 0.5 + (self.at - place.ink_center[self.axis]) / place.ink_size[self.axis];
        if self.hides_start { before } else { 1.0 - before }.clamp(0.0, 1.0)
    }

    pub(super) fn paint_panel(&self, sheet: &mut Sheet, layout: &Layout, rng: &mut Rng) {
        let (mut corner, mut size) = ([0.0; 2], layout.size().map(|side| side as f32));
        if self.hides_start {
            size[self.axis] = self.at;
        } else {
            corner[self.axis] = self.at;
        }
        sheet.fill(&rectangle(corner, size, 0.0), rng.paper());
    }

    /// Repeats the last line of pixels, as sampling does past the edge of a picture.
    pub(super) fn crop(&self, picture: &mut RgbImage) {
        let size = [picture.width(), picture.height()];
        let last = (self.at as u32).min(size[self.axis] - 1);
        for (x, y) in (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y))) {
            let mut from = [x, y];
            let own = from[self.axis];
            from[self.axis] = if self.hides_start { own.max(last) } else { own.min(last) };
            picture[(x, y)] = picture[(from[0], from[1])];
        }
    }
}
