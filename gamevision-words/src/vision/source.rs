//! The picture being read, and the ways to see it in grey.

use gamevision_core::geometry::Rect;
use gamevision_core::image::RgbImage;
use gamevision_core::ndarray::{Array2, CowArray, Ix2};
use gamevision_core::{color, pixels, resize};

use crate::Result;

/// A way to turn colour into grey.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tone {
    /// Lightness, as the eye sees it.
    Luma,
    /// The brightest channel. Vivid colours turn white, so a highlight leaves dark letters alone.
    Brightest,
    /// The darkest channel. Vivid colours turn black, so coloured letters stand out on white.
    Darkest,
}

/// A picture, with its lightness worked out once.
pub(super) struct Source<'a> {
    picture: &'a RgbImage,
    luma: Array2<u8>,
}

impl<'a> Source<'a> {
    pub(super) fn new(picture: &'a RgbImage) -> Result<Self> {
        Ok(Self { picture, luma: color::gray(pixels::rgb_view(picture))? })
    }

    pub(super) fn picture(&self) -> &'a RgbImage {
        self.picture
    }

    pub(super) fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.luma.ncols() as u32, self.luma.nrows() as u32)
    }

    /// The part of `area` that is in the picture, `factor` times smaller.
    pub(super) fn gray(
        &self,
        area: Rect,
        tone: Tone,
        factor: usize,
    ) -> Result<CowArray<'_, u8, Ix2>> {
        let luma = pixels::crop(self.luma.view(), area);
        let channel = match tone {
            Tone::Luma if factor == 1 => return Ok(luma.into()),
            Tone::Luma => return Ok(resize::shrink(luma, factor)?.into()),
            Tone::Brightest => u8::max,
            Tone::Darkest => u8::min,
        };
        let rgb = resize::shrink_rgb(pixels::crop(pixels::rgb_view(self.picture), area), factor)?;
        let (height, width, _) = rgb.dim();
        let (colors, _) = rgb.as_slice().unwrap_or_default().as_chunks();
        let levels = colors.iter().map(|&[red, green, blue]| channel(channel(red, green), blue));
        let gray = Array2::from_shape_vec((height, width), levels.collect());
        Ok(gray.expect("a new array is contiguous").into())
    }
}
