//! What each cell of a grid looks like: cells are pooled into kinds (`pool`), and a network gives each
//! kind a probability for each thing that it may be.

pub(super) mod patch;
mod pool;

use std::sync::LazyLock;

use gamevision_core::grid::Lattice;
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::network::{Network, softmax};

use crate::{Cell, Result, Tile};

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(include_bytes!("../../../data/tiles.model")).expect("it is embedded whole")
});

/// The network's first outputs. Its last two are for a number or a letter, and for something that lies
/// over the cell.
const TILES: [Tile; 4] = [Tile::Empty, Tile::Grass, Tile::Tree, Tile::Tent];
/// How many cells of a kind are shown to the network.
const SHOWN: usize = 6;
/// One cell plainly shows a tile that is more likely than this.
const PLAIN: f32 = 0.9;
/// The probability of a look that is unlike any that the network has learnt, and so may be anything.
const UNHEARD_OF: f32 = 0.02;

/// Cells that look alike.
#[derive(Clone, Debug)]
pub(super) struct Kind {
    pub(super) cells: Vec<Cell>,
    /// The probability of each of [`TILES`], and then of none.
    chances: [f32; 5],
    /// Whether something seems to lie over it, rather than a number or a letter in it.
    pub(super) looks_covered: bool,
    /// Whether it is one cell that looks covered or whose sides are missing, as under a finger or a banner.
    pub(super) is_hidden: bool,
}

impl Kind {
    pub(super) fn new(cells: Vec<Cell>, chances: [f32; 5]) -> Self {
        Self { cells, chances, looks_covered: false, is_hidden: false }
    }

    /// From the network's outputs for some of its cells.
    fn seen(cells: Vec<Cell>, looks: &[Vec<f32>]) -> Self {
        // Copies of one picture are no new evidence, so it is the mean that counts.
        let mean =
            |class: usize| looks.iter().map(|own| own[class]).sum::<f32>() / looks.len() as f32;
        let mut logits = std::array::from_fn(mean);
        softmax(&mut logits);
        let [empty, grass, tree, tent, foreign, covered] = logits;
        Self {
            looks_covered: covered > 0.5,
            ..Self::new(cells, [empty, grass, tree, tent, foreign + covered])
        }
    }

    /// One of its cells, which is hidden. A bare cover looks like an empty cell, and may look like
    /// a tree, so only a picture counts at all, and for half.
    fn hidden(&self, cell: Cell) -> Self {
        let [_, _, tree, tent, _] = self.chances.map(|chance| chance / 2.0);
        let chances = [0.0, 0.0, tree, tent, 1.0 - tree - tent];
        Self { cells: vec![cell], chances, is_hidden: true, ..*self }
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

    /// Whether it is in plain view, and more likely than not no part of a board.
    pub(super) fn is_foreign(&self) -> bool {
        !self.is_hidden && self.foreign() > 0.5
    }

    /// Whether it is more likely than not that its own tile doesn't show.
    pub(super) fn is_covered(&self) -> bool {
        self.is_hidden || self.is_foreign()
    }

    /// The probability that it shows a tree or a tent.
    pub(super) fn pictured(&self) -> f32 {
        self.chances[2] + self.chances[3]
    }
}

/// The kinds of a lattice's cells.
pub(super) fn classify(rgb: ArrayView3<u8>, lattice: &Lattice) -> Result<Vec<Kind>> {
    let look = |&cell: &Cell| -> Result<Vec<f32>> {
        Ok(NETWORK.classify(patch::tile_input(rgb, &lattice.quad(cell))?.view())?)
    };
    let mut kinds = Vec::new();
    for members in pool::kinds(rgb, lattice)? {
        let shown = members.iter().step_by(members.len().div_ceil(SHOWN));
        let looks = shown.map(look).collect::<Result<Vec<_>>>()?;
        let shows =
            |tile| looks.chunks(1).any(|own| Kind::seen(Vec::new(), own).chance(tile) > PLAIN);
        if !(shows(Tile::Tree) && shows(Tile::Tent)) {
            kinds.push(Kind::seen(members, &looks));
            continue;
        }
        // Without colour, a conifer and a tent match as templates.
        let looks = members.iter().map(look).collect::<Result<Vec<_>>>()?;
        let halves: (Vec<_>, Vec<_>) =
            members.into_iter().zip(looks).partition(|(_, own)| own[2] > own[3]);
        for half in <[_; 2]>::from(halves) {
            let (cells, looks): (Vec<_>, Vec<_>) = half.into_iter().unzip();
            kinds.push(Kind::seen(cells, &looks));
        }
    }
    Ok(kinds)
}

/// How many cells are of a kind that passes a test.
pub(super) fn count(kinds: &[Kind], test: impl Fn(&Kind) -> bool) -> usize {
    kinds.iter().filter(|kind| test(kind)).map(|kind| kind.cells.len()).sum()
}

/// That, as a part of all the cells.
pub(super) fn share(kinds: &[Kind], test: impl Fn(&Kind) -> bool) -> f32 {
    count(kinds, test) as f32 / count(kinds, |_| true) as f32
}

/// Makes each hidden cell a kind of its own, since a cover looks the same whatever is under it.
pub(super) fn set_apart(kinds: &mut Vec<Kind>, hidden: &[Cell]) {
    let mut apart = Vec::new();
    for kind in kinds.iter_mut().filter(|kind| !kind.is_hidden) {
        let (hidden, seen): (Vec<_>, Vec<_>) =
            kind.cells.iter().partition(|cell| hidden.contains(cell));
        // A large picture may hide its own cell's sides.
        if kind.pictured() < 0.5 || hidden.len() > seen.len() {
            apart.extend(hidden.into_iter().map(|cell| kind.hidden(cell)));
            kind.cells = seen;
        }
    }
    kinds.retain(|kind| !kind.cells.is_empty());
    kinds.append(&mut apart);
}

#[cfg(test)]
mod tests {
    use gamevision_core::geometry::{Point, Vector};
    use gamevision_scenes::tents::{Board, Look, render};

    use super::*;

    #[test]
    fn each_kind_is_one_tile_and_looks_like_it() {
        let board = Board::planted(6, 6, 1).played(0.6, 0, 1);
        let scene = render(&board, &Look::printable());
        let node = |Cell { row, column }| {
            let steps = Vector::new(column as f32, row as f32).add_scalar(-0.5);
            Point::from(scene.centers[0][0]) + steps * scene.pitch
        };
        let kinds = classify(
            gamevision_core::pixels::rgb_view(&scene.picture),
            &Lattice::from_fn(6, 6, node).unwrap(),
        )
        .unwrap();
        assert!(kinds.len() < 8, "{kinds:?}");
        for kind in kinds {
            let tile = TILES.into_iter().find(|&tile| kind.chance(tile) > 0.5).unwrap();
            assert!(kind.cells.iter().all(|at| board.grid[at.row][at.column] == tile.symbol()));
        }
    }

    #[test]
    fn hidden_cells_stand_alone_unless_they_match_a_picture_in_plain_view() {
        let mut kinds = fakes::kinds(&["T..", "T..", "T.."], &[]);
        set_apart(&mut kinds, &Vec::from_iter(Cell::all(1, 3)));
        let summary = |kind: &Kind| (kind.cells.len(), kind.is_covered());
        assert!(kinds.iter().map(summary).eq([(4, false), (3, false), (1, true), (1, true)]));
        assert!((kinds[3].chance(Tile::Tree) - 0.25).abs() < 0.01);
    }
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
