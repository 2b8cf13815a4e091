//! Reads a word search from a picture.
//!
//! | step | module |
//! |---|---|
//! | locate lattices of blobs, or else typed rows | `locate`, `rows` |
//! | classify each cell, and choose the script | `classify`, `window`, `sight`, `several`, `alphabet` |
//! | decide where the grid ends, and which lattices are boards | `extent`, `verdict`, `seam`, `search` |
//! | pool cells that look alike, and their accents | `pool`, `accents` |
//! | read the printed list, which settles close calls too | `print`, `list` |
//! | without a list, let long words settle them | `lexicon` |
//! | doubt each place that is less than sure | `doubts` |

mod accents;
mod alphabet;
mod board;
mod classify;
mod doubts;
mod extent;
mod lexicon;
mod list;
mod locate;
mod overlay;
mod place;
mod pool;
mod print;
mod reader;
mod reading;
mod rows;
mod seam;
mod search;
mod several;
mod sight;
mod source;
mod stages;
mod swipe;
mod tile;
mod verdict;
mod window;

pub use gamevision_core::geometry::Point;
pub use gamevision_core::grid::Lattice;
pub use gamevision_core::{Stages, image, ocr, open};
pub use place::Place;
pub use reader::{Reader, read};
pub use reading::Reading;
pub use swipe::Swipe;
