//! The lines of text around a grid, and the columns that they stand in.

use gamevision_core::geometry::{Quad, Rect, Vector};
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::ocr::{self, Line, Scan};

use crate::Result;

/// How far from the grid a list may stand, in lengths of the grid's longer side.
pub(super) const REACH: f32 = 1.6;
/// A list's capitals may be as low as this part of a cell, or of the page.
const SMALLEST: [f32; 2] = [0.25, 0.01];
/// Lines are of one size if neither is higher than the other by this factor.
const SIZE_RATIO: f32 = 1.4;
/// The most from one line of a column to the next, in their heights.
const MOST_LEADING: f32 = 5.5;

/// The outline of some text, from the top of its capitals to their foot.
pub(super) trait Spot {
    fn height(&self) -> f32;

    fn has_size(&self, height: f32) -> bool {
        (self.height() / height).ln().abs() < SIZE_RATIO.ln()
    }

    /// The room beside it up to `other`, which is negative where they overlap, and how far that lies below
    /// it. Both are in its heights.
    fn way_to(&self, other: &Self) -> [f32; 2];

    /// A band of its length, whose middle is so many of its heights below its own, and that is so many high.
    fn band(&self, below: f32, height: f32) -> Self;
}

impl Spot for Quad {
    fn height(&self) -> f32 {
        self.down().norm()
    }

    fn way_to(&self, other: &Self) -> [f32; 2] {
        let way = other.center() - self.center();
        let room = way.dot(&self.across().normalize()).abs()
            - (self.across().norm() + other.across().norm()) / 2.0;
        [room, way.dot(&self.down().normalize())].map(|length| length / self.height())
    }

    fn band(&self, below: f32, height: f32) -> Self {
        self.part([0.0, 1.0], [-0.5, 0.5].map(|side| 0.5 + below + side * height))
    }
}

/// The same place as `line`, as a reader sees it for whom `page` is upright.
fn facing(line: Quad, page: &Quad) -> Quad {
    let ends =
        |own: Vector, page: Vector| if own.dot(&page) < 0.0 { [1.0, 0.0] } else { [0.0, 1.0] };
    line.part(ends(line.across(), page.across()), ends(line.down(), page.down()))
}

/// Reads the lines around a grid and outside all `boards`, the way up that it is.
pub(super) fn around(
    rgb: ArrayView3<'_, u8>,
    scan: &mut Scan,
    grid: &Quad,
    pitch: f32,
    boards: &[Quad],
    alphabet: &str,
) -> Result<Vec<Line>> {
    let longer = |area: Rect| area.width().max(area.height()) as f32;
    let picture = Rect::new(0, 0, rgb.dim().1 as u32, rgb.dim().0 as u32);
    let area = grid.bounds().grown((REACH * longer(grid.bounds())) as i32).intersection(picture);
    let height = (SMALLEST[0] * pitch).min(SMALLEST[1] * longer(area));
    while scan.least_height() > height && scan.look_closer()? {}

    let near = scan.lines_from(height).into_iter().filter(|line| area.contains(line.center()));
    let mut outlines: Vec<Quad> = near.map(|line| facing(line, grid)).collect();
    outlines.retain(|line| !boards.iter().any(|board| board.contains(line.center())));
    Ok(ocr::read_found(rgb, &outlines, alphabet)?)
}

/// Reads a line for as long as it goes on. There is none without characters.
pub(super) fn read(rgb: ArrayView3<'_, u8>, spot: Quad, alphabet: &str) -> Result<Option<Line>> {
    Ok(ocr::read_found(rgb, &[spot], alphabet)?.pop().filter(|line| !line.words().is_empty()))
}

/// Sorts things that come from the top into columns: each joins the nearest above it of its own size.
pub(super) fn columns<T>(
    things: impl IntoIterator<Item = T>,
    spot: impl Fn(&T) -> Quad,
) -> Vec<Vec<T>> {
    let mut columns: Vec<Vec<T>> = Vec::new();
    for thing in things {
        let leading = |column: &Vec<T>| {
            let last = spot(column.last()?);
            let [room, below] = last.way_to(&spot(&thing));
            (room < 0.0 && below < MOST_LEADING && spot(&thing).has_size(last.height()))
                .then_some(below)
        };
        let nearest = columns
            .iter_mut()
            .filter_map(|column| Some((leading(column)?, column)))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        match nearest {
            Some((_, column)) => column.push(thing),
            None => columns.push(vec![thing]),
        }
    }
    columns
}
