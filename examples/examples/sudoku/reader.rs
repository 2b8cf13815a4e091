//! Finds a Sudoku's grid, and reads its cells.

use gamevision_core::grid::{self, Lattice};
use gamevision_core::image::RgbImage;
use gamevision_core::ocr::{self, CellGuess, Content};
use gamevision_core::{Cell, Result, Stages, color, pixels};

/// A cell that is read with less confidence is unclear.
const SURE: f32 = 0.8;

pub(crate) struct Sudoku {
    #[allow(dead_code, reason = "only the bot needs to know where the cells lie")]
    pub(crate) lattice: Lattice,
    /// The digit of each cell, row by row, unless it is blank.
    pub(crate) cells: Vec<Option<char>>,
    pub(crate) unclear: Vec<Cell>,
}

pub(crate) fn read(picture: &RgbImage) -> Result<Option<Sudoku>> {
    let rgb = pixels::rgb_view(picture);
    let gray = color::gray(rgb)?;
    let fits = |lattice: &Lattice| (lattice.rows(), lattice.columns()) == (9, 9);
    let lattice = match grid::find_ruled(gray.view()).find(|found| fits(found.lattice())) {
        Some(found) => Some(found.into_lattice()),
        None => grid::find_straight(gray.view(), &mut Stages::none())?.filter(fits),
    };
    let Some(lattice) = lattice else { return Ok(None) };

    let (lattice, guesses) = ocr::read_cells(rgb, &lattice, "123456789")?;
    let is_blank = |guess: &CellGuess| guess.character().no_character() > 0.5;
    let is_clear = |guess: &CellGuess| {
        guess.probability(Content::Blank).max(guess.character().confidence()) >= SURE
    };
    let cells = guesses.iter().map(|guess| guess.character().best().filter(|_| !is_blank(guess)));
    let unclear = lattice.cells().zip(&guesses).filter(|(_, guess)| !is_clear(guess));
    Ok(Some(Sudoku {
        cells: cells.collect(),
        unclear: unclear.map(|(cell, _)| cell).collect(),
        lattice,
    }))
}
