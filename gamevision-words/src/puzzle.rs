//! A grid of tiles with its rules and its list. Each distinct tile is stored once.

use std::collections::{BTreeMap, HashMap, HashSet};

use gamevision_core::Cell;

use crate::error::excerpt;
use crate::{Bonus, Error, Pattern, Result, Rules, letters};

/// The tile that stands for any one letter.
pub(crate) const WILDCARD: &str = "?";

/// A cell without a tile.
pub(crate) const GAP: &str = ".";

/// What stands between the readings of an either-or tile, as in `U/L`.
pub(crate) const OR: char = '/';

/// What stands for the rest of the word on a tile that may only start one, as `PRO-`, or end one, as `-ING`.
pub(crate) const REST: char = '-';

/// A grid of letters, the rules by which words run through it, and the words to find, if any.
///
/// It parses from plain text or JSON, and prints as plain text.
///
/// ```
/// use gamevision_words::{Puzzle, Rules};
///
/// let built = Puzzle::from_rows([["Qu", "I"], ["?", "T"]])?.with_rules(Rules::Path);
/// let built = built.with_words(["quit", "quite"])?;
/// assert_eq!(built, "rules: path\nQu I\n? T\nwords: quit, quite".parse()?);
/// assert!(built.solve().missing().is_empty());
/// # Ok::<(), gamevision_words::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    columns: usize,
    /// The distinct tiles, in the order in which they first appear.
    tiles: Vec<String>,
    /// For each cell in reading order, its place in `tiles`.
    cells: Vec<u32>,
    rules: Rules,
    words: Vec<String>,
    blanks: Vec<Pattern>,
    /// For each cell in reading order, or none.
    values: Vec<u32>,
    bonuses: BTreeMap<Cell, Bonus>,
}

impl Puzzle {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 2048;

    /// The most letters on one tile, or in one reading of an either-or tile. It is also the most
    /// readings of such a tile.
    pub const MAX_TILE_LENGTH: usize = 4;

    /// The most characters in a word.
    pub const MAX_WORD_LENGTH: usize = letters::MAX_WORD_LENGTH;

    /// The most words in a puzzle's list. A [`Dictionary`](crate::Dictionary) may have more.
    pub const MAX_WORDS: usize = 1_000_000;

    /// The most [blanks](Self::with_blanks).
    pub const MAX_BLANKS: usize = 64;

    /// A puzzle with [`Rules::Line`] and no list. A tile is one or more letters of any alphabet in
    /// either case, `U/L` for either of those, `PRO-` or `-ING` for the start or the end of a word,
    /// `?` or `*` for any one letter, or `.` for a cell
    /// without a tile.
    ///
    /// # Errors
    /// When there are no letters, a tile is none of those, the rows differ in length, or a side
    /// is above [`Self::MAX_SIDE`].
    pub fn from_rows(
        rows: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>,
    ) -> Result<Self> {
        let mut tiles = Tiles::default();
        let (mut cells, mut widths) = (Vec::new(), Vec::new());
        for (row, texts) in rows.into_iter().enumerate() {
            Error::check_limit("rows", row + 1, Self::MAX_SIDE)?;
            let start = cells.len();
            for (column, text) in texts.into_iter().enumerate() {
                Error::check_limit("columns", column + 1, Self::MAX_SIDE)?;
                cells.push(tiles.index(text.as_ref(), Cell::new(row, column))?);
            }
            widths.push(cells.len() - start);
        }
        let columns = usual_width(&widths);
        if let Some(row) = widths.iter().position(|&width| width != columns) {
            return Err(Error::RaggedRow { row, expected: columns, actual: widths[row] });
        }
        if tiles.distinct.iter().all(|tile| tile == GAP) {
            return Err(Error::EmptyGrid);
        }
        let (rules, words, blanks, values, bonuses) = Default::default();
        Ok(Self { columns, tiles: tiles.distinct, cells, rules, words, blanks, values, bonuses })
    }

    /// The same grid under other rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Sets the words to find. Case, spaces and punctuation don't matter, and repeats are dropped.
    /// With no words, the dictionary is searched.
    ///
    /// # Errors
    /// Past [`Self::MAX_WORD_LENGTH`] or [`Self::MAX_WORDS`].
    pub fn with_words(self, entries: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        let mut words = Vec::new();
        for entry in entries {
            words.push(letters::word(entry.as_ref())?);
            if words.len() == 2 * Self::MAX_WORDS {
                drop_repeats(&mut words)?;
            }
        }
        drop_repeats(&mut words)?;
        Ok(Self { words, ..self })
    }

