//! What each cell of a grid looks like: cells are pooled into kinds (`pool`), and a network gives each
//! kind a probability for each thing that it may be.

pub(super) mod patch;
mod pool;

use std::sync::LazyLock;

use gamevision_core::grid::Lattice;
use gamevision_core::image::RgbImage;
use gamevision_core::network::{Network, softmax};

use crate::{Cell, Result, Tile};

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(include_bytes!("../../../data/tiles.model")).expect("it is embedded whole")
});

/// The network's first outputs. Its last is for what is no part of a board: a number, a letter, or
/// something that lies over the cell.
const TILES: [Tile; 4] = [Tile::Empty, Tile::Grass, Tile::Tree, Tile::Tent];
/// How many cells of a kind are shown to the network.
const SHOWN: usize = 3;
/// The probability of a look that is unlike any that the network has learnt, and so may be anything.
const UNHEARD_OF: f32 = 0.02;

/// Cells that look alike.
#[derive(Clone, Debug)]
pub(super) struct Kind {
    pub(super) cells: Vec<Cell>,
    /// The probability of each of [`TILES`], and then of none.
    chances: [f32; 5],
}

impl Kind {
    pub(super) fn new(cells: Vec<Cell>, chances: [f32; 5]) -> Self {
        Self { cells, chances }
    }

    /// The probability that its looks give `tile`. What is foreign may hide any.
    pub(super) fn chance(&self, tile: Tile) -> f32 {
        let own =
            TILES.iter().position(|&own| own == tile).map_or(0.0, |index| self.chances[index]);
        let unknown = UNHEARD_OF + (1.0 - UNHEARD_OF) * self.foreign();
        (1.0 - UNHEARD_OF) * own + unknown / TILES.len() as f32
    }

    /// The probability that it is no part of a board.
    pub(super) fn foreign(&self) -> f32 {
        self.chances[TILES.len()]
    }

    /// The probability that it shows a tree or a tent.
    pub(super) fn pictured(&self) -> f32 {
        self.chances[2] + self.chances[3]
    }
}

/// The kinds of a lattice's cells.
pub(super) fn classify(picture: &RgbImage, lattice: &Lattice) -> Result<Vec<Kind>> {
    let cells: Vec<Cell> = lattice.cells().collect();
    let samples = cells.iter().map(|&cell| patch::sample(picture, &lattice.quad(cell)));
    let samples = samples.collect::<Result<Vec<_>>>()?;
    let classify = |members: Vec<usize>| {
        let shown = members.iter().step_by(members.len().div_ceil(SHOWN));
        let mut logits = [0.0; 5];
        for &member in shown.clone() {
            let own = NETWORK.run(&patch::input(&samples[member]))?;
            // Copies of one picture are no new evidence, so it is the mean that counts.
            logits.iter_mut().zip(own).for_each(|(mean, own)| *mean += own / shown.len() as f32);
        }
        softmax(&mut logits);
        Ok(Kind::new(members.into_iter().map(|member| cells[member]).collect(), logits))
    };
    pool::kinds(&samples)?.into_iter().map(classify).collect()
}

#[cfg(test)]
pub(super) mod fakes {
    use super::*;

    /// The kinds of a board that is typed, with `#` for what is foreign. `looks` gives the chances of
    /// other symbols than those and the tiles', which are plain.
    pub(in crate::vision) fn kinds(rows: &[&str], looks: &[(char, [f32; 5])]) -> Vec<Kind> {
        let plain = ".-TA#".chars().zip(0..).map(|(symbol, own)| {
            (symbol, std::array::from_fn(|class| if class == own { 0.9996 } else { 0.0001 }))
        });
        let kind = |(symbol, chances): (char, [f32; 5])| {
            let shows = |cell: &Cell| rows[cell.row].chars().nth(cell.column) == Some(symbol);
            Kind::new(Cell::all(rows.len(), rows[0].len()).filter(shows).collect(), chances)
        };
        plain.chain(looks.iter().copied()).map(kind).filter(|kind| !kind.cells.is_empty()).collect()
    }
}
