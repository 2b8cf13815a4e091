//! Reads a word search from a picture.
//!
//! Blobs of ink propose lattices (`blobs`), each cell's letter is cut out and read (`cell`), and
//! the letters decide which lattice is the board and where it ends (`board`).

mod blobs;
mod board;
mod cell;
mod doubts;
mod list;
mod overlay;
mod reader;
mod reading;
mod source;
mod stages;
mod swipe;

pub use gamevision_core::geometry::Point;
pub use gamevision_core::grid::Lattice;
pub use gamevision_core::{Stages, image, ocr, open};
pub use reader::{Reader, read};
pub use reading::{Place, Reading};
pub use swipe::Swipe;

/// The middle one of `values`, if there are any.
fn median(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}
