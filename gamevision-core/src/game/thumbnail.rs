//! A small copy of a picture, at which each game's reader glances to say whether it should go first.

use image::RgbImage;
use ndarray::s;

use crate::resize::shrink_rgb;
use crate::{Result, pixels};

/// A thumbnail has about so many pixels, unless its shorter side would then have fewer than this.
const PIXELS: usize = 110_000;
const SHORTER_SIDE: usize = 240;
/// So many of the picture's pixels each way make one of its own. Any between those are passed over.
const AVERAGED: usize = 2;

/// The copy of `picture` that [`Reader::glance`](super::Reader::glance) takes.
///
/// # Errors
/// None for a picture within the limits of [`open`](crate::open).
pub fn thumbnail(picture: &RgbImage) -> Result<RgbImage> {
    let [width, height] = [picture.width(), picture.height()].map(|side| side as usize);
    let factor = (width as f32 * height as f32 / PIXELS as f32).sqrt().round() as usize;
    let factor = factor.min(width.min(height) / SHORTER_SIDE).max(1);
    let step = (factor / AVERAGED).max(1);
    let sparse = pixels::rgb_view(picture).slice_move(s![..;step, ..;step, ..]);
    Ok(if factor == 1 {
        picture.clone()
    } else {
        pixels::into_rgb_image(shrink_rgb(sparse, factor / step)?)?
    })
}
