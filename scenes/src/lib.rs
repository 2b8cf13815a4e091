//! Generated pictures of the games, for tests, samples and benchmarks.
//!
//! A scene is plain data and a seed in, a picture out. Nothing here uses the crates under test, so
//! a fault in a primitive can't cancel itself out.

pub mod degrade;
pub mod fonts;
pub mod paint;
pub mod set;
pub mod tents;
pub mod words;
