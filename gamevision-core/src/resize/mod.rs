//! Scaling of grey and colour pictures.
//!
//! ```
//! use gamevision_core::ndarray::array;
//! use gamevision_core::resize::{self, Interpolation};
//!
//! let picture = array![[0, 20, 100, 100], [40, 60, 100, 200]];
//! assert_eq!(resize::shrink(picture.view(), 2)?, array![[30, 125]]);
//!
//! let wide = resize::resize(array![[0, 100]].view(), 4, 1, Interpolation::Bilinear)?;
//! assert_eq!(wide, array![[0, 25, 75, 100]]);
//! # Ok::<(), gamevision_core::Error>(())
//! ```

mod area;
mod bilinear;
mod blocks;
mod halve;
mod nearest;
mod pyramid;
mod weighted_rows;

use ndarray::{Array2, Array3, ArrayView2, ArrayView3, ArrayViewMut2, ArrayViewMut3, s};
pub use pyramid::{Level, Pyramid};

use crate::rows::{self, Rows};
use crate::{Error, Result};

/// How a new pixel is made from the old ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Interpolation {
    /// The pixel under its top left corner. Masks stay masks.
    Nearest,
    /// A blend of the four pixels around its centre: the choice for enlarging.
    Bilinear,
    /// The mean of all that it covers: the choice for shrinking. If either side grows, it is a
    /// blend of at most two pixels each way, as in OpenCV.
    Area,
}

/// A grey picture scaled to `width` by `height`.
///
/// # Errors
/// When `gray` is empty and the result is not, or the result would be over 2²⁹ pixels.
pub fn resize(
    gray: ArrayView2<'_, u8>,
    width: usize,
    height: usize,
    interpolation: Interpolation,
) -> Result<Array2<u8>> {
    rows::check_output_size(width, height)?;
    rows::try_written((height, width), |out| resize_into(gray, interpolation, out))
}

/// Like [`resize`], to the size of `out`.
///
/// # Errors
/// When `gray` is empty and `out` is not.
pub fn resize_into(
    gray: ArrayView2<'_, u8>,
    interpolation: Interpolation,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    check_source("gray", gray.is_empty(), out.is_empty())?;
    scale::<1>(&Rows::new(gray), interpolation, out);
    Ok(())
}

/// Like [`resize`], for a colour picture.
///
/// # Errors
/// As for [`resize`], and when `rgb` doesn't have three channels.
pub fn resize_rgb(
    rgb: ArrayView3<'_, u8>,
    width: usize,
    height: usize,
    interpolation: Interpolation,
) -> Result<Array3<u8>> {
    rows::check_output_size(width, height)?;
    rows::try_written((height, width, 3), |out| resize_rgb_into(rgb, interpolation, out))
}

/// Like [`resize_rgb`], to the size of `out`.
///
/// # Errors
/// When `rgb` is empty and `out` is not, or either doesn't have three channels.
pub fn resize_rgb_into(
    rgb: ArrayView3<'_, u8>,
    interpolation: Interpolation,
    out: ArrayViewMut3<'_, u8>,
) -> Result<()> {
    rows::rgb_size("rgb", rgb.shape())?;
    rows::rgb_size("out", out.shape())?;
    check_source("rgb", rgb.is_empty(), out.is_empty())?;
    rows::with_interleaved(out, |out| scale::<3>(&Rows::interleaved(rgb), interpolation, out));
    Ok(())
}

/// The mean of each block of `factor` by `factor` pixels: the fastest way to a smaller picture.
/// Rows and columns that don't fill a block are dropped, so the scale is exact.
///
/// # Errors
/// When `factor` is 0.
pub fn shrink(gray: ArrayView2<'_, u8>, factor: usize) -> Result<Array2<u8>> {
    rows::try_written(whole_blocks(gray.shape(), factor)?, |out| shrink_into(gray, factor, out))
}

/// Like [`shrink`], into `out`.
///
/// # Errors
/// When `factor` is 0, or the sides of `out` aren't those of `gray` divided by it, rounded down.
pub fn shrink_into(
    gray: ArrayView2<'_, u8>,
    factor: usize,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    let (height, width) = whole_blocks(gray.shape(), factor)?;
    Error::check_shape("out", &[height, width], out.shape())?;
    resize_into(gray.slice(s![..height * factor, ..width * factor]), Interpolation::Area, out)
}

/// Like [`shrink`], for a colour picture.
///
/// # Errors
/// When `factor` is 0, or `rgb` doesn't have three channels.
pub fn shrink_rgb(rgb: ArrayView3<'_, u8>, factor: usize) -> Result<Array3<u8>> {
    rows::rgb_size("rgb", rgb.shape())?;
    let (height, width) = whole_blocks(rgb.shape(), factor)?;
    rows::try_written((height, width, 3), |out| shrink_rgb_into(rgb, factor, out))
}

/// Like [`shrink_rgb`], into `out`.
///
/// # Errors
/// As for [`shrink_into`], and when a picture doesn't have three channels.
pub fn shrink_rgb_into(
    rgb: ArrayView3<'_, u8>,
    factor: usize,
    out: ArrayViewMut3<'_, u8>,
) -> Result<()> {
    let (height, width) = whole_blocks(rgb.shape(), factor)?;
    Error::check_shape("out", &[height, width, 3], out.shape())?;
    resize_rgb_into(
        rgb.slice(s![..height * factor, ..width * factor, ..]),
        Interpolation::Area,
        out,
    )
}

fn whole_blocks(shape: &[usize], factor: usize) -> Result<(usize, usize)> {
    match factor {
        0 => Err(Error::parameter("factor", "must be 1 or more")),
        _ => Ok((shape[0] / factor, shape[1] / factor)),
    }
}

fn check_source(name: &'static str, is_empty: bool, out_is_empty: bool) -> Result<()> {
    if is_empty && !out_is_empty {
        return Err(Error::parameter(name, "is empty, so it can't be enlarged"));
    }
    Ok(())
}

/// One side of a picture, before and after, in pixels.
#[derive(Clone, Copy)]
struct Side {
    old: usize,
    new: usize,
}

impl Side {
    /// Old pixels for each new one. Dividing twice rounds as OpenCV does.
    fn step(self) -> f64 {
        1.0 / (self.new as f64 / self.old as f64)
    }

    fn whole_step(self) -> Option<usize> {
        self.old.is_multiple_of(self.new).then(|| self.old / self.new)
    }
}

fn scale<const CHANNELS: usize>(
    source: &Rows<'_>,
    interpolation: Interpolation,
    out: ArrayViewMut2<'_, u8>,
) {
    if out.is_empty() {
        return;
    }
    let across = Side { old: source.width() / CHANNELS, new: out.ncols() / CHANNELS };
    let down = Side { old: source.height(), new: out.nrows() };
    match (interpolation, across.whole_step().zip(down.whole_step())) {
        (_, Some((1, 1))) => {
            rows::fill(out, |band| band.for_each(|(y, out)| out.copy_from_slice(source.row(y))));
        }
        (Interpolation::Nearest, _) => nearest::scale(source, CHANNELS, across, down, out),
        (Interpolation::Area, Some(block)) | (Interpolation::Bilinear, Some(block @ (2, 2))) => {
            blocks::scale(source, CHANNELS, block, out);
        }
        (Interpolation::Area, None) if across.new <= across.old && down.new <= down.old => {
            area::scale::<CHANNELS>(source, across, down, out);
        }
        _ => bilinear::scale(source, CHANNELS, across, down, interpolation, out),
    }
}

#[cfg(test)]
mod tests;
