//! Finds where along a side the clues may stand, without reading them.
//!
//! Top hats keep what is as thin as a stroke, light or dark, and lose buttons, shading and the board's
//! edge. Blobs of that with one size and one place in their cells make a band.

use gamevision_core::components::{self, Connectivity};
use gamevision_core::geometry::{Quad, Rect};
use gamevision_core::grid::Lattice;
use gamevision_core::histogram::Histogram;
use gamevision_core::morphology::{self, Element};
use gamevision_core::ndarray::{self, Array2, ArrayView2, s};
use gamevision_core::statistics::median;
use gamevision_core::{Stages, pixels, warp};

use super::side::{Axis, Side};
use crate::Result;

/// How far from the board clues are looked for, in cells.
const REACH: f32 = 1.6;
/// Pixels to a cell in a strip: enough to part small digits, and no more.
const SCALE: [f32; 2] = [32.0, 56.0];
/// The boldest stroke, in cells.
const BOLDEST: f32 = 0.26;
/// The least contrast of a clue, in grey levels.
const FAINTEST: u8 = 11;
/// A shorter blob, in pixels, could not be read.
const SHORTEST: u32 = 5;
/// The widest number, against its height: two digits that touch.
const WIDEST: u32 = 2;
/// How much the digits of one band differ in height and in place, as a part of their height.
const SCATTER: f32 = 0.25;
/// So many clues show whether they drift.
const SEVERAL: u32 = 4;
/// Bands that are kept on one side.
const MOST_BANDS: usize = 3;

/// A mark beside a board. Lengths are in cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blob {
    /// Its row or column.
    pub(super) line: usize,
    /// How far its middle is from that line's start, and from the board.
    pub(super) at: [f32; 2],
    pub(super) height: f32,
}

impl Blob {
    /// Whether the two could be digits of one line of clues. Those of two digits stand to one side.
    fn lines_up_with(&self, other: &Self, axis: Axis) -> bool {
        let [x, _] = axis.pair(self.at[0] - other.at[0], self.at[1] - other.at[1]);
        self.is_level_with(other, axis) && x.abs() <= 2.0 * SCATTER * self.height.max(other.height)
    }

    /// Whether the two are as high, and stand at one height in their cells.
    fn is_level_with(&self, other: &Self, axis: Axis) -> bool {
        let slack = SCATTER * self.height.max(other.height);
        let [_, y] = axis.pair(self.at[0] - other.at[0], self.at[1] - other.at[1]);
        (self.height - other.height).abs() <= slack && y.abs() <= slack
    }
}

/// Like marks along a side.
pub(super) struct Band {
    /// The rows or columns that have one.
    pub(super) lines: Vec<usize>,
    /// Their median.
    pub(super) usual: Blob,
    /// How much further along its line each stands than the last: clues may have another pitch than cells.
    drift: f32,
}

impl Band {
    /// How far from its start a line's clue would stand.
    pub(super) fn along(&self, line: usize) -> f32 {
        let middle = median(self.lines.iter().map(|&line| line as f32)).unwrap_or(0.0);
        self.usual.at[0] + self.drift * (line as f32 - middle)
    }
}

/// The bands on a side, the fullest first.
pub(super) fn find(
    gray: ArrayView2<u8>,
    lattice: &Lattice,
    side: Side,
    stages: &mut Stages,
) -> Result<Vec<Band>> {
    let scale = lattice.pitch().clamp(SCALE[0], SCALE[1]).round();
    let Some(strip) = strip(gray, lattice, side, scale)? else { return Ok(Vec::new()) };
    let square =
        |cells: f32| Element::rectangle((cells * scale) as usize | 1, (cells * scale) as usize | 1);
    let inside = Rect::new(0, 0, strip.ncols() as u32, strip.nrows() as u32).grown(-1);
    let mut blobs = Vec::new();
    for hat in [morphology::top_hat, morphology::black_hat] {
        let ink = hat(strip.view(), &square(BOLDEST)?);
        let grain = ink.slice(s![..;4, ..;4]).iter().copied().collect::<Histogram>().quantile(0.5);
        let floor = FAINTEST.saturating_add(grain.unwrap_or(0).saturating_mul(2));
        // Each stroke is cut at a part of its own contrast, since some clues are dimmed.
        let mut mask = morphology::dilate(ink.view(), &square(BOLDEST / 2.0)?);
        mask.zip_mut_with(&ink, |peak, &ink| {
            *peak = 255 * u8::from(ink >= floor.max(*peak / 8 * 3));
        });
        stages.show("strokes", || pixels::into_gray_image(mask.clone()));
        for bounds in components::find(mask.view(), Connectivity::Eight)?.iter().map(|c| c.bounds())
        {
            let [along, out] = [bounds.center().x, bounds.center().y].map(|at| (at + 0.5) / scale);
            let [width, height] = side.axis.pair(bounds.width(), bounds.height());
            let is_a_number =
                (SHORTEST..scale as u32).contains(&height) && width <= WIDEST * height;
            if is_a_number && inside.intersection(bounds) == bounds {
                let at = [along.fract(), out];
                blobs.push(Blob { line: along as usize, at, height: height as f32 / scale });
            }
        }
    }
    // What stands between two rows belongs to neither.
    blobs.retain(|blob| (blob.at[0] - 0.5).abs() < 0.36);
    Ok(std::iter::from_fn(|| take_band(&mut blobs, side.axis)).take(MOST_BANDS).collect())
}

