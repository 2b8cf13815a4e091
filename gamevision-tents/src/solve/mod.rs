//! Complete search: each tree picks a side, with propagation after every choice.

use gamevision_core::{Exhausted, Meter};

use crate::{Budget, Cause, Cell, Outcome, Puzzle, Solution, Tile};

impl Puzzle {
    /// Solves the puzzle within a default budget. The player's marks are ignored.
    pub fn solve(&self) -> Outcome {
        self.solve_within(&Budget::steps(1_000_000_000))
    }

    /// Solves the puzzle within `budget`. The player's marks are ignored.
    pub fn solve_within(&self, budget: &Budget) -> Outcome {
        let beside = |tree: Cell| {
            let sides = [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter();
            let cells = sides.map(|(down, right)| {
                Cell::new(
                    tree.row.wrapping_add_signed(down),
                    tree.column.wrapping_add_signed(right),
                )
            });
            cells.filter(|&cell| self.tile(cell).is_some_and(|tile| tile != Tile::Tree)).collect()
        };
        let mut found = Vec::new();
        let options = self.cells_with(Tile::Tree).map(beside).collect();
        let ended = self.search(options, &mut found, &mut budget.meter());
        let mut found = found.into_iter();
        match (found.next(), found.next(), ended) {
            (Some(solution), Some(other), _) => Outcome::Multiple { solution, other },
            (solution, _, Err(_)) => Outcome::Undecided { solution },
            (Some(solution), ..) => Outcome::Unique { solution },
            (None, ..) => Outcome::None { cause: Cause::Exhaustive },
        }
    }

    fn search(
        &self,
        mut options: Vec<Vec<Cell>>,
        found: &mut Vec<Solution>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Exhausted> {
        loop {
            let count = |options: &[Vec<Cell>]| options.iter().map(Vec::len).sum::<usize>();
            let before = count(&options);
            meter.spend(before as u64)?;
            self.keep_apart(&mut options);
            if !(meet(self.row_clues(), |cell| cell.row, &mut options)
                && meet(self.column_clues(), |cell| cell.column, &mut options))
            {
                return Ok(());
            }
            if count(&options) == before {
                break;
            }
        }
        let open = (0..options.len()).filter(|&tree| options[tree].len() > 1);
        let Some(tree) = open.min_by_key(|&tree| options[tree].len()) else {
            let solution = Solution::new(self, options.concat());
            if !found.contains(&solution) {
                found.push(solution);
            }
            return Ok(());
        };
        for &cell in &options[tree] {
            if found.len() < 2 {
                let mut options = options.clone();
                options[tree] = vec![cell];
                self.search(options, found, meter)?;
            }
        }
        Ok(())
    }

    fn keep_apart(&self, options: &mut [Vec<Cell>]) {
        let mut shade = vec![0; self.rows() * self.columns()];
        let touch =
            |a: &Cell, b: &Cell| a.row.abs_diff(b.row) < 2 && a.column.abs_diff(b.column) < 2;
        for cells in options.iter().filter(|cells| !cells.is_empty()) {
            for row in cells[0].row.saturating_sub(1)..self.rows().min(cells[0].row + 2) {
                let columns =
                    cells[0].column.saturating_sub(1)..self.columns().min(cells[0].column + 2);
                for column in columns {
                    let all = cells.iter().all(|cell| touch(cell, &Cell::new(row, column)));
                    shade[row * self.columns() + column] += usize::from(all);
                }
            }
        }
        for cells in options {
            let own = cells.clone();
            cells.retain(|cell| {
                let by_itself = usize::from(own.iter().all(|other| touch(cell, other)));
                shade[cell.row * self.columns() + cell.column] == by_itself
            });
        }
    }
}

/// Bounds the tents before each boundary between lines, and drops the options that break a bound.
fn meet(clues: &[Option<usize>], line: fn(&Cell) -> usize, options: &mut [Vec<Cell>]) -> bool {
    if options.iter().any(Vec::is_empty) {
        return false;
    }
    let mut spans = Vec::new();
    let (mut start, mut sum) = (0, 0_usize);
    for (index, clue) in clues.iter().enumerate() {
        match *clue {
            Some(clue) => {
                sum = sum.saturating_add(clue);
                spans.extend([(start..=index, sum), (index..=index, clue)]);
            }
            None => (start, sum) = (index + 1, 0),
        }
    }
    spans.into_iter().all(|(span, need)| {
        let inside = |cell: &Cell| span.contains(&line(cell));
        let must = options.iter().filter(|cells| cells.iter().all(inside)).count();
        let may = options.iter().filter(|cells| cells.iter().any(inside)).count();
        if need == must || need == may {
            for cells in options.iter_mut() {
                if cells.iter().any(inside) && !cells.iter().all(inside) {
                    cells.retain(|cell| inside(cell) == (need == may));
                }
            }
        }
        (must..=may).contains(&need)
    })
}
