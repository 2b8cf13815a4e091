//! What a board shows, and random boards made by planting tents and giving each a tree.

use fastrand::Rng;

/// The part of the cells that hold a tent in published puzzles.
const DENSITY: f32 = 0.19;

/// A board as it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// The clue of each row, unless it is hidden.
    pub row_clues: Vec<Option<usize>>,
    /// The clue of each column, unless it is hidden.
    pub column_clues: Vec<Option<usize>>,
    /// The cells, row by row: `T` a tree, `A` a tent, `-` grass and `.` empty.
    pub grid: Vec<Vec<char>>,
    /// The row and column of each tent of a solution, if the board was planted.
    pub planted: Vec<(usize, usize)>,
}

impl Board {
    /// A board from its clues and a string for each row.
    pub fn new(
        row_clues: &[Option<usize>],
        column_clues: &[Option<usize>],
        grid: &[impl AsRef<str>],
    ) -> Self {
        Self {
            row_clues: row_clues.to_vec(),
            column_clues: column_clues.to_vec(),
            grid: grid.iter().map(|row| row.as_ref().chars().collect()).collect(),
            planted: Vec::new(),
        }
    }

    /// A fresh board that has a solution, and perhaps several.
    pub fn planted(rows: usize, columns: usize, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut grid = vec![vec!['.'; columns]; rows];
        let mut planted: Vec<(usize, usize)> = Vec::new();
        let mut cells: Vec<_> =
            (0..rows * columns).map(|at| (at / columns, at % columns)).collect();
        rng.shuffle(&mut cells);
        for (row, column) in cells {
            let touches =
                |&(r, c): &(usize, usize)| r.abs_diff(row) <= 1 && c.abs_diff(column) <= 1;
            let is_full = planted.len() as f32 >= DENSITY * (rows * columns) as f32;
            if is_full || grid[row][column] != '.' || planted.iter().any(touches) {
                continue;
            }
            let steps = [(0, 1), (1, 0), (0, -1), (-1, 0)];
            let beside =
                steps.map(|(r, c)| (row.wrapping_add_signed(r), column.wrapping_add_signed(c)));
            let is_free = |&(r, c): &(usize, usize)| r < rows && c < columns && grid[r][c] == '.';
            if let Some((r, c)) = rng.choice(beside.into_iter().filter(is_free).collect::<Vec<_>>())
            {
                grid[r][c] = 'T';
                planted.push((row, column));
            }
        }
        let in_row = |row| Some(planted.iter().filter(|tent| tent.0 == row).count());
        let in_column = |column| Some(planted.iter().filter(|tent| tent.1 == column).count());
        let (row_clues, column_clues) =
            ((0..rows).map(in_row).collect(), (0..columns).map(in_column).collect());
        Self { row_clues, column_clues, grid, planted }
    }

    /// The board with about this part of its cells marked by the planted solution, and then up
    /// to `mistakes` wrong tents.
    #[must_use]
    pub fn played(mut self, part: f32, mistakes: usize, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        for (row, cells) in self.grid.iter_mut().enumerate() {
            for (column, cell) in cells.iter_mut().enumerate() {
                if *cell == '.' && rng.f32() < part {
                    *cell = if self.planted.contains(&(row, column)) { 'A' } else { '-' };
                }
            }
        }
        for _ in 0..mistakes {
            let (row, column) = (rng.usize(..self.rows()), rng.usize(..self.columns()));
            if self.grid[row][column] != 'T' {
                self.grid[row][column] = 'A';
            }
        }
        self
    }

    /// The board with about this part of its clues hidden, but never all of one side.
    #[must_use]
    pub fn hiding(mut self, part: f32, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        for clues in [&mut self.row_clues, &mut self.column_clues] {
            let mut order: Vec<_> = (0..clues.len()).collect();
            rng.shuffle(&mut order);
            let hidden = ((part * clues.len() as f32).round() as usize).min(clues.len() - 1);
            order[..hidden].iter().for_each(|&line| clues[line] = None);
        }
        self
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.row_clues.len()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.column_clues.len()
    }

    /// A string for each row.
    pub fn row_strings(&self) -> Vec<String> {
        self.grid.iter().map(String::from_iter).collect()
    }
}
