//! Which vector instructions the primitives use.
//!
//! Each kernel is written once, against portable vectors, and compiled for every instruction set
//! of the target (for AVX-512, only if it gains by it). The best one that the processor has is chosen
//! at run time, so no compiler flag is needed. All give identical results: choosing another is for
//! tests and benchmarks.
//!
//! ```
//! use gamevision_core::simd::InstructionSet;
//!
//! for set in InstructionSet::available() {
//!     assert_eq!(set.run(InstructionSet::current), set);
//! }
//! ```

mod blank;
pub(crate) mod dot;
pub(crate) mod memory;
pub(crate) mod native;
pub(crate) mod ops;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod pages;
pub(crate) mod rgb;

use std::cell::Cell;
use std::fmt;

pub(crate) use blank::{Plain, blank};
use fearless_simd::Level;

thread_local! {
    static CHOSEN: Cell<Option<InstructionSet>> = const { Cell::new(None) };
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet {
    name: &'static str,
    level: Level,
    /// Whether AVX2 or NEON comes with its extension for dot products.
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    has_dot_product: bool,
}

impl InstructionSet {
    /// All that the primitives can use on this processor, the fastest first.
    pub fn available() -> Vec<Self> {
        detect().collect()
    }

    /// The one that the primitives use on this thread.
    #[inline]
    pub fn current() -> Self {
        CHOSEN.get().unwrap_or_else(Self::choose_best)
    }

    #[cold]
    fn choose_best() -> Self {
        let best = detect().next().expect("every target has a baseline");
        CHOSEN.set(Some(best));
        best
    }

    /// Runs `work`, with the primitives that it calls on this thread using this instruction set.
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        struct Restore(Option<InstructionSet>);
        impl Drop for Restore {
            fn drop(&mut self) {
                CHOSEN.set(self.0);
            }
        }
        let _restore = Restore(CHOSEN.replace(Some(self)));
        work()
    }

    /// Its usual name, such as `AVX2` or `NEON`.
    pub fn name(self) -> &'static str {
        self.name
    }

    #[inline]
    pub(crate) fn level(self) -> Level {
        self.level
    }
}

impl PartialEq for InstructionSet {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for InstructionSet {}

impl fmt::Display for InstructionSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name)
    }
}

#[cfg(target_arch = "x86_64")]
fn detect() -> impl Iterator<Item = InstructionSet> {
    let best = Level::new();
    let avx2 = best.as_avx2().map(Level::Avx2);
    [
        ("AVX-512", best.as_avx512().map(Level::Avx512), false),
        ("AVX-VNNI", avx2.filter(|_| is_x86_feature_detected!("avxvnni")), true),
        ("AVX2", avx2, false),
        ("SSE2", best.as_sse2().map(Level::Sse2), false),
    ]
    .into_iter()
    .filter_map(|(name, level, has_dot_product)| {
        Some(InstructionSet { name, level: level?, has_dot_product })
    })
}

#[cfg(target_arch = "aarch64")]
fn detect() -> impl Iterator<Item = InstructionSet> {
    let set = |name, has_dot_product| InstructionSet { name, level: Level::new(), has_dot_product };
    let extended =
        std::arch::is_aarch64_feature_detected!("dotprod").then(|| set("NEON+dotprod", true));
    extended.into_iter().chain([set("NEON", false)])
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn detect() -> impl Iterator<Item = InstructionSet> {
    let level = Level::new();
    // Kernels count on the widest vectors only in long rows, and here `dispatch_wide` doesn't look.
    #[cfg(target_arch = "x86")]
    let level = level.as_avx2().map_or(level, Level::Avx2);
    let name = match std::env::consts::ARCH {
        _ if level.is_fallback() => "scalar",
        "x86" => "x86",
        _ => "SIMD128",
    };
    std::iter::once(InstructionSet { name, level })
}

/// Evaluates an expression compiled for the current instruction set, whose token it may use:
/// `dispatch!(simd => kernel(simd, row))`. It is cheap enough to do for every row.
///
/// Whatever the expression calls must be `#[inline(always)]`, or it is silently compiled for the
/// baseline. Plain loops are vectorised too: `dispatch!(_ => plain(row))`.
#[cfg(target_arch = "x86_64")]
macro_rules! dispatch {
    // The crate's own macro would also compile every kernel for AVX-512, by which few would gain.
    ($simd:pat => $work:expr) => {{
        let level = $crate::simd::InstructionSet::current().level();
        match (level.as_avx2(), level.as_sse2()) {
            (Some(token), _) => $crate::simd::dispatch!(@token, $simd => $work),
            (None, Some(token)) => $crate::simd::dispatch!(@token, $simd => $work),
            (None, None) => unreachable!("SSE2 is the baseline"),
        }
    }};
    (@$token:ident, $simd:pat => $work:expr) => {{
        let $simd = $token;
        ::fearless_simd::Simd::vectorize($token, #[inline(always)] || $work)
    }};
}

#[cfg(not(target_arch = "x86_64"))]
macro_rules! dispatch {
    ($simd:pat => $work:expr) => {
        ::fearless_simd::dispatch!($crate::simd::InstructionSet::current().level(), $simd => $work)
    };
}

/// Like [`dispatch`], for a kernel that gains by AVX-512, as those written for [`native`] vectors
/// do. That is used for rows of 128 bytes or more: `dispatch_wide!(row.len(), simd => …)`.
#[cfg(target_arch = "x86_64")]
macro_rules! dispatch_wide {
    ($bytes:expr, $simd:pat => $work:expr) => {
        match $crate::simd::InstructionSet::current().level().as_avx512() {
            Some(token) if $bytes >= 128 => $crate::simd::dispatch!(@token, $simd => $work),
            _ => $crate::simd::dispatch!($simd => $work),
        }
    };
}

#[cfg(not(target_arch = "x86_64"))]
macro_rules! dispatch_wide {
    ($bytes:expr, $simd:pat => $work:expr) => {{
        let _: usize = $bytes;
        $crate::simd::dispatch!($simd => $work)
    }};
}

pub(crate) use {dispatch, dispatch_wide};
