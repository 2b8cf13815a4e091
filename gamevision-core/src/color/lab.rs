//! CIE L*a*b* in OpenCV's fixed point: a table undoes sRGB's gamma, and another takes cube roots.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::u32x4;
use ndarray::{Array3, ArrayView3, ArrayViewMut3};

use crate::rows::{self, Rows};
use crate::simd::rgb::{self, Pixels};
use crate::simd::{dispatch, memory};
use crate::{Error, Result};

/// White, in linear light.
const WHITE: usize = 255 << 3;
const WEIGHT_BITS: u32 = 12;
const HALF: u32 = 1 << (WEIGHT_BITS - 1);
const ROOT_BITS: u32 = 15;
/// How much red, green and blue add to X, Y and Z, each over that of daylight (D65).
const WEIGHTS: [[u32; 3]; 3] = [[1777, 871, 73], [1541, 2929, 448], [778, 296, 3575]];

static TABLES: LazyLock<Tables> = LazyLock::new(Tables::new);

/// The lightness of one sRGB colour from 0 to 255, and its `a` and `b` with 128 added. Distances
/// between such colours follow what the eye sees better than those in RGB do.
pub fn lab_of(color: [u8; 3]) -> [u8; 3] {
    let share =
        |channel: usize, axis: usize| TABLES.shares[channel][usize::from(color[channel])][axis];
    let root = |axis| {
        TABLES.root((share(0, axis) + share(1, axis) + share(2, axis) + HALF) >> WEIGHT_BITS)
    };
    from_roots(root(0), root(1), root(2))
}

/// Each pixel as by [`lab_of`].
///
/// # Errors
/// When `rgb` doesn't have three channels.
pub fn lab(rgb: ArrayView3<'_, u8>) -> Result<Array3<u8>> {
    rows::try_written(rgb.dim(), |out| lab_into(rgb, out))
}

/// Like [`lab`], into `out`.
///
/// # Errors
/// When `rgb` doesn't have three channels, or `out` differs in shape.
pub fn lab_into(rgb: ArrayView3<'_, u8>, out: ArrayViewMut3<'_, u8>) -> Result<()> {
    rows::rgb_size("rgb", rgb.shape())?;
    Error::check_shape("out", rgb.shape(), out.shape())?;
    rows::convert_rgb(&Rows::interleaved(rgb), out, &|row, out| {
        let tables = &*TABLES;
        dispatch!(simd => memory::map_blocks(row, out, #[inline(always)] |pixels: &Pixels| {
            tables.convert(simd, pixels)
        }));
    });
    Ok(())
}

/// Aligned, so that no share lies across two lines of the cache.
#[repr(C, align(64))]
struct Tables {
    /// For each channel and value, its share of X, Y and Z. A fourth number fills the vector.
    shares: [[[u32; 4]; 256]; 3],
    roots: [u16; 2048],
}

impl Tables {
    fn new() -> Self {
        let mut tables = Self { shares: [[[0; 4]; 256]; 3], roots: [0; 2048] };
        for value in 0..256 {
            let light = match value as f64 / 255.0 {
                dark @ ..=0.04045 => dark / 12.92,
                level => ((level + 0.055) / 1.055).powf(2.4),
            };
            let light = (light * WHITE as f64).round() as u32;
            for (shares, [x, y, z]) in tables.shares.iter_mut().zip(WEIGHTS) {
                shares[value] = [light * x, light * y, light * z, 0];
            }
        }
        for (light, root) in tables.roots.iter_mut().enumerate() {
            let exact = match light as f64 / WHITE as f64 {
                dark if dark < 216.0 / 24389.0 => dark * 841.0 / 108.0 + 16.0 / 116.0,
                light => light.cbrt(),
            };
            *root = (exact * f64::from(1 << ROOT_BITS)).round() as u16;
        }
        tables
    }

    #[inline(always)]
    fn root(&self, light: u32) -> u16 {
        self.roots[light as usize % self.roots.len()]
    }

    /// The look-ups come first, a pixel at a time, so that the rest is done in vectors.
    #[inline(always)]
    fn convert<S: Simd>(&self, simd: S, pixels: &Pixels) -> Pixels {
        let mut sums = [[0; 4]; 32];
        for (sums, pixel) in sums.iter_mut().zip(pixels.as_chunks::<3>().0) {
            let mut total = u32x4::splat(simd, HALF);
            for (shares, &value) in self.shares.iter().zip(pixel) {
                total += u32x4::simd_from(simd, shares[usize::from(value)]);
            }
            *sums = *(total >> WEIGHT_BITS);
        }
        let ([mut x, mut y, mut z], [mut l, mut a, mut b]) = ([[0; 32]; 3], [[0; 32]; 3]);
        for (at, sums) in sums.iter().enumerate() {
            (x[at], y[at], z[at]) = (self.root(sums[0]), self.root(sums[1]), self.root(sums[2]));
        }
        for at in 0..32 {
            [l[at], a[at], b[at]] = from_roots(x[at], y[at], z[at]);
        }
        rgb::join([l.simd_into(simd), a.simd_into(simd), b.simd_into(simd)])
    }
}

#[inline(always)]
fn from_roots(x: u16, y: u16, z: u16) -> [u8; 3] {
    const ONE: i32 = 1 << ROOT_BITS;
    // `116 y - 16`, from hundredths to 255ths.
    const GAIN: i32 = (116 * 255 + 50) / 100;
    const BLACK: i32 = (16 * 255 * ONE + 50) / 100;
    let (x, y, z) = (i32::from(x), i32::from(y), i32::from(z));
    let byte = |value: i32| ((value + ONE / 2) >> ROOT_BITS) as u8;
    [byte(GAIN * y - BLACK), byte(500 * (x - y) + 128 * ONE), byte(200 * (y - z) + 128 * ONE)]
}
