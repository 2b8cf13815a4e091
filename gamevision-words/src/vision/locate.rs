//! Finds the lattices that the detector's letters stand on, and the window through which each cell is seen.

use gamevision_core::geometry::{Point, Quad, Vector};
use gamevision_core::grid::{self, Lattice, Mark, MarkedLattice};
use gamevision_core::ndarray::{Array2, Axis};
use gamevision_core::ocr::GridLetter;
use gamevision_core::statistics::median;

use crate::{Cell, Result};

/// Boards of up to this many cells may be games of tiles or dice.
pub(super) const GAME_CELLS: usize = 49;
/// A lattice is worth reading if it is expected to have so many letters.
const LEAST_LETTERS: f32 = 6.0;
/// A letter belongs to it if the steps that the detector gave it are its own, to within this ratio.
const STEP_RATIO: f32 = 1.4;

/// A lattice that may hold boards, with a ring of cells around it in which letters may have been missed.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub(super) lattice: Lattice,
    /// What the detector found in each cell.
    pub(super) letters: Array2<Option<GridLetter>>,
    /// The height of its capitals, in pitches.
    pub(super) height: f32,
}

/// The one with most letters comes first. Each lies as nearly upright as it can.
pub(super) fn candidates(letters: &[GridLetter]) -> Vec<Candidate> {
    // A round tile may be taken for a large O, and a list's letters stand closer than a grid's.
    let size = |letter: &GridLetter| (letter.height * letter.cell.size()).sqrt();
    let marks: Vec<_> = letters.iter().map(|own| Mark::new(own.cell.center, size(own))).collect();
    let found = grid::find_spanning(&marks);
    found.iter().filter_map(|found| Candidate::new(found, letters)).collect()
}

impl Candidate {
    fn new(found: &MarkedLattice, all: &[GridLetter]) -> Option<Self> {
        let inner = found.lattice();
        let (rows, columns) = (inner.rows() + 2, inner.columns() + 2);
        let mut letters = Array2::from_elem((rows, columns), None);
        for (cell, index) in found.marks() {
            let ratio = 2.0 * all[index].cell.size() / inner.quad(cell).area().sqrt();
            letters[(cell.row + 1, cell.column + 1)] =
                (ratio.ln().abs() < STEP_RATIO.ln()).then_some(all[index]);
        }
        if letters.iter().flatten().map(|letter| letter.chance).sum::<f32>() < LEAST_LETTERS {
            return None;
        }
        let height =
            |(cell, index): (Cell, usize)| all[index].height / inner.quad(cell).area().sqrt();
        let corner = |node: Cell| inner.at(node.column as f32 - 1.0, node.row as f32 - 1.0);
        let lattice = Lattice::from_fn(rows, columns, corner).ok()?;
        let candidate = Self { lattice, letters, height: median(found.marks().map(height))? };
        let level = |own: &Self| own.lattice.outline().across().normalize().x;
        (0..4)
            .map(|quarters| candidate.turned(quarters))
            .max_by(|a, b| level(a).total_cmp(&level(b)))
    }

    /// As [`Lattice::turned`].
    pub(super) fn turned(&self, quarters: usize) -> Self {
        let mut letters = self.letters.clone();
        for _ in 0..quarters {
            letters.swap_axes(0, 1);
            letters.invert_axis(Axis(0));
        }
        Self { lattice: self.lattice.turned(quarters), letters, ..*self }
    }

    /// With its columns numbered from the other side.
    pub(super) fn mirrored(mut self) -> Result<Self> {
        let (rows, columns) = self.letters.dim();
        let corner = |node: Cell| self.lattice.at((columns - node.column) as f32, node.row as f32);
        self.letters.invert_axis(Axis(1));
        Ok(Self { lattice: Lattice::from_fn(rows, columns, corner)?, ..self })
    }

    /// What the cell reader is shown: a capital's height each way from a cell's middle. A game's tiles are
    /// often square, so a wide one may show that the picture was stretched.
    pub(super) fn window(&self, cell: Cell) -> Quad {
        let cell = self.lattice.quad(cell);
        let is_game = self.letters.iter().flatten().nth(GAME_CELLS).is_none();
        let stretch =
            if is_game { (cell.across().norm() / cell.down().norm()).powf(0.25) } else { 1.0 };
        let reach = |way: Vector| way.normalize() * self.height * cell.area().sqrt();
        square(cell.center(), reach(cell.across()) * stretch, reach(cell.down()) / stretch)
    }
}

/// What reaches so far each way from `center`.
pub(super) fn square(center: Point, across: Vector, down: Vector) -> Quad {
    Quad::new(
        [-across - down, across - down, across + down, down - across].map(|corner| center + corner),
    )
}
