//! Which vector instructions the primitives use.
//!
//! Each kernel is written once, against portable vectors, and compiled for every instruction set
//! of the target. The best one that the processor has is chosen at run time, so no compiler flag
//! is needed. All give identical results: choosing another is for tests and benchmarks.
//!
//! ```
//! use gamevision_core::simd::InstructionSet;
//!
//! for set in InstructionSet::available() {
//!     assert_eq!(set.run(InstructionSet::current), set);
//! }
//! ```

mod blank;
pub(crate) mod memory;
pub(crate) mod ops;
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
    [("AVX2", best.as_avx2().map(Level::Avx2)), ("SSE2", best.as_sse2().map(Level::Sse2))]
        .into_iter()
        .filter_map(|(name, level)| Some(InstructionSet { name, level: level? }))
}

#[cfg(not(target_arch = "x86_64"))]
fn detect() -> impl Iterator<Item = InstructionSet> {
    let level = Level::new();
    let name = match std::env::consts::ARCH {
        _ if level.is_fallback() => "scalar",
        "aarch64" => "NEON",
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
    // The crate's own macro would also compile every kernel for AVX-512, which none is tuned for.
    ($simd:pat => $work:expr) => {
        match $crate::simd::InstructionSet::current().level() {
            ::fearless_simd::Level::Avx2(token) => $crate::simd::dispatch!(@token, $simd => $work),
            ::fearless_simd::Level::Sse2(token) => $crate::simd::dispatch!(@token, $simd => $work),
            _ => unreachable!("no other level is detected"),
        }
    };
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

pub(crate) use dispatch;
