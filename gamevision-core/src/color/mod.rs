//! Grey, HSV, and masks of a range of colours, all with OpenCV's exact results.
//!
//! ```
//! use gamevision_core::{color, ndarray::array};
//!
//! let picture = array![[[255, 0, 0], [0, 200, 0], [90, 90, 90]]];
//! assert_eq!(color::gray(picture.view())?, array![[76, 117, 90]]);
//!
//! let hsv = color::hsv(picture.view())?;
//! let green = color::in_range(hsv.view(), [45, 100, 50], [75, 255, 255])?;
//! assert_eq!(green, array![[0, 255, 0]]);
//! # Ok::<(), gamevision_core::Error>(())
//! ```

mod gray;
mod hsv;
mod range;

pub use gray::{gray, gray_into, gray_of};
pub use hsv::{hsv, hsv_into, hsv_of};
pub use range::{in_range, in_range_into};

#[cfg(test)]
mod tests;
