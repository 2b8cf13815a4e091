//! Sampling a stretch of a row in three short loops: where each pixel comes from, the four pixels
//! around there, and their blend. In one long loop, every load would wait for a division.
//!
//! Two pixels side by side are fetched with one load, except at the picture's edge.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u8x32, u32x8, u64x4};
use nalgebra::Matrix3;
use ndarray::{ArrayView3, ArrayViewMut2, CowArray};

use super::Homography;
use crate::rows;
use crate::simd::memory::{load, prefetch_at, store};
use crate::simd::{dispatch, ops};
use crate::{Error, Result};

/// Single precision keeps a fraction of a pixel up to here.
const MAX_SIDE: usize = 1 << 22;

/// Copying a crop whole pays if it has at most this many pixels for each one sampled.
const MAX_COPIED_PER_SAMPLE: usize = 64;

/// The pixels in a stretch, whose working stays in the nearest cache.
const STRETCH: usize = 128;

pub(super) fn check_source(shape: &[usize]) -> Result<()> {
    let (actual, limit) = (shape[0].max(shape[1]) as u64, MAX_SIDE as u64);
    if actual > limit {
        return Err(Error::TooLarge { what: "pixels along a side", actual, limit });
    }
    Ok(())
}

/// Fills `out` from `pixels`. Without a `border`, their edge is repeated.
pub(super) fn sample<const CHANNELS: usize>(
    pixels: ArrayView3<'_, u8>,
    map: &Homography,
    nearest: bool,
    border: Option<[u8; CHANNELS]>,
    out: ArrayViewMut2<'_, u8>,
) {
    let pixels = if pixels.len() / MAX_COPIED_PER_SAMPLE <= out.len() {
        pixels.as_standard_layout()
    } else {
        CowArray::from(pixels)
    };
    let source = Source::<CHANNELS> {
        pixels: pixels.view(),
        bytes: pixels.as_slice().filter(|bytes| i32::try_from(bytes.len()).is_ok()).unwrap_or(&[]),
        border: border.map(pack).or(pixels.is_empty().then_some(0)),
        backward: map.inverse().matrix(),
        nearest,
    };
    rows::fill(out, |band| {
        let mut stretch = Stretch::EMPTY;
        for (y, out) in band {
            for (index, out) in out.chunks_mut(STRETCH * CHANNELS).enumerate() {
                let groups = (out.len() / CHANNELS).div_ceil(8);
                dispatch!(simd => source.locate(simd, index * STRETCH, y, groups, &mut stretch));
                source.fetch(groups, &mut stretch);
                dispatch!(simd => stretch.blend::<_, CHANNELS>(simd, groups));
                out.copy_from_slice(&stretch.blended[..out.len()]);
            }
        }
    });
}

#[repr(align(32))]
struct Stretch {
    /// The top left pixel of each four.
    x: [i32; STRETCH],
    y: [i32; STRETCH],
    /// Where that pixel is in memory, or -1 if one of the four lies outside.
    offsets: [i32; STRETCH],
    /// The way from there to the next column and row.
    across: [f32; STRETCH],
    down: [f32; STRETCH],
    /// The bytes of the upper two pixels, and of the lower two.
    above: [u64; STRETCH],
    below: [u64; STRETCH],
    blended: [u8; 3 * STRETCH + 32],
}

impl Stretch {
    const EMPTY: Self = Self {
        x: [0; _],
        y: [0; _],
        offsets: [0; _],
        across: [0.0; _],
        down: [0.0; _],
        above: [0; _],
        below: [0; _],
        blended: [0; _],
    };

    #[inline(always)]
    fn blend<S: Simd, const CHANNELS: usize>(&mut self, simd: S, groups: usize) {
        let place = |at: usize| (at / CHANNELS * 4 + at % CHANNELS).min(15) as u8;
        let order = u8x32::from_fn(simd, |at| place(at % 16));
        for at in (0..groups.min(STRETCH / 8)).map(|group| 8 * group) {
            let (above, below) = (words(simd, &self.above, at), words(simd, &self.below, at));
            let (across, down) = (load(simd, &self.across, at), load(simd, &self.down, at));
            let mut blended = i32x8::splat(simd, 0);
            for channel in 0..CHANNELS {
                let top = mix(byte(above, channel), byte(above, CHANNELS + channel), across);
                let bottom = mix(byte(below, channel), byte(below, CHANNELS + channel), across);
                blended |= ops::round(mix(top, bottom, down)) << (8 * channel as u32);
            }
            let (low, high) =
                blended.bitcast::<u8x32<S>>().swizzle_dyn_within_blocks(order).split();
            store(low, &mut self.blended, CHANNELS * at);
            store(high, &mut self.blended, CHANNELS * (at + 4));
        }
    }
}

/// The first four bytes of each of eight pairs, and the rest.
#[inline(always)]
fn words<S: Simd>(simd: S, pairs: &[u64], at: usize) -> [u32x8<S>; 2] {
    let first: u32x8<S> = load::<S, u64x4<S>>(simd, pairs, at).bitcast();
    let second: u32x8<S> = load::<S, u64x4<S>>(simd, pairs, at + 4).bitcast();
    first.deinterleave(second).into()
}

