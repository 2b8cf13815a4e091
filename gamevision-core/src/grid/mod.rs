//! Finding a board's lattice, from its lines, its tiles or the centres of its glyphs.

mod centers;
mod lattice;
mod lines;

pub use centers::*;
pub use lattice::Lattice;
pub use lines::*;
