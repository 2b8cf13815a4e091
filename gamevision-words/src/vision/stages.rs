//! Draws what was found and read, for whoever wants to see why a picture was read as it was.

use gamevision_core::draw::{Canvas, Color};
use gamevision_core::geometry::{Point, Rect};
use gamevision_core::image::{Rgb, RgbImage};
use gamevision_core::ocr::GridLetter;

use super::board::Board;
use super::locate::Candidate;

/// The room for each cell in the picture of glyphs.
const SLOT: [u32; 2] = [56, 32];

/// The cell of each letter that the detector found, and a dot on each cell of each lattice.
pub(super) fn lattices(
    canvas: &mut Canvas,
    picture: Rect,
    letters: &[GridLetter],
    candidates: &[Candidate],
) {
    let width = (picture.width().max(picture.height()) as f32 / 1000.0).max(1.0);
    for letter in letters {
        canvas.outline(&letter.cell.quad([letter.chance; 2]).corners(), width, Color::distinct(0));
    }
    for (Candidate { lattice, .. }, color) in candidates.iter().zip((1..).map(Color::distinct)) {
        lattice.cells().for_each(|cell| canvas.disc(lattice.center(cell), 2.5 * width, color));
    }
}

/// Each cell's glyph, beside what it was read as and the confidence in hundredths.
pub(super) fn glyphs(board: &Board) -> RgbImage {
    let [width, height] = SLOT;
    let (rows, columns) = (board.lattice.rows() as u32, board.lattice.columns() as u32);
    let mut picture = RgbImage::from_pixel(columns * width, rows * height, Rgb([u8::MAX; 3]));
    for (cell, tile) in board.lattice.cells().zip(&board.tiles) {
        let (left, top) = (cell.column as u32 * width, cell.row as u32 * height);
        for ((y, x), &ink) in tile.glyph.pixels().indexed_iter() {
            if let Some(pixel) = picture.get_pixel_mut_checked(left + x as u32, top + y as u32) {
                *pixel = Rgb([!ink; 3]);
            }
        }
        let at = |down: f32| Point::new(left as f32 + 37.0, top as f32 + down);
        let mut canvas = Canvas::new(&mut picture);
        canvas.text(&tile.text(), at(6.0), 10.0, Color::distinct(0));
        canvas.text(
            &format!("{:.0}", 100.0 * tile.confidence()),
            at(19.0),
            8.0,
            Color::distinct(1),
        );
    }
    picture
}
