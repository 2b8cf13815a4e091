//! Shrinking by whole factors: the mean of each block.
//!
//! A block's rows are summed into one line. Means are then taken at every position along it,
//! which vectorises whatever the factor and the channels, and a shuffle keeps those wanted.

use fearless_simd::prelude::*;
use ndarray::ArrayViewMut2;

use super::halve;
use crate::rows::{self, Band, Line, Rows};
use crate::simd::dispatch_wide;
use crate::simd::memory::{load, prefetch_at, starts, store};
use crate::simd::native::{lanes, load_padded, round, vector_bytes};

/// The most bytes whose sum fits in 16 bits.
const MAX_SUMMED: usize = 257;

#[derive(Clone, Copy)]
struct Block {
    width: usize,
    height: usize,
    channels: usize,
}

pub(super) fn scale(
    source: &Rows<'_>,
    channels: usize,
    (width, height): (usize, usize),
    out: ArrayViewMut2<'_, u8>,
) {
    let block = Block { width, height, channels };
    rows::fill(out, |band| match width * height {
        4 if width == 2 && source.width() >= halve::MIN_WIDTH * channels => {
            halve::halve(source, channels, band);
        }
        ..=MAX_SUMMED => small_blocks(source, block, band),
        _ => large_blocks(source, block, band),
    });
}

fn small_blocks(source: &Rows<'_>, block: Block, band: Band<'_>) {
    let length = source.width();
    let mut sums = Line::new(length + block.width * block.channels, 0);
    let (mut means, mut kept) = (Line::new(length, 0), Line::new(length / block.width, 0));
    let picker = Picker::new(block, vector_bytes(length));
    let mut rows = Vec::with_capacity(block.height);
    for (y, out) in band {
        rows.clear();
        rows.extend((0..block.height).map(|row| source.row(y * block.height + row)));
        sum_rows(&rows, &mut sums);
        dispatch_wide!(length, simd => {
            average_along(simd, &sums, block, &mut means[..length.next_multiple_of(64)]);
            picker.pick(simd, &means, &mut kept, out.len());
        });
        out.copy_from_slice(&kept[..out.len()]);
    }
}

/// Blocks so large that the work along a row hardly counts.
fn large_blocks(source: &Rows<'_>, Block { width, height, channels }: Block, band: Band<'_>) {
    let (mut sums, mut totals) = (Line::new(source.width(), 0), Vec::new());
    let scale = 1.0 / (width * height) as f32;
    for (y, out) in band {
        totals.clear();
        totals.resize(out.len(), 0);
        let rows: Vec<_> = (0..height).map(|row| source.row(y * height + row)).collect();
        for rows in rows.chunks(MAX_SUMMED) {
            sum_rows(rows, &mut sums);
            for (totals, sums) in
                totals.chunks_exact_mut(channels).zip(sums.chunks(width * channels))
            {
                for (channel, total) in totals.iter_mut().enumerate() {
                    *total += sums[channel..]
                        .iter()
                        .step_by(channels)
                        .map(|&sum| u64::from(sum))
                        .sum::<u64>();
                }
            }
        }
        for (out, &total) in out.iter_mut().zip(&totals) {
            *out = (total as f32 * scale).round_ties_even() as u8;
        }
    }
}

fn sum_rows(rows: &[&[u8]], sums: &mut [u16]) {
    dispatch_wide!(rows[0].len(), simd => sum_blocks(simd, rows, sums));
}

#[inline(always)]
fn sum_blocks<S: Simd>(simd: S, rows: &[&[u8]], sums: &mut [u16]) {
    let (lanes, length) = (lanes::<S>(), rows[0].len());
    for x in starts(length, lanes) {
        let mut totals = (S::u16s::splat(simd, 0), S::u16s::splat(simd, 0));
        for row in rows {
            // The same place in the next block down.
            prefetch_at(row, x + rows.len() * length);
            let (low, high) = load_padded(simd, row, x).widen();
            totals = (totals.0 + low, totals.1 + high);
        }
        store(totals.0, sums, x);
        store(totals.1, sums, x + lanes / 2);
    }
}

#[inline(always)]
fn average_along<S: Simd>(simd: S, sums: &[u16], block: Block, means: &mut [u8]) {
    let scale = match (block.width, block.height) {
        // OpenCV rounds halves up for this one block, and to the even side for all others.
        (2, 2) => 0.250_01,
        (width, height) => 1.0 / (width * height) as f32,
    };
    let lanes = lanes::<S>();
    for (x, out) in (0..).step_by(lanes).zip(means.chunks_exact_mut(lanes)) {
        let (mut low, mut high) = (S::u16s::splat(simd, 0), S::u16s::splat(simd, 0));
        for tap in 0..block.width {
            let sums = &sums[x + tap * block.channels..][..lanes];
            low += load::<S, S::u16s>(simd, sums, 0);
            high += load::<S, S::u16s>(simd, sums, lanes / 2);
        }
        scaled::<S>(low, scale).relaxed_narrow(scaled::<S>(high, scale)).store_slice(out);
    }
}

#[inline(always)]
fn scaled<S: Simd>(totals: S::u16s, scale: f32) -> S::u16s {
    let pairs: S::i32s = totals.bitcast();
    let even = round::<S>((pairs & 0xffff).to_float::<S::f32s>() * scale);
    let odd = round::<S>(((pairs >> 16) & 0xffff).to_float::<S::f32s>() * scale);
    (even | (odd << 16)).bitcast()
}

/// Keeps the first pixel of each block, as many at a time as lie within a vector.
struct Picker {
    order: [u8; 64],
    read: usize,
    written: usize,
}

impl Picker {
    fn new(Block { width, channels, .. }: Block, lanes: usize) -> Self {
        let stride = width * channels;
        let pixels = (lanes - channels) / stride + 1;
        let order =
            std::array::from_fn(|at| (at / channels * stride + at % channels).min(lanes - 1) as u8);
        Self { order, read: pixels * stride, written: pixels * channels }
    }

    #[inline(always)]
    fn pick<S: Simd>(&self, simd: S, means: &[u8], kept: &mut [u8], length: usize) {
        let (order, mut from, mut to): (S::u8s, _, _) = (load(simd, &self.order, 0), 0, 0);
        while to < length {
            store(load::<S, S::u8s>(simd, means, from).swizzle_dyn(order), kept, to);
            (from, to) = (from + self.read, to + self.written);
        }
    }
}
