//! A board: its trees, its clues and the player's marks. Every value is a rectangle within the limit.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Cell, Error, Result};

/// What a cell shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tile {
    /// Nothing yet. Written `.`.
    #[default]
    Empty,
    /// A tree. Written `T`.
    Tree,
    /// A tent that the player has placed. Written `A`.
    Tent,
    /// The player's mark for "no tent here". Written `-`.
    Grass,
}

impl Tile {
    /// The character that stands for this tile in text and in JSON grids.
    pub const fn symbol(self) -> char {
        match self {
            Self::Empty => '.',
            Self::Tree => 'T',
            Self::Tent => 'A',
            Self::Grass => '-',
        }
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Empty => "empty",
            Self::Tree => "tree",
            Self::Tent => "tent",
            Self::Grass => "grass",
        })
    }
}

/// A row or a column, counted from zero. It prints counted from one, as people count.
///
/// In JSON it is `{"row": 0}` or `{"column": 0}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Line {
    /// The row with this many above it.
    Row(usize),
    /// The column with this many to its left.
    Column(usize),
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(index) => write!(f, "row {}", index.saturating_add(1)),
            Self::Column(index) => write!(f, "column {}", index.saturating_add(1)),
        }
    }
}

/// A Tents and Trees board: trees, clues (any may be hidden) and the player's marks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    row_clues: Vec<Option<usize>>,
    column_clues: Vec<Option<usize>>,
    /// In reading order.
    tiles: Vec<Tile>,
}

impl Puzzle {
    /// The most rows, and the most columns, that a board may have.
    pub const MAX_SIDE: usize = 250;

    /// A board with one clue for each row and column (`None` is a hidden one), and `tile(cell)` in
    /// each cell. It need not have a solution.
    ///
    /// # Errors
    /// [`Error::Size`] unless there are from 1 to [`MAX_SIDE`](Self::MAX_SIDE) rows and columns.
    pub fn new(
        row_clues: Vec<Option<usize>>,
        column_clues: Vec<Option<usize>>,
        tile: impl FnMut(Cell) -> Tile,
    ) -> Result<Self> {
        let (rows, columns) = (row_clues.len(), column_clues.len());
        Self::check_size(rows, columns)?;
        Ok(Self { row_clues, column_clues, tiles: Cell::all(rows, columns).map(tile).collect() })
    }

    pub(crate) fn check_size(rows: usize, columns: usize) -> Result<()> {
        let fits = |side| (1..=Self::MAX_SIDE).contains(&side);
        if fits(rows) && fits(columns) { Ok(()) } else { Err(Error::Size { rows, columns }) }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.row_clues.len()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.column_clues.len()
    }

    /// The number of tents in each row, from the top; `None` where it is hidden.
    pub fn row_clues(&self) -> &[Option<usize>] {
        &self.row_clues
    }

    /// The number of tents in each column, from the left; `None` where it is hidden.
    pub fn column_clues(&self) -> &[Option<usize>] {
        &self.column_clues
    }

    /// The clue of `line`, unless it is hidden or the line is not on the board.
    pub fn clue(&self, line: Line) -> Option<usize> {
        match line {
            Line::Row(row) => *self.row_clues.get(row)?,
            Line::Column(column) => *self.column_clues.get(column)?,
        }
    }

    /// What `cell` shows, if it is on the board.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        self.index(cell).map(|index| self.tiles[index])
    }

    /// Every cell with what it shows, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> + Clone {
        Cell::all(self.rows(), self.columns()).zip(self.tiles.iter().copied())
    }

    /// The cells that show `tile`, in reading order.
    pub fn cells_with(&self, tile: Tile) -> impl Iterator<Item = Cell> + Clone {
        self.tiles().filter(move |&(_, shown)| shown == tile).map(|(cell, _)| cell)
    }

    /// Changes what `cell` shows.
    ///
    /// # Errors
    /// [`Error::NoSuchCell`] if it is not on the board.
    pub fn set_tile(&mut self, cell: Cell, tile: Tile) -> Result<()> {
        let index = self.index(cell).ok_or(Error::NoSuchCell { cell })?;
        self.tiles[index] = tile;
        Ok(())
    }

    /// Changes the clue of `line`; `None` hides it.
    ///
    /// # Errors
    /// [`Error::NoSuchLine`] if it is not on the board.
    pub fn set_clue(&mut self, line: Line, clue: Option<usize>) -> Result<()> {
        let slot = match line {
            Line::Row(row) => self.row_clues.get_mut(row),
            Line::Column(column) => self.column_clues.get_mut(column),
        };
        *slot.ok_or(Error::NoSuchLine { line })? = clue;
        Ok(())
    }

    /// The board as it was before the player began.
    #[must_use]
    pub fn without_marks(&self) -> Self {
        let unmarked = |&tile| if tile == Tile::Tree { tile } else { Tile::Empty };
        Self {
            row_clues: self.row_clues.clone(),
            column_clues: self.column_clues.clone(),
            tiles: self.tiles.iter().map(unmarked).collect(),
        }
    }

    /// Each row as a string of symbols.
    pub(crate) fn grid(&self) -> Vec<String> {
        let symbols = |row: &[Tile]| row.iter().map(|tile| tile.symbol()).collect();
        self.tiles.chunks(self.columns()).map(symbols).collect()
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        (cell.row < self.rows() && cell.column < self.columns())
            .then(|| cell.row * self.columns() + cell.column)
    }
}
