//! Fourier transforms of eight signals at once, one in each lane, by radix-4 butterflies.
//!
//! The forward transform leaves the frequencies in a scrambled order, which the inverse expects.
//! Products of spectra don't mind, so nothing is ever reordered. No lane meets another and no
//! multiplication is fused, so every instruction set rounds alike, which general FFT libraries
//! don't promise.

use std::f64::consts::TAU;

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};

use crate::simd::dispatch;

pub(super) const LANES: usize = 8;

/// A complex sample of each signal.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Samples {
    pub(super) re: [f32; LANES],
    pub(super) im: [f32; LANES],
}

/// The transform of one length, which is a power of two.
pub(super) struct Fourier {
    /// For the first quarter of the roots of unity, their first three powers.
    roots: Vec<[[f32; 2]; 3]>,
}

impl Fourier {
    pub(super) fn new(length: usize) -> Self {
        let root = |turns: usize| {
            let (sin, cos) = (-TAU * turns as f64 / length as f64).sin_cos();
            [cos as f32, sin as f32]
        };
        Self { roots: (0..length / 4).map(|k| [k, 2 * k, 3 * k].map(root)).collect() }
    }

    pub(super) fn forward(&self, signal: &mut [Samples]) {
        dispatch!(simd => {
            for level in 0..signal.len().ilog2() / 2 {
                self.butterflies::<_, true>(simd, signal, level);
            }
            halves(simd, signal);
        });
    }

    /// Undoes [`Self::forward`], but for a factor of the length.
    pub(super) fn inverse(&self, spectrum: &mut [Samples]) {
        dispatch!(simd => {
            halves(simd, spectrum);
            for level in (0..spectrum.len().ilog2() / 2).rev() {
                self.butterflies::<_, false>(simd, spectrum, level);
            }
        });
    }

    /// Splits each of `4^level` blocks into four, or joins them.
    #[inline(always)]
    fn butterflies<S: Simd, const FORWARD: bool>(&self, simd: S, data: &mut [Samples], level: u32) {
        let quarter = data.len() >> (2 * level + 2);
        if quarter == 1 {
            // The only root is 1.
            for [a, b, c, d] in data.as_chunks_mut().0 {
                butterfly::<_, FORWARD>(simd, [a, b, c, d], None);
            }
            return;
        }
        for block in data.chunks_exact_mut(4 * quarter) {
            let (front, back) = block.split_at_mut(2 * quarter);
            let ((a, b), (c, d)) = (front.split_at_mut(quarter), back.split_at_mut(quarter));
            for (k, (((a, b), c), d)) in a.iter_mut().zip(b).zip(c).zip(d).enumerate() {
                butterfly::<_, FORWARD>(simd, [a, b, c, d], Some(&self.roots[k << (2 * level)]));
            }
        }
    }
}

#[inline(always)]
fn butterfly<S: Simd, const FORWARD: bool>(
    simd: S,
    places: [&mut Samples; 4],
    roots: Option<&[[f32; 2]; 3]>,
) {
    let [a, b, c, d] = places;
    let mut z = [a.load(simd), b.load(simd), c.load(simd), d.load(simd)];
    if let (false, Some(roots)) = (FORWARD, roots) {
        for k in 1..4 {
            z[k] = z[k].times_conjugate(Complex::splat(simd, roots[k - 1]));
        }
    }
    let ((even, odd), (other_even, other_odd)) = (z[0].plus_minus(z[2]), z[1].plus_minus(z[3]));
    (z[0], z[2]) = even.plus_minus(other_even);
    let (plus_i, minus_i) = odd.plus_minus_i(other_odd);
    (z[1], z[3]) = if FORWARD { (minus_i, plus_i) } else { (plus_i, minus_i) };
    if let (true, Some(roots)) = (FORWARD, roots) {
        for k in 1..4 {
            z[k] = z[k].times(Complex::splat(simd, roots[k - 1]));
        }
    }
    (*a, *b, *c, *d) = (z[0].store(), z[1].store(), z[2].store(), z[3].store());
}

