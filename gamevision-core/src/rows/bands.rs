//! Work on a picture in horizontal bands: one for each thread with `rayon`, else one in all.

use std::ops::Range;

use ndarray::{ArrayViewMut2, Axis};

use super::{has_contiguous_rows, in_parallel};

/// Consecutive rows of an output. It yields each with its `y` in the whole picture.
pub(crate) struct Band<'a, T = u8> {
    rest: Option<ArrayViewMut2<'a, T>>,
    rows: Range<usize>,
}

impl<T> Band<'_, T> {
    /// The rows that are still to come.
    pub(crate) fn rows(&self) -> Range<usize> {
        self.rows.clone()
    }

    /// Takes the next `count` rows as a band of their own.
    pub(crate) fn take_rows(&mut self, count: usize) -> Self {
        let (head, rest) = self.rest.take().map(|rest| rest.split_at(Axis(0), count)).unzip();
        let start = self.rows.start;
        (self.rest, self.rows.start) = (rest, start + count);
        Self { rest: head, rows: start..start + count }
    }
}

impl<'a, T> Iterator for Band<'a, T> {
    type Item = (usize, &'a mut [T]);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let y = self.rows.next()?;
        let (row, rest) = self.rest.take()?.split_at(Axis(0), 1);
        self.rest = Some(rest);
        Some((y, row.index_axis_move(Axis(0), 0).into_slice()?))
    }
}

/// Has `work` write every band of `out`, which it must not read. An empty output has no band.
pub(crate) fn fill<T: Copy + Send>(out: ArrayViewMut2<'_, T>, work: impl Fn(Band<'_, T>) + Sync) {
    fill_dyn(out, 1, &work);
}

/// Like [`fill`], for work that takes `cost` times as long for each value as a small filter does.
pub(crate) fn fill_slowly(out: ArrayViewMut2<'_, u8>, cost: usize, work: impl Fn(Band<'_>) + Sync) {
    fill_dyn(out, cost, &work);
}

/// Compiled once for each type of pixel, rather than for each primitive.
fn fill_dyn<T: Copy + Send>(
    out: ArrayViewMut2<'_, T>,
    cost: usize,
    work: &(dyn Fn(Band<'_, T>) + Sync),
) {
    let (height, width) = out.dim();
    with_band(out, &mut |mut whole| {
        in_parallel(
            split(height, width.saturating_mul(cost)).map(|rows| whole.take_rows(rows.len())),
            work,
        );
    });
}

/// Like [`fill`], for two outputs of one size.
pub(crate) fn fill_both<T: Copy + Send>(
    first: ArrayViewMut2<'_, T>,
    mut second: ArrayViewMut2<'_, T>,
    work: &(dyn Fn(Band<'_, T>, Band<'_, T>) + Sync),
) {
    let (height, width) = first.dim();
    with_band(first, &mut |mut first| {
        with_band(second.view_mut(), &mut |mut second| {
            let bands = split(height, width)
                .map(|rows| (first.take_rows(rows.len()), second.take_rows(rows.len())));
            in_parallel(bands, |(first, second)| work(first, second));
        });
    });
}

/// Lends all of `out` to `work` as one band, unless it is empty.
pub(crate) fn with_band<T: Copy>(mut out: ArrayViewMut2<'_, T>, work: &mut dyn FnMut(Band<'_, T>)) {
    if out.is_empty() {
        return;
    }
    let rows = 0..out.nrows();
    let mut copy = (!has_contiguous_rows(&out)).then(|| out.as_standard_layout().into_owned());
    let target = copy.as_mut().map_or(out.view_mut(), |copy| copy.view_mut());
    work(Band { rest: Some(target), rows });
    if let Some(copy) = copy {
        // A plain loop: `assign` is quicker, but compiles to ten times the code for a rare case.
        for (out, &value) in out.iter_mut().zip(&copy) {
            *out = value;
        }
    }
}

/// The rows of each band of a picture, from the top. None is empty.
pub(crate) fn split(height: usize, width: usize) -> impl Iterator<Item = Range<usize>> {
    let step = height.div_ceil(band_count(height.saturating_mul(width))).max(1);
    (0..height).step_by(step).map(move |start| start..(start + step).min(height))
}

fn band_count(values: usize) -> usize {
    /// A smaller band is finished sooner than another thread wakes.
    const MIN_BAND_VALUES: usize = 1 << 18;

    #[cfg(test)]
    if let Some(count) = crate::testing::forced_band_count() {
        return count;
    }
    match values / MIN_BAND_VALUES {
        #[cfg(feature = "rayon")]
        most @ 2.. => most.min(rayon::current_num_threads()),
        _ => 1,
    }
}
