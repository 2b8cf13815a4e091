//! Contours: the outlines of a mask's blobs and holes, and measurements of polygons.
//!
//! The points, their order and the hierarchy are those of Suzuki and Abe's border following
//! ("Topological structural analysis of digitized binary images by border following", 1985), as in
//! OpenCV. They are found another way: the mask is read once into runs, the ends of the runs are
//! linked from row to row, and each ring of links is a contour. Blobs are joined through corners.
//!
//! Scratch memory is 16 bytes a run and 4 a row. [`Contours`] keeps it for [`find_into`] to use
//! again, and holds every point in one buffer.
//!
//! ```
//! use gamevision_core::contours::{self, Retrieval};
//! use gamevision_core::ndarray::{Array2, s};
//!
//! let mut mask = Array2::zeros((20, 30));
//! mask.slice_mut(s![2..13, 4..25]).fill(255);
//! mask.slice_mut(s![5..8, 10..13]).fill(0);
//!
//! let found = contours::find(mask.view(), Retrieval::Tree)?;
//! let card = found.iter().find(|contour| contour.parent().is_none()).unwrap();
//! assert_eq!(card.points().len(), 4);
//! assert_eq!(contours::area(card.points()), 200.0);
//! assert!(card.children().all(|child| child.is_hole()));
//! # Ok::<(), gamevision_core::Error>(())
//! ```

mod circle;
mod hull;
mod link;
mod polygon;
mod simplify;
#[cfg(test)]
mod tests;
mod trace;
mod tree;

pub use circle::enclosing_circle;
pub use hull::{RotatedRect, convex_hull, min_area_rect};
use nalgebra::Point2;
use ndarray::ArrayView2;
pub use polygon::{
    Containment, area, bounding_rect, containment, is_convex, length, perimeter, signed_area,
    signed_distance,
};
pub(crate) use polygon::{position, sides};
pub use simplify::{simplify, simplify_open};
pub use tree::{Contour, Contours};

use crate::Result;

/// A point of a contour or polygon: the centre of a pixel.
pub type Vertex = Point2<i32>;

/// Which contours to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Retrieval {
    /// The outlines that nothing surrounds.
    External,
    /// All outlines and holes, without parents or children.
    List,
    /// All outlines and holes, each followed by those inside it.
    Tree,
}

/// The contours of the pixels that aren't zero, each as the points at which it turns.
/// [`Contour::pixels`] gives the points between as well.
///
/// # Errors
/// When the mask has more than [`MAX_PIXELS`](crate::components::MAX_PIXELS).
pub fn find(mask: ArrayView2<'_, u8>, retrieval: Retrieval) -> Result<Contours> {
    let mut contours = Contours::default();
    find_into(mask, retrieval, &mut contours)?;
    Ok(contours)
}

/// Like [`find`], replacing what `out` holds and reusing its memory.
///
/// # Errors
/// When the mask has more than [`MAX_PIXELS`](crate::components::MAX_PIXELS).
pub fn find_into(mask: ArrayView2<'_, u8>, retrieval: Retrieval, out: &mut Contours) -> Result<()> {
    out.read(mask, retrieval)
}
