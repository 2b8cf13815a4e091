//! The picture at a working size and at every half of that, so that a symbol of any size can be
//! looked at with about the same number of pixels.

use gamevision_core::Result;
use gamevision_core::geometry::{Point, Quad};
use gamevision_core::ndarray::{Array3, ArrayView3, CowArray, Ix3};
use gamevision_core::resize::shrink_rgb;
use gamevision_core::warp::rectify_rgb;

use super::frame::Frame;

/// The most pixels that are searched. A whole deck that fills them has symbols 40 pixels long.
const WORKING_PIXELS: f32 = 1.3e6;

/// A level with a shorter side than this can't hold a card.
const SHORTEST_SIDE: usize = 24;

/// Samples further apart than this many pixels would step over a thin outline.
const LONGEST_STEP: f32 = 1.9;

/// A dark theme's cards are below this in every channel.
const DARK: u8 = 100;

/// The picture at one size.
pub(crate) struct Level<'a> {
    pub(crate) pixels: CowArray<'a, u8, Ix3>,
    /// How many of the picture's pixels lie along one of these.
    pub(crate) scale: f32,
}

impl Level<'_> {
    pub(crate) fn to_picture(&self, point: Point) -> Point {
        point.map(|value| (value + 0.5) * self.scale - 0.5)
    }

    pub(crate) fn to_level(&self, point: Point) -> Point {
        point.map(|value| (value + 0.5) / self.scale - 0.5)
    }
}

/// The picture itself, then ever smaller copies.
pub(crate) struct Pyramid<'a> {
    levels: Vec<Level<'a>>,
    working: usize,
}

impl<'a> Pyramid<'a> {
    pub(crate) fn new(picture: ArrayView3<'a, u8>) -> Result<Self> {
        let (height, width, _) = picture.dim();
        let shrink = ((height * width) as f32 / WORKING_PIXELS).sqrt().ceil() as usize;
        let mut levels = vec![Level { pixels: picture.into(), scale: 1.0 }];
        let mut factor = shrink.max(2);
        while let Some(last) = levels.last()
            && last.pixels.dim().0.min(last.pixels.dim().1) >= factor * SHORTEST_SIDE
        {
            let pixels = shrink_rgb(last.pixels.view(), factor)?.into();
            levels.push(Level { pixels, scale: last.scale * factor as f32 });
            factor = 2;
        }
        Ok(Self { levels, working: usize::from(shrink > 1) })
    }

    /// The levels that are small enough to search, finest first. A thin strip has none.
    pub(crate) fn searched(&self) -> &[Level<'a>] {
        &self.levels[self.working..]
    }

    /// If most of the picture is dark, the searched levels with light and dark exchanged but every
    /// hue kept. That turns a game's dark theme into ink on paper.
    pub(crate) fn negative(&self) -> Option<Pyramid<'static>> {
        let coarsest = &self.searched().last()?.pixels;
        if 2 * coarsest.iter().filter(|&&value| value < DARK).count() < coarsest.len() {
            return None;
        }
        let negative = |level: &Level| {
            let mut pixels = level.pixels.as_standard_layout().into_owned();
            for pixel in pixels.as_slice_mut().unwrap_or_default().as_chunks_mut().0 {
                let [red, green, blue]: [u8; 3] = *pixel;
                let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
                let turned = pixel.map(|value| u16::from(value - least + (u8::MAX - most)));
                // Brightened until a dark grey card is white, since no ink is lighter than its paper.
                *pixel = turned.map(|value| (value * 7 / 5).min(255) as u8);
            }
            Level { pixels: pixels.into(), scale: level.scale }
        };
        Some(Pyramid { levels: self.searched().iter().map(negative).collect(), working: 0 })
    }

    /// Whether `point` is in the picture.
    pub(crate) fn contains(&self, point: Point) -> bool {
        let (height, width, _) = self.levels[0].pixels.dim();
        let point = self.levels[0].to_level(point);
        (0.0..=width as f32 - 1.0).contains(&point.x)
            && (0.0..=height as f32 - 1.0).contains(&point.y)
    }

    /// What lies in `frame`, with `width` pixels along it and `height` across.
    pub(crate) fn sample(&self, frame: &Frame, width: usize, height: usize) -> Result<Array3<u8>> {
        let step =
            2.0 * (frame.along.norm() / width as f32).max(frame.across.norm() / height as f32);
        let too_fine = self.levels.iter().take_while(|level| step > LONGEST_STEP * level.scale);
        let level = &self.levels[too_fine.count().min(self.levels.len() - 1)];
        let quad = Quad::new(frame.quad().corners().map(|corner| level.to_level(corner)));
        rectify_rgb(level.pixels.view(), &quad, width, height)
    }
}
