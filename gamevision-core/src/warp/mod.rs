//! Affine and perspective warps of grey and colour pictures.
//!
//! The cost follows the size of the result alone, so a small patch of a huge picture is cheap.
//! Nothing is smoothed first: to make a picture much smaller, [`shrink`](crate::resize::shrink) it.
//!
//! ```
//! use gamevision_core::geometry::Point;
//! use gamevision_core::ndarray::array;
//! use gamevision_core::warp::{self, Homography, Sampling};
//!
//! let picture = array![[1, 2], [3, 4]];
//! let quarter_turn = Homography::rotation(Point::new(0.5, 0.5), 90_f32.to_radians(), 1.0)?;
//! let turned = warp::warp(picture.view(), &quarter_turn, 2, 2, Sampling::default())?;
//! assert_eq!(turned, array![[2, 4], [1, 3]]);
//! # Ok::<(), gamevision_core::Error>(())
//! ```

mod homography;
mod sampler;

pub use homography::Homography;
use ndarray::{Array2, Array3, ArrayView2, ArrayView3, ArrayViewMut2, ArrayViewMut3, Axis};

use crate::geometry::{Quad, Rect};
use crate::{Result, rows};

/// How a warp reads its source. The default is bilinear, with black outside the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampling {
    nearest: bool,
    /// `None` repeats the picture's edge.
    border: Option<[u8; 3]>,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { nearest: false, border: Some([0; 3]) }
    }
}

impl Sampling {
    /// Takes the nearest pixel rather than a blend of four, so that masks stay masks.
    #[must_use]
    pub fn with_nearest(self) -> Self {
        Self { nearest: true, ..self }
    }

    /// Sees this colour outside the picture, or for a grey picture its grey.
    #[must_use]
    pub fn with_border(self, color: [u8; 3]) -> Self {
        Self { border: Some(color), ..self }
    }

    /// Sees the nearest edge pixel outside the picture.
    #[must_use]
    pub fn with_repeated_edge(self) -> Self {
        Self { border: None, ..self }
    }
}

/// A picture of `width` by `height`, in which each point of `gray` lies where `map` sends it.
///
/// # Errors
/// When the result would be over 2²⁹ pixels, or a side of `gray` is over 2²².
pub fn warp(
    gray: ArrayView2<'_, u8>,
    map: &Homography,
    width: usize,
    height: usize,
    sampling: Sampling,
) -> Result<Array2<u8>> {
    rows::check_output_size(width, height)?;
    rows::try_written((height, width), |out| warp_into(gray, map, sampling, out))
}

/// Like [`warp`], to the size of `out`.
///
/// # Errors
/// When a side of `gray` is over 2²².
pub fn warp_into(
    gray: ArrayView2<'_, u8>,
    map: &Homography,
    sampling: Sampling,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    sampler::check_source(gray.shape())?;
    let border = sampling.border.map(|color| [crate::color::gray_of(color)]);
    sampler::sample(gray.insert_axis(Axis(2)), map, sampling.nearest, border, out);
    Ok(())
}

/// Like [`warp`], for a colour picture.
///
/// # Errors
/// As for [`warp`], and when `rgb` doesn't have three channels.
pub fn warp_rgb(
    rgb: ArrayView3<'_, u8>,
    map: &Homography,
    width: usize,
    height: usize,
    sampling: Sampling,
) -> Result<Array3<u8>> {
    rows::check_output_size(width, height)?;
    rows::try_written((height, width, 3), |out| warp_rgb_into(rgb, map, sampling, out))
}

/// Like [`warp_rgb`], to the size of `out`.
///
/// # Errors
/// As for [`warp_into`], and when a picture doesn't have three channels.
pub fn warp_rgb_into(
    rgb: ArrayView3<'_, u8>,
    map: &Homography,
    sampling: Sampling,
    out: ArrayViewMut3<'_, u8>,
) -> Result<()> {
    rows::rgb_size("rgb", rgb.shape())?;
    rows::rgb_size("out", out.shape())?;
    sampler::check_source(rgb.shape())?;
    rows::with_interleaved(out, |out| {
        sampler::sample(rgb, map, sampling.nearest, sampling.border, out);
    });
    Ok(())
}

/// What lies inside `outline`, seen straight on and filling `width` by `height`. The first corner
/// goes to the top left and the second to the top right. The picture's edge is repeated.
///
/// # Errors
/// As for [`warp`], and when three corners lie on one line or a side of the result is 0.
pub fn rectify(
    gray: ArrayView2<'_, u8>,
    outline: &Quad,
    width: usize,
    height: usize,
) -> Result<Array2<u8>> {
    let map = onto_frame(outline, width, height)?;
    warp(gray, &map, width, height, Sampling::default().with_repeated_edge())
}

/// Like [`rectify`], to the size of `out`.
///
/// # Errors
/// As for [`rectify`].
pub fn rectify_into(
    gray: ArrayView2<'_, u8>,
    outline: &Quad,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    let map = onto_frame(outline, out.ncols(), out.nrows())?;
    warp_into(gray, &map, Sampling::default().with_repeated_edge(), out)
}

/// Like [`rectify`], for a colour picture.
///
/// # Errors
/// As for [`rectify`], and when `rgb` doesn't have three channels.
pub fn rectify_rgb(
    rgb: ArrayView3<'_, u8>,
    outline: &Quad,
    width: usize,
    height: usize,
) -> Result<Array3<u8>> {
    let map = onto_frame(outline, width, height)?;
    warp_rgb(rgb, &map, width, height, Sampling::default().with_repeated_edge())
}

/// Like [`rectify_rgb`], to the size of `out`.
///
/// # Errors
/// As for [`rectify`], and when a picture doesn't have three channels.
pub fn rectify_rgb_into(
    rgb: ArrayView3<'_, u8>,
    outline: &Quad,
    out: ArrayViewMut3<'_, u8>,
) -> Result<()> {
    let (height, width, _) = out.dim();
    let map = onto_frame(outline, width, height)?;
    warp_rgb_into(rgb, &map, Sampling::default().with_repeated_edge(), out)
}

fn onto_frame(outline: &Quad, width: usize, height: usize) -> Result<Homography> {
    rows::check_window(width, height, i32::MAX as usize)?;
    Homography::between(outline, &Rect::new(0, 0, width as u32, height as u32).into())
}

#[cfg(test)]
mod tests;
