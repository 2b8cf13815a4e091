//! The cells walked so far, and where the rules let them go on. Only this file knows the rules.

use std::collections::BTreeMap;

use gamevision_core::Cell;

use crate::puzzle::REST;
use crate::{Direction, Puzzle, Rules};

pub(super) struct Trail<'a> {
    puzzle: &'a Puzzle,
    rows: usize,
    directions: &'a [Direction],
    /// Whether any tile may only start a word, or end one.
    has_affixes: bool,
    /// Under [`Rules::Any`], the cells of each kind of tile. Tiles of one kind are taken in order.
    kinds: Vec<Vec<Cell>>,
    cells: Vec<Cell>,
}

/// A cell to go to, and the directions that are open from there.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub(super) cell: Cell,
    onward: &'a [Direction],
}

impl<'a> Trail<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, directions: &'a [Direction]) -> Self {
        let has_affixes = puzzle.distinct_tiles().iter().any(|tile| tile.contains(REST));
        let mut kinds = BTreeMap::<_, Vec<_>>::new();
        if puzzle.rules() == Rules::Any {
            puzzle
                .cells()
                .for_each(|cell| kinds.entry(puzzle.describe(cell)).or_default().push(cell));
        }
        let (kinds, cells) = (kinds.into_values().collect(), Vec::new());
        Self { puzzle, rows: puzzle.rows(), directions, has_affixes, kinds, cells }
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
        let everywhere =
            self.puzzle.cells().take(if self.kinds.is_empty() { usize::MAX } else { 0 });
        let firsts = Vec::from_iter(self.kinds.iter().map(|cells| cells[0]));
        everywhere.chain(firsts).map(move |cell| Step { cell, onward })
    }

    /// How many ways there may be to go on after `step`.
    pub(super) fn ways(&self, step: Step<'a>) -> usize {
        if self.kinds.is_empty() { step.onward.len() } else { self.kinds.len() }
    }

    /// The step that takes one of those ways, if it is open.
    pub(super) fn next(&self, step: Step<'a>, way: usize) -> Option<Step<'a>> {
        let Some(kind) = self.kinds.get(way) else {
            return self.step(step.cell, &step.onward[way]);
        };
        let cell = *kind.iter().find(|cell| !self.cells.contains(cell))?;
        self.may_follow(step.cell, cell).then_some(Step { cell, ..step })
    }

    /// The step from `cell` in `direction`, unless it leaves the grid, crosses the trail, or would put
    /// an affix inside a word.
    fn step(&self, cell: Cell, direction: &'a Direction) -> Option<Step<'a>> {
        let (down, right) = direction.step();
        let row = cell.row.checked_add_signed(down).filter(|&row| row < self.rows)?;
        let column =
            cell.column.checked_add_signed(right).filter(|&c| c < self.puzzle.columns())?;
        let (from, cell) = (cell, Cell::new(row, column));
        match self.puzzle.rules() {
            _ if !self.may_follow(from, cell) => None,
            Rules::Line => Some(Step { cell, onward: std::slice::from_ref(direction) }),
            _ if self.cells.contains(&cell) => None,
            _ => Some(Step { cell, onward: self.directions }),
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
        self.kinds.is_empty()
            && self.cells.windows(2).all(|pair| {
                let back = (
                    pair[0].row as isize - pair[1].row as isize,
                    pair[0].column as isize - pair[1].column as isize,
                );
                self.directions.iter().any(|direction| direction.step() == back)
                    && self.may_follow(pair[1], pair[0])
            })
    }
}
