//! What the benchmarks share: labelled folders, and a clock that other programs don't disturb.

pub mod manifest;
pub mod primitives;
#[cfg(all(feature = "set", feature = "tents", feature = "words"))]
pub mod video;

use std::time::Duration;

/// Runs `work`, and gives its result with the CPU time that this thread spent on it.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = cpu_time::ThreadTime::now();
    let result = work();
    (result, start.elapsed())
}
