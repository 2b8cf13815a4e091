//! Grey, HSV and Lab, masks of a range of colours, and a picture's main colours.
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

mod darkest;
mod from_hsv;
mod gray;
mod hsv;
mod kmeans;
mod lab;
mod range;

pub use darkest::{darkest, darkest_into};
pub use from_hsv::{from_hsv, from_hsv_into, from_hsv_of};
pub(crate) use gray::weigh;
pub use gray::{gray, gray_into, gray_of};
pub use hsv::{hsv, hsv_into, hsv_of};
pub use kmeans::{Clusters, KMeans};
pub use lab::{lab, lab_into, lab_of};
pub(crate) use range::select_run;
pub use range::{in_range, in_range_into};

#[cfg(test)]
mod tests;
