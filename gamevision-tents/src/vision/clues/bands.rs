//! Finds where along a side the clues stand, without reading them.
//!
//! Top hats keep what is as thin as a stroke, light or dark, and lose buttons, shading and the
//! board's edge. Each blob of that with the build of a number then votes for its place and size.

use gamevision_core::Stages;
use gamevision_core::components::{self, Component, Connectivity};
use gamevision_core::geometry::Rect;
use gamevision_core::morphology::{self, Element};
use gamevision_core::ndarray::{Array2, ArrayView2};
use gamevision_core::pixels;

use super::{Area, Axis, Margins, Side, usual_level};
use crate::Result;

/// How far from the board clues are looked for, in cells.
const REACH: f32 = 1.6;
/// Pixels to a cell in a strip: enough to part small digits, and no more.
const SCALE: std::ops::RangeInclusive<f32> = 32.0..=56.0;
/// The boldest stroke, in cells.
const BOLDEST: f32 = 0.26;
/// The least contrast of a clue, in grey levels.
pub(super) const FAINTEST: u8 = 11;
/// The heights of digits, in cells.
const HEIGHTS: std::ops::Range<f32> = 0.08..0.92;
/// A shorter blob, in pixels of the picture, could not be read.
const SHORTEST: f32 = 5.0;
/// The widest number, against its height: two digits that touch.
const WIDEST: f32 = 2.0;
/// How far a digit's middle may be from that of its row or column, in cells.
const OFF_CENTER: f32 = 0.36;
/// A blob that is so many times fainter than another at its place is JPEG's echo of that.
const RINGING: u8 = 5;
/// Bands that are kept on one side.
const MOST_BANDS: usize = 3;

/// A line of like marks along a side. Each area is moved to the first row or column.
pub(super) struct Band {
    pub(super) side: Side,
    /// The mark found at each row or column.
    pub(super) marks: Vec<Option<Area>>,
    /// Their median.
    pub(super) usual: Area,
    /// The room that the side has.
    pub(super) room: Area,
}

impl Band {
    pub(super) fn votes(&self) -> usize {
        self.marks.iter().flatten().count()
    }
}

#[derive(Clone, Copy)]
struct Blob {
    line: usize,
    /// Moved to the first row or column.
    area: Area,
    contrast: u8,
}

impl Blob {
    /// Whether the two could be digits of one line of clues.
    fn lines_up_with(&self, other: &Self) -> bool {
        let (a, b) = (self.area, other.area);
        let height = a.height().max(b.height());
        (a.height() - b.height()).abs() <= 0.15 * height + 0.02
            && (a.center()[1] - b.center()[1]).abs() <= 0.15 * height + 0.06
            && (a.center()[0] - b.center()[0]).abs() <= 0.55 * height + 0.04
    }
}

pub(super) fn find(margins: Margins, side: Side, stages: &mut Stages) -> Result<Vec<Band>> {
    let (lines, length) = side.axis.extent(margins.lattice);
    let (near, far) = if side.is_inside { (-1.0, 0.0) } else { (0.0, REACH) };
    let (from, to) =
        if side.is_after { (length as f32 + near, length as f32 + far) } else { (-far, -near) };
    let ([left, top], [right, bottom]) =
        (side.axis.pair(0.0, from), side.axis.pair(lines as f32, to));
    let room = Area { left, top, right, bottom };
    let scale = margins.lattice.pitch().clamp(*SCALE.start(), *SCALE.end()).round();
    let strip = margins.view(room, scale)?;
    let strip =
        Strip { gray: strip.view(), room, scale, axis: side.axis, pitch: margins.lattice.pitch() };

    let mut blobs = strip.blobs(stages)?;
    let mut strongest = vec![0; lines];
    blobs.iter().for_each(|blob| strongest[blob.line] = blob.contrast.max(strongest[blob.line]));
    blobs.retain(|blob| blob.contrast >= strongest[blob.line] / RINGING);
    let mut bands = Vec::new();
    while bands.len() < MOST_BANDS {
        let Some(marks) = take_band(&mut blobs, lines) else { break };
        let middle = |edge: fn(&Area) -> f32| {
            let mut edges: Vec<_> = marks.iter().flatten().map(edge).collect();
            edges.sort_by(f32::total_cmp);
            edges[edges.len() / 2]
        };
        let usual = Area {
            left: middle(|area| area.left),
            top: middle(|area| area.top),
            right: middle(|area| area.right),
            bottom: middle(|area| area.bottom),
        };
        bands.push(Band { side, marks, usual, room });
    }
    Ok(bands)
}