#[inline(always)]
fn byte<S: Simd>(words: [u32x8<S>; 2], index: usize) -> f32x8<S> {
    ops::to_float(ops::byte_of(words[index / 4], index as u32 % 4))
}

#[inline(always)]
fn mix<S: Simd>(from: f32x8<S>, to: f32x8<S>, share: f32x8<S>) -> f32x8<S> {
    from + (to - from) * share
}

/// A pixel's channels in one number, the first lowest.
fn pack<const CHANNELS: usize>(channels: [u8; CHANNELS]) -> u64 {
    channels.iter().rev().fold(0, |bits, &value| bits << 8 | u64::from(value))
}

struct Source<'a, const CHANNELS: usize> {
    pixels: ArrayView3<'a, u8>,
    /// The same pixels, if they follow one another in memory. Otherwise empty.
    bytes: &'a [u8],
    border: Option<u64>,
    backward: Matrix3<f64>,
    nearest: bool,
}

impl<const CHANNELS: usize> Source<'_, CHANNELS> {
    #[inline(always)]
    fn locate<S: Simd>(
        &self,
        simd: S,
        left: usize,
        y: usize,
        groups: usize,
        stretch: &mut Stretch,
    ) {
        let (height, width, _) = self.pixels.dim();
        let (m, y) = (&self.backward, y as f64);
        let slopes = [m.m11 as f32, m.m21 as f32, m.m31 as f32];
        let bases =
            [(m.m12 * y + m.m13) as f32, (m.m22 * y + m.m23) as f32, (m.m32 * y + m.m33) as f32];
        let (last_x, last_y) =
            (i32x8::splat(simd, width as i32 - 2), i32x8::splat(simd, height as i32 - 2));
        let mut column = f32x8::from_fn(simd, |lane| lane as f32) + left as f32;
        for at in (0..groups.min(STRETCH / 8)).map(|group| 8 * group) {
            let depth = column * slopes[2] + bases[2];
            let (x, across) = self.split((column * slopes[0] + bases[0]) / depth, width);
            let (y, down) = self.split((column * slopes[1] + bases[1]) / depth, height);
            let outside = (x | y | (last_x - x) | (last_y - y)) >> 31;
            store(((y * width as i32 + x) * CHANNELS as i32) | outside, &mut stretch.offsets, at);
            store(x, &mut stretch.x, at);
            store(y, &mut stretch.y, at);
            store(across, &mut stretch.across, at);
            store(down, &mut stretch.down, at);
            column += 8.0;
        }
    }

    /// Whole pixels and fractions. Far outside is the same as just outside, and so is NaN.
    #[inline(always)]
    fn split<S: Simd>(&self, at: f32x8<S>, side: usize) -> (i32x8<S>, f32x8<S>) {
        let before = f32x8::splat(at.token(), -2.0);
        let at = at.simd_gt(before).select(at, before).min(side as f32);
        let at = if self.nearest { at.round_ties_even() } else { at };
        let whole = at.floor();
        (whole.to_int(), at - whole)
    }

    fn fetch(&self, groups: usize, stretch: &mut Stretch) {
        let stride = self.pixels.dim().1 * CHANNELS;
        let lower = self.bytes.get(stride..).unwrap_or_default();
        let upper = &self.bytes[..lower.len()];
        for first in (0..groups.min(STRETCH / 8)).map(|group| 8 * group) {
            // What the next rows will want, unless the map turns the picture far.
            prefetch_at(lower, (stretch.offsets[first] as usize).wrapping_add(2 * stride));
            for at in first..first + 8 {
                let offset = stretch.offsets[at].cast_unsigned() as usize;
                let pair = offset..offset.saturating_add(8);
                let read =
                    |row: &[u8]| Some(u64::from_le_bytes(*row.get(pair.clone())?.first_chunk()?));
                (stretch.above[at], stretch.below[at]) = match (read(upper), read(lower)) {
                    (Some(above), Some(below)) => (above, below),
                    _ => self.fetch_at_edge(stretch.x[at], stretch.y[at]),
                };
            }
        }
    }

    #[cold]
    #[inline]
    fn fetch_at_edge(&self, x: i32, y: i32) -> (u64, u64) {
        let (height, width, _) = self.pixels.dim();
        let pair = |left: u64, right: u64| left | right << (8 * CHANNELS);
        match self.border {
            Some(border) if x.min(y) < -1 || x >= width as i32 || y >= height as i32 => {
                (pair(border, border), pair(border, border))
            }
            _ => (
                pair(self.pixel(x, y), self.pixel(x + 1, y)),
                pair(self.pixel(x, y + 1), self.pixel(x + 1, y + 1)),
            ),
        }
    }

    #[inline(never)]
    fn pixel(&self, x: i32, y: i32) -> u64 {
        let (height, width, _) = self.pixels.dim();
        let (column, row) = (x.min(width as i32 - 1).max(0), y.min(height as i32 - 1).max(0));
        match self.border {
            Some(border) if (column, row) != (x, y) || self.pixels.is_empty() => border,
            _ => (0..CHANNELS).fold(0, |bits, channel| {
                bits | u64::from(self.pixels[(row as usize, column as usize, channel)])
                    << (8 * channel)
            }),
        }
    }
}
