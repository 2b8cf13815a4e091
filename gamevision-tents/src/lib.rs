//! Tents and Trees: read a board from a picture, solve it, explain it.

mod error;
mod format;
mod outcome;
mod puzzle;
mod solve;
#[cfg(feature = "vision")]
mod vision;

pub use error::{Error, Result};
pub use gamevision_core::{Budget, Cell, Doubt, DoubtKind};
#[cfg(feature = "vision")]
pub use gamevision_core::{Stages, image, open};
pub use outcome::{Cause, Outcome, Solution};
pub use puzzle::{Line, Puzzle, Tile};
#[cfg(feature = "vision")]
pub use vision::*;
