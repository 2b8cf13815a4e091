//! Sampling eight pixels at a time: where they come from, the four pixels around each, a blend.
//!
//! Two pixels side by side are fetched with one load. Only a group that touches the picture's
//! edge is fetched pixel by pixel.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u8x32, u32x8, u64x4};
use nalgebra::Matrix3;
use ndarray::{ArrayView3, ArrayViewMut2, CowArray};

use super::Homography;
use crate::rows::{self, Line};
use crate::simd::memory::store;
use crate::simd::{dispatch, ops};
use crate::{Error, Result};

/// Single precision keeps a fraction of a pixel up to here.
const MAX_SIDE: usize = 1 << 22;

/// Copying a crop whole pays if it has at most this many pixels for each one sampled.
const MAX_COPIED_PER_SAMPLE: usize = 64;

pub(super) fn check_source(shape: &[usize]) -> Result<()> {
    match shape[0].max(shape[1]) {
        ..=MAX_SIDE => Ok(()),
        side => Err(Error::TooLarge {
            what: "pixels along a side",
            actual: side as u64,
            limit: MAX_SIDE as u64,
        }),
    }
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
    let source = Source {
        pixels: pixels.view(),
        bytes: pixels.as_slice().filter(|bytes| i32::try_from(bytes.len()).is_ok()).unwrap_or(&[]),
        border: border.or(pixels.is_empty().then_some([0; CHANNELS])),
        nearest,
    };
    let (backward, length) = (map.inverse().matrix(), out.ncols());
    rows::fill(out, |band| {
        let mut places = Places::new(length / CHANNELS);
        let mut line = Line::new(length, 0);
        for (y, out) in band {
            dispatch!(simd => {
                source.locate(simd, &backward, y, &mut places);
                source.sample_row(simd, &places, &mut line);
            });
            out.copy_from_slice(&line[..length]);
        }
    });
}

/// Where each group of eight in a row comes from. Finding them all first keeps a long division
/// from holding up every load.
struct Places(Vec<Group>);

impl Places {
    fn new(width: usize) -> Self {
        Self(vec![Group::default(); width.div_ceil(8)])
    }
}

#[derive(Clone, Default)]
#[repr(align(32))]
struct Group {
    /// The top left pixel of the four.
    x: [i32; 8],
    y: [i32; 8],
    /// The way from there to the next column and row.
    across: [f32; 8],
    down: [f32; 8],
}

struct Source<'a, const CHANNELS: usize> {
    pixels: ArrayView3<'a, u8>,
    /// The same pixels, if they follow one another in memory. Otherwise empty.
    bytes: &'a [u8],
    border: Option<[u8; CHANNELS]>,
    nearest: bool,
}

