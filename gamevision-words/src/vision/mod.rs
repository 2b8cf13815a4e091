//! Reads a word search from a picture.
//!
//! | step | module |
//! |---|---|
//! | locate lattices of blobs | `locate` |
//! | classify each cell | `classify` |
//! | decide where the grid ends, and which lattice is the board | `extent`, `verdict`, `search` |
//! | pool cells that look alike | `pool` |
//! | read the printed list, which settles close calls too | `list` |
//! | doubt each place that is less than sure | `doubts` |

mod board;
mod classify;
mod doubts;
mod extent;
mod list;
mod locate;
mod overlay;
mod place;
mod pool;
mod reader;
mod reading;
mod search;
mod source;
mod stages;
mod swipe;
mod tile;
mod verdict;

pub use gamevision_core::geometry::Point;
pub use gamevision_core::grid::Lattice;
pub use gamevision_core::{Stages, image, ocr, open};
pub use place::Place;
pub use reader::{Reader, read};
pub use reading::Reading;
pub use swipe::Swipe;
