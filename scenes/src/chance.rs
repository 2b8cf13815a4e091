//! The kinds of random choice that scenes are made with.

use std::ops::Range;

use fastrand::Rng;

use crate::paint::Color;

/// Random values.
pub trait Draws {
    /// Anywhere in `range`.
    fn within(&mut self, range: Range<f32>) -> f32;

    /// Anywhere in `range`, with equal ratios equally likely.
    fn scale(&mut self, range: Range<f32>) -> f32 {
        self.within(range.start.ln()..range.end.ln()).exp()
    }

    /// From `-most` to `most`, likeliest near zero.
    fn around(&mut self, most: f32) -> f32 {
        self.within(0.0..most) - self.within(0.0..most)
    }

    /// True with this probability.
    fn chance(&mut self, probability: f32) -> bool {
        self.within(0.0..1.0) < probability
    }

    /// A value in `range` with this probability, or else zero.
    fn sometimes(&mut self, probability: f32, range: Range<f32>) -> f32 {
        if self.chance(probability) { self.within(range) } else { 0.0 }
    }

    /// One of `items`, which must not be empty.
    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[(self.within(0.0..items.len() as f32) as usize).min(items.len() - 1)]
    }

    /// One of `characters`, which must not be empty.
    fn character(&mut self, characters: &str) -> char {
        *self.pick(&characters.chars().collect::<Vec<_>>())
    }

    /// A colour by its hue in degrees, its saturation and its value.
    fn color(&mut self, hue: Range<f32>, saturation: Range<f32>, value: Range<f32>) -> Color {
        let (hue, saturation, value) =
            (self.within(hue), self.within(saturation), self.within(value));
        [5.0, 3.0, 1.0].map(|offset: f32| {
            let sector = (offset + hue / 60.0).rem_euclid(6.0);
            (255.0 * value * (1.0 - saturation * sector.min(4.0 - sector).clamp(0.0, 1.0))) as u8
        })
    }

    /// Any colour at all.
    fn any_color(&mut self) -> Color {
        self.color(0.0..360.0, 0.0..1.0, 0.1..1.0)
    }

    /// A colour for a page or a screen: mostly nearly white, often dark, sometimes vivid.
    fn paper(&mut self) -> Color {
        match self.within(0.0..1.0) {
            ..0.5 => self.color(0.0..360.0, 0.0..0.12, 0.85..1.0),
            ..0.72 => self.color(0.0..360.0, 0.0..0.8, 0.0..0.35),
            _ => self.any_color(),
        }
    }

    /// A colour that can be read on `ground`: mostly black or white, sometimes faint or vivid.
    fn ink_on(&mut self, ground: Color) -> Color {
        let is_light = crate::paint::luma(ground) > 120.0;
        loop {
            let ink = match self.within(0.0..1.0) {
                ..0.5 if is_light => self.color(0.0..360.0, 0.0..0.6, 0.0..0.25),
                ..0.5 => self.color(0.0..360.0, 0.0..0.15, 0.85..1.0),
                ..0.7 => {
                    let full = if is_light { [0; 3] } else { [255; 3] };
                    crate::paint::mix(ground, full, self.within(0.12..0.6))
                }
                _ => self.any_color(),
            };
            if crate::paint::contrast(ink, ground) > 22.0 {
                return ink;
            }
        }
    }
}

impl Draws for Rng {
    fn within(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.f32()
    }
}
