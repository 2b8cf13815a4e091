//! Vectors as wide as the processor's own, from 16 to 64 bytes, for kernels that don't mind which.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, u8x32};

use super::dispatch_wide;
use super::memory::padded;
use super::ops::{self, ROUNDER};

/// Returns the result of one instruction, if `$a` is a vector of AVX-512 or of AVX2.
macro_rules! return_on_x86 {
    ($avx512:ident or $avx2:ident($a:expr, $b:expr)) => {
        return_on_x86!(@Avx512, as_avx512, u8x64, 64, $avx512($a, $b));
        return_on_x86!(@Avx2, as_avx2, u8x32, 32, $avx2($a, $b));
    };
    (@$token:ident, $as:ident, $vector:ident, $length:literal, $instruction:ident($a:expr, $b:expr)) => {
        #[cfg(target_arch = "x86_64")]
        if lanes::<S>() == $length && let Some(token) = $a.token().level().$as() {
            use fearless_simd::$vector;
            fearless_simd::kernel!(
                #[inline(always)]
                fn run(token: $token, a: &[u8], b: &[u8]) -> [u8; $length] {
                    let (a, b) = ($vector::from_slice(token, a), $vector::from_slice(token, b));
                    *$vector::simd_from(token, std::arch::x86_64::$instruction(a.into(), b.into()))
                }
            );
            let bytes = run(token, $a.to_bytes().as_slice(), $b.to_bytes().as_slice());
            return S::u8s::from_slice($a.token(), &bytes).bitcast();
        }
    };
}

/// The bytes in a vector.
#[inline(always)]
pub(crate) const fn lanes<S: Simd>() -> usize {
    S::u8s::LEN
}

/// The bytes in a vector that [`dispatch_wide`] uses for a row of `length`.
pub(crate) fn vector_bytes(length: usize) -> usize {
    const fn lanes_of<S: Simd>(_: &S) -> usize {
        lanes::<S>()
    }
    dispatch_wide!(length, simd => lanes_of(&simd))
}

/// The bytes at `at`, with zeros for what lies past the end of `row`.
#[inline(always)]
pub(crate) fn load_padded<S: Simd>(simd: S, row: &[u8], at: usize) -> S::u8s {
    match row.get(at..at + lanes::<S>()) {
        Some(bytes) => S::u8s::from_slice(simd, bytes),
        None => S::u8s::from_slice(
            simd,
            &padded::<64>(row.get(at..).unwrap_or_default())[..lanes::<S>()],
        ),
    }
}

/// Writes as many of the bytes at `at` as fit in `row`.
#[inline(always)]
pub(crate) fn store_clipped<S: Simd>(bytes: S::u8s, row: &mut [u8], at: usize) {
    match row.get_mut(at..at + lanes::<S>()) {
        Some(place) => bytes.store_slice(place),
        None => clip(bytes.to_array(), row.get_mut(at..).unwrap_or_default()),
    }
}

#[cold]
#[inline(never)]
fn clip(bytes: impl AsRef<[u8]>, short: &mut [u8]) {
    short.copy_from_slice(&bytes.as_ref()[..short.len()]);
}

/// The sum of each two neighbouring products, which must fit in 16 bits.
#[inline(always)]
pub(crate) fn dot_bytes<S: Simd>(unsigned: S::u8s, signed: S::i8s) -> S::i16s {
    return_on_x86!(_mm512_maddubs_epi16 or _mm256_maddubs_epi16(unsigned, signed));
    let (a, b): (S::u16s, S::i16s) = (unsigned.bitcast(), signed.bitcast());
    (a & 0xff).cast_signed() * ((b << 8) >> 8) + (a >> 8).cast_signed() * (b >> 8)
}

/// The upper 16 bits of each product.
#[inline(always)]
pub(crate) fn mul_high<S: Simd>(a: S::u16s, b: S::u16s) -> S::u16s {
    return_on_x86!(_mm512_mulhi_epu16 or _mm256_mulhi_epu16(a, b));
    let (low, high) = a.widening_mul(b);
    (low >> 16).narrow(high >> 16)
}

/// The bytes of `a` and `b` by turns. With AVX2 the pairs' order is scrambled, which is quicker.
#[inline(always)]
pub(crate) fn zip<S: Simd>(a: S::u8s, b: S::u8s) -> [S::u8s; 2] {
    if lanes::<S>() != 32 {
        return a.interleave(b).into();
    }
    let (a, b) = (recast::<S, u8x32<S>>(a), recast::<S, u8x32<S>>(b));
    [recast(ops::zip_halves_low(a, b)), recast(ops::zip_halves_high(a, b))]
}

/// Puts in order the values that were made, one from each pair, of what [`zip`] gave.
#[inline(always)]
pub(crate) fn unscramble<S: Simd>(a: S::i16s, b: S::i16s) -> [S::i16s; 2] {
    if lanes::<S>() != 32 {
        return [a, b];
    }
    let (a, b) = (recast::<S, i16x16<S>>(a).split(), recast::<S, i16x16<S>>(b).split());
    [recast(a.0.combine(b.0)), recast(a.1.combine(b.1))]
}

/// A vector as another type, which must be the same one by another name.
#[inline(always)]
pub(crate) fn recast<S: Simd, V: SimdBase<S>>(vector: impl SimdBase<S, Element = V::Element>) -> V {
    V::from_slice(vector.token(), vector.as_slice())
}

/// The values of all four in order. Any that is not from 0 to 255 becomes 255.
#[inline(always)]
pub(crate) fn pack_four_to_bytes<S: Simd>([a, b, c, d]: [S::i32s; 4]) -> S::u8s {
    let (low, high) = (a.saturating_narrow(b), c.saturating_narrow(d));
    low.cast_unsigned().saturating_narrow(high.cast_unsigned())
}

/// The nearest whole numbers, ties going to the even one. The values must be under 2²².
#[inline(always)]
pub(crate) fn round<S: Simd>(values: S::f32s) -> S::i32s {
    (values + ROUNDER).bitcast::<S::i32s>() - ROUNDER.to_bits().cast_signed()
}

/// Every fourth byte, from number `first` on, which takes no shuffle.
#[inline(always)]
pub(crate) fn every_fourth<S: Simd>(bytes: S::u8s, first: u32) -> S::f32s {
    ((bytes.bitcast::<S::i32s>() >> (8 * first)) & 0xff).to_float()
}
