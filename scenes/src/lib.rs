//! Generated pictures of the games, for training, tests, samples and benchmarks.
//!
//! A scene is plain data and a seed in, a picture out. Nothing here uses the crates under test, so
//! a fault in a primitive can't cancel itself out.

pub mod camera;
pub mod cells;
pub mod chance;
pub mod clutter;
pub mod cover;
pub mod degrade;
pub mod dice;
pub mod fonts;
pub mod labels;
pub mod library;
mod lighting;
pub mod lines;
pub mod others;
pub mod pages;
pub mod paint;
mod pieces;
pub mod queens;
pub mod scripts;
pub mod sensor;
pub mod set;
pub mod sprite;
pub mod tents;
pub mod tiled;
mod typography;
pub mod video;
pub mod wear;
pub mod wording;
pub mod words;