    /// The same puzzle with one tile changed.
    ///
    /// # Errors
    /// When `cell` is outside the grid, or as [`Self::from_rows`].
    pub fn with_tile(self, cell: Cell, tile: &str) -> Result<Self> {
        self.tile(cell).ok_or(Error::OutsideGrid { cell })?;
        let rows = self.tile_rows().enumerate().map(|(row, tiles)| {
            let choose =
                move |(column, old)| if Cell::new(row, column) == cell { tile } else { old };
            tiles.enumerate().map(choose)
        });
        let Self { tiles, cells, .. } = Self::from_rows(rows)?;
        Ok(Self { tiles, cells, ..self })
    }

    /// Sets the blanks that the game shows for its answers. A dictionary word must fit one of them.
    /// Where [every tile is used](Rules::uses_every_tile), there is one word for each.
    ///
    /// # Errors
    /// Past [`Self::MAX_BLANKS`].
    pub fn with_blanks(self, blanks: impl IntoIterator<Item = Pattern>) -> Result<Self> {
        let blanks = Vec::from_iter(blanks.into_iter().take(Self::MAX_BLANKS + 1));
        Error::check_limit("blanks", blanks.len(), Self::MAX_BLANKS)?;
        Ok(Self { blanks, ..self })
    }

    /// Sets what each tile is worth before its bonus, in reading order. With none, tiles have no values.
    ///
    /// # Errors
    /// When there are some, but not one for each cell.
    pub fn with_values(self, values: impl IntoIterator<Item = u32>) -> Result<Self> {
        let values = Vec::from_iter(values);
        if !values.is_empty() {
            self.check_one_each("values", values.len())?;
        }
        Ok(Self { values, ..self })
    }

