//! Erosion, dilation and what is made of them, on grey pictures and masks alike.
//!
//! Pixels outside the picture take no part. A rectangle costs nearly the same whatever its size;
//! any other [`Element`] costs as much as the rectangles that cover it.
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

mod element;
mod extremes;

pub use element::Element;
use extremes::{Extreme, extremes};
use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use crate::rows;
use crate::{Error, Result};

/// Defines an operation's two public forms from one body, which may trust the size of `out`.
macro_rules! operation {
    ($(#[$doc:meta])* $name:ident, $name_into:ident, $body:ident) => {
        $(#[$doc])*
        pub fn $name(gray: ArrayView2<'_, u8>, element: &Element) -> Array2<u8> {
            rows::written(gray.dim(), |out| $body(gray, element, out))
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
            $body(gray, element, out);
            Ok(())
        }
    };
}

operation! {
    /// The darkest pixel under the element, at each place: bright shapes shrink.
    erode, erode_into, darkest
}

operation! {
    /// The brightest pixel under the element, at each place: bright shapes grow.
    /// As in OpenCV, the element is not mirrored.
    dilate, dilate_into, brightest
}

operation! {
    /// Erodes and then dilates: bright details that the element doesn't fit in go.
    open, open_into, opened
}

operation! {
    /// Dilates and then erodes: dark details that the element doesn't fit in go.
    close, close_into, closed
}

operation! {
    /// The dilation less the erosion: the outlines of shapes.
    gradient, gradient_into, outlines
}

operation! {
    /// The picture less its opening: the bright details that the element doesn't fit in.
    top_hat, top_hat_into, bright_details
}

operation! {
    /// The closing less the picture: the dark details that the element doesn't fit in.
    black_hat, black_hat_into, dark_details
}

fn darkest(gray: ArrayView2<'_, u8>, element: &Element, out: ArrayViewMut2<'_, u8>) {
    extremes(gray, element, Extreme::Darkest, out);
}

fn brightest(gray: ArrayView2<'_, u8>, element: &Element, out: ArrayViewMut2<'_, u8>) {
    extremes(gray, element, Extreme::Brightest, out);
}

fn opened(gray: ArrayView2<'_, u8>, element: &Element, out: ArrayViewMut2<'_, u8>) {
    brightest(erode(gray, element).view(), element, out);
}

fn closed(gray: ArrayView2<'_, u8>, element: &Element, out: ArrayViewMut2<'_, u8>) {
    darkest(dilate(gray, element).view(), element, out);
}

fn outlines(gray: ArrayView2<'_, u8>, element: &Element, mut out: ArrayViewMut2<'_, u8>) {
    brightest(gray, element, out.view_mut());
    out.zip_mut_with(&erode(gray, element), |out, &eroded| *out = out.saturating_sub(eroded));
}

fn bright_details(gray: ArrayView2<'_, u8>, element: &Element, mut out: ArrayViewMut2<'_, u8>) {
    opened(gray, element, out.view_mut());
    out.zip_mut_with(&gray, |out, value| *out = value.saturating_sub(*out));
}

fn dark_details(gray: ArrayView2<'_, u8>, element: &Element, mut out: ArrayViewMut2<'_, u8>) {
    closed(gray, element, out.view_mut());
    out.zip_mut_with(&gray, |out, &value| *out = out.saturating_sub(value));
}

#[cfg(test)]
mod tests;
