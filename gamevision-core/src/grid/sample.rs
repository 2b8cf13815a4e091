//! A part of a picture seen straight on, at any size.

use ndarray::{Array3, ArrayView3};

use crate::geometry::{Quad, Rect, Vector};
use crate::{Result, pixels, resize, warp};

/// What lies inside `outline`, upright and `width` by `height`: for a cell, give
/// [`Lattice::quad`](super::Lattice::quad).
///
/// Unlike [`warp::rectify_rgb`] it averages what it shrinks, so no thin line falls between the
/// samples. Outside the picture, its edge is repeated.
///
/// # Errors
/// As for [`warp::rectify_rgb`].
pub fn sample(
    rgb: ArrayView3<'_, u8>,
    outline: &Quad,
    width: usize,
    height: usize,
) -> Result<Array3<u8>> {
    let factor = (outline.area() / (width as f32 * height as f32)).sqrt().round().clamp(1.0, 256.0);
    let frame = Rect::new(0, 0, rgb.dim().1 as u32, rgb.dim().0 as u32);
    let area = outline.bounds().grown(factor as i32).intersection(frame);
    if factor.is_nan() || factor < 2.0 || (area.width().min(area.height()) as f32) < factor {
        return warp::rectify_rgb(rgb, outline, width, height);
    }
    let shrunk = resize::shrink_rgb(pixels::crop(rgb, area), factor as usize)?;
    let origin = Vector::new(area.x() as f32, area.y() as f32).add_scalar((factor - 1.0) / 2.0);
    let outline = Quad::new(outline.corners().map(|corner| (corner - origin) / factor));
    warp::rectify_rgb(shrunk.view(), &outline, width, height)
}

#[cfg(test)]
mod tests {
    use ndarray::s;

    use super::*;

    #[test]
    fn a_hairline_survives_wherever_it_lies() {
        for x in 40..50 {
            let mut page = Array3::from_elem((100, 100, 3), 255);
            page.slice_mut(s![.., x, ..]).fill(0);
            let cell = sample(page.view(), &Rect::new(10, 10, 80, 80).into(), 16, 16).unwrap();
            let ink: u32 = cell.slice(s![8, .., 0]).iter().map(|&v| u32::from(255 - v)).sum();
            assert!(ink.abs_diff(255 / 5) <= 2, "{ink} at {x}");
        }
    }

    #[test]
    fn an_outline_that_is_nowhere_is_degenerate() {
        let (page, nowhere) = (Array3::zeros((20, 20, 3)), Quad::new([[f32::NAN; 2].into(); 4]));
        assert!(matches!(
            sample(page.view(), &nowhere, 8, 8),
            Err(crate::Error::Degenerate { .. })
        ));
    }

    #[test]
    fn outside_the_picture_its_edge_is_repeated() {
        let page = Array3::from_elem((20, 20, 3), 90);
        let cell = sample(page.view(), &Rect::new(500, -300, 80, 80).into(), 8, 8).unwrap();
        assert_eq!(cell, Array3::from_elem((8, 8, 3), 90));
    }
}
