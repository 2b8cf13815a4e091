//! Reads a character by matching it against templates, for the textbook examples.
//!
//! The templates are drawn in core's label font, which is also the samples'. For another font, cut
//! them from a screenshot.

use gamevision_core::components::{self, Connectivity};
use gamevision_core::draw::{Canvas, Color};
use gamevision_core::geometry::{Point, Quad, Rect, Vector};
use gamevision_core::image::RgbImage;
use gamevision_core::ndarray::{Array2, ArrayView2};
use gamevision_core::template::{Search, Template};
use gamevision_core::threshold::{self, Polarity};
use gamevision_core::warp::{self, Homography, Sampling};
use gamevision_core::{Result, color, filter, pixels};

/// Every glyph is scaled to this height, in the middle of a square of `SIDE`.
const HEIGHT: f32 = 24.0;
const SIDE: u32 = 40;
/// How far a template may slide over a glyph, in all.
const SLACK: u32 = 2;
const MIN_SCORE: f32 = 0.7;

pub(crate) struct Alphabet {
    characters: Vec<char>,
    templates: Vec<Template>,
}

impl Alphabet {
    pub(crate) fn new(characters: impl Iterator<Item = char>) -> Result<Self> {
        let (characters, mut templates) = (Vec::from_iter(characters), Vec::new());
        for character in &characters {
            let (mut sheet, text) = (RgbImage::new(64, 64), character.to_string());
            Canvas::new(&mut sheet).text(&text, Point::new(32.0, 28.0), HEIGHT, Color::WHITE);
            let gray = color::gray(pixels::rgb_view(&sheet))?;
            let ink = threshold::fixed(gray.view(), 127, Polarity::Bright);
            templates.push(Template::new(centered(ink.view(), SIDE)?.view())?);
        }
        Ok(Self { characters, templates })
    }

    /// The character that a mask shows, if it is like any.
    pub(crate) fn read(&self, ink: ArrayView2<'_, u8>) -> Result<Option<char>> {
        let glyph = centered(ink, SIDE + SLACK)?;
        let found = Search::new(MIN_SCORE).find(glyph.view(), &self.templates)?;
        Ok(found.first().map(|best| self.characters[best.template()]))
    }
}

/// The ink at the standard height, blurred so that a pixel's difference in a stroke counts little.
fn centered(ink: ArrayView2<'_, u8>, side: u32) -> Result<Array2<u8>> {
    let blobs = components::find(ink, Connectivity::Eight)?;
    let bounds = blobs.iter().map(|blob| blob.bounds()).fold(Rect::default(), Rect::union);
    let reach = bounds.height().max(1) as f32 / HEIGHT * side as f32 / 2.0;
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let around = Quad::new(corners.map(|(x, y)| bounds.center() + Vector::new(x, y) * reach));
    let map = Homography::between(&around, &Rect::new(0, 0, side, side).into())?;
    let scaled = warp::warp(ink, &map, side as usize, side as usize, Sampling::default())?;
    filter::gaussian(scaled.view(), 3, 0.0)
}
