//! Whole pages and screens, with the place of every line of text and of every letter of a grid.

mod list;
mod puzzle;
mod screen;
mod surroundings;

use std::f32::consts::{FRAC_PI_2, PI};

use fastrand::Rng;
use image::{Rgb, RgbImage, imageops};
use nalgebra::{Matrix3, Point2, Vector2};

pub use self::puzzle::puzzle;
pub use self::screen::screen;
use crate::chance::Draws;
use crate::labels::TextLine;
use crate::library::Library;
use crate::paint::Position;
use crate::set::Surface;
use crate::wear;

/// A picture, and the text in it.
#[derive(Clone, Debug)]
pub struct Page {
    /// The picture.
    pub picture: RgbImage,
    /// The lines of text.
    pub lines: Vec<TextLine>,
    /// The cells of word searches that hold letters, whether those show or not.
    pub cells: Vec<GridCell>,
}

/// A cell of a word search. Lengths are in pixels.
#[derive(Clone, Copy, Debug)]
pub struct GridCell {
    /// Where its letter stands.
    pub center: Position,
    /// From there to the next cell's in its row, and in its column.
    pub steps: [[f32; 2]; 2],
    /// The height of its grid's capitals.
    pub height: f32,
    /// The part of its letter that is covered.
    pub covered: f32,
}

impl Page {
    /// A page whose text is all in `lines`.
    pub fn of_text(picture: RgbImage, lines: Vec<TextLine>) -> Self {
        Self { picture, lines, cells: Vec::new() }
    }

    /// The page as somebody would send it: as it is, worn, or photographed from any side. Its text is
    /// about `detail` pixels high, and has so many levels of contrast.
    fn captured(
        mut self,
        detail: f32,
        contrast: f32,
        is_photo: bool,
        library: &Library,
        rng: &mut Rng,
    ) -> Self {
        if is_photo {
            self = self.seen_aslant(detail, library, rng);
        }
        if is_photo || rng.chance(0.45) {
            self.picture = wear::harsh(self.picture, detail, contrast, rng);
        }
        self
    }

    fn seen_aslant(self, detail: f32, library: &Library, rng: &mut Rng) -> Self {
        let size = Vector2::new(self.picture.width() as f32, self.picture.height() as f32);
        let mut lens =
            Matrix3::new_nonuniform_scaling(&Vector2::new(1.0, 1.0 - rng.sometimes(0.4, 0.0..0.4)));
        let steepness = if rng.chance(0.3) { 0.7 } else { 0.2 };
        (lens.m31, lens.m32) =
            (rng.around(0.5 * steepness) / size.x, rng.around(steepness) / size.y);
        let turn = if rng.chance(0.3) { rng.within(-PI..PI) } else { rng.around(0.2) };
        let roll = FRAC_PI_2 * f32::from(*rng.pick(&[0_u8, 0, 0, 0, 0, 1, 2, 3]));
        let mirror = Vector2::new(if rng.chance(0.04) { -1.0 } else { 1.0 }, 1.0);
        let view = Matrix3::new_rotation(roll)
            * lens
            * Matrix3::new_rotation(turn)
            * Matrix3::new_nonuniform_scaling(&mirror);
        let view = view * Matrix3::new_translation(&(-size / 2.0));
        let corners = [[0.0, 0.0], [size.x, 0.0], [size.x, size.y], [0.0, size.y]];
        let corners = corners
            .map(|corner| view.transform_point(&corner.into()).coords * rng.within(0.85..1.15));
        let (low, high) = corners
            .iter()
            .fold((corners[0], corners[0]), |(low, high), at| (low.inf(at), high.sup(at)));
        let mut table = Surface::table(rng);
        table.clutter = 0;
        let mut sheet =
            table.paint((high - low).map(|side| side.max(8.0) as u32).into(), 12.0 * detail, rng);
        if rng.chance(0.3) {
            let clutter =
                crate::clutter::Clutter { library, ground: table.colors[0], unit: 5.0 * detail };
            clutter.things(&mut sheet, rng.usize(1..6), rng);
        }
        let (around, picture) = (sheet.lines(), sheet.into_picture());
        let mut page = self.warped(&(Matrix3::new_translation(&-low) * view), picture);
        // The page may lie over them.
        page.lines.extend(around.into_iter().map(|line| TextLine { shown: vec![false], ..line }));
        page
    }

    /// The page laid over `table` as `view` says.
    fn warped(self, view: &Matrix3<f32>, mut table: RgbImage) -> Self {
        let back = view.try_inverse().unwrap_or_default();
        for (x, y, pixel) in table.enumerate_pixels_mut() {
            let from = back.transform_point(&Point2::new(x as f32 + 0.5, y as f32 + 0.5));
            let color: Option<Rgb<u8>> =
                imageops::interpolate_bilinear(&self.picture, from.x - 0.5, from.y - 0.5);
            *pixel = color.unwrap_or(*pixel);
        }
        let at = |position: Position| view.transform_point(&position.into());
        let way = |[x, y]: Position, [right, down]: [f32; 2]| {
            at([x + right / 2.0, y + down / 2.0]) - at([x - right / 2.0, y - down / 2.0])
        };
        let line = |line: TextLine| {
            let [start, end] = line.ends.map(Vector2::from);
            let (along, middle) = ((end - start).normalize(), ((start + end) / 2.0).into());
            let height = way(middle, [-along.y * line.height, along.x * line.height]);
            let height = height.perp(&way(middle, along.into()).normalize()).abs();
            TextLine { ends: line.ends.map(|end| at(end).into()), height, ..line }
        };
        let cell = |cell: GridCell| {
            let area =
                way(cell.center, [cell.height, 0.0]).perp(&way(cell.center, [0.0, cell.height]));
            let steps = cell.steps.map(|step| way(cell.center, step).into());
            GridCell { center: at(cell.center).into(), steps, height: area.abs().sqrt(), ..cell }
        };
        Self {
            picture: table,
            lines: self.lines.into_iter().map(line).collect(),
            cells: self.cells.into_iter().map(cell).collect(),
        }
    }
}