/// The radix-2 level that an odd power of two needs. It is its own inverse.
#[inline(always)]
fn halves<S: Simd>(simd: S, data: &mut [Samples]) {
    if data.len().ilog2() % 2 == 1 {
        for [a, b] in data.as_chunks_mut().0 {
            let (sum, difference) = a.load(simd).plus_minus(b.load(simd));
            (*a, *b) = (sum.store(), difference.store());
        }
    }
}

/// Writes the spectrum of a correlation into `out`, or adds it to what is there.
pub(super) fn correlate(signal: &[Samples], weights: &[Samples], adds: bool, out: &mut [Samples]) {
    dispatch!(simd => for ((out, signal), weights) in out.iter_mut().zip(signal).zip(weights) {
        let product = signal.load(simd).times_conjugate(weights.load(simd));
        *out = if adds { out.load(simd).plus_minus(product).0 } else { product }.store();
    });
}

/// Swaps lanes with samples in each block of eight, and writes the blocks `stride` samples apart.
pub(super) fn transpose(signal: &[Samples], out: &mut [Samples], stride: usize) {
    let blocks = signal.as_chunks::<LANES>().0;
    dispatch!(simd => for (block, out) in blocks.iter().zip(out.chunks_mut(stride)) {
        let out = out.first_chunk_mut().expect("there is room for each block");
        transpose_part(simd, block, out, |samples| &samples.re, |samples| &mut samples.re);
        transpose_part(simd, block, out, |samples| &samples.im, |samples| &mut samples.im);
    });
}

#[inline(always)]
fn transpose_part<S: Simd>(
    simd: S,
    block: &[Samples; LANES],
    out: &mut [Samples; LANES],
    part: impl Fn(&Samples) -> &[f32; LANES],
    part_mut: impl Fn(&mut Samples) -> &mut [f32; LANES],
) {
    for (row, lane) in [(0, 0), (0, 4), (4, 0), (4, 4)] {
        let mut z = [f32x4::splat(simd, 0.0); 4];
        for k in 0..4 {
            z[k] = f32x4::from_slice(simd, &part(&block[row + k])[lane..lane + 4]);
        }
        for _ in 0..2 {
            ((z[0], z[1]), (z[2], z[3])) = (z[0].interleave(z[2]), z[1].interleave(z[3]));
        }
        for k in 0..4 {
            z[k].store_slice(&mut part_mut(&mut out[lane + k])[row..row + 4]);
        }
    }
}

/// [`Samples`] in registers.
#[derive(Clone, Copy)]
struct Complex<S: Simd> {
    re: f32x8<S>,
    im: f32x8<S>,
}

impl Samples {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> Complex<S> {
        Complex { re: f32x8::load_array(simd, self.re), im: f32x8::load_array(simd, self.im) }
    }
}

impl<S: Simd> Complex<S> {
    #[inline(always)]
    fn splat(simd: S, [re, im]: [f32; 2]) -> Self {
        Self { re: f32x8::splat(simd, re), im: f32x8::splat(simd, im) }
    }

    #[inline(always)]
    fn store(self) -> Samples {
        Samples { re: self.re.to_array(), im: self.im.to_array() }
    }

    #[inline(always)]
    fn plus_minus(self, Self { re, im }: Self) -> (Self, Self) {
        (Self { re: self.re + re, im: self.im + im }, Self { re: self.re - re, im: self.im - im })
    }

    /// Plus and minus `i` times the other.
    #[inline(always)]
    fn plus_minus_i(self, Self { re, im }: Self) -> (Self, Self) {
        (Self { re: self.re - im, im: self.im + re }, Self { re: self.re + im, im: self.im - re })
    }

    #[inline(always)]
    fn times(self, Self { re, im }: Self) -> Self {
        Self { re: self.re * re - self.im * im, im: self.im * re + self.re * im }
    }

    #[inline(always)]
    fn times_conjugate(self, Self { re, im }: Self) -> Self {
        Self { re: self.re * re + self.im * im, im: self.im * re - self.re * im }
    }
}
