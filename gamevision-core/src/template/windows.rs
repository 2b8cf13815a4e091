//! Exact sums of the pixels under a template of any outline, row after row.
//!
//! Differencing a mask both across and down leaves only the corners of its outline: four, if it is
//! a rectangle. So the sums under the mask are the pixels at those corners, added with their
//! signs, and then accumulated down and across.

use super::Template;
use super::measure::RowSums;
use crate::rows::Rows;
use crate::simd::dispatch_wide;

/// The bits of this plus a sum count up as the sum does, so that it needs no converting.
const BIAS: f64 = (1_u64 << 52) as f64;

/// The template's way down a picture.
pub(super) struct Windows<'a> {
    picture: &'a [Rows<'a>],
    template: &'a Template,
    /// The first row to be summed: those above count as black.
    top: usize,
    /// The row that the template's bottom comes to next.
    bottom: usize,
    channels: Vec<Steps>,
    running: [Vec<f64>; 2],
    sums: RowSums,
}

/// How the sums change as the template's right edge comes to each column.
#[derive(Clone)]
struct Steps {
    values: Vec<i32>,
    squares: Vec<i32>,
}

impl<'a> Windows<'a> {
    /// Starts with the template's top at row `top`.
    pub(super) fn new(picture: &'a [Rows<'a>], template: &'a Template, top: usize) -> Self {
        let width = picture[0].width();
        let steps = Steps { values: vec![0; width], squares: vec![0; width] };
        let row = || vec![0.0; width - template.width() + 1];
        let sums = RowSums { squares: row(), spreads: row(), offsets: row() };
        let channels = vec![steps; picture.len()];
        Self { picture, template, top, bottom: top, channels, running: [row(), row()], sums }
    }

    /// The sums for the next row of positions.
    pub(super) fn next_row(&mut self) -> &RowSums {
        dispatch_wide!(self.picture[0].width(), _ => {
            self.descend();
            self.accumulate();
        });
        &self.sums
    }

    #[inline(always)]
    fn descend(&mut self) {
        let end = (self.bottom + 1).max(self.top + self.template.height());
        for bottom in self.bottom..end {
            let corners = self.template.corners.iter();
            for corner in corners.take_while(|corner| self.top + corner.up <= bottom) {
                for (steps, plane) in self.channels.iter_mut().zip(self.picture) {
                    let row = plane.row(bottom - corner.up);
                    if corner.adds {
                        steps.combine(row, corner.left, i32::wrapping_add);
                    } else {
                        steps.combine(row, corner.left, i32::wrapping_sub);
                    }
                }
            }
        }
        self.bottom = end;
    }

    #[inline(always)]
    fn accumulate(&mut self) {
        let count = self.template.totals.count;
        for (channel, (steps, mean)) in self.channels.iter().zip(&self.template.means).enumerate() {
            steps.accumulate(&mut self.running);
            let add =
                |total: &mut f64, part| *total = if channel == 0 { part } else { *total + part };
            let RowSums { squares, spreads, offsets } = &mut self.sums;
            let totals = squares.iter_mut().zip(spreads).zip(offsets);
            let parts = self.running[0].iter().zip(&self.running[1]);
            for (((all_squares, spread), offset), (&sum, &squares)) in totals.zip(parts) {
                let (sum, squares) = (sum - BIAS, squares - BIAS);
                add(all_squares, squares);
                add(spread, count * squares - sum * sum);
                add(offset, mean * sum);
            }
        }
    }
}

impl Steps {
    #[inline(always)]
    fn combine(&mut self, row: &[u8], shift: usize, with: impl Fn(i32, i32) -> i32) {
        let steps = self.values[shift..].iter_mut().zip(&mut self.squares[shift..]);
        for ((value, square), &pixel) in steps.zip(row) {
            *value = with(*value, pixel.into());
            *square = with(*square, i32::from(pixel) * i32::from(pixel));
        }
    }

    /// The running sums of the values and of their squares, where the template is all inside, plus [`BIAS`].
    #[inline(always)]
    fn accumulate(&self, [values, squares]: &mut [Vec<f64>; 2]) {
        let outside = self.values.len() - values.len();
        for (steps, sums) in [(&self.values, values), (&self.squares, squares)] {
            let before: i64 = steps[..outside].iter().copied().map(i64::from).sum();
            let mut total = BIAS.to_bits().wrapping_add_signed(before);
            for (sum, &step) in sums.iter_mut().zip(&steps[outside..]) {
                total = total.wrapping_add_signed(step.into());
                *sum = f64::from_bits(total);
            }
        }
    }
}