impl<const CHANNELS: usize> Source<'_, CHANNELS> {
    #[inline(always)]
    fn locate<S: Simd>(&self, simd: S, backward: &Matrix3<f64>, y: usize, places: &mut Places) {
        let (height, width, _) = self.pixels.dim();
        let slopes = [0, 1, 2].map(|row| backward[(row, 0)] as f32);
        let bases =
            [0, 1, 2].map(|row| (backward[(row, 1)] * y as f64 + backward[(row, 2)]) as f32);
        let mut x = f32x8::from_fn(simd, |lane| lane as f32);
        for group in &mut places.0 {
            let depth = x * slopes[2] + bases[2];
            (group.x, group.across) = self.split((x * slopes[0] + bases[0]) / depth, width);
            (group.y, group.down) = self.split((x * slopes[1] + bases[1]) / depth, height);
            x += 8.0;
        }
    }

    /// Whole pixels and fractions. Far outside is the same as just outside, and so is NaN.
    #[inline(always)]
    fn split<S: Simd>(&self, at: f32x8<S>, side: usize) -> ([i32; 8], [f32; 8]) {
        let before = f32x8::splat(at.token(), -2.0);
        let at = at.simd_gt(before).select(at, before).min(side as f32);
        let at = if self.nearest { at.round_ties_even() } else { at };
        let whole = at.floor();
        (*whole.to_int::<i32x8<S>>(), *(at - whole))
    }

    #[inline(always)]
    fn sample_row<S: Simd>(&self, simd: S, places: &Places, line: &mut [u8]) {
        for (index, group) in places.0.iter().enumerate() {
            let [above, below] = self.fetch(simd, group);
            let (across, down) = (group.across.simd_into(simd), group.down.simd_into(simd));
            let mut blended = i32x8::splat(simd, 0);
            for channel in 0..CHANNELS {
                let top = mix(byte(above, channel), byte(above, CHANNELS + channel), across);
                let bottom = mix(byte(below, channel), byte(below, CHANNELS + channel), across);
                blended |= ops::round(mix(top, bottom, down)) << (8 * channel as u32);
            }
            let order = u8x32::from_fn(simd, |at| {
                (at % 16 / CHANNELS * 4 + at % 16 % CHANNELS).min(15) as u8
            });
            let (low, high) =
                blended.bitcast::<u8x32<S>>().swizzle_dyn_within_blocks(order).split();
            store(low, line, 8 * CHANNELS * index);
            store(high, line, 8 * CHANNELS * index + 4 * CHANNELS);
        }
    }

    /// The pairs of pixels above and below each place.
    #[inline(always)]
    fn fetch<S: Simd>(&self, simd: S, group: &Group) -> [Pairs<S>; 2] {
        let (height, width, _) = self.pixels.dim();
        let (x, y) = (i32x8::simd_from(simd, group.x), i32x8::simd_from(simd, group.y));
        let stride = width * CHANNELS;
        let offsets = y * stride as i32 + x * CHANNELS as i32;
        let last_offset = self.bytes.len() as i32 - stride as i32 - 8;
        // Each of these is negative where a pair is out of reach.
        let room = x
            | y
            | (-x + (width as i32 - 2))
            | (-y + (height as i32 - 2))
            | (-offsets + last_offset);
        let (mut above, mut below) = ([0; 8], [0; 8]);
        if last_offset >= 0 && room.simd_ge(0).all_true() {
            let lower = &self.bytes[stride..];
            let (upper, last) = (&self.bytes[..lower.len()], lower.len() - 8);
            for lane in 0..8 {
                let at = (offsets[lane].cast_unsigned() as usize).min(last);
                (above[lane], below[lane]) = (load_pair(upper, at), load_pair(lower, at));
            }
            return [to_pairs(simd, above), to_pairs(simd, below)];
        }
        let beyond = (x + 1) | (y + 1) | (-x + (width as i32 - 1)) | (-y + (height as i32 - 1));
        if self.border.is_some() && beyond.simd_lt(0).all_true() {
            return [to_pairs(simd, [self.pair(-2, -2); 8]); 2];
        }
        let [above, below] = self.fetch_each(group);
        [to_pairs(simd, above), to_pairs(simd, below)]
    }

    #[cold]
    #[inline(never)]
    fn fetch_each(&self, group: &Group) -> [[u64; 8]; 2] {
        [0, 1]
            .map(|down| std::array::from_fn(|lane| self.pair(group.x[lane], group.y[lane] + down)))
    }

    #[inline(always)]
    fn pair(&self, x: i32, y: i32) -> u64 {
        self.pixel(x, y) | self.pixel(x + 1, y) << (8 * CHANNELS)
    }

    #[inline(always)]
    fn pixel(&self, x: i32, y: i32) -> u64 {
        let (height, width, _) = self.pixels.dim();
        let (column, row) = (x.min(width as i32 - 1).max(0), y.min(height as i32 - 1).max(0));
        let channels = match self.border {
            Some(border) if (column, row) != (x, y) || self.pixels.is_empty() => border,
            _ => {
                std::array::from_fn(|channel| self.pixels[(row as usize, column as usize, channel)])
            }
        };
        channels.iter().rev().fold(0, |bits, &value| bits << 8 | u64::from(value))
    }
}

/// Eight pairs of pixels: the first four bytes of each, and the rest.
type Pairs<S> = [u32x8<S>; 2];

#[inline(always)]
fn load_pair(bytes: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(bytes[at..at + 8].try_into().expect("the range is eight long"))
}

#[inline(always)]
fn to_pairs<S: Simd>(simd: S, [a, b, c, d, e, f, g, h]: [u64; 8]) -> Pairs<S> {
    let first: u32x8<S> = u64x4::simd_from(simd, [a, b, c, d]).bitcast();
    first.deinterleave(u64x4::simd_from(simd, [e, f, g, h]).bitcast::<u32x8<S>>()).into()
}

#[inline(always)]
fn byte<S: Simd>(pairs: Pairs<S>, index: usize) -> f32x8<S> {
    ops::to_float(ops::byte_of(pairs[index / 4], index as u32 % 4))
}

#[inline(always)]
fn mix<S: Simd>(from: f32x8<S>, to: f32x8<S>, share: f32x8<S>) -> f32x8<S> {
    from + (to - from) * share
}
