//! Erosion, dilation, what is made of them, and reconstruction, on grey pictures and masks alike.
//!
//! Pixels outside the picture take no part. A rectangle costs nearly the same whatever its size;
//! any other [`Element`] costs as much as the rectangles that cover it. A mask of 0 and 255 alone is
//! quickest.
//!
//! ```
//! use gamevision_core::morphology::{self, Element};
//! use gamevision_core::ndarray::array;
//!
//! let dashes = array![[0, 0, 255, 255, 0, 255, 0, 0]];
//! let line = morphology::close(dashes.view(), &Element::rectangle(3, 1)?);
//! assert_eq!(line, array![[0, 0, 255, 255, 255, 255, 0, 0]]);
//! # Ok::<(), gamevision_core::Error>(())
//! ```

mod bits;
mod compound;
mod element;
mod extremes;
mod reconstruction;
mod taps;

pub use element::Element;
pub(crate) use extremes::Extremes;
use ndarray::{Array2, ArrayView2, ArrayViewMut2};
pub use reconstruction::{clear_border, clear_border_into, reconstruct, reconstruct_into};
pub(crate) use taps::Extreme;

use crate::rows;
use crate::{Error, Result};

/// What is made of the extremes.
#[derive(Clone, Copy)]
enum Operation {
    /// Erosion or dilation.
    Once(Extreme),
    /// One, and then its opposite.
    Twice(Extreme),
    /// What [`Self::Twice`] takes from the picture, or adds to it.
    Residue(Extreme),
    /// The difference between the two.
    Gradient,
}

/// Defines an operation's two public forms.
macro_rules! operation {
    ($(#[$doc:meta])* $name:ident, $name_into:ident, $operation:expr) => {
        $(#[$doc])*
        pub fn $name(gray: ArrayView2<'_, u8>, element: &Element) -> Array2<u8> {
            rows::written(gray.dim(), |out| $operation.apply(gray, element, out))
        }

        #[doc = concat!("Like [`", stringify!($name), "`], into `out`.")]
        ///
        /// # Errors
        /// When `out` differs in size.
        pub fn $name_into(
            gray: ArrayView2<'_, u8>,
            element: &Element,
            out: ArrayViewMut2<'_, u8>,
        ) -> Result<()> {
            Error::check_shape("out", gray.shape(), out.shape())?;
            $operation.apply(gray, element, out);
            Ok(())
        }
    };
}

operation! {
    /// The darkest pixel under the element, at each place: bright shapes shrink.
    erode, erode_into, Operation::Once(Extreme::Darkest)
}

operation! {
    /// The brightest pixel under the element, at each place: bright shapes grow.
    /// As in OpenCV, the element is not mirrored.
    dilate, dilate_into, Operation::Once(Extreme::Brightest)
}

operation! {
    /// Erodes and then dilates: bright details that the element doesn't fit in go.
    open, open_into, Operation::Twice(Extreme::Darkest)
}

operation! {
    /// Dilates and then erodes: dark details that the element doesn't fit in go.
    close, close_into, Operation::Twice(Extreme::Brightest)
}

operation! {
    /// The dilation less the erosion: the outlines of shapes.
    gradient, gradient_into, Operation::Gradient
}

operation! {
    /// The picture less its opening: the bright details that the element doesn't fit in.
    top_hat, top_hat_into, Operation::Residue(Extreme::Darkest)
}

operation! {
    /// The closing less the picture: the dark details that the element doesn't fit in.
    black_hat, black_hat_into, Operation::Residue(Extreme::Brightest)
}

#[cfg(test)]
mod tests;
