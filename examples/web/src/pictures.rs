//! Pictures for the page to show or save.

use std::io::Cursor;

use gamevision_core::image::RgbImage;
use gamevision_core::image::codecs::png::PngEncoder;
use gamevision_core::{pixels, resize};
use wasm_bindgen::JsError;

/// The most pixels along a side that a screen is given.
const PREVIEW_SIDE: u32 = 1600;

pub(crate) fn png(picture: &RgbImage) -> Result<Vec<u8>, JsError> {
    let mut file = Cursor::new(Vec::new());
    picture.write_with_encoder(PngEncoder::new(&mut file))?;
    Ok(file.into_inner())
}

pub(crate) fn preview(picture: &RgbImage) -> Result<Vec<u8>, JsError> {
    let (width, height) = picture.dimensions();
    let factor = width.max(height).div_ceil(PREVIEW_SIDE).min(width).min(height);
    if factor <= 1 {
        return png(picture);
    }
    let small = resize::shrink_rgb(pixels::rgb_view(picture), factor as usize)?;
    png(&pixels::into_rgb_image(small)?)
}
