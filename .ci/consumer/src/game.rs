//! A simulated game as a device: levels, with a screen and a button between them.

use std::time::Duration;

use gamevision_adb::{Device, Gesture, Result};
use gamevision_core::draw::{Canvas, Color};
use gamevision_core::geometry::{Point, Rect};
use gamevision_core::image::{RgbImage, imageops};

const BUTTON: Rect = Rect::new(100, 200, 120, 50);

pub(crate) trait Level {
    fn picture(&self) -> RgbImage;

    /// Takes a tap, or the points of a drag.
    fn touch(&mut self, points: &[Point]);

    fn is_won(&self) -> bool;
}

pub(crate) struct Game<L> {
    levels: Vec<L>,
    current: usize,
}

impl<L: Level> Game<L> {
    pub(crate) fn new(levels: Vec<L>) -> Self {
        Self { levels, current: 0 }
    }

    pub(crate) fn is_cleared(&self) -> bool {
        self.levels.iter().all(Level::is_won)
    }
}

impl<L: Level> Device for Game<L> {
    fn screenshot(&mut self) -> Result<RgbImage> {
        let level = &self.levels[self.current];
        Ok(if level.is_won() { between_levels() } else { level.picture() })
    }

    fn perform(&mut self, gestures: &[Gesture]) -> Result<()> {
        for gesture in gestures {
            let point = |[x, y]: [i32; 2]| Point::new(x as f32, y as f32);
            let points: Vec<_> = gesture.points().into_iter().map(point).collect();
            let level = &mut self.levels[self.current];
            if level.is_won() {
                assert!(BUTTON.contains(points[0]), "{gesture} misses the button");
                self.current += 1;
            } else {
                level.touch(&points);
            }
        }
        Ok(())
    }

    fn pause(&mut self, _: Duration) {}
}

/// The picture that a user would cut from the screen between levels.
pub(crate) fn next_button() -> RgbImage {
    let (x, y) = (BUTTON.x() as u32, BUTTON.y() as u32);
    imageops::crop_imm(&between_levels(), x, y, BUTTON.width(), BUTTON.height()).to_image()
}

fn between_levels() -> RgbImage {
    let mut screen = RgbImage::from_pixel(320, 320, [30, 60, 90].into());
    Canvas::new(&mut screen).label("NEXT", BUTTON.center(), 20.0, Color::rgb(240, 170, 40));
    screen
}
