//! What a lattice's cells hold when that is no text: kinds of picture, and regions.
//!
//! All of it is single-linkage clustering. Each way of looking gives a distance between two cells
//! (`appearance`, `regions`), cells are joined by their shortest links (`partition`), and the
//! links' own lengths say which are too long (`cut`).

mod appearance;
mod cut;
mod kinds;
mod legend;
mod legend_file;
mod partition;
mod regions;
#[cfg(test)]
mod tests;

pub use kinds::find_kinds;
pub use legend::{Legend, Named};
pub use partition::Partition;
pub use regions::{find_regions_by_color, find_regions_by_walls};
