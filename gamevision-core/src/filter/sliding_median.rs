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
    let (rows, black) =
        (source.around(band.rows(), size / 2, Border::Repeat), vec![0; source.width()]);
    let mut outs: Vec<_> = band.map(|(_, out)| out).collect();
    for channel in 0..channels {
        let mut columns = Columns::black(source.width() / channels, size, channels);
        for (number, entering) in rows.iter().enumerate() {
            let leaving = number.checked_sub(size).map_or(&black[..], |oldest| rows[oldest]);
            columns.exchange(&entering[channel..], &leaving[channel..]);
            if let Some(y) = (number + 1).checked_sub(size) {
                dispatch!(simd => columns.write_medians(simd, &mut outs[y][channel..]));
            }
        }
    }
}

impl Columns {
    /// Of `size` black rows.
    fn black(width: usize, size: usize, channels: usize) -> Self {
        let level = |count: usize| vec![[count as u16; 16]; width];
        let fine = std::array::from_fn(|bin| level(if bin == 0 { size } else { 0 }));
        Self { coarse: level(size), fine, radius: size as isize / 2, channels }
    }

    fn exchange(&mut self, entering: &[u8], leaving: &[u8]) {
        let values = entering.iter().zip(leaving).step_by(self.channels);
        let columns = values.zip(&mut self.coarse).enumerate();
        dispatch!(simd => for (x, ((&new, &old), coarse)) in columns {
            add(coarse, one_in(simd, new / 16) - one_in(simd, old / 16));
            add(&mut self.fine[usize::from(new / 16)][x], one_in(simd, new % 16));
            add(&mut self.fine[usize::from(old / 16)][x], u16x16::splat(simd, 0) - one_in(simd, old % 16));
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
        if x - self.x == 1 {
            self.counts += u16x16::simd_from(simd, column(x + radius))
                - u16x16::simd_from(simd, column(x - radius - 1));
        } else if x - self.x > radius {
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

/// The counts of one value in `bin`.
#[inline(always)]
fn one_in<S: Simd>(simd: S, bin: u8) -> u16x16<S> {
    static STEPS: [Counts; 16] = {
        let (mut steps, mut at) = ([[0; 16]; 16], 0);
        while at < 256 {
            steps[at / 16][at % 16] = (at % 16 >= at / 16) as u16;
            at += 1;
        }
        steps
    };
    STEPS[usize::from(bin)].simd_into(simd)
}

#[inline(always)]
fn add<S: Simd>(counts: &mut Counts, change: u16x16<S>) {
    *counts = *(change + u16x16::simd_from(change.token(), *counts));
}

#[inline(always)]
fn first_above<S: Simd>(counts: u16x16<S>, rank: u16) -> usize {
    counts.simd_le(rank).to_bitmask().count_ones() as usize
}
