//! Rows of YUV to RGB, in OpenCV's 20-bit fixed point. Each pixel takes the colour of its pair.
//!
//! Every format is first brought to NV12's two vectors. Four bytes of luma then lie in the same
//! 32 bits as their two pairs of colour, so shifts take them apart, and no shuffle is needed.

use fearless_simd::prelude::*;

use super::{Matrix, Range};
use crate::simd::memory::{prefetch, starts};
use crate::simd::native::{lanes, load_padded, store_clipped};
use crate::simd::{dispatch_wide, rgb};

const BITS: u32 = 20;
const LIMITED_BLACK: u8 = 16;

/// The bytes of one row, from its start on.
#[derive(Clone, Copy)]
pub(super) enum Row<'a> {
    /// Luma, and the two colours by turns.
    SemiPlanar(&'a [u8], &'a [u8]),
    /// Luma, and each colour.
    Planar(&'a [u8], [&'a [u8]; 2]),
    /// Luma and colour by turns.
    Packed(&'a [u8]),
}

impl Row<'_> {
    /// The luma from the even column `x` on, and its colours by turns.
    #[inline(always)]
    fn load<S: Simd>(self, simd: S, x: usize) -> (S::u8s, S::u8s) {
        match self {
            Self::SemiPlanar(luma, chroma) => (fetch(simd, luma, x), fetch(simd, chroma, x)),
            Self::Planar(luma, [u, v]) => {
                (fetch(simd, luma, x), fetch(simd, u, x / 2).zip_low(fetch(simd, v, x / 2)))
            }
            Self::Packed(both) => {
                fetch(simd, both, 2 * x).deinterleave(fetch(simd, both, 2 * x + lanes::<S>()))
            }
        }
    }
}

#[inline(always)]
fn fetch<S: Simd>(simd: S, bytes: &[u8], at: usize) -> S::u8s {
    prefetch(bytes, at);
    load_padded(simd, bytes, at)
}

/// What each level adds to a channel.
#[derive(Clone, Copy)]
pub(super) struct Coefficients {
    pub(super) black: u8,
    pub(super) luma: i32,
    /// Of U to green and blue, and of V to red and green.
    pub(super) chroma: [[i32; 2]; 2],
    /// The bit at which U starts in a pair of colour bytes.
    u_shift: u32,
}

impl Coefficients {
    pub(super) fn new(range: Range, matrix: Matrix, has_v_first: bool) -> Self {
        let chroma = match (matrix, range) {
            (Matrix::Bt601, Range::Limited) => [[-409_993, 2_116_026], [1_673_527, -852_492]],
            (Matrix::Bt601, Range::Full) => [[-360_704, 1_859_136], [1_471_168, -748_672]],
            (Matrix::Bt709, Range::Limited) => [[-223_607, 2_215_014], [1_879_825, -558_796]],
            (Matrix::Bt709, Range::Full) => [[-196_424, 1_945_738], [1_651_297, -490_864]],
        };
        let (black, luma) = match range {
            Range::Limited => (LIMITED_BLACK, 1_220_542),
            Range::Full => (0, 1 << BITS),
        };
        Self { black, luma, chroma, u_shift: 8 * u32::from(has_v_first) }
    }

    #[inline(always)]
    fn convert<S: Simd>(self, (luma, chroma): (S::u8s, S::u8s)) -> [S::u8s; 3] {
        const HALF: i32 = 1 << (BITS - 1);
        let [[u_green, u_blue], [v_red, v_green]] = self.chroma;
        let (luma, chroma): (S::i32s, S::i32s) =
            (luma.saturating_sub(self.black).bitcast(), chroma.bitcast());
        let mut sums = [[luma; 4]; 3];
        for pair in 0..2 {
            let u = ((chroma >> (16 * pair + self.u_shift)) & 0xff) - 128;
            let v = ((chroma >> (16 * pair + 8 - self.u_shift)) & 0xff) - 128;
            let tints = [v * v_red, u * u_green + v * v_green, u * u_blue];
            for pixel in [2 * pair, 2 * pair + 1] {
                let light = ((luma >> (8 * pixel)) & 0xff) * self.luma + HALF;
                for (sums, tint) in sums.iter_mut().zip(tints) {
                    sums[pixel as usize] = light + tint;
                }
            }
        }
        [levels::<S>(sums[0]), levels::<S>(sums[1]), levels::<S>(sums[2])]
    }
}

/// The whole parts of four sums, each clamped to a byte. Two at a time are clamped in 16 bits.
#[inline(always)]
fn levels<S: Simd>([a, b, c, d]: [S::i32s; 4]) -> S::u8s {
    const FRACTION: u32 = BITS - 16;
    let mut both = [a.bitcast::<S::i16s>(); 2];
    for (both, (low, high)) in both.iter_mut().zip([(a, c), (b, d)]) {
        let halves = (low.cast_unsigned() >> 16) | (high.cast_unsigned() & 0xffff_0000);
        *both = (halves.bitcast::<S::i16s>() >> FRACTION).max(0).min(255);
    }
    (both[0] | (both[1] << 8)).bitcast()
}

pub(super) fn to_rgb(row: Row<'_>, coefficients: Coefficients, out: &mut [u8]) {
    dispatch_wide!(out.len(), simd => write_rgb(simd, row, coefficients, out));
}

#[inline(always)]
fn write_rgb<S: Simd>(simd: S, row: Row<'_>, coefficients: Coefficients, out: &mut [u8]) {
    rgb::write_planes(
        simd,
        out,
        #[inline(always)]
        move |x| coefficients.convert::<S>(row.load(simd, x)),
    );
}

pub(super) fn to_gray(row: Row<'_>, range: Range, out: &mut [u8]) {
    dispatch_wide!(out.len(), simd => write_luma(simd, row, range, out));
}

#[inline(always)]
fn write_luma<S: Simd>(simd: S, row: Row<'_>, range: Range, out: &mut [u8]) {
    for x in starts(out.len(), lanes::<S>()) {
        let mut luma = match row {
            Row::SemiPlanar(luma, _) | Row::Planar(luma, _) => fetch(simd, luma, x),
            Row::Packed(_) => row.load(simd, x).0,
        };
        if range == Range::Limited {
            luma = stretch::<S>(luma.saturating_sub(LIMITED_BLACK));
        }
        prefetch(out, x);
        store_clipped::<S>(luma, out, x);
    }
}

/// Adds 42 in 256. With this rounding, each level becomes just what a pixel without colour does.
#[inline(always)]
fn stretch<S: Simd>(levels: S::u8s) -> S::u8s {
    let pairs: S::u16s = levels.bitcast();
    let (even, odd) = ((pairs & 0xff) * 42 + 124, (pairs >> 8) * 42 + 124);
    levels.saturating_add(((even >> 8) | (odd & 0xff00)).bitcast::<S::u8s>())
}
