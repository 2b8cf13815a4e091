//! Compares each of a board's cells with all the others at once, by template matching.

use ndarray::{Array3, ArrayView3, Axis, s};

use crate::template::{self, Measure, Template};
use crate::{Error, Result};

/// How far one cell may be shifted against another, in pixels.
const SLACK: usize = 1;

/// Small pictures of cells, side by side.
///
/// ```
/// use gamevision_core::{grid::Gallery, ndarray::Array3, template::Measure};
///
/// let cells = [10, 200, 12].map(|level| Array3::from_elem((8, 8, 3), level));
/// let gallery = Gallery::new(&cells.each_ref().map(|cell| cell.view()))?;
/// let differences = gallery.compare(0, Measure::SquaredDifference)?;
/// assert!(differences[2] < differences[1]);
/// # Ok::<(), gamevision_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Gallery {
    strip: Array3<u8>,
    /// Of one cell.
    width: usize,
}

impl Gallery {
    /// A gallery of `cells`, which all have one size, and one channel or three.
    ///
    /// # Errors
    /// When there are none, their shapes differ, or a side is under 3 pixels.
    pub fn new(cells: &[ArrayView3<'_, u8>]) -> Result<Self> {
        let (height, width, channels) = cells.first().map_or((0, 0, 0), |cell| cell.dim());
        if height.min(width) <= 2 * SLACK || ![1, 3].contains(&channels) {
            return Err(Error::parameter("cells", "must be pictures of at least 3 by 3 pixels"));
        }
        for cell in cells {
            Error::check_shape("cells", &[height, width, channels], cell.shape())?;
        }
        // Row by row, since ndarray would copy one pixel at a time.
        let mut values = Vec::with_capacity(height * width * channels * cells.len());
        for y in 0..height {
            for row in cells.iter().map(|cell| cell.index_axis(Axis(0), y)) {
                match row.as_slice() {
                    Some(row) => values.extend_from_slice(row),
                    None => values.extend(row),
                }
            }
        }
        let shape = (height, width * cells.len(), channels);
        let strip = Array3::from_shape_vec(shape, values).expect("each cell has its share");
        Ok(Self { strip, width })
    }

    /// Each cell's best score against the one at `index` less its rim, shifted by up to a pixel.
    ///
    /// # Errors
    /// When there is no such cell.
    pub fn compare(&self, index: usize, measure: Measure) -> Result<Vec<f32>> {
        let Some(cell) = self.strip.axis_chunks_iter(Axis(1), self.width).nth(index) else {
            return Err(Error::parameter("index", "must be that of a cell"));
        };
        let inner = SLACK as isize..-(SLACK as isize);
        let (strip, cell) = (self.strip.view(), cell.slice(s![inner.clone(), inner, ..]));
        let scores = if strip.dim().2 == 1 {
            let template = Template::new(cell.index_axis(Axis(2), 0))?;
            template::scores(strip.index_axis(Axis(2), 0), &template, measure)?
        } else {
            template::scores(strip, &Template::new(cell)?, measure)?
        };
        let best = |left: usize| {
            let shifts = scores.slice(s![.., left..=left + 2 * SLACK]);
            template::best(shifts, measure).map_or(0.0, |peak| peak.score())
        };
        Ok((0..self.strip.dim().1).step_by(self.width).map(best).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dot(x: usize) -> Array3<u8> {
        Array3::from_shape_fn((9, 9, 1), |at| if (at.0, at.1) == (4, x) { 0 } else { 200 })
    }

    #[test]
    fn a_shift_of_one_pixel_is_forgiven_and_a_larger_one_is_not() {
        let cells = [4, 5, 7, 3].map(dot);
        let gallery = Gallery::new(&cells.each_ref().map(|cell| cell.view())).unwrap();
        let scores = gallery.compare(0, Measure::CoefficientNormalized).unwrap();
        assert_eq!(
            scores.iter().map(|&score| score > 0.99).collect::<Vec<_>>(),
            [true, true, false, true]
        );
        assert!(gallery.compare(4, Measure::default()).is_err());
    }

    #[test]
    fn cells_must_be_alike_in_shape() {
        assert!(Gallery::new(&[]).is_err());
        assert!(Gallery::new(&[dot(1).view(), Array3::zeros((9, 8, 1)).view()]).is_err());
    }
}
