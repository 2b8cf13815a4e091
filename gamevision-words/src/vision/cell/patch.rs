//! Samples one cell upright, at a size that suits the glyph readers.

use gamevision_core::geometry::{Quad, Rect, Vector};
use gamevision_core::histogram::Histogram;
use gamevision_core::ndarray::Array2;
use gamevision_core::{pixels, warp};

use super::Spot;
use crate::Result;
use crate::vision::source::{Source, Tone};

/// Letters are shrunk by a whole factor to about this height, in pixels.
const LETTER_HEIGHT: f32 = 21.0;
/// How far a patch reaches to each side and up and down, in letter heights: room for two letters,
/// and for one that is off centre.
const REACH: [f32; 2] = [1.35, 1.2];
/// The farthest that it reaches, in cells: past the ruled lines, but short of the next letter's
/// far side.
const CELL_REACH: f32 = 0.66;
/// The sine of a slant that is too slight to be worth the blur of resampling.
const UPRIGHT: f32 = 0.03;
/// Tones of a cell that differ by no more than this show it to be grey.
const TINT: u8 = 20;

/// The middle of a cell, in grey.
#[derive(Clone)]
pub(super) struct Patch {
    pub(super) pixels: Array2<u8>,
    /// How high a letter should be in it.
    pub(super) height: f32,
}

impl Patch {
    /// The patch at `spot`, unless its centre is outside the picture.
    pub(super) fn sample(source: &Source, spot: &Spot, tone: Tone) -> Result<Option<Self>> {
        let steps = [spot.across, spot.down];
        if !source.bounds().contains(spot.center) || !steps.iter().all(|step| step.norm() >= 1.0) {
            return Ok(None);
        }
        let factor = (spot.height / LETTER_HEIGHT).round().max(1.0);
        let [half_width, half_height] = [0, 1].map(|axis| {
            let reach = (REACH[axis] * spot.height).min(CELL_REACH * steps[axis].norm());
            (reach / factor).ceil()
        });
        let (width, height) = (2 * half_width as usize + 1, 2 * half_height as usize + 1);
        let [across, down] = steps.map(|step| step.normalize());
        let outline = |across: Vector, down: Vector| {
            let (across, down) = (across * (half_width + 0.5), down * (half_height + 0.5));
            let corners = [-across - down, across - down, across + down, down - across];
            corners.map(|corner| spot.center + corner * factor)
        };
        let pixels = if (across - Vector::x()).amax().max((down - Vector::y()).amax()) <= UPRIGHT {
            let corner = outline(Vector::x(), Vector::y())[0].map(|edge| edge.ceil() as i32);
            let [width, height] = [width, height].map(|side| side as u32 * factor as u32);
            padded(source, Rect::new(corner.x, corner.y, width, height), tone, factor as usize)?
        } else {
            let corners = outline(across, down);
            let area = Rect::around(corners).grown(2 * factor as i32);
            let around = padded(source, area, tone, factor as usize)?;
            let origin =
                Vector::new(area.x() as f32, area.y() as f32).add_scalar((factor - 1.0) / 2.0);
            let quad = Quad::new(corners.map(|corner| (corner - origin) / factor));
            warp::rectify(around.view(), &quad, width, height)?
        };
        Ok(Some(Self { pixels, height: spot.height / factor }))
    }

    /// Whether `other`, the same cell in another tone, could show anything new.
    pub(super) fn differs_from(&self, other: &Self) -> bool {
        self.pixels.iter().zip(&other.pixels).any(|(own, &other)| own.abs_diff(other) > TINT)
    }

    /// The difference between the lightest and the darkest in [`Self::middle`].
    pub(super) fn range(&self, side: f32) -> u8 {
        let middle = pixels::crop(self.pixels.view(), self.middle(side));
        let rows = || middle.rows().into_iter().filter_map(|row| row.to_slice());
        let low = rows().fold(u8::MAX, |low, row| row.iter().copied().fold(low, u8::min));
        rows().fold(0, |high, row| row.iter().copied().fold(high, u8::max)).saturating_sub(low)
    }

    /// The square in the middle that is `side` letter heights wide.
    pub(super) fn middle(&self, side: f32) -> Rect {
        let (height, width) = self.pixels.dim();
        Rect::new(width as i32 / 2, height as i32 / 2, 1, 1)
            .grown((side * self.height / 2.0) as i32)
    }
}

/// `area` in grey, `factor` times smaller, with paper wherever it leaves the picture.
fn padded(source: &Source, area: Rect, tone: Tone, factor: usize) -> Result<Array2<u8>> {
    let visible = area.intersection(source.bounds());
    let gray = source.gray(visible, tone, factor)?;
    if visible == area {
        return Ok(gray.into_owned());
    }
    let paper = Histogram::of(gray.view()).quantile(0.5).unwrap_or(0);
    let shape = (area.height() as usize / factor, area.width() as usize / factor);
    let mut padded = Array2::from_elem(shape, paper);
    let [x, y] = [visible.x() - area.x(), visible.y() - area.y()].map(|gap| gap / factor as i32);
    let inside = Rect::new(x, y, gray.ncols() as u32, gray.nrows() as u32);
    pixels::crop(padded.view_mut(), inside).assign(&gray);
    Ok(padded)
}
