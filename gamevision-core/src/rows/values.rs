//! Work in which each pixel of the result comes from the same place in the inputs.

use ndarray::{ArrayViewMut2, ArrayViewMut3};

use super::{Rows, fill, in_parallel, split, with_interleaved};

/// Turns pixels of two pictures into as many of a third.
type Combine<'a> = &'a (dyn Fn(&[u8], &[u8], &mut [u8]) + Sync);

/// Turns pixels of one picture into as many of another.
type Convert<'a> = &'a (dyn Fn(&[u8], &mut [u8]) + Sync);

/// Fills `out` from `one` and `other`, which are of its size. `channels` are those of the three.
///
/// Pictures without gaps are taken as one long row, since a short one is soon over.
pub(crate) fn combine(
    one: &Rows<'_>,
    other: &Rows<'_>,
    mut out: ArrayViewMut2<'_, u8>,
    channels: [usize; 3],
    combine: Combine<'_>,
) {
    let (Some(one), Some(other), Some(mut rest)) =
        (one.0.as_slice(), other.0.as_slice(), out.as_slice_mut())
    else {
        return fill(out, |band| band.for_each(|(y, out)| combine(one.row(y), other.row(y), out)));
    };
    let [in_one, in_other, in_out] = channels;
    let pieces = split(rest.len() / in_out, in_out)
        .filter_map(|pixels| Some((rest.split_off_mut(..in_out * pixels.len())?, pixels)));
    in_parallel(pieces, |(out, pixels)| {
        // A store across two lines of the cache costs double.
        let is_aligned = |x: &usize| (out.as_ptr().addr() + in_out * x).is_multiple_of(64);
        let skipped = (0..pixels.len().min(64)).find(is_aligned).unwrap_or(0);
        let ((head, body), middle) = (out.split_at_mut(in_out * skipped), pixels.start + skipped);
        for (out, start, end) in [(body, middle, pixels.end), (head, pixels.start, middle)] {
            let one = &one[in_one * start..in_one * end];
            combine(one, &other[in_other * start..in_other * end], out);
        }
    });
}

/// Like [`combine`], for one source with so many `channels`, and a result with one.
pub(crate) fn convert(
    source: &Rows<'_>,
    channels: usize,
    out: ArrayViewMut2<'_, u8>,
    convert: Convert<'_>,
) {
    combine(source, source, out, [channels, channels, 1], &|pixels, _, out| convert(pixels, out));
}

/// Like [`convert`], from three channels to three.
pub(crate) fn convert_rgb(source: &Rows<'_>, out: ArrayViewMut3<'_, u8>, convert: Convert<'_>) {
    with_interleaved(out, |out| {
        combine(source, source, out, [3; 3], &|pixels, _, out| convert(pixels, out));
    });
}
