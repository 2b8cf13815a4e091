//! Sums of products of bytes, four at a time, with the best instruction that there is for them.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i16x32, i32x16, u8x64};

use super::InstructionSet;

/// Work that is made of dot products.
pub(crate) trait DotKernel {
    /// Does the work. It must be `#[inline(always)]`.
    ///
    /// `dot(sums, inputs, weights)` adds to each sum the products of its four inputs and weights. No
    /// input may be over 127: some instructions take them as signed, and some add two products in 16
    /// bits. The registers have room for `ROWS` by `COLUMNS` vectors of sums.
    fn run<S: Simd, const ROWS: usize, const COLUMNS: usize>(
        self,
        simd: S,
        dot: impl Fn(i32x16<S>, u8x64<S>, i8x64<S>) -> i32x16<S>,
    );
}

/// Runs `kernel` on the current instruction set.
#[inline(always)]
pub(crate) fn run(kernel: impl DotKernel) {
    let set = InstructionSet::current();
    #[cfg(target_arch = "x86_64")]
    match (set.level.as_avx512(), set.level.as_avx2(), set.level.as_sse2()) {
        (Some(token), ..) => x86::avx512(token, kernel),
        #[expect(unsafe_code, reason = "VNNI is far faster than AVX2, and has no token")]
        // SAFETY: `has_dot_product` is set only where AVX-VNNI was detected, and AVX2 has its token.
        (_, Some(token), _) if set.has_dot_product => unsafe { x86::avx_vnni(token, kernel) },
        (_, Some(token), _) => x86::avx2(token, kernel),
        (.., Some(token)) => kernel.run::<_, 2, 1>(token, portable),
        _ => unreachable!("SSE2 is the baseline"),
    }
    #[cfg(target_arch = "aarch64")]
    if set.has_dot_product
        && let Some(token) = set.level.as_neon()
    {
        #[expect(unsafe_code, reason = "one `sdot` does the work of eight other instructions")]
        // SAFETY: `has_dot_product` is set only where the extension was detected.
        return unsafe { arm::dotprod(token, kernel) };
    }
    #[cfg(not(target_arch = "x86_64"))]
    fearless_simd::dispatch!(set.level, simd => kernel.run::<_, 2, 1>(simd, portable));
}

/// Widens the even and the odd bytes where they lie, which takes no shuffle.
#[inline(always)]
fn portable<S: Simd>(sums: i32x16<S>, inputs: u8x64<S>, weights: i8x64<S>) -> i32x16<S> {
    let (inputs, weights): (i16x32<S>, i16x32<S>) = (inputs.bitcast(), weights.bitcast());
    let even = (inputs & 0xff).pairwise_dot_product((weights << 8) >> 8);
    sums + even + (inputs >> 8).pairwise_dot_product(weights >> 8)
}

/// Does `$instruction` to the two halves of each of three vectors.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! by_halves {
    ($instruction:expr, $sums:expr, $inputs:expr, $weights:expr) => {{
        let (sums, inputs, weights) = ($sums.split(), $inputs.split(), $weights.split());
        $instruction(sums.0, inputs.0, weights.0).combine($instruction(sums.1, inputs.1, weights.1))
    }};
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::prelude::*;
    use fearless_simd::{Avx2, i8x32, i32x8, kernel, u8x32};

    use super::DotKernel;

    kernel!(
        pub(super) fn avx512(token: Avx512, kernel: impl DotKernel) {
            kernel.run::<_, 8, 2>(token, |sums, inputs, weights| {
                _mm512_dpbusd_epi32(sums.into(), inputs.into(), weights.into()).simd_into(token)
            });
        }
    );

    #[target_feature(
        enable = "avx2,avxvnni,bmi1,bmi2,cmpxchg16b,f16c,fma,lzcnt,movbe,popcnt,xsave"
    )]
    pub(super) fn avx_vnni(token: Avx2, kernel: impl DotKernel) {
        let half = |sums: i32x8<_>, inputs: u8x32<_>, weights: i8x32<_>| -> i32x8<_> {
            _mm256_dpbusd_avx_epi32(sums.into(), inputs.into(), weights.into()).simd_into(token)
        };
        kernel
            .run::<_, 5, 1>(token, |sums, inputs, weights| by_halves!(half, sums, inputs, weights));
    }

    kernel!(
        pub(super) fn avx2(token: Avx2, kernel: impl DotKernel) {
            let half = |sums: i32x8<_>, inputs: u8x32<_>, weights: i8x32<_>| {
                let pairs = _mm256_maddubs_epi16(inputs.into(), weights.into());
                sums + i32x8::simd_from(token, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
            };
            kernel.run::<_, 4, 1>(token, |sums, inputs, weights| {
                by_halves!(half, sums, inputs, weights)
            });
        }
    );
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use std::arch::aarch64::{int8x16_t, int32x4_t, uint8x16_t};

    use fearless_simd::prelude::*;
    use fearless_simd::{Neon, i8x16, i8x32, i32x4, i32x8, u8x16, u8x32};

    use super::DotKernel;

    #[target_feature(enable = "neon,dotprod")]
    pub(super) fn dotprod(token: Neon, kernel: impl DotKernel) {
        let quarter = |sums: i32x4<_>, inputs: u8x16<_>, weights: i8x16<_>| -> i32x4<_> {
            let mut sums = int32x4_t::from(sums);
            #[expect(unsafe_code, reason = "the intrinsic is not stable")]
            // SAFETY: it touches only these registers, and this function has the extension.
            unsafe {
                std::arch::asm!(
                    "sdot {0:v}.4s, {1:v}.16b, {2:v}.16b",
                    inout(vreg) sums,
                    in(vreg) uint8x16_t::from(inputs),
                    in(vreg) int8x16_t::from(weights),
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            sums.simd_into(token)
        };
        let half = |sums: i32x8<_>, inputs: u8x32<_>, weights: i8x32<_>| {
            by_halves!(quarter, sums, inputs, weights)
        };
        kernel
            .run::<_, 4, 1>(token, |sums, inputs, weights| by_halves!(half, sums, inputs, weights));
    }
}
