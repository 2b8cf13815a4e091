//! PNG screenshots, whose stated size is checked before their pixels take memory.

use std::io::{BufRead, Seek};

use image::{ImageFormat, ImageReader, ImageResult, Limits, RgbImage};

/// The most bytes of one screenshot or one command's output: twice an 8K screen's pixels.
pub(crate) const MAX_BYTES: usize = 256 << 20;

pub(crate) fn decode(png: impl BufRead + Seek) -> ImageResult<RgbImage> {
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_BYTES as u64);
    let mut reader = ImageReader::with_format(png, ImageFormat::Png);
    reader.limits(limits);
    Ok(reader.decode()?.into_rgb8())
}
