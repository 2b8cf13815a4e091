//! One frame of a video.

use fastrand::Rng;
use image::RgbImage;
use nalgebra::{Point2, Similarity2, Vector2};

use crate::lighting::Light;

/// The most that noise adds or takes, in levels.
const NOISE: f32 = 3.0;

pub(super) struct Shot {
    pub(super) size: [u32; 2],
    /// The map from the board's picture to the frame, as the shutter opens and as it closes.
    pub(super) views: [Similarity2<f32>; 2],
    pub(super) gain: f32,
    pub(super) glare: Option<Glare>,
    pub(super) hand: Option<Hand>,
}

/// A round reflection, which is burnt out in its middle.
pub(super) struct Glare {
    pub(super) center: Vector2<f32>,
    pub(super) radius: f32,
}

/// A palm with four fingers, on an arm that runs `outward` from it.
pub(super) struct Hand {
    pub(super) palm: Vector2<f32>,
    pub(super) outward: Vector2<f32>,
    pub(super) radius: f32,
    pub(super) skin: Light,
}

impl Shot {
    pub(super) fn of(&self, board: &RgbImage, rng: &mut Rng) -> RgbImage {
        let [opened, closed] = self.views.map(|view| view.inverse());
        let [start, end] = self.views.map(|view| view.isometry.translation.vector);
        let looks = ((end - start).norm() / 1.5).clamp(1.0, 12.0) as usize;
        RgbImage::from_fn(self.size[0], self.size[1], |x, y| {
            let at = Point2::new(x as f32, y as f32);
            let (from, to) = (opened * at, closed * at);
            let seen = |look| light_at(board, from.lerp(&to, (look as f32 + 0.5) / looks as f32));
            let mut light = (0..looks).map(seen).sum::<Light>() / looks as f32;
            if let Some(Glare { center, radius }) = self.glare {
                let washed = 1.5 * (1.0 - (at.coords - center).norm_squared() / radius.powi(2));
                light = light.lerp(&Light::repeat(280.0), washed.clamp(0.0, 1.0));
            }
            if let Some(hand) = &self.hand {
                light = hand.over(light, at.coords);
            }
            let noise = NOISE * (2.0 * rng.f32() - 1.0);
            <[f32; 3]>::from(light).map(|level| (self.gain * level + noise) as u8).into()
        })
    }
}

impl Hand {
    fn over(&self, light: Light, at: Vector2<f32>) -> Light {
        let offset = (at - self.palm) / self.radius;
        let (along, across) = (offset.dot(&self.outward), offset.perp(&self.outward));
        if across.abs() > 1.5 {
            return light;
        }
        let finger = ((across / 0.45).floor().clamp(-2.0, 1.0) + 0.5) * 0.45;
        let depth = (1.0 - offset.norm())
            .max(0.7 - Vector2::new(along.min(0.0), across).norm())
            .max(0.19 - Vector2::new(along - along.clamp(-1.9, 0.0), across - finger).norm());
        let shaded = light * (1.0 - 0.3 * (1.0 + 3.0 * depth).clamp(0.0, 1.0));
        let skin = self.skin * (0.8 + 0.5 * depth.min(0.4));
        shaded.lerp(&skin, (20.0 * depth).clamp(0.0, 1.0))
    }
}

/// By bilinear interpolation. Around the picture lies a plain table.
fn light_at(picture: &RgbImage, at: Point2<f32>) -> Light {
    let (x, y) = (at.x as u32, at.y as u32);
    if at.x < 0.0 || at.y < 0.0 || x + 1 >= picture.width() || y + 1 >= picture.height() {
        return Light::new(96.0, 66.0, 44.0);
    }
    let pixel = |x, y| Light::from(picture[(x, y)].0.map(f32::from));
    let row = |y| pixel(x, y).lerp(&pixel(x + 1, y), at.x - x as f32);
    row(y).lerp(&row(y + 1), at.y - y as f32)
}
