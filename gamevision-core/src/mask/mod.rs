//! Masks joined, counted and laid over pictures.
//!
//! Going in, any value but 0 counts as set; coming out, set is 255. To draw on a mask, see
//! [`MaskCanvas`](crate::draw::MaskCanvas).
//!
//! ```
//! use gamevision_core::{mask, ndarray::array};
//!
//! let (card, ink) = (array![[255, 255, 255, 0]], array![[0, 255, 255, 255]]);
//! let symbol = mask::and(card.view(), ink.view())?;
//! assert_eq!(mask::count(symbol.view()), 2);
//!
//! let picture = array![[250, 30, 50, 90]];
//! assert_eq!(mask::mean_and_deviation(picture.view(), symbol.view())?, Some((40.0, 10.0)));
//! # Ok::<(), gamevision_core::Error>(())
//! ```

mod copy;
mod difference;
mod logic;
mod measure;

pub use copy::{copy, copy_into, copy_rgb, copy_rgb_into};
pub use difference::{
    abs_difference, abs_difference_into, abs_difference_rgb, abs_difference_rgb_into,
};
pub use logic::{and, and_into, not, not_into, or, or_into, xor, xor_into};
pub use measure::{count, mean_and_deviation, mean_and_deviation_rgb};

#[cfg(test)]
mod tests;
