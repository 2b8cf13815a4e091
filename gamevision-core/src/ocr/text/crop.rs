//! Reads the one line that a crop or a cell holds, wherever in it that lies.

use ndarray::{Array3, ArrayView2, ArrayView3, Axis, s};

use super::line::Line;
use super::recognize;
use super::scan::Scan;
use super::tokens::Alphabet;
use crate::geometry::{Point, Quad, Rect};
use crate::statistics::median;
use crate::{Result, grid};

/// A crop is searched at its own size, or else with so many pixels from top to bottom.
const HEIGHTS: [f32; 2] = [20.0, 128.0];
/// It is at most so many pixels wide. What would then be too low, or is as narrow, is a pattern.
const WIDEST: f32 = 4096.0;
/// Paper is laid around it, so that a tight crop looks like any other.
const PAPER: usize = 16;
/// Where the detector finds no line, its capitals are taken to be this part of the crop's height.
const FILLED: f32 = 0.6;

pub(super) fn read(rgb: ArrayView3<'_, u8>, area: &Quad, alphabet: &Alphabet) -> Result<Line> {
    let [a, b, _, d] = area.corners();
    let aspect = (b - a).norm() / (d - a).norm();
    let height = (d - a).norm().min(HEIGHTS[1].min(WIDEST / aspect)).max(HEIGHTS[0]).round();
    let width = (aspect * height).round().clamp(1.0, WIDEST);
    let crop = grid::sample(rgb, area, (width as usize).max(1), height as usize)?;
    if aspect.max(1.0 / aspect) > WIDEST / HEIGHTS[0] {
        return Ok(Line::new(&[], *area, 0.0, alphabet));
    }
    let page = on_paper(crop.view());
    let [left, top] = [PAPER as f32 - 0.5; 2];
    let largest =
        Scan::whole(page.view())?.lines().into_iter().max_by(|a, b| a.area().total_cmp(&b.area()));
    let (middle, half) = largest.map_or((top + height / 2.0, FILLED * height / 2.0), |line| {
        (line.center().y, line.down().norm() / 2.0)
    });
    // All of its width is read, so that a sign or a digit that stands apart is not lost.
    let corners = [(left, -half), (left + width, -half), (left + width, half), (left, half)];
    let band = Quad::new(corners.map(|(x, y)| Point::new(x, middle + y)));
    let place = |outline: &Quad| {
        Quad::new(outline.corners().map(|at| area.at((at.x - left) / width, (at.y - top) / height)))
    };
    let line = recognize::read(page.view(), &band, alphabet)?;
    // Where both networks think that there is nothing, the reader's other guesses count for nothing.
    let is_empty = largest.is_none() && line.words().is_empty();
    Ok(if is_empty { Line::new(&[], *area, 0.0, alphabet) } else { line.placed(place, |_| false) })
}

/// The crop with a margin of its own paper.
fn on_paper(crop: ArrayView3<'_, u8>) -> Array3<u8> {
    let (height, width, _) = crop.dim();
    // Bold text may fill most of a tight crop, but not of its rim.
    let paper = [0, 1, 2].map(|channel| {
        let levels = crop.index_axis(Axis(2), channel);
        let is_outer =
            |(y, x): (usize, usize)| 6 * y.min(height - 1 - y).min(x).min(width - 1 - x) < height;
        median(
            levels
                .indexed_iter()
                .filter(|pixel| is_outer(pixel.0))
                .map(|pixel| f32::from(*pixel.1)),
        )
        .unwrap_or(0.0) as u8
    });
    let mut page =
        Array3::from_shape_fn((height + 2 * PAPER, width + 2 * PAPER, 3), |(_, _, channel)| {
            paper[channel]
        });
    page.slice_mut(s![PAPER..PAPER + height, PAPER..PAPER + width, ..]).assign(&crop);
    page
}

pub(in crate::ocr) fn read_ink(ink: ArrayView2<'_, u8>, alphabet: &str) -> Result<Line> {
    let (alphabet, whole) =
        (Alphabet::new(alphabet)?, Rect::new(0, 0, ink.ncols() as u32, ink.nrows() as u32));
    if whole.is_empty() {
        return Ok(Line::new(&[], whole.into(), 0.0, &alphabet));
    }
    let rgb = Array3::from_shape_fn((ink.nrows(), ink.ncols(), 3), |(y, x, _)| !ink[(y, x)]);
    read(rgb.view(), &whole.into(), &alphabet)
}
