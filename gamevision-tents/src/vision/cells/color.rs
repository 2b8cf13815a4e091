//! Colours as brightness and two opposed hues, which part what lighting changes from what it doesn't.

/// A colour, in levels of 0 to 255.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Color {
    light: f32,
    /// Red less green.
    red: f32,
    /// Blue less yellow.
    blue: f32,
}

/// A colour that changes little with the light on it. Red is about 1 from grey, and from green.
pub(super) type Tint = gamevision_core::nalgebra::Vector3<f32>;

impl Color {
    pub(super) fn from_rgb([r, g, b]: [f32; 3]) -> Self {
        Self { light: 0.3 * r + 0.59 * g + 0.11 * b, red: r - g, blue: b - (r + g) / 2.0 }
    }

    /// The median of each component.
    pub(super) fn median<const N: usize>(colors: [Self; N]) -> Self {
        let middle = |part: fn(Self) -> f32| {
            f32::from(*colors.map(|color| part(color) as i16).select_nth_unstable(N / 2).1)
        };
        Self { light: middle(|c| c.light), red: middle(|c| c.red), blue: middle(|c| c.blue) }
    }

    /// In levels. Hue counts for less, since JPEG smears it.
    pub(super) fn distance(self, other: Self) -> f32 {
        let hue = (self.red - other.red).powi(2) + (self.blue - other.blue).powi(2);
        ((self.light - other.light).powi(2) + 0.3 * hue).sqrt()
    }

    pub(super) fn tint(self) -> Tint {
        /// Keeps the hue of nearly black pixels, which is mostly noise, small.
        const GLOW: f32 = 40.0;
        let light = self.light + GLOW;
        Tint::new(0.08 * light.sqrt(), self.red / light, self.blue / light)
    }
}

/// How far a tint is that of plants, from lime to teal: 0 to 1.
pub(super) fn greenness(tint: &Tint) -> f32 {
    let over_blue = -tint.z - tint.y / 2.0;
    let (over_red, yellowness) = (-tint.y, (over_blue - 0.15).clamp(0.0, 0.25));
    ((over_red + 0.3 * yellowness - 0.02) / 0.08)
        .min((over_blue + 0.25 * over_red + 0.06) / 0.08)
        .clamp(0.0, 1.0)
}

/// How far a tint is red, orange or brown: 0 to 1.
pub(super) fn warmth(tint: &Tint) -> f32 {
    ((tint.y - 0.04) / 0.1).clamp(0.0, 1.0)
}
