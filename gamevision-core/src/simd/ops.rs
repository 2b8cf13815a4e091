//! Vector operations that the portable layer lacks.
//!
//! Each is spelt out in portable terms, and is one instruction where AVX2 has it. "Halves" are a
//! vector's two blocks of 16 bytes: staying inside them is much cheaper than crossing over.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i8x32, i16x16, i32x8, mask8x32, mask8x64, u8x32, u8x64, u16x16, u32x8};

/// Returns the result of one AVX2 instruction, if that is the instruction set of `$a`.
macro_rules! return_on_avx2 {
    ($instruction:ident($a:expr, $b:expr)) => {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = $a.token().level().as_avx2() {
            fearless_simd::kernel!(
                #[inline(always)]
                fn run(avx2: Avx2, a: [u8; 32], b: [u8; 32]) -> [u8; 32] {
                    let (a, b) = (u8x32::simd_from(avx2, a), u8x32::simd_from(avx2, b));
                    *u8x32::simd_from(avx2, std::arch::x86_64::$instruction(a.into(), b.into()))
                }
            );
            let bytes = run(avx2, *$a.to_bytes(), *$b.to_bytes());
            return u8x32::simd_from($a.token(), bytes).bitcast();
        }
    };
}

/// The sum of each two neighbouring products, which must fit in 16 bits.
#[inline(always)]
pub(crate) fn dot_bytes<S: Simd>(unsigned: u8x32<S>, signed: i8x32<S>) -> i16x16<S> {
    return_on_avx2!(_mm256_maddubs_epi16(unsigned, signed));
    let (a, b): (u16x16<S>, i16x16<S>) = (unsigned.bitcast(), signed.bitcast());
    (a & 0xff).bitcast::<i16x16<S>>() * ((b << 8) >> 8) + (a >> 8).bitcast::<i16x16<S>>() * (b >> 8)
}

/// The upper 16 bits of each product.
#[inline(always)]
pub(crate) fn mul_high<S: Simd>(a: i16x16<S>, b: i16x16<S>) -> i16x16<S> {
    return_on_avx2!(_mm256_mulhi_epi16(a, b));
    let (low, high) = a.widening_mul(b);
    (low >> 16).saturating_narrow(high >> 16)
}

/// In each half, the first eight bytes of `a` and `b` by turns.
#[inline(always)]
pub(crate) fn zip_halves_low<S: Simd>(a: u8x32<S>, b: u8x32<S>) -> u8x32<S> {
    return_on_avx2!(_mm256_unpacklo_epi8(a, b));
    let (a, b) = (a.split(), b.split());
    a.0.zip_low(b.0).combine(a.1.zip_low(b.1))
}

/// In each half, the last eight bytes of `a` and `b` by turns.
#[inline(always)]
pub(crate) fn zip_halves_high<S: Simd>(a: u8x32<S>, b: u8x32<S>) -> u8x32<S> {
    return_on_avx2!(_mm256_unpackhi_epi8(a, b));
    let (a, b) = (a.split(), b.split());
    a.0.zip_high(b.0).combine(a.1.zip_high(b.1))
}

/// Like [`zip_halves_low`], for the first two values in each half.
#[inline(always)]
pub(crate) fn zip_halves_low_u32<S: Simd>(a: u32x8<S>, b: u32x8<S>) -> u32x8<S> {
    return_on_avx2!(_mm256_unpacklo_epi32(a, b));
    let (a, b) = (a.split(), b.split());
    a.0.zip_low(b.0).combine(a.1.zip_low(b.1))
}

/// Like [`zip_halves_high`], for the last two values in each half.
#[inline(always)]
pub(crate) fn zip_halves_high_u32<S: Simd>(a: u32x8<S>, b: u32x8<S>) -> u32x8<S> {
    return_on_avx2!(_mm256_unpackhi_epi32(a, b));
    let (a, b) = (a.split(), b.split());
    a.0.zip_high(b.0).combine(a.1.zip_high(b.1))
}

/// In each half, the values of `a` and then of `b`, saturated to 16 bits.
#[inline(always)]
pub(crate) fn pack_halves_to_words<S: Simd>(a: i32x8<S>, b: i32x8<S>) -> i16x16<S> {
    return_on_avx2!(_mm256_packs_epi32(a, b));
    let (a, b) = (a.split(), b.split());
    a.0.saturating_narrow(b.0).combine(a.1.saturating_narrow(b.1))
}

/// In each half, the values of `a` and then of `b`, which must be from 0 to 255.
#[inline(always)]
pub(crate) fn pack_halves_to_bytes<S: Simd>(a: i16x16<S>, b: i16x16<S>) -> u8x32<S> {
    return_on_avx2!(_mm256_packus_epi16(a, b));
    let (a, b) = (a.bitcast::<u16x16<S>>().split(), b.bitcast::<u16x16<S>>().split());
    a.0.narrow(b.0).combine(a.1.narrow(b.1))
}

/// The values of `a` and then of `b`, which must be from 0 to 255.
#[inline(always)]
pub(crate) fn pack_to_bytes<S: Simd>(a: i16x16<S>, b: i16x16<S>) -> u8x32<S> {
    let (a, b) = (a.split(), b.split());
    pack_halves_to_bytes(a.0.combine(b.0), a.1.combine(b.1))
}

/// Byte number `index`, from the least significant, of each value.
#[inline(always)]
pub(crate) fn byte_of<S: Simd>(values: u32x8<S>, index: u32) -> i32x8<S> {
    ((values >> (8 * index)) & 0xff).bitcast()
}

/// 255 where `mask` is set, and 0 elsewhere.
#[inline(always)]
pub(crate) fn mask_bytes<S: Simd>(mask: mask8x32<S>) -> u8x32<S> {
    mask.select(u8x32::splat(mask.token(), 255), u8x32::splat(mask.token(), 0))
}

/// 255 for each bit that is set, from the lowest, and 0 for the others.
#[inline(always)]
pub(crate) fn bytes_of_bits<S: Simd>(simd: S, bits: u64) -> [u8; 64] {
    *mask8x64::from_bitmask(simd, bits).select(u8x64::splat(simd, 255), u8x64::splat(simd, 0))
}

#[inline(always)]
pub(crate) fn to_float<S: Simd>(values: i32x8<S>) -> f32x8<S> {
    f32x8::float_from(values)
}

/// Added to a number under 2²², this pushes its fraction out of the mantissa, which rounds it.
pub(crate) const ROUNDER: f32 = (3 << 22) as f32;

/// Running sums of `values` that start from `total`, which is then advanced. They wrap.
#[inline(always)]
pub(crate) fn running_sums<S: Simd>(values: i32x8<S>, total: &mut i32x8<S>) -> i32x8<S> {
    let simd = values.token();
    let zero = i32x8::splat(simd, 0);
    let pairs = values + zero.slide_within_blocks::<3>(values);
    let fours = pairs + zero.slide_within_blocks::<2>(pairs);
    let [.., first, _, _, _, second] = *fours;
    let ends = i32x8::simd_from(simd, [first, first, first, first, second, second, second, second]);
    let (low, high) = ends.split();
    let swapped = high.combine(low);
    let sums = *total + fours + (swapped & i32x8::simd_from(simd, [0, 0, 0, 0, -1, -1, -1, -1]));
    *total += ends + swapped;
    sums
}
