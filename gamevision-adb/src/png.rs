//! PNG screenshots, whose stated size is checked before their pixels take memory.
//!
//! The codec is named outright, and sees only bytes. Going through a choice of format, or through
//! several kinds of reader, would compile every codec of `image` here, once for each kind.

use std::io::Cursor;

use image::codecs::png::{PngDecoder, PngEncoder};
use image::{DynamicImage, ImageDecoder, ImageResult, Limits, RgbImage};

/// The most bytes of one screenshot or one command's output: twice an 8K screen's pixels.
pub(crate) const MAX_BYTES: usize = 256 << 20;

pub(crate) fn decode(png: &[u8]) -> ImageResult<RgbImage> {
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_BYTES as u64);
    let decoder = PngDecoder::with_limits(Cursor::new(png), limits.clone())?;
    limits.reserve(decoder.total_bytes())?;
    Ok(DynamicImage::from_decoder(decoder)?.into_rgb8())
}

pub(crate) fn encode(picture: &RgbImage) -> ImageResult<Vec<u8>> {
    let mut png = Vec::new();
    picture.write_with_encoder(PngEncoder::new(&mut png))?;
    Ok(png)
}
