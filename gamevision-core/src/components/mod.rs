//! Connected components: the separate blobs of a mask, with their statistics.
//!
//! The mask is read once, into runs of set pixels, and everything else works on the runs.
//! [`find`] gives each blob's area, bounds, centroid and runs, and makes no picture of labels;
//! [`label`] makes only that picture. Components come in the order of their first pixels.
//!
//! Scratch memory is 12 bytes a run and 4 a row. [`Components`] holds 20 bytes a run and 40 a
//! component, which [`find_into`] uses again.
//!
//! ```
//! use gamevision_core::components::{self, Connectivity};
//! use gamevision_core::{geometry::Rect, ndarray::array};
//!
//! let mask = array![
//!     [1, 1, 0, 0, 0],
//!     [0, 1, 0, 1, 1],
//!     [0, 0, 0, 1, 1],
//! ];
//! let blobs = components::find(mask.view(), Connectivity::Eight)?;
//! let largest = blobs.iter().max_by_key(|blob| blob.area()).unwrap();
//! assert_eq!((blobs.len(), largest.bounds()), (2, Rect::new(3, 1, 2, 2)));
//! # Ok::<(), gamevision_core::Error>(())
//! ```

mod label;
mod paint;
mod runs;
mod statistics;
#[cfg(test)]
mod tests;

use ndarray::{Array2, ArrayView2, ArrayViewMut2};
use paint::paint_labels;
pub use runs::MAX_PIXELS;
pub(crate) use runs::Runs;
pub use statistics::{Component, Components, Run};

use crate::simd::blank;
use crate::{Error, Result};

/// Which pixels count as touching.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Connectivity {
    /// Those that share a side.
    Four,
    /// Those that share a side or a corner.
    #[default]
    Eight,
}

/// The components of the pixels that aren't zero.
///
/// # Errors
/// When the mask has more than [`MAX_PIXELS`].
pub fn find(mask: ArrayView2<'_, u8>, connectivity: Connectivity) -> Result<Components> {
    let mut components = Components::default();
    find_into(mask, connectivity, &mut components)?;
    Ok(components)
}

/// Like [`find`], replacing what `out` holds and reusing its memory.
///
/// # Errors
/// When the mask has more than [`MAX_PIXELS`].
pub fn find_into(
    mask: ArrayView2<'_, u8>,
    connectivity: Connectivity,
    out: &mut Components,
) -> Result<()> {
    out.read(mask, connectivity)
}

/// A picture in which the background is 0 and the components count from 1, and their number.
///
/// # Errors
/// When the mask has more than [`MAX_PIXELS`].
pub fn label(mask: ArrayView2<'_, u8>, connectivity: Connectivity) -> Result<(Array2<u32>, usize)> {
    let runs = Runs::of(mask)?;
    let mut out = blank(mask.dim());
    let count = label_and_paint(&runs, connectivity, out.view_mut());
    Ok((out, count))
}

/// Like [`label`], into `out`. Returns the number of components.
///
/// # Errors
/// When the shapes differ, or the mask has more than [`MAX_PIXELS`].
pub fn label_into(
    mask: ArrayView2<'_, u8>,
    connectivity: Connectivity,
    out: ArrayViewMut2<'_, u32>,
) -> Result<usize> {
    Error::check_shape("out", mask.shape(), out.shape())?;
    Ok(label_and_paint(&Runs::of(mask)?, connectivity, out))
}

fn label_and_paint(runs: &Runs, connectivity: Connectivity, out: ArrayViewMut2<'_, u32>) -> usize {
    let mut labels = Vec::new();
    let count = label::label_runs(runs, connectivity, &mut labels);
    paint_labels(runs, &labels, out);
    count
}
