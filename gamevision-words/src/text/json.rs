//! A puzzle in JSON: one character a cell, with longer tiles listed beside the grid.

use std::collections::HashMap;

use gamevision_core::Cell;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::row::letter_cells;
use crate::puzzle::REST;
use crate::{Bonus, Error, Pattern, Puzzle, Result, Rules};

#[derive(Serialize, Deserialize)]
struct Board {
    grid: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tiles: Vec<LongTile>,
    #[serde(default)]
    rules: Rules,
    #[serde(default)]
    words: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    blanks: Vec<Pattern>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    values: Vec<Vec<u32>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bonuses: Vec<PlacedBonus>,
}

#[derive(Serialize, Deserialize)]
struct PlacedBonus {
    cell: Cell,
    bonus: Bonus,
}

#[derive(Serialize, Deserialize)]
struct LongTile {
    cell: Cell,
    text: String,
}

impl From<&Puzzle> for Board {
    fn from(puzzle: &Puzzle) -> Self {
        let firsts = |tile: &str| tile.chars().find(|&own| own != REST);
        let grid = puzzle.tile_rows().map(|row| row.filter_map(firsts).collect()).collect();
        let tiles = Cell::all(puzzle.rows(), puzzle.columns())
            .zip(puzzle.tile_rows().flatten())
            .filter(|(_, tile)| tile.chars().nth(1).is_some())
            .map(|(cell, tile)| LongTile { cell, text: tile.to_owned() })
            .collect();
        let values = Vec::from_iter(puzzle.cells().map_while(|cell| puzzle.value(cell)));
        let placed = |cell| Some(PlacedBonus { cell, bonus: puzzle.bonus(cell)? });
        Self {
            grid,
            tiles,
            rules: puzzle.rules(),
            words: Some(puzzle.words().to_vec()),
            blanks: puzzle.blanks().to_vec(),
            values: values.chunks(puzzle.columns()).map(<[_]>::to_vec).collect(),
            bonuses: puzzle.cells().filter_map(placed).collect(),
        }
    }
}

impl TryFrom<Board> for Puzzle {
    type Error = Error;

    fn try_from(board: Board) -> Result<Self> {
        let long: &HashMap<_, _> = &board.tiles.iter().map(|t| (t.cell, &*t.text)).collect();
        let rows = board.grid.iter().enumerate().map(|(row, line)| {
            let whole = move |(column, first)| *long.get(&Cell::new(row, column)).unwrap_or(&first);
            letter_cells(line).enumerate().map(whole)
        });
        let puzzle = Self::from_rows(rows)?;
        if let Some(tile) = board.tiles.iter().find(|tile| puzzle.tile(tile.cell).is_none()) {
            return Err(Error::OutsideGrid { cell: tile.cell });
        }
        let puzzle = puzzle.with_blanks(board.blanks)?.with_values(board.values.concat())?;
        let with = |puzzle: Self, it: &PlacedBonus| puzzle.with_bonus(it.cell, Some(it.bonus));
        let puzzle = board.bonuses.iter().try_fold(puzzle, with)?;
        puzzle.with_rules(board.rules).with_words(board.words.unwrap_or_default())
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Board::from(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Board::deserialize(deserializer)?.try_into().map_err(de::Error::custom)
    }
}

/// Reads a board that stands bare, or under `"board"` as in the command's output.
pub(crate) fn parse(json: &str) -> Result<Puzzle> {
    #[derive(Deserialize)]
    struct Report {
        board: Option<Board>,
    }
    let refusal = |cause: serde_json::Error| Error::Json { reason: cause.to_string() };
    match serde_json::from_str::<Report>(json).map_err(refusal)?.board {
        Some(board) => board.try_into(),
        None => serde_json::from_str::<Board>(json).map_err(refusal)?.try_into(),
    }
}
