//! Gaussian, box and median filters and any kernel, rounded as OpenCV rounds them.
//!
//! The `_rgb` forms filter each channel of a colour picture.
//!
//! ```
//! use gamevision_core::{filter, ndarray::array};
//!
//! let speck = array![[0, 0, 0, 0, 0], [0, 0, 160, 0, 0], [0, 0, 0, 0, 0]];
//! assert_eq!(filter::gaussian(speck.view(), 3, 0.0)?.row(1), array![0, 20, 40, 20, 0]);
//! assert_eq!(filter::box_blur(speck.view(), 3, 1)?.row(1), array![0, 53, 53, 53, 0]);
//! assert_eq!(filter::median(speck.view(), 3)?.row(1), array![0, 0, 0, 0, 0]);
//! # Ok::<(), gamevision_core::Error>(())
//! ```

mod box_blur;
mod gaussian;
mod gaussian_means;
mod kernel;
mod median;
mod radix_median;
mod sliding_median;
mod small_box;
mod small_median;
mod weights;

pub(crate) use box_blur::BoxMeans;
pub use box_blur::{box_blur, box_blur_into, box_blur_rgb, box_blur_rgb_into};
pub use gaussian::{gaussian, gaussian_into, gaussian_rgb, gaussian_rgb_into};
pub(crate) use gaussian_means::GaussianMeans;
pub use kernel::{correlate, correlate_into, correlate_rgb, correlate_rgb_into};
pub use median::{median, median_into, median_rgb, median_rgb_into};
use ndarray::{ArrayView2, ArrayView3, ArrayViewMut2, ArrayViewMut3};

use crate::rows::{self, Band, Rows};
use crate::{Error, Result};

/// The longest side of a Gaussian or box window.
pub const MAX_SIZE: usize = 2047;

pub(crate) fn check_odd_size(size: usize, least: usize, most: usize) -> Result<()> {
    if size % 2 == 1 && (least..=most).contains(&size) {
        return Ok(());
    }
    Err(Error::parameter("size", format!("must be odd and from {least} to {most}, not {size}")))
}

/// Writes a band of the result from a picture with some number of channels.
type Filter<'a> = &'a (dyn Fn(&Rows<'_>, usize, Band<'_>) + Sync);

fn of_gray(gray: ArrayView2<'_, u8>, out: ArrayViewMut2<'_, u8>, filter: Filter<'_>) -> Result<()> {
    Error::check_shape("out", gray.shape(), out.shape())?;
    let source = Rows::new(gray);
    rows::fill(out, |band| filter(&source, 1, band));
    Ok(())
}

fn of_rgb(rgb: ArrayView3<'_, u8>, out: ArrayViewMut3<'_, u8>, filter: Filter<'_>) -> Result<()> {
    rows::rgb_size("rgb", rgb.shape())?;
    Error::check_shape("out", rgb.shape(), out.shape())?;
    let source = Rows::interleaved(rgb);
    rows::with_interleaved(out, |out| rows::fill(out, |band| filter(&source, 3, band)));
    Ok(())
}

#[cfg(test)]
mod tests;
