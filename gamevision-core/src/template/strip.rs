//! The rows of a picture that one piece of work reads, and the rows of scores that it writes.

use crate::rows::Rows;

/// Taken from every pixel. The weights sum to zero, so it changes nothing but the rounding error.
const MID_GRAY: u8 = 128;

/// A strip's rows of each template's scores.
pub(super) type Scores<'a> = [Vec<&'a mut [f32]>];

/// Some rows of each channel, padded to the right and below.
pub(super) struct Strip {
    pub(super) values: Vec<i8>,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Strip {
    pub(super) fn read(&mut self, picture: &[Rows<'_>], top: usize) {
        for (plane, rows) in picture.iter().zip(self.values.chunks_mut(self.width * self.height)) {
            for (y, row) in (top..).zip(rows.chunks_mut(self.width)) {
                let pixels = if y < plane.height() { plane.row(y) } else { &[] };
                let (inside, padding) = row.split_at_mut(pixels.len());
                for (value, pixel) in inside.iter_mut().zip(pixels) {
                    *value = pixel.wrapping_sub(MID_GRAY).cast_signed();
                }
                padding.fill(0);
            }
        }
    }
}
