//! Finding a board's lattice, from its lines, its tiles or the centres of its glyphs.
//!
//! [`find_ruled`] looks at a picture for lines or the edges of tiles, and [`find_straight`] for lines
//! that are too broken for that. [`find_marked`] takes the centres of things that were already found,
//! such as letters, and [`find_spanning`] those that a detector found.
//! All give a [`Lattice`]. [`sample`] sees a cell upright, and a [`Gallery`] compares cells.
//!
//! Where cells hold pictures, [`find_kinds`] sorts them by their look, and a [`Legend`] names the kinds.
//! [`find_regions_by_color`] and [`find_regions_by_walls`] tell which neighbours belong together.
//!
//! ```
//! use gamevision_core::geometry::Point;
//! use gamevision_core::grid::{Mark, find_marked};
//!
//! let letter = |i: u8| Point::new(f32::from(i % 5) * 40.0, f32::from(i / 5) * 40.0);
//! let marks: Vec<_> = (0..20).map(|i| Mark::new(letter(i), 20.0)).collect();
//! let found = find_marked(&marks);
//! assert_eq!((found[0].lattice().rows(), found[0].lattice().columns()), (4, 5));
//! ```

mod cells;
mod centers;
mod gallery;
mod lattice;
mod lines;
mod sample;
mod straight;

pub use cells::{
    Legend, Named, Partition, find_kinds, find_regions_by_color, find_regions_by_walls,
};
pub use centers::{Mark, MarkedLattice, best_rectangle, find_marked, find_spanning};
pub use gallery::Gallery;
pub use lattice::Lattice;
pub use lines::{CoveredLattice, RuledLattice, RuledLattices, find_ruled};
pub use sample::sample;
pub use straight::find_straight;
