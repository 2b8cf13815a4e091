//! Work in which each pixel of the result comes from the same place in the inputs.

use ndarray::{ArrayViewMut2, ArrayViewMut3};

use super::{Rows, fill, in_parallel, split, with_interleaved};

/// Fewer bytes are done sooner in one call than in two.
const WORTH_ALIGNING: usize = 4096;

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
        let run = |start: usize, end: usize, out: &mut [u8]| {
            combine(
                &one[in_one * start..in_one * end],
                &other[in_other * start..in_other * end],
                out,
            );
        };
        // A store across two lines of the cache costs double.
        let is_aligned = |x: &usize| (out.as_ptr().addr() + in_out * x).is_multiple_of(64);
        let skipped = (out.len() >= WORTH_ALIGNING).then(|| (0..64).find(is_aligned)).flatten();
        let Some(skipped) = skipped else { return run(pixels.start, pixels.end, out) };
        let (head, body) = out.split_at_mut(in_out * skipped);
        run(pixels.start + skipped, pixels.end, body);
        run(pixels.start, pixels.start + skipped, head);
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
