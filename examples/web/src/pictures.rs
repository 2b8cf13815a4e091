//! Pictures for the page to show or save.

use gamevision_core::image::RgbImage;
use gamevision_core::image::codecs::png::PngEncoder;
use gamevision_core::{pixels, resize};
use wasm_bindgen::JsError;

/// The picture as PNG, shrunk by the least whole factor that leaves at most `side` pixels a side.
pub(crate) fn png(picture: &RgbImage, side: u32) -> Result<Vec<u8>, JsError> {
    let (width, height) = picture.dimensions();
    let factor = width.max(height).div_ceil(side.max(1)).min(width).min(height);
    let small;
    let picture = if factor <= 1 {
        picture
    } else {
        small = pixels::into_rgb_image(resize::shrink_rgb(
            pixels::rgb_view(picture),
            factor as usize,
        )?)?;
        &small
    };
    let mut file = Vec::new();
    picture.write_with_encoder(PngEncoder::new(&mut file))?;
    Ok(file)
}
