//! Sobel gradients, the Laplacian and Canny edges, with OpenCV's exact results. None blurs first.
//!
//! ```
//! use gamevision_core::edges::{self, Norm};
//! use gamevision_core::ndarray::array;
//!
//! let step = array![[0, 0, 90, 90], [0, 0, 90, 90]];
//! let (dx, dy) = edges::sobel(step.view());
//! assert_eq!((dx[(0, 1)], dy[(0, 1)]), (360, 0));
//!
//! let edges = edges::canny(step.view(), 50.0, 150.0, Norm::L1)?;
//! assert_eq!(edges, array![[0, 255, 0, 0], [0, 255, 0, 0]]);
//! # Ok::<(), gamevision_core::Error>(())
//! ```

mod canny;
mod hysteresis;
mod laplacian;
mod ridges;
mod sobel;
mod stencil;

pub use canny::{Norm, canny, canny_into};
pub use laplacian::{laplacian, laplacian_into};
pub use sobel::{sobel, sobel_into};

#[cfg(test)]
mod tests;
