//! Medians at a cost that hardly depends on the window (Perreault and Hébert, 2007).
//!
//! Each column keeps a histogram of its rows in the window, and a window's is the sum of its
//! columns'. Histograms have two levels of sixteen bins, a vector each, and a window's fine bins
//! are brought up to date only when the median falls in them. All counts are cumulative, so that
//! one comparison finds a bin.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use crate::rows::{Band, Border, Rows};
use crate::simd::dispatch;

/// The largest window whose pixels can be counted in 16 bits.
pub(super) const MAX_SIZE: usize = 255;

/// For each bin, the number of values in it or below it.
type Counts = [u16; 16];

/// One level of the histogram of every column.
type Level = Vec<Counts>;

struct Columns {
    coarse: Level,
    /// A level for each coarse bin.
    fine: [Level; 16],
    radius: isize,
    /// The values from one column to the next.
    channels: usize,
}

pub(super) fn slide(source: &Rows<'_>, channels: usize, size: usize, band: Band<'_>) {
    let (radius, first) = (size as isize / 2, band.rows().start as isize);
    let row = |y: isize| source.row_or(y, Border::Repeat);
    let mut outs: Vec<_> = band.map(|(_, out)| out).collect();
    for channel in 0..channels {
        let level = || vec![[0; 16]; source.width() / channels];
        let (coarse, fine) = (level(), std::array::from_fn(|_| level()));
        let mut columns = Columns { coarse, fine, radius, channels };
        (first - radius..first + radius).for_each(|y| columns.count(&row(y)[channel..], 1));
        for (y, out) in (first..).zip(&mut outs) {
            columns.count(&row(y + radius)[channel..], 1);
            dispatch!(simd => columns.write_medians(simd, &mut out[channel..]));
            columns.count(&row(y - radius)[channel..], -1);
        }
    }
}

impl Columns {
    fn count(&mut self, row: &[u8], change: i16) {
        let steps: [Counts; 16] = std::array::from_fn(|bin| {
            std::array::from_fn(|at| if at >= bin { change.cast_unsigned() } else { 0 })
        });
        let columns = row.iter().step_by(self.channels).zip(&mut self.coarse).enumerate();
        dispatch!(simd => for (x, (&value, coarse)) in columns {
            let bin = usize::from(value / 16);
            add(simd, coarse, steps[bin]);
            add(simd, &mut self.fine[bin][x], steps[usize::from(value % 16)]);
        });
    }

    #[inline(always)]
    fn write_medians<S: Simd>(&self, simd: S, out: &mut [u8]) {
        let half = ((2 * self.radius + 1).pow(2) / 2) as u16;
        let stale = Window { x: -2 * self.radius - 1, counts: u16x16::splat(simd, 0) };
        let (mut coarse, mut fine) = (stale, [stale; 16]);
        for (x, out) in (0..).zip(out.iter_mut().step_by(self.channels)) {
            let counts = coarse.move_to(x, &self.coarse, self.radius);
            let bin = first_above(counts, half);
            let below = bin.checked_sub(1).map_or(0, |lower| counts[lower]);
            let counts = fine[bin].move_to(x, &self.fine[bin], self.radius);
            *out = (16 * bin + first_above(counts, half - below)) as u8;
        }
    }
}

/// The sum of one level over the columns around `x`.
#[derive(Clone, Copy)]
struct Window<S: Simd> {
    x: isize,
    counts: u16x16<S>,
}

impl<S: Simd> Window<S> {
    #[inline(always)]
    fn move_to(&mut self, x: isize, level: &[Counts], radius: isize) -> u16x16<S> {
        let simd = self.counts.token();
        let column = |x: isize| level[x.max(0).min(level.len() as isize - 1) as usize];
        if x - self.x > radius {
            self.counts = u16x16::splat(simd, 0);
            for x in x - radius..x + radius + 1 {
                self.counts += u16x16::simd_from(simd, column(x));
            }
        } else {
            for x in self.x..x {
                self.counts += u16x16::simd_from(simd, column(x + radius + 1));
                self.counts -= u16x16::simd_from(simd, column(x - radius));
            }
        }
        self.x = x;
        self.counts
    }
}

#[inline(always)]
fn add<S: Simd>(simd: S, counts: &mut Counts, step: Counts) {
    *counts = *(u16x16::simd_from(simd, *counts) + u16x16::simd_from(simd, step));
}

#[inline(always)]
fn first_above<S: Simd>(counts: u16x16<S>, rank: u16) -> usize {
    counts.simd_le(rank).to_bitmask().count_ones() as usize
}
