//! Work in which each value of the result comes from the same place in the inputs.

use ndarray::{ArrayViewMut2, ArrayViewMut3};

use super::{Rows, fill, in_parallel, split, with_interleaved};

/// Writes a stretch of the result from the same stretch of two inputs.
pub(crate) type Combine<'a> = &'a (dyn Fn(&[u8], &[u8], &mut [u8]) + Sync);

/// Has `combine` write all of `out`, in stretches as long as the layouts allow: so little is done
/// to each value that even starting a row would count.
pub(crate) fn combine(
    one: &Rows<'_>,
    other: &Rows<'_>,
    mut out: ArrayViewMut2<'_, u8>,
    combine: Combine<'_>,
) {
    let (Some(one), Some(other), Some(mut rest)) =
        (one.0.as_slice(), other.0.as_slice(), out.as_slice_mut())
    else {
        return fill(out, |band| band.for_each(|(y, out)| combine(one.row(y), other.row(y), out)));
    };
    let pieces = split(one.len(), 1)
        .filter_map(|piece| Some((piece.start, rest.split_off_mut(..piece.len())?)));
    in_parallel(pieces, |(start, out)| {
        // A store across two lines of the cache costs double.
        let (head, body) = out.split_at_mut(out.as_ptr().align_offset(64).min(out.len()));
        for (start, out) in [(start + head.len(), body), (start, head)] {
            combine(&one[start..][..out.len()], &other[start..][..out.len()], out);
        }
    });
}

/// Has `convert` write each row of the colour picture `out` from that of `source`.
pub(crate) fn convert_rgb(
    source: &Rows<'_>,
    out: ArrayViewMut3<'_, u8>,
    convert: fn(&[u8], &mut [u8]),
) {
    with_interleaved(out, |out| {
        fill(out, |band| band.for_each(|(y, out)| convert(source.row(y), out)));
    });
}
