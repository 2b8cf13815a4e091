//! A copy of any view in the standard layout. `ndarray`'s own takes one value at a time.

use ndarray::{Array3, ArrayView2, ArrayView3, Axis};

use super::written;

pub(crate) fn packed(view: ArrayView3<'_, u8>) -> Array3<u8> {
    written(view.dim(), |mut out| {
        for (row, mut out) in view.outer_iter().zip(out.outer_iter_mut()) {
            let out = out.as_slice_mut().expect("the layout is standard");
            match (row.as_slice(), row.ncols()) {
                (Some(row), _) => out.copy_from_slice(row),
                (None, 3) => copy_pixels(row, out),
                (None, _) => out.iter_mut().zip(row).for_each(|(out, &value)| *out = value),
            }
        }
    })
}

/// RGBA and BGRA get loops of their own, in which the compiler knows the strides. No vector may load
/// the fourth bytes, which are not the view's.
fn copy_pixels(row: ArrayView2<'_, u8>, out: &mut [u8]) {
    let _ = copy_if(row, |step, way| step == 4 && way == 1, out)
        || copy_if(row, |step, way| step == 4 && way == -1, out)
        || copy_if(row, |_, _| true, out);
}

#[inline(always)]
fn copy_if(row: ArrayView2<'_, u8>, suits: fn(isize, isize) -> bool, out: &mut [u8]) -> bool {
    if !suits(row.stride_of(Axis(0)), row.stride_of(Axis(1))) || row.ncols() != 3 {
        return false;
    }
    let pixel = |x: usize| [row[(x, 0)], row[(x, 1)], row[(x, 2)]];
    let (blocks, rest) = out.as_chunks_mut::<12>();
    for (x, block) in (0..row.nrows() / 4).map(|index| 4 * index).zip(&mut *blocks) {
        block.copy_from_slice([pixel(x), pixel(x + 1), pixel(x + 2), pixel(x + 3)].as_flattened());
    }
    for (x, out) in (4 * blocks.len()..).zip(rest.as_chunks_mut().0) {
        *out = pixel(x);
    }
    true
}

#[cfg(test)]
mod tests {
    use ndarray::s;

    use super::*;
    use crate::testing::on_every_backend;

    #[test]
    fn channels_are_picked_from_pixels_of_four_bytes() {
        let rgba =
            Array3::from_shape_fn((3, 90, 4), |(y, x, channel)| (y + 5 * x + 60 * channel) as u8);
        for channels in
            [s![.., ..70, ..3], s![.., 1.., ..3;-1], s![.., ..;-1, 1..], s![.., .., ..2]]
        {
            on_every_backend(|| assert_eq!(packed(rgba.slice(channels)), rgba.slice(channels)));
        }
    }
}
