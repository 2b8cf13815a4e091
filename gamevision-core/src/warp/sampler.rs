//! Sampling a stretch of a row in three short loops: where each pixel comes from, the four pixels
//! around there, and their blend. In one long loop, every load would wait for a division.
//!
//! Two pixels side by side are fetched with one load, except at the picture's edge.

use fearless_simd::prelude::*;
use nalgebra::Matrix3;
use ndarray::{ArrayView3, ArrayViewMut2, CowArray};

use super::Homography;
use crate::rows;
use crate::simd::dispatch_wide;
use crate::simd::memory::{load, prefetch_at, store};
use crate::simd::native::{self, every_fourth};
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
                let (left, count) = (index * STRETCH, out.len() / CHANNELS);
                dispatch_wide!(4 * count, simd => source.locate(simd, left, y, count, &mut stretch));
                source.fetch(count.div_ceil(8), &mut stretch);
                dispatch_wide!(4 * count, simd => stretch.blend::<_, CHANNELS>(simd, count));
                out.copy_from_slice(&stretch.blended[..out.len()]);
            }
        }
    });
}

#[repr(align(64))]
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
    blended: [u8; 3 * STRETCH + 64],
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
    fn blend<S: Simd, const CHANNELS: usize>(&mut self, simd: S, count: usize) {
        let order = S::u8s::from_fn(simd, |at| {
            (at / CHANNELS * 4 + at % CHANNELS) as u8 % native::lanes::<S>() as u8
        });
        for at in (0..count.min(STRETCH)).step_by(S::f32s::LEN) {
            let (above, below) = (words(simd, &self.above, at), words(simd, &self.below, at));
            let (across, down) = (load(simd, &self.across, at), load(simd, &self.down, at));
            let mut blended = S::i32s::splat(simd, 0);
            for channel in 0..CHANNELS {
                let top = mix::<S>(
                    byte::<S>(above, channel),
                    byte::<S>(above, CHANNELS + channel),
                    across,
                );
                let bottom = mix::<S>(
                    byte::<S>(below, channel),
                    byte::<S>(below, CHANNELS + channel),
                    across,
                );
                blended |= native::round::<S>(mix::<S>(top, bottom, down)) << (8 * channel as u32);
            }
            store(blended.to_bytes().swizzle_dyn(order), &mut self.blended, CHANNELS * at);
        }
    }
}

/// The first four bytes of each of a vector's worth of pairs, and the rest.
#[inline(always)]
fn words<S: Simd>(simd: S, pairs: &[u64], at: usize) -> [S::u32s; 2] {
    let first: S::u32s = load::<S, S::u64s>(simd, pairs, at).bitcast();
    let second: S::u32s = load::<S, S::u64s>(simd, pairs, at + S::u64s::LEN).bitcast();
    first.deinterleave(second).into()
}

#[inline(always)]
fn byte<S: Simd>(words: [S::u32s; 2], index: usize) -> S::f32s {
    every_fourth::<S>(words[index / 4].to_bytes(), index as u32 % 4)
}

#[inline(always)]
fn mix<S: Simd>(from: S::f32s, to: S::f32s, share: S::f32s) -> S::f32s {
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
    fn locate<S: Simd>(&self, simd: S, left: usize, y: usize, count: usize, stretch: &mut Stretch) {
        let (height, width, _) = self.pixels.dim();
        let (m, y) = (&self.backward, y as f64);
        let slopes = [m.m11 as f32, m.m21 as f32, m.m31 as f32];
        let bases =
            [(m.m12 * y + m.m13) as f32, (m.m22 * y + m.m23) as f32, (m.m32 * y + m.m33) as f32];
        let (last_x, last_y) =
            (S::i32s::splat(simd, width as i32 - 2), S::i32s::splat(simd, height as i32 - 2));
        let is_affine = slopes[2] == 0.0 && bases[2] == 1.0;
        let mut column = S::f32s::from_fn(simd, |lane| lane as f32) + left as f32;
        for at in (0..count.next_multiple_of(8).min(STRETCH)).step_by(S::f32s::LEN) {
            let depth = column * slopes[2] + bases[2];
            let (x, y) = (column * slopes[0] + bases[0], column * slopes[1] + bases[1]);
            let (x, y) = if is_affine { (x, y) } else { (x / depth, y / depth) };
            let ((x, across), (y, down)) = (self.split::<S>(x, width), self.split::<S>(y, height));
            let outside = (x | y | (last_x - x) | (last_y - y)) >> 31;
            store(((y * width as i32 + x) * CHANNELS as i32) | outside, &mut stretch.offsets, at);
            store(x, &mut stretch.x, at);
            store(y, &mut stretch.y, at);
            store(across, &mut stretch.across, at);
            store(down, &mut stretch.down, at);
            column += S::f32s::LEN as f32;
        }
    }

    /// Whole pixels and fractions. Far outside is the same as just outside, and so is NaN.
    #[inline(always)]
    fn split<S: Simd>(&self, at: S::f32s, side: usize) -> (S::i32s, S::f32s) {
        let before = S::f32s::splat(at.token(), -2.0);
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
            if let Some(border) = self.border
                && stretch.offsets[first] < 0
                && (first..first + 8).all(|at| self.is_beyond(stretch.x[at], stretch.y[at]))
            {
                stretch.above[first..first + 8].fill(Self::pair(border, border));
                stretch.below[first..first + 8].fill(Self::pair(border, border));
                continue;
            }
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

    /// Whether none of the four pixels from here is in the picture.
    #[inline(always)]
    fn is_beyond(&self, x: i32, y: i32) -> bool {
        let (height, width, _) = self.pixels.dim();
        x.min(y) < -1 || x >= width as i32 || y >= height as i32
    }

    fn pair(left: u64, right: u64) -> u64 {
        left | right << (8 * CHANNELS)
    }

    #[cold]
    #[inline]
    fn fetch_at_edge(&self, x: i32, y: i32) -> (u64, u64) {
        let row = |y| Self::pair(self.pixel(x, y), self.pixel(x + 1, y));
        (row(y), row(y + 1))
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
