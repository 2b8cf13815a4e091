//! Cuts out the ink of the number at one place of a band.
//!
//! Each place is cut out at the height of its digits, which sheds the tops of trees, and judged by
//! its own contrast. Marks beside the number that are too short for digits, such as ticks, are erased.

use std::ops::Range;

use gamevision_core::components::{self, Component, Connectivity};
use gamevision_core::geometry::Rect;
use gamevision_core::ndarray::{Array2, ArrayView2, s};
use gamevision_core::pixels;

use super::bands::{Band, FAINTEST};
use super::{Area, Axis, Margins, usual_level};
use crate::Result;

/// The height of a digit in a crop, in pixels.
const HEIGHTS: std::ops::RangeInclusive<f32> = 20.0..=36.0;
/// The room above and below a digit, against its height.
const HEADROOM: f32 = 0.12;
/// The room to each side of the middle of one digit, and of either of two, against their height.
const ELBOW_ROOM: [f32; 2] = [0.7, 1.5];
/// Ink from this level up holds a mark together.
const SOLID: u8 = 105;
/// A digit is at least this tall against the others of its line.
const TALL: f32 = 0.68;
/// A place whose ink is less tall than this is blank, or holds a dash.
const SLIGHT: f32 = 0.5;
/// The widest gap between the digits of a number, against their height.
const KERNING: f32 = 0.55;
/// Ink from this level up is an outline. The thin body inside one is never quite free of ink.
const OUTLINE: u8 = 150;
/// The inside of an outlined digit is at least this tall against its outline.
const HOLLOW: f32 = 0.55;

/// The ink of a number, and how many grey levels it stood out by.
#[derive(Clone)]
pub(super) struct Number {
    pub(super) ink: Array2<u8>,
    pub(super) contrast: u8,
}

impl Number {
    /// What the ink encloses, if that is large enough to be the body of an outlined digit.
    pub(super) fn inside(&self) -> Result<Option<Self>> {
        let paper = components::find(
            self.ink.mapv(|level| u8::from(level < OUTLINE)).view(),
            Connectivity::Four,
        )?;
        let frame = Rect::new(0, 0, self.ink.ncols() as u32, self.ink.nrows() as u32);
        let is_body = |hole: &Component| {
            let (bounds, tall) = (hole.bounds(), frame.height() as f32 / (1.0 + 2.0 * HEADROOM));
            frame.grown(-1).intersection(bounds) == bounds
                && bounds.height() as f32 >= HOLLOW * tall
        };
        let mut ink = Array2::zeros(self.ink.dim());
        let mut is_hollow = false;
        for run in paper.iter().filter(is_body).flat_map(Component::runs) {
            run.xs().for_each(|x| ink[(run.y(), x)] = u8::MAX - self.ink[(run.y(), x)]);
            is_hollow = true;
        }
        Ok(is_hollow.then_some(Self { ink, contrast: self.contrast }))
    }
}

/// The number beside a row or column, unless nothing as tall as a digit is there.
pub(super) fn cut_out(
    margins: Margins,
    band: &Band,
    line: usize,
    may_be_two: bool,
) -> Result<Option<Number>> {
    let mark = band.marks[line].unwrap_or(band.usual);
    let height = mark.height();
    let (middle, elbow) = (mark.center()[0], ELBOW_ROOM[usize::from(may_be_two)] * height);
    let (leftmost, rightmost) = match band.side.axis {
        Axis::Rows => (band.room.left, band.room.right),
        Axis::Columns => (0.0, 1.0),
    };
    let headroom = HEADROOM * height + 0.5 / margins.lattice.pitch();
    let window = Area {
        left: (middle - elbow).max(leftmost),
        right: (middle + elbow).min(rightmost),
        top: mark.top - headroom,
        bottom: mark.bottom + headroom,
    };
    let tall = (height * margins.lattice.pitch()).clamp(*HEIGHTS.start(), *HEIGHTS.end());
    let scale = tall / height;
    let crop = margins.view(window.moved(band.side.axis.pair(line as f32, 0.0)), scale)?;

    let column = |x: f32| ((x - window.left) * scale).round() as i32;
    let half = mark.width().max(0.4 * height) / 2.0;
    // A treetop may reach into the lowest part of an empty place.
    let [top, bottom] = [0.1, 0.75].map(|part| (headroom * scale + part * tall) as i32);
    let core = Rect::from_edges(column(middle - half), top, column(middle + half), bottom);
    let Some(mut number) = ink_of(crop.view(), core) else { return Ok(None) };
    erase_rules(&mut number.ink);
    let Some(columns) = digit_columns(number.ink.view(), core, tall, may_be_two)? else {
        return Ok(None);
    };
    number.ink.slice_mut(s![.., ..columns.start]).fill(0);
    number.ink.slice_mut(s![.., columns.end..]).fill(0);
    Ok(Some(number))
}

/// Takes for ink whatever departs from the paper as the `core` of the crop does.
fn ink_of(crop: ArrayView2<u8>, core: Rect) -> Option<Number> {
    let paper = usual_level(pixels::crop(crop, core.grown(core.height() as i32 / 2)));
    let (darkest, lightest) = pixels::crop(crop, core)
        .fold((paper, paper), |(least, most), &level| (level.min(least), level.max(most)));
    let contrast = (paper - darkest).max(lightest - paper);
    let sign = if paper - darkest == contrast { -1.0 } else { 1.0 };
    // The weakest ink is grain and ringing, and the strongest is overshoot.
    let gain = sign * 255.0 / (0.8 * f32::from(contrast));
    let coverage = |level: u8| ((f32::from(level) - f32::from(paper)) * gain - 32.0) as u8;
    (contrast >= FAINTEST).then(|| Number { ink: crop.mapv(coverage), contrast })
}

/// A ruled line runs through the whole crop, as no digit does.
fn erase_rules(ink: &mut Array2<u8>) {
    for mut column in ink.columns_mut() {
        if column.iter().all(|&level| level >= SOLID) {
            column.fill(0);
        }
    }
}

/// The columns that the digit in the `core` takes up, with its partner if it `may_be_two`.
fn digit_columns(
    ink: ArrayView2<u8>,
    core: Rect,
    tall: f32,
    may_be_two: bool,
) -> Result<Option<Range<usize>>> {
    let mask = ink.mapv(|level| u8::from(level >= SOLID));
    let marks = components::find(mask.view(), Connectivity::Eight)?;
    let is_tall = |bounds: &Rect| bounds.height() as f32 >= TALL * tall;
    let boxes: Vec<Rect> = marks.iter().map(|mark| mark.bounds()).collect();
    // A digit may have fallen into pieces.
    let is_own = |bounds: &Rect| {
        let shared = bounds.right().min(core.right()) - bounds.x().max(core.x());
        2 * shared >= bounds.width().min(core.width()) as i32
    };
    let mut number = boxes.iter().copied().filter(is_own).fold(Rect::default(), Rect::union);
    if (number.height() as f32) < SLIGHT * tall {
        return Ok(None);
    }
    let gap = |other: &Rect| (other.x() - number.right()).max(number.x() - other.right());
    let others = boxes.iter().filter(|other| is_tall(other) && !is_own(other));
    let partner = others.filter(|other| may_be_two && gap(other) as f32 <= KERNING * tall);
    if let Some(&partner) = partner.min_by_key(|other| gap(other)) {
        number = number.union(partner);
    }
    let fringed = number.grown(2);
    Ok(Some(fringed.x().max(0) as usize..ink.ncols().min(fringed.right() as usize)))
}
