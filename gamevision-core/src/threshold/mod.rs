//! Masks from grey pictures: by one level for the whole picture, or by each pixel's surroundings.
//!
//! ```
//! use gamevision_core::ndarray::array;
//! use gamevision_core::threshold::{self, Polarity};
//!
//! let page = array![[210, 200, 40, 205], [190, 30, 35, 200]];
//! let (ink, level) = threshold::otsu(page.view(), Polarity::Dark);
//! assert_eq!(level, 40);
//! assert_eq!(ink, array![[0, 0, 255, 0], [0, 255, 255, 0]]);
//! ```

mod adaptive;
mod bernsen;
mod global;

pub use adaptive::{adaptive_gaussian, adaptive_gaussian_into, adaptive_mean, adaptive_mean_into};
pub use bernsen::{Bernsen, bernsen, bernsen_into};
pub(crate) use global::select_run;
pub use global::{between, between_into, fixed, fixed_into, otsu, otsu_into};

/// Which side of a threshold is set in the mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Polarity {
    /// The pixels above it, as with OpenCV's `THRESH_BINARY`.
    Bright,
    /// The pixels at or below it, as with OpenCV's `THRESH_BINARY_INV`.
    Dark,
}

#[cfg(test)]
mod tests;
