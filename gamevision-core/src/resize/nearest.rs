//! Scaling by picking pixels, from a table of columns that is made once.

use ndarray::ArrayViewMut2;

use super::Side;
use crate::rows::{self, Rows};

pub(super) fn scale<const CHANNELS: usize>(
    source: &Rows<'_>,
    across: Side,
    down: Side,
    out: ArrayViewMut2<'_, u8>,
) {
    let pick = |side: Side, at: usize| ((at as f64 * side.step()) as usize).min(side.old - 1);
    let columns: Vec<usize> = (0..across.new).map(|x| pick(across, x)).collect();
    rows::fill(out, |band| {
        for (y, out) in band {
            let pixels = source.row(pick(down, y)).as_chunks::<CHANNELS>().0;
            for (out, &x) in out.as_chunks_mut().0.iter_mut().zip(&columns) {
                *out = pixels[x];
            }
        }
    });
}
