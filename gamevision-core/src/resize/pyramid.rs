//! A picture and ever smaller copies of it, so that a thing of any size can be looked at with about
//! the same number of pixels.

use ndarray::{Array, Array2, Array3, ArrayView, CowArray, Dimension, Ix2, Ix3};

use super::{shrink, shrink_rgb};
use crate::geometry::{Point, Quad};
use crate::{Error, Result, rows, warp};

/// Samples further apart than this many pixels would step over a thin line.
const LONGEST_STEP: f32 = 1.9;

/// A picture, then a copy shrunk by a whole factor, then every half of that.
///
/// ```
/// use gamevision_core::{ndarray::Array2, resize::Pyramid};
///
/// let picture = Array2::zeros((600, 900));
/// let pyramid = Pyramid::of_gray(picture.view(), 3, 50)?;
/// let scales: Vec<_> = pyramid.levels().iter().map(|level| level.scale()).collect();
/// assert_eq!(scales, [1.0, 3.0, 6.0, 12.0]);
/// # Ok::<(), gamevision_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pyramid<'a, D: Dimension> {
    levels: Vec<Level<'a, D>>,
}

/// The picture at one size.
#[derive(Clone, Debug)]
pub struct Level<'a, D: Dimension> {
    pixels: CowArray<'a, u8, D>,
    scale: f32,
}

impl<'a> Pyramid<'a, Ix2> {
    /// The pyramid whose first copy is `first_factor` times smaller than `gray`, and none of whose
    /// copies has a side under `min_side`. The picture itself is borrowed.
    ///
    /// # Errors
    /// When `first_factor` is under 2.
    pub fn of_gray(
        gray: ArrayView<'a, u8, Ix2>,
        first_factor: usize,
        min_side: usize,
    ) -> Result<Self> {
        Self::new(gray, first_factor, min_side, shrink)
    }

    /// Like [`warp::rectify`], from the finest level in which the result skips no pixel.
    ///
    /// # Errors
    /// As for [`warp::rectify`].
    pub fn rectify(&self, outline: &Quad, width: usize, height: usize) -> Result<Array2<u8>> {
        let (pixels, outline) = self.suited_to(outline, width, height);
        warp::rectify(pixels, &outline, width, height)
    }
}

impl<'a> Pyramid<'a, Ix3> {
    /// Like [`Pyramid::of_gray`], for a colour picture.
    ///
    /// # Errors
    /// When `first_factor` is under 2, or `rgb` doesn't have three channels.
    pub fn of_rgb(
        rgb: ArrayView<'a, u8, Ix3>,
        first_factor: usize,
        min_side: usize,
    ) -> Result<Self> {
        rows::rgb_size("rgb", rgb.shape())?;
        Self::new(rgb, first_factor, min_side, shrink_rgb)
    }

    /// Like [`warp::rectify_rgb`], from the finest level in which the result skips no pixel.
    ///
    /// # Errors
    /// As for [`warp::rectify_rgb`].
    pub fn rectify_rgb(&self, outline: &Quad, width: usize, height: usize) -> Result<Array3<u8>> {
        let (pixels, outline) = self.suited_to(outline, width, height);
        warp::rectify_rgb(pixels, &outline, width, height)
    }
}

impl<'a, D: Dimension> Pyramid<'a, D> {
    fn new(
        picture: ArrayView<'a, u8, D>,
        first_factor: usize,
        min_side: usize,
        shrink: impl Fn(ArrayView<'_, u8, D>, usize) -> Result<Array<u8, D>>,
    ) -> Result<Self> {
        if first_factor < 2 {
            return Err(Error::parameter("first_factor", "must be 2 or more"));
        }
        let mut levels = vec![Level { pixels: picture.into(), scale: 1.0 }];
        let mut factor = first_factor;
        while let Some(Level { pixels, scale }) = levels.last()
            && pixels.shape()[0].min(pixels.shape()[1]) / factor >= min_side.max(1)
        {
            let (pixels, scale) = (shrink(pixels.view(), factor)?.into(), scale * factor as f32);
            levels.push(Level { pixels, scale });
            factor = 2;
        }
        Ok(Self { levels })
    }

    /// The levels, the finest first. There is at least one.
    pub fn levels(&self) -> &[Level<'a, D>] {
        &self.levels
    }

    /// The level to sample `outline` from, and the outline in its pixels.
    fn suited_to(
        &self,
        outline: &Quad,
        width: usize,
        height: usize,
    ) -> (ArrayView<'_, u8, D>, Quad) {
        let [a, b, c, d] = outline.corners();
        let across = (b - a).norm().max((c - d).norm()) / width as f32;
        let step = across.max((d - a).norm().max((c - b).norm()) / height as f32);
        let too_fine = self.levels.iter().take_while(|level| step > LONGEST_STEP * level.scale);
        let level = &self.levels[too_fine.count().min(self.levels.len() - 1)];
        (level.pixels(), Quad::new(outline.corners().map(|corner| level.to_level(corner))))
    }
}

impl<D: Dimension> Level<'_, D> {
    /// Its pixels.
    pub fn pixels(&self) -> ArrayView<'_, u8, D> {
        self.pixels.view()
    }

    /// How many of the picture's pixels lie along one of these.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Where a point of this level lies in the picture.
    pub fn to_picture(&self, point: Point) -> Point {
        Point::new((point.x + 0.5) * self.scale - 0.5, (point.y + 0.5) * self.scale - 0.5)
    }

    /// Where a point of the picture lies in this level.
    pub fn to_level(&self, point: Point) -> Point {
        Point::new((point.x + 0.5) / self.scale - 0.5, (point.y + 0.5) / self.scale - 0.5)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Rect;

    #[test]
    fn a_thin_line_survives_in_a_small_patch_and_in_its_place() {
        let picture = Array2::from_shape_fn((160, 160), |(_, x)| if x == 41 { 240 } else { 0 });
        let pyramid = Pyramid::of_gray(picture.view(), 2, 1).unwrap();
        let patch = pyramid.rectify(&Rect::new(0, 0, 160, 160).into(), 10, 10).unwrap();
        assert_eq!(patch.row(4).to_vec(), [0, 0, 15, 0, 0, 0, 0, 0, 0, 0]);

        let level = &pyramid.levels()[2];
        assert_eq!(level.to_picture(Point::new(10.0, 0.0)), Point::new(41.5, 1.5));
        assert_eq!(level.to_level(Point::new(41.5, 1.5)), Point::new(10.0, 0.0));
    }

    #[test]
    fn a_pyramid_always_has_a_level() {
        let strip = Array3::zeros((0, 500, 3));
        let pyramid = Pyramid::of_rgb(strip.view(), usize::MAX, 0).unwrap();
        assert_eq!(pyramid.levels().len(), 1);
        assert!(Pyramid::of_rgb(strip.view(), 1, 8).is_err());
    }
}
