//! Reads a cell from its own pixels, with no help from the caller.
//!
//! A network is shown the cell (`patch`). It says what kind of thing is there, which character, which
//! way up, and where the ink lies. If it is unsure, it looks once more from close by.

mod glyph;
mod guess;
pub(super) mod patch;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use ndarray::ArrayView3;

pub use self::guess::{CellGuess, Content};
use self::patch::cell_input;
use crate::Result;
use crate::geometry::Quad;
use crate::grid::Lattice;
use crate::network::Network;

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(include_bytes!("../../../data/cells.model")).expect("it is embedded whole")
});

/// A cell that is read with this confidence gets no second look.
const SURE: f32 = 0.98;
/// Nor does one that is less likely than this to hold upright characters.
const WORTH_A_LOOK: f32 = 0.1;

/// Reads what a cell holds: a character of `alphabet`, several, nothing, a cover, or something else.
///
/// The ink may be dark, light or coloured, on any paper or tile, among rules and neighbours. It
/// should be from a fifth to four fifths of the cell's height, and near its middle.
///
/// # Errors
/// When `rgb` hasn't three channels, or three corners of `cell` lie on one line.
pub fn read_cell(rgb: ArrayView3<'_, u8>, cell: &Quad, alphabet: &str) -> Result<CellGuess> {
    let first = NETWORK.classify(cell_input(rgb, cell)?.view())?;
    let guess = CellGuess::new(&first, cell, alphabet);
    if guess.confidence() >= SURE || guess.upright_text() < WORTH_A_LOOK {
        return Ok(guess);
    }
    let close = guess.close_up();
    let mut second = NETWORK.classify(cell_input(rgb, &close)?.view())?;
    for (logit, first) in second[..guess::REMNANT.start].iter_mut().zip(&first) {
        *logit = logit.midpoint(*first);
    }
    // From close by, half a letter fills the cell as a whole one would.
    second[guess::REMNANT].copy_from_slice(&first[guess::REMNANT]);
    Ok(CellGuess::new(&second, &close, alphabet))
}

/// Reads every cell of a lattice that may lie on its side or its head.
///
/// It gives the lattice turned so that its characters are upright, and its cells in reading order.
///
/// ```no_run
/// use gamevision_core::{color, grid, ocr, pixels};
///
/// let picture = gamevision_core::open("sudoku.jpg")?;
/// let rgb = pixels::rgb_view(&picture);
/// for found in grid::find_ruled(color::gray(rgb)?.view()) {
///     let (lattice, cells) = ocr::read_cells(rgb, found.lattice(), ocr::DIGITS)?;
///     for (cell, guess) in lattice.cells().zip(cells) {
///         println!("{cell}: {:?} {:?}", guess.content(), guess.character().best());
///     }
/// }
/// # Ok::<(), gamevision_core::Error>(())
/// ```
///
/// # Errors
/// As for [`read_cell`].
pub fn read_cells(
    rgb: ArrayView3<'_, u8>,
    lattice: &Lattice,
    alphabet: &str,
) -> Result<(Lattice, Vec<CellGuess>)> {
    let read = |lattice: &Lattice| -> Result<Vec<_>> {
        lattice.cells().map(|cell| read_cell(rgb, &lattice.quad(cell), alphabet)).collect()
    };
    let guesses = read(lattice)?;
    let quarters = quarter_turns(&guesses);
    let upright = lattice.turned(quarters);
    let guesses = if quarters == 0 { guesses } else { read(&upright)? };
    Ok((upright, guesses))
}

/// What to give [`Lattice::turned`] so that the characters of these cells stand upright.
///
/// One character seldom tells, since an N on its side is a Z. Together they do.
pub fn quarter_turns(cells: &[CellGuess]) -> usize {
    let evidence =
        [0, 1, 2, 3].map(|turns| cells.iter().map(|cell| cell.turned(turns)).sum::<f32>());
    (1..4).fold(0, |best, turns| if evidence[turns] > evidence[best] { turns } else { best })
}
