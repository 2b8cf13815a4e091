//! Shows a page straight on, by the map that makes its grid a rectangle. Lines are then level and of one
//! size, however the picture was taken.

use gamevision_core::geometry::{Quad, Rect, Vector};
use gamevision_core::ndarray::{Array3, ArrayView3};
use gamevision_core::pixels;
use gamevision_core::warp::{self, Homography, Sampling};

use crate::vision::print::REACH;
use crate::{Cell, Result};

/// A grid is straight enough if it fills this much of its bounds, as it does up to 10 degrees, and none of
/// its sides is longer than the opposite one by this factor.
const STRAIGHT: f32 = 0.75;
const TAPER: f32 = 1.15;
/// The page is probed at so many places each way, to see how much of it is in the picture.
const PROBES: usize = 48;

/// What lies around the grid at `outline`, and the map that takes the picture there. There is none
/// if the picture is straight as it is.
pub(super) fn straightened(
    rgb: ArrayView3<u8>,
    outline: &Quad,
) -> Result<Option<(Array3<u8>, Homography)>> {
    let (bounds, [a, b, c, d]) = (outline.bounds(), outline.corners());
    let tapers = [(b - a).norm() / (c - d).norm(), (d - a).norm() / (c - b).norm()];
    if outline.area() > STRAIGHT * bounds.width() as f32 * bounds.height() as f32
        && tapers.iter().all(|taper| taper.ln().abs() < TAPER.ln())
    {
        return Ok(None);
    }
    let [width, height] = [outline.across(), outline.down()].map(|side| side.norm().ceil() as u32);
    let grid = Rect::new(0, 0, width, height);
    let to_picture = Homography::between(&grid.into(), outline)?;

    let reach = grid.grown((REACH * width.max(height) as f32) as i32);
    let frame = pixels::bounds(&rgb);
    let probe = |at: Cell| {
        Quad::from(reach).at(at.column as f32 / PROBES as f32, at.row as f32 / PROBES as f32)
    };
    let shown = Cell::all(PROBES + 1, PROBES + 1)
        .map(probe)
        .filter(|&at| frame.contains(to_picture.apply(at)));
    let step = reach.width().max(reach.height()) as i32 / PROBES as i32;
    let area = Rect::around(shown).union(grid).grown(step);

    let corner = Vector::new(area.x() as f32, area.y() as f32);
    let map =
        Homography::between(outline, &Quad::new(Quad::from(grid).corners().map(|at| at - corner)))?;
    // Beyond the picture it is grey, which hides a list's end as a cover would.
    let sampling = Sampling::default().with_border([128; 3]);
    let page = warp::warp_rgb(rgb, &map, area.width() as usize, area.height() as usize, sampling)?;
    Ok(Some((page, map)))
}
