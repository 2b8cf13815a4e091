//! Any view as row slices, which is all that a kernel sees.
//!
//! A crop is used in place. Only a view whose rows aren't contiguous (transposed, mirrored, one
//! channel of three) is copied. Output is written in bands of rows, which the `rayon` feature
//! gives to several threads.

mod bands;
mod border;
mod checks;
mod line;
mod packed;
mod ring;
mod threads;
mod values;

use std::ops::Range;

pub(crate) use bands::{Band, fill, fill_both, fill_slowly, split, with_band};
pub(crate) use border::Border;
pub(crate) use checks::{check_output_size, check_window, rgb_size};
pub(crate) use line::Line;
use ndarray::{Array, ArrayViewMut, Axis, CowArray, Dimension, IntoDimension, Ix2, Ix3, RawData};
use ndarray::{ArrayBase, ArrayView2, ArrayView3, ArrayViewMut2, ArrayViewMut3};
pub(crate) use packed::packed;
pub(crate) use ring::Ring;
pub(crate) use threads::in_parallel;
pub(crate) use values::{combine, convert, convert_rgb};

use crate::Result;
use crate::simd::{Plain, blank};

/// A picture to read, row by row.
pub(crate) struct Rows<'a, T = u8>(CowArray<'a, T, Ix2>);

impl<'a, T: Copy> Rows<'a, T> {
    pub(crate) fn new(view: ArrayView2<'a, T>) -> Self {
        if has_contiguous_rows(&view) {
            Self(view.into())
        } else {
            Self(view.as_standard_layout().into_owned().into())
        }
    }

    pub(crate) fn turn_upside_down(&mut self) {
        self.0.invert_axis(Axis(0));
    }

    pub(crate) fn height(&self) -> usize {
        self.0.nrows()
    }

    /// The number of values in a row.
    pub(crate) fn width(&self) -> usize {
        self.0.ncols()
    }

    #[inline]
    pub(crate) fn row(&self, y: usize) -> &[T] {
        self.0.row(y).to_slice().expect("rows were made contiguous")
    }

    /// Whether each row starts where the one before it ends.
    pub(crate) fn is_packed(&self) -> bool {
        self.0.is_standard_layout()
    }

    /// Each of `rows`, or if they are `joined` all in one stretch, which only packed ones can be.
    pub(crate) fn stretches(&self, rows: Range<usize>, joined: bool) -> impl Iterator<Item = &[T]> {
        let all = self.0.as_slice().filter(|_| joined);
        let whole = all.map(|all| &all[rows.start * self.width()..rows.end * self.width()]);
        whole.into_iter().chain(rows.take_while(move |_| all.is_none()).map(|y| self.row(y)))
    }

    /// Row `y`, which may lie above or below the picture.
    #[inline]
    pub(crate) fn row_or(&self, y: isize, border: Border) -> &[T] {
        self.row(border.resolve(y, self.height()))
    }

    /// The rows from `margin` above `rows` to as many below them, for a window to slide over.
    pub(crate) fn around(&self, rows: Range<usize>, margin: usize, border: Border) -> Vec<&[T]> {
        let row = |y: usize| self.row_or(y as isize - margin as isize, border);
        (rows.start..rows.end + 2 * margin).map(row).collect()
    }
}

impl<'a> Rows<'a> {
    /// Rows in which each pixel's channels follow one another.
    pub(crate) fn interleaved(view: ArrayView3<'a, u8>) -> Self {
        match merge_channels(view).filter(has_contiguous_rows) {
            Some(merged) => Self(merged.into()),
            None => Self(merge_channels(packed(view)).expect("the layout is standard").into()),
        }
    }
}

/// A new array, every value of which `write` must write.
pub(crate) fn written<T: Plain, D: Dimension>(
    shape: impl IntoDimension<Dim = D>,
    write: impl FnOnce(ArrayViewMut<'_, T, D>),
) -> Array<T, D> {
    let mut out = blank(shape);
    write(out.view_mut());
    out
}

/// Like [`written`], unless `write` fails.
pub(crate) fn try_written<T: Plain, D: Dimension>(
    shape: impl IntoDimension<Dim = D>,
    write: impl FnOnce(ArrayViewMut<'_, T, D>) -> Result<()>,
) -> Result<Array<T, D>> {
    let mut out = blank(shape);
    write(out.view_mut())?;
    Ok(out)
}

/// Lends `out` to `work` with each pixel's channels following one another in its row.
pub(crate) fn with_interleaved(
    out: ArrayViewMut3<'_, u8>,
    mut work: impl FnMut(ArrayViewMut2<'_, u8>),
) {
    with_interleaved_dyn(out, &mut work);
}

/// Compiled once, rather than for each primitive.
fn with_interleaved_dyn(
    mut out: ArrayViewMut3<'_, u8>,
    work: &mut dyn FnMut(ArrayViewMut2<'_, u8>),
) {
    if out.is_empty() {
        return;
    }
    match merge_channels(out.view_mut()) {
        Some(merged) => work(merged),
        None => {
            let mut copy = out.as_standard_layout().into_owned();
            work(merge_channels(copy.view_mut()).expect("the layout is standard"));
            out.assign(&copy);
        }
    }
}

fn has_contiguous_rows<S: RawData>(view: &ArrayBase<S, Ix2>) -> bool {
    view.ncols() <= 1 || view.stride_of(Axis(1)) == 1
}

fn merge_channels<S: RawData>(mut view: ArrayBase<S, Ix3>) -> Option<ArrayBase<S, Ix2>> {
    let (height, width, channels) = view.dim();
    if view.is_empty() {
        return view.into_shape_with_order((height, width * channels)).ok();
    }
    view.merge_axes(Axis(1), Axis(2)).then(|| view.index_axis_move(Axis(1), 0))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{self, on_every_backend};

    proptest! {
        #![proptest_config(testing::config())]

        #[test]
        fn any_view_is_copied_row_by_row(source in testing::rgb(20), layout in testing::layout()) {
            let rows = Rows::interleaved(source.view());
            on_every_backend(|| {
                let mut out = layout.filled(source.view().raw_dim(), 7);
                with_interleaved(out.view_mut(), |out| {
                    fill(out, |band| band.for_each(|(y, row)| row.copy_from_slice(rows.row(y))));
                });
                assert_eq!(out, source.view());
            });
        }
    }
}
