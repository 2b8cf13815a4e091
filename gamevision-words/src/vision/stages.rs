//! Draws what was found and what it was read as, for whoever wants to see why a picture was read as it was.

use gamevision_core::draw::{Canvas, Color};
use gamevision_core::geometry::Point;
use gamevision_core::image::{Rgb, RgbImage};

use gamevision_core::ocr::GridLetter;

use super::board::Board;
use super::list::List;
use super::locate::Candidate;

/// The room for each cell in the picture of glyphs.
const SLOT: [u32; 2] = [56, 32];

/// Each letter that the detector found, the fainter the less sure, and the lattices that they make.
pub(super) fn lattices(
    picture: &RgbImage,
    letters: &[GridLetter],
    candidates: &[Candidate],
) -> RgbImage {
    let mut picture = picture.clone();
    let mut canvas = Canvas::new(&mut picture);
    for GridLetter { cell, chance, height, .. } in letters {
        canvas.outline(
            &cell.quad([0.8; 2]).corners(),
            0.1 * height,
            Color::distinct(0).with_opacity(*chance),
        );
    }
    for Candidate { lattice, .. } in candidates {
        canvas.outline(&lattice.outline().corners(), 0.08 * lattice.pitch(), Color::distinct(1));
    }
    picture
}

/// Each entry's text and the logarithm of its evidence, those of the list in a colour of their own.
pub(super) fn list(picture: &RgbImage, list: &List) -> RgbImage {
    let mut picture = picture.clone();
    let mut canvas = Canvas::new(&mut picture);
    for entry in &list.print {
        let color =
            Color::distinct(usize::from(list.words.iter().any(|word| word.spot.0 == entry.spot.0)));
        let (outline, height) = (entry.spot.0, entry.spot.height());
        canvas.outline(&outline.corners(), 0.08 * height, color);
        canvas.text(
            &format!("{} {:.0}", entry.text, entry.evidence.ln().max(-9.0)),
            outline.at(0.5, -0.4),
            0.6 * height,
            color,
        );
    }
    picture
}

/// Each cell's glyph, beside what it was read as and the confidence in hundredths.
pub(super) fn glyphs(board: &Board) -> RgbImage {
    let [width, height] = SLOT;
    let (rows, columns) = (board.lattice.rows() as u32, board.lattice.columns() as u32);
    let mut picture = RgbImage::from_pixel(columns * width, rows * height, Rgb([u8::MAX; 3]));
    for (cell, (tile, glyph)) in board.lattice.cells().zip(board.tiles.iter().zip(&board.glyphs)) {
        let (left, top) = (cell.column as u32 * width, cell.row as u32 * height);
        for ((y, x), &ink) in glyph.pixels().indexed_iter() {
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
