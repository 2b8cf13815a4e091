//! The picture at a working size and at every half of that, so that a symbol of any size can be
//! looked at with about the same number of pixels.

use gamevision_core::Result;
use gamevision_core::geometry::Point;
use gamevision_core::ndarray::{Array3, ArrayView3, Ix3};
use gamevision_core::resize;

use super::frame::Frame;

/// The most pixels that are searched. A whole deck that fills them has symbols 40 pixels long.
const WORKING_PIXELS: f32 = 1.3e6;

/// A level with a shorter side than this can't hold a card.
const SHORTEST_SIDE: usize = 24;

/// A dark theme's cards are below this in every channel.
const DARK: u8 = 100;

pub(crate) type Level<'a> = resize::Level<'a, Ix3>;

/// The picture itself, then ever smaller copies.
pub(crate) struct Pyramid<'a> {
    all: resize::Pyramid<'a, Ix3>,
    /// The first level that is small enough to search.
    working: usize,
}

impl<'a> Pyramid<'a> {
    pub(crate) fn new(picture: ArrayView3<'a, u8>) -> Result<Self> {
        let (height, width, _) = picture.dim();
        let shrink = ((height * width) as f32 / WORKING_PIXELS).sqrt().ceil() as usize;
        let all = resize::Pyramid::of_rgb(picture, shrink.max(2), SHORTEST_SIDE)?;
        Ok(Self { all, working: usize::from(shrink > 1) })
    }

    /// The levels that are small enough to search, finest first. A thin strip has none.
    pub(crate) fn searched(&self) -> &[Level<'a>] {
        &self.all.levels()[self.working..]
    }

    /// The coarsest searched level whose pixels are no larger than this, or else the finest.
    pub(crate) fn level_for(&self, scale: f32) -> Option<&Level<'a>> {
        self.searched().iter().rfind(|level| level.scale() <= scale).or(self.searched().first())
    }

    /// Whether enough of the picture is dark for it to show dark cards.
    pub(crate) fn is_dark(&self) -> bool {
        self.searched().last().map(Level::pixels).is_some_and(|coarsest| {
            3 * coarsest.iter().filter(|&&value| value < DARK).count() > coarsest.len()
        })
    }

    /// The searched levels with every pixel changed.
    pub(crate) fn recolored(&self, change: fn([u8; 3]) -> [u8; 3]) -> Pyramid<'static> {
        let changed = |pixels: ArrayView3<u8>| {
            let mut pixels = pixels.as_standard_layout().into_owned();
            for pixel in pixels.as_slice_mut().unwrap_or_default().as_chunks_mut().0 {
                *pixel = change(*pixel);
            }
            pixels
        };
        Pyramid { all: self.all.map_from(self.working, changed), working: 0 }
    }

    /// Whether `point` is in the picture.
    pub(crate) fn contains(&self, point: Point) -> bool {
        let finest = &self.all.levels()[0];
        let (height, width, _) = finest.pixels().dim();
        let point = finest.to_level(point);
        (0.0..=width as f32 - 1.0).contains(&point.x)
            && (0.0..=height as f32 - 1.0).contains(&point.y)
    }

    /// What lies in `frame`, with `width` pixels along it and `height` across. A frame that has
    /// collapsed to a line holds nothing, and gives black.
    pub(crate) fn sample(&self, frame: &Frame, width: usize, height: usize) -> Array3<u8> {
        let sample = self.all.rectify_rgb(&frame.quad(), width, height);
        sample.unwrap_or_else(|_| Array3::zeros((height, width, 3)))
    }
}

#[cfg(test)]
mod tests {
    use gamevision_core::geometry::Vector;

    use super::*;

    #[test]
    fn a_collapsed_frame_is_no_error() {
        let picture = Array3::from_elem((50, 50, 3), 9);
        let pyramid = Pyramid::new(picture.view()).unwrap();
        for across in [Vector::x(), Vector::zeros(), Vector::repeat(f32::NAN)] {
            let frame = Frame { center: Point::new(20.0, 20.0), along: Vector::x(), across };
            assert_eq!(pyramid.sample(&frame, 4, 2).dim(), (2, 4, 3));
        }
    }
}
