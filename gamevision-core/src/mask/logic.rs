//! And, or, exclusive or, and not.

use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use crate::rows::{self, Rows};
use crate::simd::{dispatch_wide, memory};
use crate::threshold::{self, Polarity};
use crate::{Error, Result};

/// Defines an operation's two public forms from its rule for two pixels.
macro_rules! operation {
    ($(#[$doc:meta])* $name:ident, $name_into:ident, $operator:tt) => {
        $(#[$doc])*
        ///
        /// # Errors
        /// When they differ in size.
        pub fn $name(one: ArrayView2<'_, u8>, other: ArrayView2<'_, u8>) -> Result<Array2<u8>> {
            rows::try_written(one.dim(), |out| $name_into(one, other, out))
        }

        #[doc = concat!("Like [`", stringify!($name), "`], into `out`.")]
        ///
        /// # Errors
        /// When the three differ in size.
        pub fn $name_into(
            one: ArrayView2<'_, u8>,
            other: ArrayView2<'_, u8>,
            out: ArrayViewMut2<'_, u8>,
        ) -> Result<()> {
            Error::check_shape("other", one.shape(), other.shape())?;
            Error::check_shape("out", one.shape(), out.shape())?;
            rows::combine(&Rows::new(one), &Rows::new(other), out, [1; 3], &|one, other, out| {
                let rule = |a: u8, b: u8| 255 * u8::from((a != 0) $operator (b != 0));
                dispatch_wide!(out.len(), _ => memory::combine_values(one, other, out, rule));
            });
            Ok(())
        }
    };
}

operation! {
    /// The pixels that are set in both masks.
    and, and_into, &
}

operation! {
    /// The pixels that are set in either mask.
    or, or_into, |
}

operation! {
    /// The pixels that are set in one mask but not in the other.
    xor, xor_into, ^
}

/// The pixels that are not set.
pub fn not(mask: ArrayView2<'_, u8>) -> Array2<u8> {
    threshold::fixed(mask, 0, Polarity::Dark)
}

/// Like [`not`], into `out`.
///
/// # Errors
/// When `out` differs in size.
pub fn not_into(mask: ArrayView2<'_, u8>, out: ArrayViewMut2<'_, u8>) -> Result<()> {
    threshold::fixed_into(mask, 0, Polarity::Dark, out)
}
