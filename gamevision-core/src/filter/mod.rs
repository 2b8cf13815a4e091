//! Gaussian, box and median filters, rounded as OpenCV rounds them.
//!
//! To filter a colour picture, pass each channel: `picture.index_axis(Axis(2), channel)`.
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
mod median;
mod sliding_median;
mod weighted_rows;
mod weights;

pub(crate) use box_blur::BoxMeans;
pub use box_blur::{box_blur, box_blur_into};
pub use gaussian::{gaussian, gaussian_into};
pub(crate) use gaussian_means::GaussianMeans;
pub use median::{median, median_into};
pub(crate) use weighted_rows::weigh_rows;

use crate::{Error, Result};

/// The longest side of a Gaussian or box window.
pub const MAX_SIZE: usize = 2047;

pub(crate) fn check_odd_size(size: usize, least: usize, most: usize) -> Result<()> {
    if size % 2 == 1 && (least..=most).contains(&size) {
        return Ok(());
    }
    Err(Error::parameter("size", format!("must be odd and from {least} to {most}, not {size}")))
}

#[cfg(test)]
mod tests;
