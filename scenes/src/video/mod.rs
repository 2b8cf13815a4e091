//! Hand-held videos of a board that changes, with blur, glare and a passing hand between the changes.

mod boards;
mod shot;

use std::f32::consts::TAU;
use std::ops::Range;

use fastrand::Rng;
use image::RgbImage;
use nalgebra::{Point2, Similarity2, Vector2};

use self::shot::{Glare, Hand, Shot};
use crate::chance::Draws;
use crate::paint::Position;

/// Each board shows for so many frames: two seconds.
pub const FRAMES_PER_TAKE: usize = 60;

/// When, within a take, something may be in the way.
const MISHAPS: Range<usize> = 20..58;
const BLUR_FRAMES: usize = 3;
const GLARE_FRAMES: usize = 7;
const HAND_FRAMES: usize = 20;

/// One board after another, in one place.
#[derive(Clone, Debug)]
pub struct Video {
    /// The boards, in order.
    pub takes: Vec<Take>,
    /// The width and height of a frame.
    pub size: [u32; 2],
    /// How far the camera sways, as a part of the frame's height. At 0 it is on a stand.
    pub shake: f32,
    /// Whether each take has blurred frames, a moment of glare and a passing hand.
    pub has_mishaps: bool,
    seed: u64,
}

/// One board of a video.
#[derive(Clone, Debug)]
pub struct Take {
    /// The board, seen from straight above.
    pub picture: RgbImage,
    /// The middle of its first cell or card.
    pub first: Position,
    /// The board as its game's crate parses it.
    pub text: String,
}

impl Video {
    fn new(takes: Vec<Take>, seed: u64) -> Self {
        Self { takes, size: [1280, 720], shake: 0.03, has_mishaps: true, seed }
    }

    /// The number of frames.
    pub fn frames(&self) -> usize {
        self.takes.len() * FRAMES_PER_TAKE
    }

    /// The frame with this index.
    pub fn frame(&self, index: usize) -> RgbImage {
        let (take, moment) = (index / FRAMES_PER_TAKE, index % FRAMES_PER_TAKE);
        let mut shot = Shot {
            size: self.size,
            views: [-0.2, 0.2].map(|shutter| self.view(index as f32 + shutter)),
            gain: 0.92 + 0.04 * (index as f32 / 11.0).sin(),
            glare: None,
            hand: None,
        };
        if self.has_mishaps {
            self.spoil(&mut shot, take, moment);
        }
        shot.of(&self.takes[take].picture, &mut Rng::with_seed(self.seed ^ index as u64))
    }

    /// Where the middle of the first cell or card lies in a frame.
    pub fn first(&self, index: usize) -> Position {
        (self.view(index as f32) * Point2::from(self.takes[index / FRAMES_PER_TAKE].first)).into()
    }

    /// The map from a board's picture to the frame. A hand sways slowly, and trembles a little.
    fn view(&self, time: f32) -> Similarity2<f32> {
        let rng = &mut Rng::with_seed(self.seed);
        let [x, y, turn, zoom] = [(); 4].map(|()| {
            let mut wave = |periods| (TAU * (time / rng.within(periods) + rng.f32())).sin();
            self.shake * (0.9 * wave(40.0..90.0) + 0.1 * wave(4.0..9.0))
        });
        let frame = Vector2::from(self.size).cast::<f32>();
        let (width, height) = self.takes[0].picture.dimensions();
        let picture = Vector2::new(width, height).cast::<f32>();
        let scale = 0.86 * frame.component_div(&picture).min() * (1.0 + zoom);
        let middle = frame / 2.0 + frame.y * Vector2::new(x, y);
        Similarity2::new(middle, turn + rng.around(0.05), scale)
            * Similarity2::new(-picture / 2.0, 0.0, 1.0)
    }

    fn spoil(&self, shot: &mut Shot, take: usize, moment: usize) {
        let rng = &mut Rng::with_seed(self.seed.wrapping_mul(31).wrapping_add(take as u64));
        let frame = Vector2::from(self.size).cast::<f32>();
        let progress = |rng: &mut Rng, frames: usize| {
            let since = moment.checked_sub(rng.usize(MISHAPS.start..MISHAPS.end - frames));
            since.filter(|&since| since < frames).map(|since| (since as f32 + 0.5) / frames as f32)
        };
        let way = |rng: &mut Rng| Vector2::from(<[f32; 2]>::from(rng.within(0.0..TAU).sin_cos()));
        let near_the_middle =
            |rng: &mut Rng| frame / 2.0 + frame.y * Vector2::from_fn(|_, _| rng.around(0.25));

        let jolt = way(rng) * frame.y * rng.within(0.012..0.035);
        if progress(rng, BLUR_FRAMES).is_some() {
            shot.views[0].isometry.translation.vector -= jolt / 2.0;
            shot.views[1].isometry.translation.vector += jolt / 2.0;
        }
        let (center, radius) = (near_the_middle(rng), frame.y * rng.within(0.1..0.25));
        shot.glare = progress(rng, GLARE_FRAMES).map(|_| Glare { center, radius });
        // It comes from one side, reaches to the middle, sweeps across, and goes back.
        let (target, outward) = (near_the_middle(rng), way(rng));
        let skin = *rng.pick(&[[232.0, 190.0, 160.0], [190.0, 135.0, 100.0], [110.0, 75.0, 55.0]]);
        shot.hand = progress(rng, HAND_FRAMES).map(|progress| {
            let (swing, sideways) = (2.0 * progress - 1.0, Vector2::new(-outward.y, outward.x));
            let palm = target + frame.y * (outward * swing.powi(4) + sideways * 0.35 * swing);
            Hand { palm, outward, radius: 0.1 * frame.y, skin: skin.into() }
        });
    }
}
