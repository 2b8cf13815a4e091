//! Colours to draw with.

#[cfg(feature = "vision")]
use image::Rgb;

/// Okabe and Ito's palette, whose colours people with any common colour blindness tell apart.
const DISTINCT: [[u8; 3]; 7] = [
    [0, 114, 178],
    [230, 159, 0],
    [0, 158, 115],
    [204, 121, 167],
    [86, 180, 233],
    [213, 94, 0],
    [240, 228, 66],
];

/// A colour with an opacity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color {
    channels: [u8; 3],
    opacity: f32,
}

impl Color {
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Opaque white.
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// The colour in which the games' overlays mark a doubt.
    pub const DOUBT: Self = Self::rgb(255, 0, 200);

    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self { channels: [red, green, blue], opacity: 1.0 }
    }

    /// One of a cycle of colours that the colour-blind can tell apart too.
    pub const fn distinct(index: usize) -> Self {
        Self { channels: DISTINCT[index % DISTINCT.len()], opacity: 1.0 }
    }

    /// The same colour, from invisible at 0 to opaque at 1.
    #[must_use]
    pub const fn with_opacity(self, opacity: f32) -> Self {
        Self { opacity: opacity.max(0.0).min(1.0), ..self }
    }

    /// Black or white, whichever is easier to read on this colour.
    #[must_use]
    pub fn contrasting(self) -> Self {
        let [red, green, blue] = self.channels.map(f32::from);
        if 0.299 * red + 0.587 * green + 0.114 * blue > 140.0 { Self::BLACK } else { Self::WHITE }
    }

    pub(crate) fn parts(self) -> ([u8; 3], f32) {
        (self.channels, self.opacity)
    }

    /// Lays this colour over the part `coverage` of a pixel.
    #[cfg(feature = "vision")]
    pub(crate) fn blend(self, pixel: &mut Rgb<u8>, coverage: f32) {
        let weight = self.opacity * coverage;
        for (under, over) in pixel.0.iter_mut().zip(self.channels) {
            *under = (f32::from(*under) * (1.0 - weight) + f32::from(over) * weight + 0.5) as u8;
        }
    }
}

#[cfg(feature = "vision")]
impl From<Rgb<u8>> for Color {
    fn from(Rgb([red, green, blue]): Rgb<u8>) -> Self {
        Self::rgb(red, green, blue)
    }
}