/// The picture of a side, with `scale` pixels to a cell and the board along its top, since long rows
/// are the quickest to filter. It ends soon after the picture does, and is `None` without room for a digit.
fn strip(
    gray: ArrayView2<u8>,
    lattice: &Lattice,
    side: Side,
    scale: f32,
) -> Result<Option<Array2<u8>>> {
    let (lines, frame) =
        (side.axis.extent(lattice).0, Rect::new(0, 0, gray.ncols() as u32, gray.nrows() as u32));
    let at = |along: usize, row: usize| side.at(lattice, along as f32, row as f32 / scale);
    let is_shown =
        |&row: &usize| [0, lines / 2, lines].iter().any(|&along| frame.contains(at(along, row)));
    let height = (0..(REACH * scale) as usize).take_while(is_shown).count() + 1;
    if height <= SHORTEST as usize {
        return Ok(None);
    }
    let mut strip = Array2::zeros((height, lines * scale as usize));
    for (line, piece) in strip.axis_chunks_iter_mut(ndarray::Axis(1), scale as usize).enumerate() {
        let area =
            Quad::new([at(line, 0), at(line + 1, 0), at(line + 1, height), at(line, height)]);
        warp::rectify_into(gray, &area, piece)?;
    }
    Ok(Some(strip))
}

/// Removes the blobs that line up in most rows or columns. Of equal sets the taller wins, since the
/// paper inside digits lines up too.
fn take_band(blobs: &mut Vec<Blob>, axis: Axis) -> Option<Band> {
    let fellows = |model: Blob| blobs.iter().filter(move |blob| blob.lines_up_with(&model, axis));
    let lines = |model: Blob| fellows(model).fold(0_u128, |lines, blob| lines | 1 << blob.line);
    let merit = |model: Blob| lines(model).count_ones() as f32 * (1.0 + model.height);
    let (_, model) =
        blobs.iter().map(|&blob| (merit(blob), blob)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let usual = |part: fn(&Blob) -> f32| median(fellows(model).map(part));
    // A number's middle lies between its digits, of which only one may line up with the model.
    let middle = |fellow: &Blob| {
        let is_digit = |blob: &&Blob| blob.line == fellow.line && blob.is_level_with(fellow, axis);
        let digits = || blobs.iter().filter(is_digit).map(|blob| blob.at[0]);
        digits().sum::<f32>() / digits().count() as f32
    };
    let middles: Vec<_> =
        fellows(model).map(|fellow| (fellow.line as f32, middle(fellow))).collect();
    let at = [median(middles.iter().map(|own| own.1))?, usual(|blob| blob.at[1])?];
    let (usual, lines) = (Blob { at, height: usual(|blob| blob.height)?, ..model }, lines(model));
    // The median of the slopes between any two, which a stray mark doesn't move.
    let slopes = middles
        .iter()
        .flat_map(|a| middles.iter().filter(|b| b.0 > a.0).map(|b| (b.1 - a.1) / (b.0 - a.0)));
    let drift = median(slopes).filter(|_| lines.count_ones() >= SEVERAL).unwrap_or(0.0);
    blobs.retain(|blob| !blob.lines_up_with(&model, axis));
    Some(Band { lines: (0..128).filter(|line| lines >> line & 1 == 1).collect(), usual, drift })
}

#[cfg(test)]
mod tests {
    use gamevision_core::geometry::Point;

    use super::*;
    use crate::Cell;

    #[test]
    fn marks_of_one_size_in_one_line_are_a_band_and_a_stray_one_is_not_in_it() {
        let corner =
            |node: Cell| Point::new(node.column as f32, node.row as f32).map(|at| 79.5 + 40.0 * at);
        let lattice = Lattice::from_fn(4, 4, corner).unwrap();
        let mut page = Array2::from_elem((320, 320), 230);
        for (top, left, height) in [(92, 55, 16), (172, 56, 16), (212, 55, 16), (136, 30, 8)] {
            page.slice_mut(s![top..top + height, left..left + 3]).fill(20);
        }
        let side = Side { axis: Axis::Rows, is_after: false };
        let bands = find(page.view(), &lattice, side, &mut Stages::none()).unwrap();
        assert_eq!(bands[0].lines, [0, 2, 3]);
        assert!(
            (bands[0].usual.at[1] - 0.58).abs() < 0.03
                && (bands[0].usual.height - 0.4).abs() < 0.03
        );
    }

    #[test]
    fn clues_that_drift_are_looked_for_where_they_are() {
        let blob = |line: usize| Blob { line, at: [0.45 + 0.03 * line as f32, 0.6], height: 0.2 };
        let band = take_band(&mut (0..4).map(blob).collect(), Axis::Columns).unwrap();
        assert!((band.along(5) - 0.6).abs() < 0.02, "{}", band.along(5));
    }
}
