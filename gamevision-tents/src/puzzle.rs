//! A board: its trees, its clues and the player's marks. Every value is a rectangle within the limit.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Cell, Error, Line, Result};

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

    /// The tile that `symbol` stands for, in either case.
    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        let tiles = [Self::Empty, Self::Tree, Self::Tent, Self::Grass];
        tiles.into_iter().find(|tile| tile.symbol().eq_ignore_ascii_case(&symbol))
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

/// A Tents and Trees board: trees, clues (any may be hidden) and the player's marks.
///
/// It parses from plain text, JSON, and what Simon Tatham's Tents and puzz.link export. It prints as
/// plain text.
///
/// ```
/// use gamevision_tents::{Cell, Puzzle, Tile};
///
/// let puzzle: Puzzle = "3x2:ad,1,0,0,1,0".parse()?;
/// assert_eq!(puzzle.tile(Cell::new(0, 1)), Some(Tile::Tree));
/// assert_eq!(puzzle.to_string(), "  1 0 0\n1 . T .\n0 . . .");
/// # Ok::<(), gamevision_tents::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    row_clues: Vec<Option<usize>>,
    column_clues: Vec<Option<usize>>,
    /// In reading order.
    tiles: Vec<Tile>,
}

impl Puzzle {
    /// The most rows, and the most columns, that a board may have.
    pub const MAX_SIDE: usize = 128;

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
        check_size(rows, columns, Self::MAX_SIDE)?;
        Ok(Self { row_clues, column_clues, tiles: Cell::all(rows, columns).map(tile).collect() })
    }

    /// Like [`Self::new`], from `tiles` in reading order. Any past the last cell are dropped.
    pub(crate) fn from_tiles(
        row_clues: Vec<Option<usize>>,
        column_clues: Vec<Option<usize>>,
        tiles: Vec<Tile>,
    ) -> Result<Self> {
        let mut tiles = tiles.into_iter();
        Self::new(row_clues, column_clues, |_| tiles.next().unwrap_or_default())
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
        let is_on_board = cell.row < self.rows() && cell.column < self.columns();
        is_on_board.then(|| self.tiles[self.index(cell)])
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
        self.tile(cell).ok_or(Error::NoSuchCell { cell })?;
        self.put(cell, tile);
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
        Self {
            row_clues: self.row_clues.clone(),
            column_clues: self.column_clues.clone(),
            tiles: self.unmarked_tiles(),
        }
    }

    pub(crate) fn unmarked_tiles(&self) -> Vec<Tile> {
        self.tiles.iter().map(|&tile| if tile == Tile::Tree { tile } else { Tile::Empty }).collect()
    }

    /// The tiles of each row, from the top.
    pub(crate) fn tile_rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.tiles.chunks(self.columns())
    }

    /// Each row as a string of symbols.
    pub(crate) fn grid(&self) -> Vec<String> {
        self.tile_rows().map(symbols).collect()
    }

    /// The rows from the top, and then the columns from the left.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Line> + use<> {
        (0..self.rows()).map(Line::Row).chain((0..self.columns()).map(Line::Column))
    }

    /// The cells of `line`, in order.
    pub(crate) fn cells_in(&self, line: Line) -> impl Iterator<Item = Cell> + Clone + use<> {
        let length = match line {
            Line::Row(_) => self.columns(),
            Line::Column(_) => self.rows(),
        };
        (0..length).map(move |along| match line {
            Line::Row(row) => Cell::new(row, along),
            Line::Column(column) => Cell::new(along, column),
        })
    }

    /// The up to eight cells that share an edge or a corner with `cell`.
    pub(crate) fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone + use<> {
        let near = |index: usize, length: usize| index.saturating_sub(1)..length.min(index + 2);
        let columns = near(cell.column, self.columns());
        near(cell.row, self.rows())
            .flat_map(move |row| columns.clone().map(move |column| Cell::new(row, column)))
            .filter(move |&other| other != cell)
    }

    /// The up to four cells that share an edge with `cell`.
    pub(crate) fn beside(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone + use<> {
        let (Cell { row, column }, rows, columns) = (cell, self.rows(), self.columns());
        let (above, before) = (row.wrapping_sub(1), column.wrapping_sub(1));
        let sides = [[above, column], [row, before], [row, column + 1], [row + 1, column]];
        sides.map(Cell::from).into_iter().filter(move |it| it.row < rows && it.column < columns)
    }

    pub(crate) fn is_tree(&self, cell: Cell) -> bool {
        self.tile(cell) == Some(Tile::Tree)
    }

    /// The number of cells.
    pub(crate) fn area(&self) -> usize {
        self.tiles.len()
    }

    /// Where `cell`, which must be on the board, comes in reading order.
    pub(crate) fn index(&self, cell: Cell) -> usize {
        cell.row * self.columns() + cell.column
    }

    /// Like [`Self::set_tile`], for a cell that is known to be on the board.
    pub(crate) fn put(&mut self, cell: Cell, tile: Tile) {
        let index = self.index(cell);
        self.tiles[index] = tile;
    }
}

pub(crate) fn check_size(rows: usize, columns: usize, limit: usize) -> Result<()> {
    let fits = |side| (1..=limit).contains(&side);
    if fits(rows) && fits(columns) { Ok(()) } else { Err(Error::Size { rows, columns, limit }) }
}

/// Whether two cells are the same, or share an edge or a corner: two tents can't stand so.
pub(crate) fn touch(a: Cell, b: Cell) -> bool {
    a.row.abs_diff(b.row) <= 1 && a.column.abs_diff(b.column) <= 1
}

pub(crate) fn symbols(row: &[Tile]) -> String {
    row.iter().map(|tile| tile.symbol()).collect()
}
