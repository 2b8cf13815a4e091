//! How light falls on a scene: a lamp, bands of shadow, and reflections.

use image::RgbImage;
use nalgebra::{Vector2, Vector3};

use crate::paint::Position;

/// Red, green and blue, which may pass what a file can hold.
pub(crate) type Light = Vector3<f32>;

/// The level of a full reflection.
const GLEAM: f32 = 265.0;

/// The light of one picture. Lengths are in pixels, and strengths as in a `Camera`.
pub(crate) struct Lighting {
    pub(crate) size: Vector2<f32>,
    pub(crate) exposure: Light,
    pub(crate) lamp: Vector2<f32>,
    pub(crate) falloff: f32,
    pub(crate) bands: [Band; 2],
    /// The part of each channel that a full shadow takes.
    pub(crate) shade: Light,
    pub(crate) spots: [Spot; 4],
    pub(crate) glare: f32,
}

/// A straight shadow, with half its width and the width of its soft edge.
pub(crate) struct Band {
    pub(crate) through: Vector2<f32>,
    pub(crate) normal: Vector2<f32>,
    pub(crate) half: f32,
    pub(crate) edge: f32,
}

/// An oval reflection, with the inverses of its radii.
pub(crate) struct Spot {
    pub(crate) center: Vector2<f32>,
    pub(crate) scale: Vector2<f32>,
}

impl Lighting {
    /// The factor on each channel at a position.
    #[inline]
    pub(crate) fn gain(&self, [x, y]: Position) -> Light {
        let depth = |Band { through, normal, half, edge }: &Band| {
            let distance = (x - through.x) * normal.x + (y - through.y) * normal.y;
            (half - distance.abs()) / edge + 0.5
        };
        let shaded = self.bands.iter().map(depth).fold(0.0, f32::max).min(1.0);
        let (right, down) = (x - self.lamp.x, y - self.lamp.y);
        let level = 1.0 - self.falloff * (right * right + down * down) / self.size.norm_squared();
        self.shade.zip_map(&self.exposure, |shade, gain| (1.0 - shaded * shade) * gain * level)
    }

    /// The part of the contrast that reflections wash out at a position.
    #[inline]
    pub(crate) fn washed(&self, [x, y]: Position) -> f32 {
        let nearness = |Spot { center, scale }: &Spot| {
            1.0 - (((x - center.x) * scale.x).powi(2) + ((y - center.y) * scale.y).powi(2))
        };
        let shine = self.spots.iter().map(nearness).fold(0.0, f32::max);
        (self.glare * shine * shine).min(1.0)
    }

    /// The light that comes from each pixel.
    pub(crate) fn lit(&self, table: &RgbImage) -> Vec<Light> {
        let mut lights = Vec::with_capacity(table.len() / 3);
        for (y, row) in table.as_chunks::<3>().0.chunks_exact(table.width() as usize).enumerate() {
            lights.extend(row.iter().zip(0..table.width() as i32).map(|(pixel, x)| {
                let at = [x as f32, y as f32];
                let (reflected, washed) = (Light::from(pixel.map(f32::from)), self.washed(at));
                (reflected.component_mul(&self.gain(at)) * (1.0 - washed))
                    .add_scalar(GLEAM * washed)
            }));
        }
        lights
    }
}
