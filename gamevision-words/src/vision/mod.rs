//! Reads a word search from a picture. Core's networks see, and what a word search is chooses.
//!
//! | step | module |
//! |---|---|
//! | find the letters of grids, and link them into lattices | `locate` |
//! | turn each lattice upright, and look at its cells | `sight` |
//! | say where each board ends | `rim` |
//! | choose its alphabet, and name its letters together | `alphabet`, `peers`, `tile`, `board` |
//! | or else take lines of text for its rows | `print`, `rows` |
//! | read the list, which settles close calls, or else let long words settle them | `list`, `lexicon` |
//! | doubt each place that is less than sure | `doubts` |

mod alphabet;
mod board;
mod doubts;
mod lexicon;
mod list;
mod locate;
mod overlay;
mod peers;
mod place;
mod print;
mod reader;
mod reading;
mod rim;
mod rows;
mod sight;
mod stages;
mod swipe;
mod tile;

pub use gamevision_core::geometry::Point;
pub use gamevision_core::grid::Lattice;
pub use gamevision_core::{Stages, image, ocr, open};
pub(crate) use locate::glance;
pub use place::Place;
pub use reader::{Reader, read};
pub use reading::Reading;
pub use swipe::Swipe;
