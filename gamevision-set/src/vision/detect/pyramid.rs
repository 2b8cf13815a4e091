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

    /// If most of the picture is dark, the searched levels with light and dark exchanged but every
    /// hue kept. That turns a game's dark theme into ink on paper.
    pub(crate) fn negative(&self) -> Option<Pyramid<'static>> {
        let coarsest = self.searched().last()?.pixels();
        if 2 * coarsest.iter().filter(|&&value| value < DARK).count() < coarsest.len() {
            return None;
        }
        let negative = |pixels: ArrayView3<u8>| {
            let mut pixels = pixels.as_standard_layout().into_owned();
            for pixel in pixels.as_slice_mut().unwrap_or_default().as_chunks_mut().0 {
                let [red, green, blue]: [u8; 3] = *pixel;
                let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
                let turned = pixel.map(|value| u16::from(value - least + (u8::MAX - most)));
                // Brightened until a dark grey card is white, since no ink is lighter than its paper.
                *pixel = turned.map(|value| (value * 7 / 5).min(255) as u8);
            }
            pixels
        };
        Some(Pyramid { all: self.all.map_from(self.working, negative), working: 0 })
    }

    /// Whether `point` is in the picture.
    pub(crate) fn contains(&self, point: Point) -> bool {
        let finest = &self.all.levels()[0];
        let (height, width, _) = finest.pixels().dim();
        let point = finest.to_level(point);
        (0.0..=width as f32 - 1.0).contains(&point.x)
            && (0.0..=height as f32 - 1.0).contains(&point.y)
    }

    /// What lies in `frame`, with `width` pixels along it and `height` across.
    pub(crate) fn sample(&self, frame: &Frame, width: usize, height: usize) -> Result<Array3<u8>> {
        self.all.rectify_rgb(&frame.quad(), width, height)
    }
}
