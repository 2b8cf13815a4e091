//! Structuring elements, kept as the few rectangles that cover them.

use std::collections::BTreeMap;

use ndarray::{Array2, ArrayView2};

use crate::geometry::Rect;
use crate::{Error, Result, rows};

/// The shape of the neighbourhood that an operation looks at.
///
/// Its pixel at `width / 2`, `height / 2` is laid over each pixel of the picture.
#[derive(Clone, Debug)]
pub struct Element {
    width: usize,
    height: usize,
    /// They may overlap. There is at least one.
    parts: Vec<Rect>,
}

impl Element {
    /// The longest side of an element.
    pub const MAX_SIDE: usize = 16_383;

    /// A full rectangle.
    ///
    /// # Errors
    /// When a side is 0 or over [`Self::MAX_SIDE`].
    pub fn rectangle(width: usize, height: usize) -> Result<Self> {
        rows::check_window(width, height, Self::MAX_SIDE)?;
        Ok(Self { width, height, parts: vec![part(0, 0, width, height)] })
    }

    /// The middle row and the middle column.
    ///
    /// # Errors
    /// When a side is 0 or over [`Self::MAX_SIDE`].
    pub fn cross(width: usize, height: usize) -> Result<Self> {
        rows::check_window(width, height, Self::MAX_SIDE)?;
        let parts = vec![part(0, height / 2, width, 1), part(width / 2, 0, 1, height)];
        Ok(Self { width, height, parts })
    }

    /// A filled ellipse, pixel for pixel as OpenCV draws it.
    ///
    /// # Errors
    /// When a side is 0 or over [`Self::MAX_SIDE`].
    pub fn ellipse(width: usize, height: usize) -> Result<Self> {
        rows::check_window(width, height, Self::MAX_SIDE)?;
        let (middle, radius) = (width / 2, height / 2);
        let (mut parts, mut widest) = (Vec::new(), None);
        for top in 0..=radius {
            let squared = radius.pow(2) - (radius - top).pow(2);
            let share = (squared as f64 * (1.0 / radius.max(1).pow(2) as f64)).sqrt();
            let reach = (middle as f64 * share).round_ties_even() as usize;
            if widest.replace(reach) != Some(reach) {
                let (right, bottom) =
                    ((middle + reach + 1).min(width), (2 * radius + 1 - top).min(height));
                parts.push(part(middle - reach, top, right - (middle - reach), bottom - top));
            }
        }
        Ok(Self { width, height, parts })
    }

    /// The pixels of `mask` that are not zero.
    ///
    /// # Errors
    /// When there is none, or a side is over [`Self::MAX_SIDE`].
    pub fn from_mask(mask: ArrayView2<'_, u8>) -> Result<Self> {
        let (height, width) = mask.dim();
        rows::check_window(width, height, Self::MAX_SIDE)?;
        let mut parts = Vec::new();
        // The runs that a part from an earlier row covers, each with the row where that part ends.
        let mut covered = BTreeMap::new();
        for y in 0..height {
            let mut left = 0;
            for run in mask.row(y).to_vec().split(|&value| value == 0) {
                let columns = left..left + run.len();
                if !run.is_empty() && covered.get(&(left, run.len())).is_none_or(|&end| end <= y) {
                    let holds_run = |&y: &usize| columns.clone().all(|x| mask[(y, x)] != 0);
                    let end = y + (y..height).take_while(holds_run).count();
                    covered.insert((left, run.len()), end);
                    parts.push(part(left, y, run.len(), end - y));
                }
                left = columns.end + 1;
            }
        }
        if parts.is_empty() {
            return Err(Error::parameter("mask", "must have a pixel that is not zero"));
        }
        Ok(Self { width, height, parts })
    }

    /// The element as a mask.
    pub fn to_mask(&self) -> Array2<u8> {
        let mut mask = Array2::zeros((self.height, self.width));
        for &part in &self.parts {
            crate::pixels::crop(mask.view_mut(), part).fill(255);
        }
        mask
    }

    /// The rectangles, as offsets from the pixel under the element's middle.
    pub(super) fn offsets(&self) -> impl Iterator<Item = Rect> {
        let (x, y) = ((self.width / 2) as i32, (self.height / 2) as i32);
        self.parts
            .iter()
            .map(move |part| Rect::new(part.x() - x, part.y() - y, part.width(), part.height()))
    }
}

fn part(x: usize, y: usize, width: usize, height: usize) -> Rect {
    Rect::new(x as i32, y as i32, width as u32, height as u32)
}
