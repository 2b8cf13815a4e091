//! Quarter turns, flips and transposition, into rows that are contiguous again.
//!
//! Turns are clockwise. A transposition is [`Orientation::Rotate90FlipH`].
//!
//! ```
//! use gamevision_core::ndarray::array;
//! use gamevision_core::orient::{self, Orientation};
//!
//! let picture = array![[1, 2, 3], [4, 5, 6]];
//! let turned = orient::apply(picture.view(), Orientation::Rotate90);
//! assert_eq!(turned, array![[4, 1], [5, 2], [6, 3]]);
//! ```

mod mirror;
mod transpose;

#[doc(no_inline)]
pub use image::metadata::Orientation;
use ndarray::{Array2, Array3, ArrayView2, ArrayView3, ArrayViewMut2, ArrayViewMut3, Axis};

use crate::rows::{self, Rows};
use crate::{Error, Result};

/// A grey picture, turned or flipped.
pub fn apply(gray: ArrayView2<'_, u8>, orientation: Orientation) -> Array2<u8> {
    let steps = Steps::of(orientation);
    rows::written(steps.size(gray.shape()), |out| steps.take(Rows::new(gray), 1, out))
}

/// Like [`apply`], into `out`.
///
/// # Errors
/// When `out` is not the size of the result.
pub fn apply_into(
    gray: ArrayView2<'_, u8>,
    orientation: Orientation,
    out: ArrayViewMut2<'_, u8>,
) -> Result<()> {
    let steps = Steps::of(orientation);
    Error::check_shape("out", &steps.size(gray.shape()), out.shape())?;
    steps.take(Rows::new(gray), 1, out);
    Ok(())
}

/// Like [`apply`], for a colour picture.
///
/// # Errors
/// When `rgb` doesn't have three channels.
pub fn apply_rgb(rgb: ArrayView3<'_, u8>, orientation: Orientation) -> Result<Array3<u8>> {
    let [height, width] = Steps::of(orientation).size(rgb.shape());
    rows::try_written((height, width, 3), |out| apply_rgb_into(rgb, orientation, out))
}

/// Like [`apply_rgb`], into `out`.
///
/// # Errors
/// When `rgb` doesn't have three channels, or `out` is not the shape of the result.
pub fn apply_rgb_into(
    rgb: ArrayView3<'_, u8>,
    orientation: Orientation,
    out: ArrayViewMut3<'_, u8>,
) -> Result<()> {
    rows::rgb_size("rgb", rgb.shape())?;
    let steps = Steps::of(orientation);
    let [height, width] = steps.size(rgb.shape());
    Error::check_shape("out", &[height, width, 3], out.shape())?;
    rows::with_interleaved(out, |out| steps.take(Rows::interleaved(rgb), 3, out));
    Ok(())
}

/// An orientation as a transposition, and then flips of the result.
#[derive(Clone, Copy)]
struct Steps {
    transposes: bool,
    flips_x: bool,
    flips_y: bool,
}

impl Steps {
    fn of(orientation: Orientation) -> Self {
        use Orientation::*;
        Self {
            transposes: matches!(
                orientation,
                Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH
            ),
            flips_x: matches!(orientation, FlipHorizontal | Rotate180 | Rotate90 | Rotate270FlipH),
            flips_y: matches!(orientation, FlipVertical | Rotate180 | Rotate270 | Rotate270FlipH),
        }
    }

    fn size(self, shape: &[usize]) -> [usize; 2] {
        if self.transposes { [shape[1], shape[0]] } else { [shape[0], shape[1]] }
    }

    /// Taking rows from the bottom up costs nothing, so only one kind of flip is ever worked at.
    fn take(self, mut source: Rows<'_>, channels: usize, mut out: ArrayViewMut2<'_, u8>) {
        if self.flips_y {
            out.invert_axis(Axis(0));
        }
        if self.transposes && self.flips_x {
            source.turn_upside_down();
        }
        rows::fill(out, |band| match (self.transposes, self.flips_x) {
            (true, _) => transpose::transpose(&source, channels, band),
            (false, true) => mirror::mirror(&source, channels, band),
            (false, false) => band.for_each(|(y, out)| out.copy_from_slice(source.row(y))),
        });
    }
}

#[cfg(test)]
mod tests {
    use image::DynamicImage;
    use proptest::prelude::*;

    use super::*;
    use crate::pixels;
    use crate::testing::{self, assert_writes};

    proptest! {
        #![proptest_config(testing::config())]

        #[test]
        fn every_orientation_is_that_of_the_image_crate(
            rgb in testing::rgb(90),
            exif in 1..=8_u8,
            layout in testing::layout(),
        ) {
            let orientation = Orientation::from_exif(exif).unwrap();
            let mut turned = DynamicImage::from(pixels::into_rgb_image(rgb.clone()).unwrap());
            turned.apply_orientation(orientation);
            let expected = pixels::rgb_view(&turned.into_rgb8()).to_owned();
            assert_writes(&expected, layout, |out| apply_rgb_into(rgb.view(), orientation, out));
            assert_writes(&expected.index_axis_move(Axis(2), 1), layout, |out| {
                apply_into(rgb.index_axis(Axis(2), 1), orientation, out)
            });
        }
    }

    #[test]
    fn a_picture_of_several_large_tiles_is_transposed() {
        for size in [(128, 128), (131, 200), (193, 129)] {
            let gray = Array2::from_shape_fn(size, |(y, x)| (y * 31 + x * 7 + x * y) as u8);
            assert_writes(&gray.t().to_owned(), testing::Layout::Standard, |out| {
                apply_into(gray.view(), Orientation::Rotate90FlipH, out)
            });
        }
    }
}
