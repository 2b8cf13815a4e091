//! Sampling a stretch of a row in three short loops: where each pixel comes from, the four pixels
//! around there, and their blend. In one long loop, every load would wait for a division.
//!
//! Where a vector's pixels come from a small area, as they do unless the map shrinks or turns much,
//! each of that area's rows is loaded whole and shuffled. Elsewhere two pixels side by side are
//! fetched with one load, except at the picture's edge.

use std::ops::Range;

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
    let is_worth_a_copy = pixels.len() / MAX_COPIED_PER_SAMPLE <= out.len();
    let pixels = if is_worth_a_copy && !pixels.is_standard_layout() {
        CowArray::from(rows::packed(pixels))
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
    rows::fill_slowly(out, 12 / CHANNELS, |band| {
        let mut stretch = Stretch::EMPTY;
        for (y, out) in band {
            for (index, out) in out.chunks_mut(STRETCH * CHANNELS).enumerate() {
                let (left, count) = (index * STRETCH, out.len() / CHANNELS);
                dispatch_wide!(4 * count, simd => source.sample(simd, left, y, count, &mut stretch));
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

    /// Blends the vector at `at`, from the first four bytes of each pair of pixels and the rest.
    #[inline(always)]
    fn blend<S: Simd, const CHANNELS: usize>(
        &mut self,
        at: usize,
        [above, below]: [[S::u32s; 2]; 2],
    ) {
        let simd = above[0].token();
        let order = S::u8s::from_fn(simd, |at| {
            (at / CHANNELS * 4 + at % CHANNELS) as u8 % native::lanes::<S>() as u8
        });
        let (across, down) = (load(simd, &self.across, at), load(simd, &self.down, at));
        let mut blended = S::i32s::splat(simd, 0);
        for channel in 0..CHANNELS {
            let top =
                mix::<S>(byte::<S>(above, channel), byte::<S>(above, CHANNELS + channel), across);
            let bottom =
                mix::<S>(byte::<S>(below, channel), byte::<S>(below, CHANNELS + channel), across);
            blended |= native::round::<S>(mix::<S>(top, bottom, down)) << (8 * channel as u32);
        }
        store(blended.to_bytes().swizzle_dyn(order), &mut self.blended, CHANNELS * at);
    }
}

/// The first four bytes of each of a vector's worth of pairs, and the rest.
#[inline(always)]
fn words<S: Simd>(simd: S, pairs: &[u64], at: usize) -> [S::u32s; 2] {
    let first: S::u32s = load::<S, S::u64s>(simd, pairs, at).bitcast();
    let second: S::u32s = load::<S, S::u64s>(simd, pairs, at + S::u64s::LEN).bitcast();
    first.deinterleave(second).into()
}

/// Like [`words`], from the vector at `at`. `places` has where the first four bytes of each pair lie.
#[inline(always)]
fn pick<S: Simd>(bytes: &[u8], at: usize, places: S::u8s) -> [S::u32s; 2] {
    let (bytes, within): (S::u8s, _) =
        (load(places.token(), bytes, at), native::lanes::<S>() as u8 - 1);
    [
        bytes.swizzle_dyn(places & within).bitcast(),
        bytes.swizzle_dyn((places + 4) & within).bitcast(),
    ]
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
    fn sample<S: Simd>(&self, simd: S, left: usize, y: usize, count: usize, stretch: &mut Stretch) {
        self.locate(simd, left, y, count, stretch);
        // Each vector's store spills into the next, so they are blended in order.
        let (count, mut done) = (count.min(STRETCH), 0);
        while done < count
            && let Some(pairs) = self.shuffle(simd, stretch, done)
        {
            stretch.blend::<S, CHANNELS>(done, pairs);
            done += S::f32s::LEN;
        }
        self.fetch(done / 8..count.div_ceil(8), stretch);
        for at in (done..count).step_by(S::f32s::LEN) {
            let pairs = [words(simd, &stretch.above, at), words(simd, &stretch.below, at)];
            stretch.blend::<S, CHANNELS>(at, pairs);
        }
    }

    /// The upper and the lower pairs of the vector at `at`, if all lie within one vector's length
    /// of a few rows.
    #[inline(always)]
    fn shuffle<S: Simd>(&self, simd: S, stretch: &Stretch, at: usize) -> Option<[[S::u32s; 2]; 2]> {
        let (lanes, last) = (native::lanes::<S>(), at + S::i32s::LEN - 1);
        // A straight line comes from a straight line, so its ends bound it.
        let (left, top) = (stretch.x[at].min(stretch.x[last]), stretch.y[at].min(stretch.y[last]));
        let rows = stretch.y[at].abs_diff(stretch.y[last]) as i32;
        let reach = (stretch.x[at].abs_diff(stretch.x[last]) as usize + 2) * CHANNELS;
        if lanes < 32 || reach > lanes || rows > S::i32s::LEN as i32 / 2 {
            return None;
        }
        // Rounding may still put one pixel out of line.
        let x = (load::<S, S::i32s>(simd, &stretch.x, at) - left) * CHANNELS as i32;
        let y = load::<S, S::i32s>(simd, &stretch.y, at) - top;
        let room = S::i32s::splat(simd, (lanes - 2 * CHANNELS) as i32) - x;
        let signs = x
            | y
            | room
            | (S::i32s::splat(simd, rows) - y)
            | load::<S, S::i32s>(simd, &stretch.offsets, at);
        if signs.simd_lt(0).any_true() {
            return None;
        }
        let stride = self.pixels.dim().1 * CHANNELS;
        let start = top as usize * stride + left as usize * CHANNELS;
        let area = self.bytes.get(start..start + (rows as usize + 1) * stride + lanes)?;
        prefetch_at(area, (rows as usize + 3) * stride);
        let places = x
            .swizzle_dyn_within_blocks(S::u8s::from_fn(simd, |at| (at % 16 / 4 * 4) as u8))
            .to_bytes();
        let places = places + S::u8s::from_fn(simd, |at| (at % 4) as u8);
        let (mut above, mut below) = (pick::<S>(area, 0, places), pick::<S>(area, stride, places));
        for row in 1..=rows {
            let (is_lower, next) =
                (y.simd_ge(row), pick::<S>(area, (row as usize + 1) * stride, places));
            for word in 0..2 {
                above[word] = is_lower.select(below[word], above[word]);
                below[word] = is_lower.select(next[word], below[word]);
            }
        }
        Some([above, below])
    }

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

    #[inline(always)]
    fn fetch(&self, groups: Range<usize>, stretch: &mut Stretch) {
        let stride = self.pixels.dim().1 * CHANNELS;
        let lower = self.bytes.get(stride..).unwrap_or_default();
        let upper = &self.bytes[..lower.len()];
        for first in (groups.start..groups.end.min(STRETCH / 8)).map(|group| 8 * group) {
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