    /// Gives a tile a bonus, or takes it away.
    ///
    /// # Errors
    /// When `cell` is outside the grid.
    pub fn with_bonus(mut self, cell: Cell, bonus: Option<Bonus>) -> Result<Self> {
        self.tile(cell).ok_or(Error::OutsideGrid { cell })?;
        self.bonuses.remove(&cell);
        self.bonuses.extend(bonus.map(|bonus| (cell, bonus)));
        Ok(self)
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        Cell::all(self.rows(), self.columns)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// What a cell holds: upper-case letters, `U/L`, `?` or `.`. Outside the grid it is `None`.
    pub fn tile(&self, cell: Cell) -> Option<&str> {
        let inside = cell.row < self.rows() && cell.column < self.columns;
        inside.then(|| &*self.tiles[self.tile_index(cell)])
    }

    /// How words run through the grid.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The words to find, in upper case and without spaces. It is empty if there is no list.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// The blanks that the game shows for its answers.
    pub fn blanks(&self) -> &[Pattern] {
        &self.blanks
    }

    /// What a tile is worth before its bonus, if the tiles have values.
    pub fn value(&self, cell: Cell) -> Option<u32> {
        self.tile(cell)?;
        self.values.get(cell.row * self.columns + cell.column).copied()
    }

    /// A tile's bonus.
    pub fn bonus(&self, cell: Cell) -> Option<Bonus> {
        self.bonuses.get(&cell).copied()
    }

    /// What a word through these cells is worth: the sum of their values, each times its letter
    /// bonus, times every word bonus. A tile without a value is worth 1. It is `None` if no tile
    /// has a value or a bonus.
    pub fn points(&self, cells: &[Cell]) -> Option<u64> {
        let add = |(sum, factor): (u64, u64), &cell: &Cell| {
            let value = u64::from(self.value(cell).unwrap_or(1));
            match self.bonus(cell) {
                Some(Bonus::Letter(times)) => (sum + value * u64::from(times), factor),
                Some(Bonus::Word(times)) => (sum + value, factor.saturating_mul(times.into())),
                None => (sum + value, factor),
            }
        };
        let has_points = !(self.values.is_empty() && self.bonuses.is_empty());
        let (sum, factor) = has_points.then(|| cells.iter().fold((0, 1), add))?;
        Some(sum.saturating_mul(factor))
    }

    /// A cell's tile with its value and its bonus, as in `Q 10 3L`.
    pub fn describe(&self, cell: Cell) -> Option<String> {
        let value = self.value(cell).map(|value| format!(" {value}")).unwrap_or_default();
        let bonus = self.bonus(cell).map(|bonus| format!(" {bonus}")).unwrap_or_default();
        Some(format!("{}{value}{bonus}", self.tile(cell)?))
    }

    pub(crate) fn with_list_of(self, other: &Self) -> Self {
        Self { words: other.words.clone(), blanks: other.blanks.clone(), ..self }
    }

    pub(crate) fn check_one_each(&self, what: &'static str, actual: usize) -> Result<()> {
        let expected = self.cells.len();
        if actual == expected { Ok(()) } else { Err(Error::NotOneEach { what, expected, actual }) }
    }

    pub(crate) fn distinct_tiles(&self) -> &[String] {
        &self.tiles
    }

    /// The place in [`Self::distinct_tiles`] of a cell that is inside the grid.
    pub(crate) fn tile_index(&self, cell: Cell) -> usize {
        self.cells[cell.row * self.columns + cell.column] as usize
    }

    pub(crate) fn tile_rows(&self) -> impl Iterator<Item = impl Iterator<Item = &str>> {
        let tile = |&index: &u32| self.tiles[index as usize].as_str();
        self.cells.chunks(self.columns).map(move |row| row.iter().map(tile))
    }
}

/// Keeps the first of each word that is not empty, and checks how many are left.
fn drop_repeats(words: &mut Vec<String>) -> Result<()> {
    let mut seen = HashSet::with_capacity(words.len());
    let is_first: Vec<_> = words.iter().map(|word| !word.is_empty() && seen.insert(word)).collect();
    let mut is_first = is_first.into_iter();
    words.retain(|_| is_first.next() == Some(true));
    Error::check_limit("listed words", words.len(), Puzzle::MAX_WORDS)
}

/// The most frequent width; of equally frequent ones, the first.
pub(crate) fn usual_width(widths: &[usize]) -> usize {
    let mut counts = HashMap::new();
    for width in widths {
        *counts.entry(width).or_insert(0) += 1;
    }
    widths.iter().rev().max_by_key(|width| counts[width]).copied().unwrap_or(0)
}

/// Numbers the distinct tiles, checking each spelling only once.
#[derive(Default)]
struct Tiles {
    distinct: Vec<String>,
    indices: HashMap<String, u32>,
}

impl Tiles {
    fn index(&mut self, text: &str, cell: Cell) -> Result<u32> {
        if let Some(&index) = self.indices.get(text) {
            return Ok(index);
        }
        let tile = tile(text).ok_or_else(|| Error::BadTile { cell, text: excerpt(text) })?;
        let index = *self.indices.entry(tile).or_insert_with_key(|tile| {
            self.distinct.push(tile.clone());
            self.distinct.len() as u32 - 1
        });
        self.indices.insert(text.to_owned(), index);
        Ok(index)
    }
}

fn tile(text: &str) -> Option<String> {
    match text.trim() {
        WILDCARD | "*" => Some(WILDCARD.to_owned()),
        GAP => Some(GAP.to_owned()),
        text if text.contains(REST) => {
            let stem = text.strip_prefix(REST).or_else(|| text.strip_suffix(REST))?;
            // Beside one letter, a hyphen is more likely a bullet or a rule.
            reading(stem).filter(|stem| letters::length(stem) > 1).map(|_| letters::upper(text))
        }
        text if text.split(OR).nth(Puzzle::MAX_TILE_LENGTH).is_some() => None,
        text => {
            let readings = text.split(OR).map(reading).collect::<Option<Vec<_>>>()?;
            Some(readings.join(&OR.to_string()))
        }
    }
}

fn reading(text: &str) -> Option<String> {
    /// Room for each letter's marks.
    const MAX_BYTES: usize = 16 * Puzzle::MAX_TILE_LENGTH;
    if text.len() > MAX_BYTES || text.starts_with(letters::is_mark) {
        return None;
    }
    Some(letters::upper(text)).filter(|tile| {
        tile.chars().all(letters::is_letter)
            && (1..=Puzzle::MAX_TILE_LENGTH).contains(&letters::length(tile))
    })
}