/// Removes the largest set of blobs that line up, and gives one of them for each row or column.
fn take_band(blobs: &mut Vec<Blob>, lines: usize) -> Option<Vec<Option<Area>>> {
    let fellows = |model: Blob| blobs.iter().filter(move |blob| blob.lines_up_with(&model));
    let merit = |model: Blob| {
        let lines = fellows(model).fold(0_u128, |lines, blob| lines | 1 << (blob.line % 128));
        lines.count_ones() as f32 * (1.0 + model.area.height())
    };
    let model = blobs.iter().map(|&blob| (merit(blob), blob)).max_by(|a, b| a.0.total_cmp(&b.0))?.1;
    let mut marks = vec![None::<Area>; lines];
    let mut by_contrast: Vec<_> = fellows(model).collect();
    by_contrast.sort_by_key(|blob| blob.contrast);
    by_contrast.into_iter().for_each(|blob| marks[blob.line] = Some(blob.area));
    blobs.retain(|blob| !blob.lines_up_with(&model));
    Some(marks)
}

/// Turns the nearby peaks of `ink` into a mask. Each stroke is cut at three eighths of its own
/// contrast, since some clues are dimmed.
fn cut(peaks: &mut [u8], ink: &[u8], floor: u8) {
    for (peak, &level) in peaks.iter_mut().zip(ink) {
        *peak = if level >= floor.max((*peak >> 2).wrapping_add(*peak >> 3)) { u8::MAX } else { 0 };
    }
}

/// The upright picture of a side.
struct Strip<'a> {
    gray: ArrayView2<'a, u8>,
    room: Area,
    scale: f32,
    axis: Axis,
    /// Of the picture that it was taken from.
    pitch: f32,
}

impl Strip<'_> {
    fn blobs(&self, stages: &mut Stages) -> Result<Vec<Blob>> {
        let square = |cells: f32| {
            let side = (cells * self.scale) as usize | 1;
            Element::rectangle(side, side)
        };
        let (stroke, surroundings) = (square(BOLDEST)?, square(BOLDEST / 2.0)?);
        let mut blobs = Vec::new();
        for hat in [morphology::top_hat, morphology::black_hat] {
            let ink = hat(self.gray, &stroke);
            let grain = usual_level(ink.view());
            let floor = FAINTEST.saturating_add(grain).saturating_add(grain / 2);
            if ink.fold(0, |most, &level| level.max(most)) < floor {
                continue;
            }

            let mut mask = morphology::dilate(ink.view(), &surroundings);
            cut(mask.as_slice_mut().unwrap_or_default(), ink.as_slice().unwrap_or_default(), floor);
            stages.show("strokes", || pixels::into_gray_image(mask.clone()));
            let found = components::find(mask.view(), Connectivity::Eight)?;
            blobs.extend(found.iter().filter_map(|component| self.blob(component, &ink)));
        }
        Ok(blobs)
    }

    fn blob(&self, component: Component, ink: &Array2<u8>) -> Option<Blob> {
        let bounds = component.bounds();
        let (height, width) = self.gray.dim();
        let [wide, high] = [self.room.width() / width as f32, self.room.height() / height as f32];
        let area = Area {
            left: self.room.left + bounds.x() as f32 * wide,
            top: self.room.top + bounds.y() as f32 * high,
            right: self.room.left + bounds.right() as f32 * wide,
            bottom: self.room.top + bounds.bottom() as f32 * high,
        };
        let [x, y] = area.center();
        let along = if self.axis == Axis::Rows { y } else { x };
        let inside = Rect::new(0, 0, width as u32, height as u32).grown(-1);
        let could_be_a_number = HEIGHTS.contains(&area.height())
            && area.height() * self.pitch >= SHORTEST
            && area.width() <= WIDEST * area.height()
            && (along.fract() - 0.5).abs() <= OFF_CENTER
            && inside.intersection(bounds) == bounds;
        if !could_be_a_number {
            return None;
        }
        let contrast = self.contrast(component, ink)?;
        Some(Blob {
            line: along as usize,
            area: area.moved(self.axis.pair(-along.floor(), 0.0)),
            contrast,
        })
    }

    /// The contrast of a stroke. The paper between strokes is as thin as they are, but has the
    /// shade of the paper around, and so has none.
    fn contrast(&self, component: Component, ink: &Array2<u8>) -> Option<u8> {
        let middles = component.runs().map(|run| (run.y(), run.xs().start + run.xs().len() / 2));
        let (contrast, strongest) = middles.map(|at| (ink[at], at)).max()?;
        let height = component.bounds().height() as i32;
        let around = pixels::crop(self.gray, component.bounds().grown(height / 2));
        (self.gray[strongest].abs_diff(usual_level(around)) >= contrast / 2).then_some(contrast)
    }
}
