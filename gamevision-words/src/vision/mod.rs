//! Reads a word search from a picture.
//!
//! | step | module |
//! |---|---|
//! | locate lattices of letters, or else typed rows | `search`, `locate`, `rows` |
//! | see each cell upright | `sight` |
//! | decide where each board ends | `rim` |
//! | read its tiles, in the script that suits them all | `board`, `tile`, `several`, `alphabet` |
//! | weigh each by its language, the long words that it completes and its peers | `language`, `lexicon`, `peers` |
//! | read the printed list, which settles close calls too | `print`, `list` |
//! | read the values and bonuses of a game's tiles | `worth` |
//! | doubt each place that is less than sure | `doubts` |

mod alphabet;
mod board;
mod doubts;
mod language;
mod lexicon;
mod list;
mod locate;
mod overlay;
mod parts;
mod peers;
mod place;
mod print;
mod reader;
mod reading;
mod rim;
mod rows;
mod search;
mod several;
mod sight;
mod stages;
mod swipe;
mod tile;
mod worth;

pub use gamevision_core::geometry::Point;
pub use gamevision_core::grid::Lattice;
pub use gamevision_core::{Stages, image, ocr, open};
pub use place::Place;
pub use reader::{Reader, read};
pub use reading::Reading;
pub use swipe::Swipe;
