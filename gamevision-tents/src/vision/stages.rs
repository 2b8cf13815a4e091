//! Draws the reader's stages, for whoever wants to see why a picture was read as it was.

use gamevision_core::draw::{Canvas, Color};
use gamevision_core::grid::Lattice;
use gamevision_core::ocr::{CellGuess, Content};

use super::cells::Kind;
use crate::Tile;

/// Each cell's outline in its kind's colour, with what it looks like and how much, in hundredths.
pub(super) fn kinds(canvas: &mut Canvas, lattice: &Lattice, kinds: &[Kind]) {
    for (number, kind) in kinds.iter().enumerate() {
        let looks = [Tile::Empty, Tile::Grass, Tile::Tree, Tile::Tent]
            .map(|t| (t.symbol(), kind.chance(t)));
        let (symbol, chance) =
            looks.into_iter().fold(('#', kind.foreign()), |a, b| if b.1 > a.1 { b } else { a });
        let (text, color) = (format!("{symbol}{:.0}", 100.0 * chance), Color::distinct(number));
        for quad in kind.cells.iter().map(|&cell| lattice.quad(cell)) {
            canvas.outline(&quad.scaled(0.94).corners(), 1.5, color);
            canvas.label(&text, quad.at(0.35, 0.2), 0.17 * lattice.pitch(), color);
        }
    }
}

/// Each place that was read as a clue and isn't blank, with its digit and the confidence in hundredths.
pub(super) fn clues(canvas: &mut Canvas, seen: &[CellGuess]) {
    for guess in seen.iter().filter(|guess| guess.content() != Content::Blank) {
        let (bounds, digit) = (guess.bounds(), guess.character());
        let text = format!("{} {:.0}", digit.best().unwrap_or('?'), 100.0 * digit.confidence());
        canvas.outline(&bounds.corners(), 1.0, Color::DOUBT);
        canvas.text(
            &text,
            bounds.at(0.5, 1.4),
            0.4 * bounds.bounds().height() as f32,
            Color::DOUBT,
        );
    }
}
