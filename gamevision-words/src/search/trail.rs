//! The cells walked so far, and where the rules let them go on. Only this file knows the rules.

use gamevision_core::Cell;

use crate::puzzle::REST;
use crate::{Direction, Puzzle, Rules};

pub(super) struct Trail<'a> {
    puzzle: &'a Puzzle,
    rows: usize,
    directions: &'a [Direction],
    /// Whether any tile may only start a word, or end one.
    has_affixes: bool,
    cells: Vec<Cell>,
}

/// A cell to go to, and the directions that are open from there.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub(super) cell: Cell,
    pub(super) onward: &'a [Direction],
}

impl<'a> Trail<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, directions: &'a [Direction]) -> Self {
        let has_affixes = puzzle.distinct_tiles().iter().any(|tile| tile.contains(REST));
        Self { puzzle, rows: puzzle.rows(), directions, has_affixes, cells: Vec::new() }
    }

    pub(super) fn puzzle(&self) -> &'a Puzzle {
        self.puzzle
    }

    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Every first step.
    pub(super) fn starts(&self) -> impl Iterator<Item = Step<'a>> + use<'a> {
        let onward = self.directions;
        Cell::all(self.rows, self.puzzle.columns()).map(move |cell| Step { cell, onward })
    }

    /// The step from `cell` in `direction`, unless it leaves the grid, crosses the trail, or would put
    /// an affix inside a word.
    pub(super) fn step(&self, cell: Cell, direction: &'a Direction) -> Option<Step<'a>> {
        let (down, right) = direction.step();
        let row = cell.row.checked_add_signed(down).filter(|&row| row < self.rows)?;
        let column =
            cell.column.checked_add_signed(right).filter(|&c| c < self.puzzle.columns())?;
        let (from, cell) = (cell, Cell::new(row, column));
        match self.puzzle.rules() {
            _ if !self.may_follow(from, cell) => None,
            Rules::Line => Some(Step { cell, onward: std::slice::from_ref(direction) }),
            Rules::Path if self.cells.contains(&cell) => None,
            Rules::Path => Some(Step { cell, onward: self.directions }),
        }
    }

    fn may_follow(&self, from: Cell, to: Cell) -> bool {
        let tile = |cell| self.puzzle.tile(cell).unwrap_or_default();
        !self.has_affixes || !tile(from).starts_with(REST) && !tile(to).ends_with(REST)
    }

    pub(super) fn push(&mut self, cell: Cell) {
        self.cells.push(cell);
    }

    pub(super) fn pop(&mut self) {
        self.cells.pop();
    }

    /// Whether the trail may also be walked from its end to its start.
    pub(super) fn is_reversible(&self) -> bool {
        self.cells.windows(2).all(|pair| {
            let back = (
                pair[0].row as isize - pair[1].row as isize,
                pair[0].column as isize - pair[1].column as isize,
            );
            self.directions.iter().any(|direction| direction.step() == back)
                && self.may_follow(pair[1], pair[0])
        })
    }
}
