//! Looks at each empty slot of a list: the place of a line above or below one of its entries.
//!
//! The line reader finds there what the detector missed. A slot that starts with
//! another colour than the list's paper may be under a cover.

use gamevision_core::geometry::{Quad, Rect};
use gamevision_core::grid;
use gamevision_core::ndarray::{ArrayView1, ArrayView2, ArrayView3, Axis};
use gamevision_core::statistics::median;

use super::gap::Gap;
use super::layout::{self, Layout, Row};
use super::runs::Grid;
use crate::Result;
use crate::vision::print::{self, Spot};

/// Paper differs from a cover by more than so many levels.
const OTHER_COLOR: f32 = 24.0;
/// Paper shows in at least this part of a line and its margins.
const PAPER_SHARE: f32 = 0.2;
/// The grid may lie on a pane that is so many times its size, and is no cover.
const PANE: f32 = 1.15;
/// A step that is so many times the usual one has room for another line.
const ROOM: f32 = 1.7;
/// A line that fills a slot is turned against it by less, in radians.
const MOST_TILT: f32 = 0.5;

/// Reads the slots around the grid at `page`.
pub(super) struct Slots<'a> {
    pub(super) rgb: ArrayView3<'a, u8>,
    pub(super) page: Quad,
    pub(super) alphabet: &'a str,
    pub(super) grid: &'a Grid,
}

impl Slots<'_> {
    /// The entries in the slots of `layout` that hold none of `rows`, and the doubts about the others.
    pub(super) fn read(&self, layout: &Layout, rows: &[Row]) -> Result<(Vec<Row>, Vec<Gap>)> {
        let (mut found, mut gaps) = (Vec::<Row>::new(), Vec::new());
        let Some(leading) = layout::leading(&layout.columns).filter(|_| layout.is_in_columns())
        else {
            return Ok((found, gaps));
        };
        let (mut cut, mut paper_ends) = (None, [false; 2]);
        for (row, is_below) in layout.rows().flat_map(|row| [(row, false), (row, true)]) {
            let step = leading / row.spot.height() * if is_below { 1.0 } else { -1.0 };
            let (slot, beside) = (row.spot.band(step, 1.0), row.entries[0].text.clone());
            let is_in = |slot: &Quad, other: &Row| {
                let [room, below] = slot.way_to(&other.spot);
                // A short word may have been found crosswise, and read as one character.
                let is_along = slot.across().angle(&other.spot.across()) < MOST_TILT;
                other.is_legible && is_along && room < 0.0 && below.abs() < step.abs() / 2.0
            };
            let is_free = |slot: &Quad| !rows.iter().chain(&found).any(|other| is_in(slot, other));
            let is_covered = is_free(&slot) && self.is_covered(row.spot, step)?;
            paper_ends[usize::from(is_below)] |=
                is_covered || self.differs(row.spot, step / 2.0)?;
            if self.page.contains(slot.center()) || !is_free(&slot) {
                continue;
            }
            match print::read(self.rgb, slot, self.alphabet)?.map(|line| Row::new(&line, self.grid))
            {
                Some(row) if row.is_legible && row.is_in_grid() && is_free(&row.spot) => {
                    found.push(row);
                }
                _ if is_covered && !self.page.scaled(PANE).contains(slot.center()) => {
                    cut = Some(Gap::Cut { at: beside });
                }
                Some(_) if !is_covered && self.has_ink_like(slot, row.spot)? => {
                    gaps.push(Gap::Unread { beside, is_below });
                }
                _ => {}
            }
        }
        // A panel of the list's own ends as near on the other side, but not in its middle.
        let mut pairs = layout.columns.iter().flat_map(|column| column.array_windows());
        let has_holes = pairs.any(|[above, below]| layout::step(above, below) > ROOM * leading);
        gaps.extend(cut.filter(|_| has_holes || paper_ends != [true; 2]));
        Ok((found, gaps))
    }

    /// Whether the paper ends between a line and the slot that is `step` of its heights below it. A picture
    /// that is cropped to its list may end anywhere in the second half of that way.
    fn is_covered(&self, line: Quad, step: f32) -> Result<bool> {
        let picture = Rect::new(0, 0, self.rgb.dim().1 as u32, self.rgb.dim().0 as u32);
        let is_shown = |below: f32| picture.contains(line.at(0.5, 0.5 + below));
        let start = step - 0.3 * step.signum();
        if is_shown(start) { self.differs(line, start) } else { Ok(!is_shown(step / 2.0)) }
    }

    /// Whether the colour so many heights below a line is rare around its letters, and so isn't its paper.
    fn differs(&self, line: Quad, below: f32) -> Result<bool> {
        let own = grid::sample(self.rgb, &line.band(0.0, 1.6), 48, 12)?;
        let strip = grid::sample(self.rgb, &line.band(below, 0.1), 16, 1)?;
        let usual = |levels: ArrayView2<u8>| median(levels.iter().map(|&level| f32::from(level)));
        let color: Vec<f32> = strip.axis_iter(Axis(2)).filter_map(usual).collect();
        let is_like = |pixel: &ArrayView1<u8>| {
            pixel
                .iter()
                .zip(&color)
                .all(|(&own, other)| (f32::from(own) - other).abs() <= OTHER_COLOR)
        };
        let pixels = own.lanes(Axis(2)).into_iter();
        Ok((pixels.clone().filter(is_like).count() as f32) < PAPER_SHARE * pixels.len() as f32)
    }

    /// Whether a slot's lightness varies along it at least a third as much as a line's does.
    fn has_ink_like(&self, slot: Quad, line: Quad) -> Result<bool> {
        let variation = |spot: Quad| -> Result<u32> {
            let pixels = grid::sample(self.rgb, &spot.band(0.0, 0.8), 48, 4)?;
            Ok(pixels
                .windows((1, 2, 1))
                .into_iter()
                .map(|pair| u32::from(pair[(0, 0, 0)].abs_diff(pair[(0, 1, 0)])))
                .sum())
        };
        Ok(3 * variation(slot)? >= variation(line)?)
    }
}
