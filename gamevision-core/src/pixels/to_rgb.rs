//! Whatever a reader takes for a picture.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use image::RgbImage;
use ndarray::{ArrayBase, Axis, CowArray, Data, Ix3};

use super::{into_rgb_image, rgb_view};
use crate::frame::Frame;
use crate::{Result, rows};

/// A colour picture: an `RgbImage`, an array or a view of one, such as a crop, or a [`Frame`].
pub trait ToRgb {
    /// Its pixels, with each row in one piece. They are borrowed if they lie so already.
    ///
    /// # Errors
    /// When it doesn't have three channels.
    fn to_rgb(&self) -> Result<CowArray<'_, u8, Ix3>>;

    /// Its pixels as an `RgbImage`. They are borrowed if they are one already.
    ///
    /// # Errors
    /// As for [`Self::to_rgb`].
    fn to_rgb_image(&self) -> Result<Cow<'_, RgbImage>> {
        let rgb = self.to_rgb()?;
        let owned = if rgb.is_view() { rows::packed(rgb.view()) } else { rgb.into_owned() };
        into_rgb_image(owned).map(Cow::Owned)
    }
}

impl ToRgb for RgbImage {
    fn to_rgb(&self) -> Result<CowArray<'_, u8, Ix3>> {
        Ok(rgb_view(self).into())
    }

    fn to_rgb_image(&self) -> Result<Cow<'_, RgbImage>> {
        Ok(Cow::Borrowed(self))
    }
}

impl<S: Data<Elem = u8>> ToRgb for ArrayBase<S, Ix3> {
    fn to_rgb(&self) -> Result<CowArray<'_, u8, Ix3>> {
        rows::rgb_size("picture", self.shape())?;
        let has_whole_rows = self.axis_iter(Axis(0)).take(1).all(|row| row.is_standard_layout());
        Ok(if has_whole_rows { self.view().into() } else { rows::packed(self.view()).into() })
    }
}

impl ToRgb for Frame<'_> {
    fn to_rgb(&self) -> Result<CowArray<'_, u8, Ix3>> {
        Ok(self.rgb().into())
    }
}

macro_rules! through {
    ($($pointer:ty $(where $bound:path)?),*) => {$(
        impl<T: ToRgb $(+ $bound)? + ?Sized> ToRgb for $pointer {
            fn to_rgb(&self) -> Result<CowArray<'_, u8, Ix3>> {
                T::to_rgb(self)
            }

            fn to_rgb_image(&self) -> Result<Cow<'_, RgbImage>> {
                T::to_rgb_image(self)
            }
        }
    )*};
}

through!(&T, &mut T, Box<T>, Rc<T>, Arc<T>, Cow<'_, T> where ToOwned);

#[cfg(test)]
mod tests {
    use ndarray::{Array3, s};
    use proptest::prelude::*;

    use super::*;
    use crate::testing;

    proptest! {
        #![proptest_config(testing::config())]

        #[test]
        fn any_layout_gives_the_same_pixels(rgb in testing::rgb(20)) {
            prop_assert_eq!(rgb.to_rgb().unwrap(), &rgb);
            let picture = rgb.to_rgb_image().unwrap();
            prop_assert_eq!(rgb_view(&picture), &rgb);
        }
    }

    #[test]
    fn a_crop_is_borrowed_and_four_channels_are_refused() {
        let picture = Arc::new(RgbImage::new(9, 9));
        assert!(matches!(picture.to_rgb_image(), Ok(Cow::Borrowed(_))));
        assert!(rgb_view(&picture).slice(s![2..5, 3..7, ..]).to_rgb().unwrap().is_view());
        assert!(Array3::<u8>::zeros((2, 2, 4)).to_rgb().is_err());
    }
}
