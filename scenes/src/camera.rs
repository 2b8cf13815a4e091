//! Light and a lens, applied to a painted scene in the order in which they happen: shadows, glare,
//! blur, sharpening, loss of colour, noise and JPEG.

use std::f32::consts::TAU;

use fastrand::Rng;
use image::RgbImage;
use nalgebra::Vector2;

use crate::chance::Draws;
use crate::degrade::recompressed;
use crate::lighting::{Band, Light, Lighting, Spot};

/// Light and a lens. The default is a good phone in a bright room.
#[derive(Clone, Debug)]
pub struct Camera {
    /// The gain of red, green and blue. Above 1, paper burns out.
    pub exposure: [f32; 3],
    /// The part of the light that is lost in the corners.
    pub falloff: f32,
    /// The part of the light that bands of shadow take.
    pub shadow: f32,
    /// How far reflections wash the picture out, from 0 to 1.
    pub glare: f32,
    /// The blur's standard deviation across and down, in pixels. A shaking hand makes them differ.
    pub blur: [f32; 2],
    /// How much edges are exaggerated afterwards.
    pub sharpening: f32,
    /// The standard deviation of the further blur of colour, in pixels.
    pub bleed: f32,
    /// The factor on colourfulness.
    pub saturation: f32,
    /// The most that noise adds or takes, in levels.
    pub noise: f32,
    /// JPEG's quality, if the picture is compressed.
    pub quality: Option<u8>,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            exposure: [1.0, 0.99, 0.97],
            falloff: 0.2,
            shadow: 0.0,
            glare: 0.0,
            blur: [0.5; 2],
            sharpening: 0.0,
            bleed: 0.0,
            saturation: 1.0,
            noise: 1.5,
            quality: None,
        }
    }
}

impl Camera {
    /// `unit` is the size of shadows and reflections in pixels, such as a card's length.
    pub(crate) fn random(rng: &mut Rng, unit: f32) -> Self {
        let (level, warmth) =
            (rng.within(0.4..1.15), rng.around(0.15) + rng.sometimes(0.3, -0.25..0.25));
        let focus = rng.within(0.2..0.7) + rng.sometimes(0.25, 0.0..0.012 * unit);
        Self {
            exposure: [1.0 + 0.6 * warmth, 1.0 + rng.around(0.1), 1.0 - warmth].map(|g| g * level),
            falloff: rng.within(0.0..0.4),
            shadow: rng.sometimes(0.35, 0.15..0.6),
            glare: rng.sometimes(0.3, 0.2..0.8),
            blur: [(); 2].map(|()| focus + rng.sometimes(0.1, 0.0..0.015 * unit)),
            sharpening: rng.sometimes(0.5, 0.2..1.5),
            bleed: rng.sometimes(0.5, 0.5..2.2),
            saturation: rng.within(0.55..1.25),
            noise: rng.within(0.0..3.0) + rng.sometimes(0.2, 0.0..8.0),
            quality: rng.chance(0.6).then(|| rng.u8(50..96)),
        }
    }

    /// Like [`Camera::random`], with coloured lamps, dim rooms, over-exposure and burnt-out glare
    /// too. `blur` is the most that it is out of focus, in pixels.
    pub(crate) fn harsh(rng: &mut Rng, unit: f32, blur: f32) -> Self {
        let mut camera = Self::random(rng, unit);
        let cast = match rng.u8(..20) {
            0..3 => [1.0, rng.within(0.65..1.0), rng.within(0.25..0.7)],
            3..5 => [(); 3].map(|()| rng.within(0.6..1.0)),
            5 => rng.color(0.0..360.0, 0.4..0.85, 1.0..1.0).map(|gain| f32::from(gain) / 255.0),
            _ => [1.0; 3],
        };
        let level = camera.exposure[1];
        let exposure = match rng.u8(..20) {
            0..5 => rng.within(1.05..1.7),
            5 => rng.within(0.2..0.45),
            _ => level,
        };
        camera.exposure = [0, 1, 2].map(|c| camera.exposure[c] * cast[c] * exposure / level);
        camera.glare = rng.sometimes(0.35, 0.15..1.15);
        camera.shadow = rng.sometimes(0.35, 0.1..0.72);
        let focus = 0.25 + blur * rng.f32().powi(3);
        camera.blur = [(); 2].map(|()| focus + rng.sometimes(0.08, 0.0..blur));
        camera.bleed = rng.sometimes(0.45, 0.4..1.0 + 1.5 * blur);
        camera.quality = None;
        camera
    }

