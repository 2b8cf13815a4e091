//! Simulated games: levels that fade in, a clock that never rests, and a screen with a button
//! between levels. Time passes by a frame with each screenshot, so a busy machine changes nothing.

pub(crate) mod tents;
pub(crate) mod words;

use std::sync::{Arc, Mutex};

use gamevision_adb::image::{RgbImage, imageops};
use gamevision_scenes::fonts::Face;
use gamevision_scenes::paint::{Sheet, rectangle};
use gamevision_stand_in::{Android, App, Model, Touch};

const FADE_FRAMES: usize = 4;
/// How far a finger moves before a drag starts: 8 dp, on a small screen.
const TOUCH_SLOP: f32 = 8.0;
const BUTTON_SIZE: [f32; 2] = [200.0, 70.0];

pub(crate) trait Level: Send + 'static {
    fn picture(&self) -> RgbImage;

    /// Takes a stroke: where the finger landed and moved. Like many games, it ignores the lift.
    fn stroke(&mut self, points: &[[f32; 2]]);

    fn is_won(&self) -> bool;
}

pub(crate) struct Game<L> {
    pub(crate) levels: Vec<L>,
    /// Strokes made during a change of screens, or beside the button.
    pub(crate) strays: usize,
    /// For how many frames a solved board stays before the screen between levels comes.
    pub(crate) lingers: usize,
    /// Another app's screen, which comes up after so many strokes. Strokes on it are strays.
    pub(crate) interruption: Option<(usize, RgbImage)>,
    /// For how many frames it stays.
    pub(crate) interruption_frames: usize,
    /// How many of the frames of a solved board are left.
    lingering: usize,
    current: usize,
    shown: RgbImage,
    /// What a fade leads to, how long it has to go, and whether that is another screen.
    target: RgbImage,
    frames_left: usize,
    is_changing: bool,
    stroke: Vec<[f32; 2]>,
    clock: u8,
}

impl<L: Level> Game<L> {
    /// The game, and a device that runs it.
    pub(crate) fn start(model: Model, levels: Vec<L>) -> (Arc<Mutex<Self>>, Android) {
        let (shown, target) = (levels[0].picture(), levels[0].picture());
        let (strays, current, frames_left, is_changing, stroke, clock) = Default::default();
        let game = Self {
            levels,
            strays,
            lingers: 0,
            interruption: None,
            interruption_frames: usize::MAX,
            lingering: 0,
            current,
            shown,
            target,
            frames_left,
            is_changing,
            stroke,
            clock,
        };
        let game = Arc::new(Mutex::new(game));
        (Arc::clone(&game), Android::new(model, game))
    }

    pub(crate) fn is_cleared(&self) -> bool {
        self.levels.iter().all(Level::is_won)
    }

    fn fade_to(&mut self, target: RgbImage, is_changing: bool) {
        if self.shown.dimensions() != target.dimensions() {
            self.shown = RgbImage::new(target.width(), target.height());
        }
        (self.target, self.frames_left, self.is_changing) = (target, FADE_FRAMES, is_changing);
    }

    fn advance_fade(&mut self) {
        if self.lingering == 1 {
            self.fade_to(level_complete(self.shown.dimensions()), true);
        }
        self.lingering = self.lingering.saturating_sub(1);
        self.frames_left = self.frames_left.saturating_sub(1);
        if self.frames_left == 0 {
            return self.shown.clone_from(&self.target);
        }
        for (shown, &target) in self.shown.iter_mut().zip(self.target.iter()) {
            *shown = shown.midpoint(target);
        }
    }

    fn lift(&mut self) {
        let stroke = std::mem::take(&mut self.stroke);
        match &mut self.interruption {
            Some((0, _)) => return self.strays += 1,
            Some((strokes, _)) => *strokes -= 1,
            None => {}
        }
        let is_blocked = self.is_changing && self.frames_left > 0;
        let level = &mut self.levels[self.current];
        if !is_blocked && !level.is_won() {
            level.stroke(&stroke);
            let (picture, is_won) = (level.picture(), level.is_won());
            self.lingering = if is_won { self.lingers } else { 0 };
            let goes = is_won && self.lingers == 0;
            self.fade_to(if goes { level_complete(picture.dimensions()) } else { picture }, goes);
        } else if !is_blocked && is_on_button(stroke[0], self.shown.dimensions()) {
            self.current += 1;
            self.fade_to(self.levels[self.current].picture(), true);
        } else {
            self.strays += 1;
        }
    }
}

impl<L: Level> App for Game<L> {
    fn picture(&mut self) -> RgbImage {
        self.interruption.take_if(|_| self.interruption_frames == 0);
        if let Some((0, screen)) = &self.interruption {
            self.interruption_frames -= 1;
            return screen.clone();
        }
        self.advance_fade();
        let mut picture = self.shown.clone();
        self.clock = self.clock.wrapping_add(37);
        imageops::replace(&mut picture, &RgbImage::from_pixel(4, 4, [self.clock; 3].into()), 0, 0);
        picture
    }

    fn touch(&mut self, touch: Touch, at: [f32; 2]) {
        if touch == Touch::Up { self.lift() } else { self.stroke.push(at) }
    }
}

/// A stroke as Jetpack Compose reports it: from where the finger had left the slop behind.
pub(crate) fn past_slop(points: &[[f32; 2]]) -> &[[f32; 2]] {
    let is_past = |[x, y]: &[f32; 2]| (x - points[0][0]).hypot(y - points[0][1]) > TOUCH_SLOP;
    &points[points.iter().position(is_past).unwrap_or(0)..]
}

/// The picture that a user would cut from the screen between levels.
pub(crate) fn next_button() -> RgbImage {
    button("NEXT")
}

fn button(label: &str) -> RgbImage {
    let [width, height] = BUTTON_SIZE;
    let mut sheet = Sheet::new(width as u32, height as u32, [30, 60, 90]);
    sheet.fill(&rectangle([4.0, 4.0], [width - 8.0, height - 8.0], 16.0), [240, 170, 40]);
    sheet.text(label, Face::SansBold, [width / 2.0, height / 2.0], 26.0, [40, 30, 10]);
    sheet.into_picture()
}

fn button_center((width, height): (u32, u32)) -> [f32; 2] {
    [width as f32 / 2.0, height as f32 * 0.6]
}

fn is_on_button(at: [f32; 2], size: (u32, u32)) -> bool {
    (0..2).all(|axis| (at[axis] - button_center(size)[axis]).abs() < BUTTON_SIZE[axis] / 2.0)
}

/// What another app shows, over a screen of this size.
pub(crate) fn message((width, height): (u32, u32)) -> RgbImage {
    let mut sheet = Sheet::new(width, height, [255; 3]);
    let middle = [width as f32 / 2.0, height as f32 / 2.0];
    sheet.text("Your code is 123456", Face::SansBold, middle, 20.0, [0; 3]);
    sheet.into_picture()
}

/// A heading, the button, and under it another like it that must not be tapped.
pub(crate) fn level_complete((width, height): (u32, u32)) -> RgbImage {
    let [x, y] = button_center((width, height));
    let mut sheet = Sheet::new(width, height, [30, 60, 90]);
    sheet.text("LEVEL COMPLETE", Face::SansBold, [x, y / 2.0], 28.0, [255; 3]);
    let mut picture = sheet.into_picture();
    for (label, down) in [("NEXT", -0.5), ("MENU", 0.7)] {
        let [left, top] = [x - BUTTON_SIZE[0] / 2.0, y + down * BUTTON_SIZE[1]];
        imageops::replace(&mut picture, &button(label), left as i64, top as i64);
    }
    picture
}
