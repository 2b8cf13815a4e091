//! What a person knows part-way through a puzzle: the marks, and which tent is which tree's.

use crate::{Cell, Line, Puzzle, Tile};

#[derive(Clone)]
pub(super) struct Position {
    pub(super) board: Puzzle,
    /// For each cell, whether it is a tree or a tent whose partner is settled.
    is_paired: Vec<bool>,
}

impl Position {
    pub(super) fn new(board: Puzzle) -> Self {
        Self { is_paired: vec![false; board.area()], board }
    }

    pub(super) fn pair(&mut self, cell: Cell) {
        self.is_paired[self.board.index(cell)] = true;
    }

    pub(super) fn is_paired(&self, cell: Cell) -> bool {
        self.is_paired[self.board.index(cell)]
    }

    pub(super) fn is_empty(&self, cell: Cell) -> bool {
        self.board.tile(cell) == Some(Tile::Empty)
    }

    pub(super) fn is_tent(&self, cell: Cell) -> bool {
        self.board.tile(cell) == Some(Tile::Tent)
    }

    /// The trees, or the tents, without a settled partner.
    pub(super) fn unpaired(&self, tile: Tile) -> impl Iterator<Item = Cell> + Clone {
        self.board.cells_with(tile).filter(|&cell| !self.is_paired(cell))
    }

    /// Where the tent of `tree` may be.
    pub(super) fn options(&self, tree: Cell) -> impl Iterator<Item = Cell> + Clone {
        let is_free = |&cell: &Cell| self.is_tent(cell) && !self.is_paired(cell);
        self.board.beside(tree).filter(move |cell| self.is_empty(*cell) || is_free(cell))
    }

    /// The trees that a tent on `cell` may belong to.
    pub(super) fn owners(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        self.board.beside(cell).filter(|&tree| self.board.is_tree(tree) && !self.is_paired(tree))
    }

    /// How many more tents `line` needs, unless its clue is hidden or exceeded.
    pub(super) fn needs(&self, line: Line) -> Option<usize> {
        let clue = self.board.clue(line)?;
        clue.checked_sub(self.board.cells_in(line).filter(|&cell| self.is_tent(cell)).count())
    }
}
