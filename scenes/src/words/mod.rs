//! Pictures of word searches: a [`Board`] says what is printed, a [`Look`] how.
//!
//! ```
//! use gamevision_scenes::words::{Board, Look, render};
//!
//! let board = Board::hiding(&["OTTER", "HERON"], 8, 8, 1);
//! let scene = render(&board, &Look::printable());
//! assert_eq!(scene.cell_at(scene.centers[2][5]), Some([2, 5]));
//! ```

mod board;
mod look;
mod render;

pub use board::Board;
pub use look::{Backing, ListPlace, Look, Marking};
pub use render::{Scene, render};
