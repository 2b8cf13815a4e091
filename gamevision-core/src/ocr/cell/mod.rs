//! Reads a cell from its own pixels, with no help from the caller.
//!
//! A network is shown the cell. It says what kind of thing is there, which character, which
//! way up, and where the ink lies. If it is unsure, it looks twice more from close by.

mod glyph;
mod guess;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use ndarray::{Array3, ArrayView3};

pub use self::guess::{CellGuess, Content};
use super::contrast::normalized;
use crate::geometry::Quad;
use crate::grid::Lattice;
use crate::network::Network;
use crate::{Result, grid};

pub(super) static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(include_bytes!("../../../data/cells.model")).expect("it is embedded whole")
});

/// The side of what the network is shown, in pixels.
const SIDE: usize = 32;
/// That reaches a little past the cell, since a lattice is never exact.
const REACH: f32 = 1.1;
/// The pixels this near its rim show rules and neighbours.
const RIM: usize = 7;
/// A cell that is read with this confidence, and as surely has no accent, gets no second look.
const SURE: f32 = 0.98;
/// Nor does one that is less likely than this to hold upright characters.
const WORTH_A_LOOK: f32 = 0.02;
/// The last look is so many times as wide as the closest.
const FURTHER: f32 = 1.3;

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
    if guess.confidence() * guess.unaccented() >= SURE || guess.upright_text() < WORTH_A_LOOK {
        return Ok(guess);
    }
    let close = guess.close_up();
    let mut second = NETWORK.classify(cell_input(rgb, &close)?.view())?;
    let third = NETWORK.classify(cell_input(rgb, &close.scaled(FURTHER))?.view())?;
    for ((logit, first), third) in second[..guess::REMNANT.start].iter_mut().zip(&first).zip(third)
    {
        *logit = (first + *logit + third) / 3.0;
    }
    // From close by, half a letter fills the cell as a whole one would.
    second[guess::REMNANT].copy_from_slice(&first[guess::REMNANT]);
    Ok(CellGuess::new(&second, &close, alphabet))
}

/// What the network is shown of a cell.
///
/// # Errors
/// As for [`read_cell`].
pub fn cell_input(rgb: ArrayView3<'_, u8>, cell: &Quad) -> Result<Array3<u8>> {
    Ok(normalized(grid::sample(rgb, &cell.scaled(REACH), SIDE, SIDE)?, [RIM; 2]))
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
    let evidence = |turns| cells.iter().map(|cell| cell.pose_odds(turns, false).ln()).sum::<f32>();
    (1..4).fold(0, |best, turns| if evidence(turns) > evidence(best) { turns } else { best })
}
