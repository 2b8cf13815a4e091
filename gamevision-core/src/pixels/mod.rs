//! Between `image` buffers and `ndarray` arrays, without a copy.
//!
//! Grey pixels and masks have the shape `(height, width)`, colour pixels `(height, width, 3)`.
//!
//! ```
//! use gamevision_core::{geometry::Rect, image::RgbImage, pixels};
//!
//! let picture = RgbImage::new(40, 30);
//! let corner = pixels::crop(pixels::rgb_view(&picture), Rect::new(30, 25, 100, 100));
//! assert_eq!(corner.dim(), (5, 10, 3));
//! ```

mod to_rgb;

use image::{GrayImage, ImageBuffer, Pixel, RgbImage};
use ndarray::{
    Array, Array2, Array3, ArrayBase, ArrayView2, ArrayView3, ArrayViewMut2, ArrayViewMut3, Axis,
    Dimension, RawData, Slice,
};

pub use self::to_rgb::ToRgb;
use crate::geometry::Rect;
use crate::{Error, Result};

const HOLDS_ITS_PIXELS: &str = "an image buffer is at least as long as its size says";

/// A colour picture as an array.
pub fn rgb_view(picture: &RgbImage) -> ArrayView3<'_, u8> {
    let (height, width) = size(picture);
    ArrayView3::from_shape((height, width, 3), picture).expect(HOLDS_ITS_PIXELS)
}

/// A colour picture as an array to write into.
pub fn rgb_view_mut(picture: &mut RgbImage) -> ArrayViewMut3<'_, u8> {
    let (height, width) = size(picture);
    ArrayViewMut3::from_shape((height, width, 3), picture).expect(HOLDS_ITS_PIXELS)
}

/// A grey picture as an array.
pub fn gray_view(picture: &GrayImage) -> ArrayView2<'_, u8> {
    ArrayView2::from_shape(size(picture), picture).expect(HOLDS_ITS_PIXELS)
}

/// A grey picture as an array to write into.
pub fn gray_view_mut(picture: &mut GrayImage) -> ArrayViewMut2<'_, u8> {
    ArrayViewMut2::from_shape(size(picture), picture).expect(HOLDS_ITS_PIXELS)
}

/// An array as a grey picture. It is copied only if its rows don't already follow one another.
/// What lies past `u32::MAX` in either direction is dropped.
pub fn into_gray_image(pixels: Array2<u8>) -> GrayImage {
    into_image(pixels)
}

/// An array as a colour picture, like [`into_gray_image`].
///
/// # Errors
/// When the array doesn't have three channels.
pub fn into_rgb_image(pixels: Array3<u8>) -> Result<RgbImage> {
    let (height, width, _) = pixels.dim();
    Error::check_shape("pixels", &[height, width, 3], pixels.shape())?;
    Ok(into_image(pixels))
}

/// All of a colour or grey picture, as a rectangle. It ends at `i32::MAX` at the latest.
pub fn bounds<S: RawData, D: Dimension>(pixels: &ArrayBase<S, D>) -> Rect {
    let side = |axis: usize| {
        pixels.shape().get(axis).map_or(0, |&side| side.try_into().unwrap_or(u32::MAX))
    };
    Rect::new(0, 0, side(1), side(0))
}

/// The part of `pixels` inside `area`, which is empty if they don't meet. Nothing is copied.
pub fn crop<S: RawData, D: Dimension>(mut pixels: ArrayBase<S, D>, area: Rect) -> ArrayBase<S, D> {
    let spans = [(area.y(), area.bottom()), (area.x(), area.right())];
    for (axis, (start, end)) in (0..pixels.ndim()).map(Axis).zip(spans) {
        let clip = |at: i32| usize::try_from(at).unwrap_or(0).min(pixels.len_of(axis));
        pixels.slice_axis_inplace(axis, Slice::from(clip(start)..clip(end)));
    }
    pixels
}

fn size<P: Pixel>(picture: &ImageBuffer<P, Vec<P::Subpixel>>) -> (usize, usize) {
    (picture.height() as usize, picture.width() as usize)
}

fn into_image<P, D>(mut pixels: Array<u8, D>) -> ImageBuffer<P, Vec<u8>>
where
    P: Pixel<Subpixel = u8>,
    D: Dimension,
{
    let [height, width] = [Axis(0), Axis(1)].map(|axis| {
        let side = u32::try_from(pixels.len_of(axis)).unwrap_or(u32::MAX);
        pixels.slice_axis_inplace(axis, Slice::from(..side as usize));
        side
    });
    let values = if pixels.is_standard_layout() {
        let length = pixels.len();
        let (mut values, start) = pixels.into_raw_vec_and_offset();
        values.drain(..start.unwrap_or(0));
        values.truncate(length);
        values
    } else {
        pixels.iter().copied().collect()
    };
    ImageBuffer::from_raw(width, height, values).expect("the values were counted from the shape")
}

#[cfg(test)]
mod tests {
    use ndarray::{array, s};

    use super::*;

    #[test]
    fn arrays_of_any_layout_become_the_same_picture() {
        let whole = array![[1, 2, 3], [4, 5, 6], [7, 8, 9]];
        let layouts = [
            whole.clone(),
            whole.clone().reversed_axes(),
            whole.clone().slice_move(s![1..2, ..]),
            whole.clone().slice_move(s![..;-1, 1..]),
            whole.slice_move(s![..0, ..]),
        ];
        for pixels in layouts {
            assert_eq!(gray_view(&into_gray_image(pixels.clone())), pixels);
        }
    }

    #[test]
    fn a_crop_is_clipped_to_the_picture() {
        let pixels = array![[1, 2, 3], [4, 5, 6]];
        assert_eq!(crop(pixels.view(), Rect::new(-5, 1, 7, 9)), array![[4, 5]]);
        assert!(crop(pixels.view(), Rect::new(9, 9, 2, 2)).is_empty());
    }
}
