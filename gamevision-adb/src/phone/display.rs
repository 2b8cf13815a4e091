//! Maps a screenshot's pixels to the coordinates that `input` takes.
//!
//! They are the same unless `wm size` is overridden and the capture is of the physical panel. The
//! overriding display then stands in the middle of the panel, as large as fits.

use crate::gesture::Pixel;
use crate::{Error, Gesture, Result};

/// Width and height.
pub(super) type Size = [u32; 2];

#[derive(Clone, Copy, Debug)]
pub(super) struct TouchMap {
    capture: Size,
    touch: Size,
}

impl TouchMap {
    /// The map for captures of this size, on a device that answers `wm size` so.
    pub(super) fn new(capture: Size, wm_size: &str) -> Self {
        let turned = |[width, height]: Size| [height, width];
        let touch = match (size(wm_size, "Physical size:"), size(wm_size, "Override size:")) {
            (Some(physical), Some(logical)) if capture == physical => logical,
            (Some(physical), Some(logical)) if capture == turned(physical) => turned(logical),
            _ => capture,
        };
        Self { capture, touch }
    }

    pub(super) fn apply(self, gesture: &Gesture) -> Result<Gesture> {
        let mut mapped = gesture.clone();
        let points = match &mut mapped {
            Gesture::Tap { at } | Gesture::LongPress { at, .. } => vec![at],
            Gesture::Swipe { from, to, .. } => vec![from, to],
            Gesture::Drag { through } => through.iter_mut().collect(),
            Gesture::Key(_) => Vec::new(),
        };
        for point in points {
            *point =
                self.point(*point).ok_or_else(|| Error::OffScreen { gesture: gesture.clone() })?;
        }
        Ok(mapped)
    }

    fn point(self, pixel: Pixel) -> Option<Pixel> {
        let (capture, touch) = (self.capture.map(f64::from), self.touch.map(f64::from));
        let scale = (touch[0] / capture[0]).max(touch[1] / capture[1]);
        let along = |axis: usize| {
            let from_middle = f64::from(pixel[axis]) + 0.5 - capture[axis] / 2.0;
            let at = touch[axis] / 2.0 + from_middle * scale;
            (0.0..touch[axis]).contains(&at).then_some(at as i32)
        };
        Some([along(0)?, along(1)?])
    }
}

fn size(wm_size: &str, label: &str) -> Option<Size> {
    let (width, height) =
        wm_size.lines().find_map(|line| line.strip_prefix(label))?.split_once('x')?;
    Some([width.trim().parse().ok()?, height.trim().parse().ok()?])
}

#[cfg(test)]
mod tests {
    use super::*;

    const HALVED: &str = "Physical size: 1000x2000\r\nOverride size: 500x1000\r\n";

    #[test]
    fn only_a_capture_of_the_panel_is_scaled() {
        let map = |capture, wm_size| TouchMap::new(capture, wm_size).point([400, 800]);
        assert_eq!(map([1000, 2000], "Physical size: 1000x2000"), Some([400, 800]));
        assert_eq!(map([500, 1000], HALVED), Some([400, 800]));
        assert_eq!(map([1000, 2000], HALVED), Some([200, 400]));
        assert_eq!(map([2000, 1000], HALVED), Some([200, 400]));
    }

    #[test]
    fn the_bars_beside_an_override_of_another_shape_are_off_the_screen() {
        let map = TouchMap::new([1000, 2000], "Physical size: 1000x2000\nOverride size: 500x500");
        assert_eq!((map.point([0, 500]), map.point([0, 499])), (Some([0, 0]), None));
    }

    #[test]
    fn a_damaged_answer_maps_inside_its_screen_or_nowhere() {
        for bytes in crate::fuzz::damaged(HALVED.as_bytes()) {
            let map = TouchMap::new([1000, 2000], &String::from_utf8_lossy(&bytes));
            let is_inside = |[x, y]: Pixel| (x as u32) < map.touch[0] && (y as u32) < map.touch[1];
            assert!(map.point([999, 0]).is_none_or(is_inside));
        }
    }
}