    pub(crate) fn shoot(&self, table: &RgbImage, unit: f32, rng: &mut Rng) -> RgbImage {
        self.shoot_in(&self.lighting(table, unit, rng), table, rng)
    }

    /// Chooses where the lamp, the shadows and the reflections lie on `table`.
    pub(crate) fn lighting(&self, table: &RgbImage, unit: f32, rng: &mut Rng) -> Lighting {
        let size = Vector2::new(table.width() as f32, table.height() as f32);
        let anywhere = |rng: &mut Rng| size.map(|side| rng.within(0.0..side));
        let lamp = anywhere(rng);
        let bands = [(); 2].map(|()| {
            let (sin, cos) = rng.within(0.0..TAU).sin_cos();
            let (half, edge) = (unit * rng.within(0.1..1.0), unit * rng.within(0.02..0.3));
            Band { through: anywhere(rng), normal: Vector2::new(cos, sin), half, edge }
        });
        // Shade is lit by something else, such as the sky, and so has a colour of its own.
        let coolness = rng.around(0.7);
        let shade = self.shadow * Light::new(1.0 + 0.5 * coolness, 1.0, 1.0 - coolness);
        let spots = [(); 4].map(|()| Spot {
            center: anywhere(rng),
            scale: Vector2::from_fn(|_, _| 1.0 / (unit * rng.within(0.08..1.0))),
        });
        let Self { exposure, falloff, glare, .. } = *self;
        Lighting { size, exposure: exposure.into(), lamp, falloff, bands, shade, spots, glare }
    }

    pub(crate) fn shoot_in(
        &self,
        lighting: &Lighting,
        table: &RgbImage,
        rng: &mut Rng,
    ) -> RgbImage {
        let width = table.width() as usize;
        let mut pixels = blurred(&lighting.lit(table), width, self.blur);
        if self.sharpening > 0.0 {
            let soft = blurred(&pixels, width, [rng.within(0.8..2.0); 2]);
            for (pixel, soft) in pixels.iter_mut().zip(soft) {
                *pixel = pixel.add_scalar(self.sharpening * luma(*pixel - soft));
            }
        }
        let colors = blurred(&pixels, width, [self.bleed; 2]);
        let mut photo = RgbImage::new(table.width(), table.height());
        for ((target, pixel), color) in photo.pixels_mut().zip(pixels).zip(colors) {
            let tint = self.saturation * color.add_scalar(-luma(color));
            let level = luma(pixel) + rng.around(self.noise);
            target.0 = [0, 1, 2].map(|c| (level + tint[c] + self.noise * (rng.f32() - 0.5)) as u8);
        }
        self.quality.map(|quality| recompressed(&photo, quality)).unwrap_or(photo)
    }
}

fn luma(light: Light) -> f32 {
    light.dot(&Light::new(0.299, 0.587, 0.114))
}

/// A Gaussian blur. Rows run on into one another, which only touches the picture's rim.
fn blurred(pixels: &[Light], width: usize, sigmas: [f32; 2]) -> Vec<Light> {
    let mut pixels = pixels.to_vec();
    for (stride, sigma) in [1, width].into_iter().zip(sigmas) {
        let weight = |offset: usize| (-0.5 * (offset as f32 / sigma).powi(2)).exp();
        let reach = (2.5 * sigma) as usize;
        if reach == 0 {
            continue;
        }
        let total = 1.0 + 2.0 * (1..=reach).map(weight).sum::<f32>();
        let source: Vec<[f32; 3]> = pixels.iter().map(|&pixel| pixel.into()).collect();
        let mut target = source.clone();
        for offset in 1..=reach {
            let shift = 3 * (offset * stride).min(source.len());
            exchange(
                source.as_flattened(),
                target.as_flattened_mut(),
                shift,
                weight(offset) / total,
            );
        }
        pixels = target.into_iter().map(Light::from).collect();
    }
    pixels
}

/// Has each two values that lie `shift` apart give one another a share of their difference.
fn exchange(source: &[f32], target: &mut [f32], shift: usize, share: f32) {
    let flows = || source.iter().zip(&source[shift..]).map(|(near, far)| share * (far - near));
    target[shift..].iter_mut().zip(flows()).for_each(|(far, flow)| *far -= flow);
    target.iter_mut().zip(flows()).for_each(|(near, flow)| *near += flow);
}
