//! Straight lines and segments among edge pixels, and circles, by the Hough transform.
//!
//! Each pixel that isn't zero votes for every line through it. A line is known by the angle of its
//! normal and its distance from the top left pixel: `x cos(angle) + y sin(angle) = distance`. So a
//! vertical line has the angle 0 and a horizontal one π/2. Angles are in radians.
//!
//! Scratch memory is 8 bytes an edge pixel and 8 a run of them. On top of that [`lines`] counts
//! one angle at a time, in 12 bytes a distance for each thread, while [`segments`] needs 4 bytes
//! for each pair of an angle and a distance, and a bit a pixel. [`circles`] takes 4 bytes a pixel.
//!
//! ```
//! use gamevision_core::hough::{self, Options};
//! use gamevision_core::{geometry::Rect, ndarray::Array2};
//!
//! let mut edges = Array2::zeros((100, 80));
//! edges.column_mut(30).fill(255);
//!
//! let lines = hough::lines(edges.view(), &Options::new(40))?;
//! let lines = hough::suppress(&lines, Rect::new(0, 0, 80, 100), 5.0, 0.1);
//! assert_eq!(lines.len(), 1);
//! assert_eq!((lines[0].angle(), lines[0].distance(), lines[0].votes()), (0.0, 30.0, 100));
//! # Ok::<(), gamevision_core::Error>(())
//! ```

mod circles;
mod line;
mod segments;
mod space;
#[cfg(test)]
mod tests;
mod vote;

pub use circles::{Circle, CircleOptions, circles};
pub use line::{Line, suppress};
pub use segments::{Segment, segments};
pub use space::Options;
pub use vote::lines;
