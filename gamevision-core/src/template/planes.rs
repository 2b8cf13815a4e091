//! A grey or colour picture, taken channel by channel.

use ndarray::{ArrayView2, ArrayViewD, Axis};

use crate::{Error, Result};

/// One channel of a picture.
pub(super) type Plane<'a> = ArrayView2<'a, u8>;

pub(super) fn planes<'a>(name: &'static str, pixels: ArrayViewD<'a, u8>) -> Result<Vec<Plane<'a>>> {
    let plane = |view: ArrayViewD<'a, u8>| view.into_dimensionality().expect("two axes are left");
    match pixels.shape() {
        [_, _] => Ok(vec![plane(pixels)]),
        [_, _, 3] => {
            Ok((0..3).map(|c| plane(pixels.clone().index_axis_move(Axis(2), c))).collect())
        }
        shape => {
            let reason = format!("must be (height, width) or (height, width, 3), not {shape:?}");
            Err(Error::parameter(name, reason))
        }
    }
}
