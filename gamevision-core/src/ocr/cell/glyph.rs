//! A cell's ink, for readers that take glyphs. The network says where it lies, and whether there is
//! any: a rule on the rim or the grain of the paper would mislead a look at the levels alone.

use ndarray::{Array2, ArrayView2, ArrayView3, Axis};

use super::{CellGuess, Content, read_cell};
use crate::geometry::Rect;
use crate::ocr::form::SHAPES;
use crate::ocr::ink::ink_inside;
use crate::ocr::{Glyph, ink_from_rgb, marks};
use crate::{Error, Result, grid, pixels};

/// The paper that is taken around characters, in their heights.
const MARGIN: f32 = 0.3;
/// The height of that and the characters together, in pixels.
const HEIGHT: usize = 36;
/// The widest ink, in heights.
const WIDEST: f32 = 4.0;
/// A crop is cut down to the network's bounds only with this confidence.
const PLAIN: f32 = 0.9;

impl CellGuess {
    /// The ink of its characters, upright and without clutter, from the picture that was read. It is
    /// for [`Glyph::from_ink`] and [`read_lines`](crate::ocr::read_lines).
    ///
    /// # Errors
    /// When `rgb` hasn't three channels.
    pub fn ink(&self, rgb: ArrayView3<'_, u8>) -> Result<Array2<u8>> {
        let area = self.with_margin(MARGIN);
        let [a, b, _, d] = area.corners();
        let width = ((b - a).norm() / (d - a).norm()).min(WIDEST) * HEIGHT as f32;
        let crop = grid::sample(rgb, &area, (width as usize).max(1), HEIGHT)?;
        let margin = MARGIN / (1.0 + 2.0 * MARGIN) * HEIGHT as f32;
        Ok(marks::without_clutter(ink_inside(crop.view(), margin as usize).view()))
    }
}

impl Glyph {
    /// The glyph in a grey crop, such as a cell. Specks and grain are left out, and so are marks that
    /// come in over the rim: ruled lines, and parts of neighbours.
    pub fn from_gray(crop: ArrayView2<u8>) -> Self {
        let (height, width) = crop.dim();
        let crop = crop.insert_axis(Axis(2));
        let rgb = crop.broadcast((height, width, 3));
        rgb.and_then(|rgb| Self::from_rgb(rgb).ok()).unwrap_or(Self::BLANK)
    }

    /// The glyph in a colour crop, like [`Glyph::from_gray`].
    ///
    /// # Errors
    /// When the crop doesn't have three channels.
    pub fn from_rgb(crop: ArrayView3<u8>) -> Result<Self> {
        let (height, width, _) = crop.dim();
        Error::check_shape("crop", &[height, width, 3], crop.shape())?;
        let whole = Rect::new(0, 0, width as u32, height as u32);
        let read = |area: Rect| read_cell(crop, &area.into(), SHAPES).ok();
        let character = read(whole).filter(|guess| guess.probability(Content::Character) >= PLAIN);
        let area = character.map_or(whole, |guess| guess.with_margin(MARGIN).bounds());
        let mut ink = Array2::zeros((height, width));
        let inside = marks::without_clutter(ink_from_rgb(pixels::crop(crop, area))?.view());
        pixels::crop(ink.view_mut(), area).assign(&inside);
        let glyph = Self::from_ink(ink.view());

        // A tiny character in a large cell passes for a speck, until it is seen from close by.
        let around = glyph.bounds().grown(glyph.bounds().height() as i32 / 2).intersection(whole);
        let is_blank = |area| read(area).is_some_and(|guess| guess.content() == Content::Blank);
        let is_grain = area == whole && is_blank(whole) && is_blank(around);
        Ok(if is_grain { Self::BLANK } else { glyph })
    }
}
