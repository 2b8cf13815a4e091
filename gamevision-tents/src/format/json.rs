//! JSON: `{"rows": [1, null], "cols": [1, 0], "grid": [".T", ".."]}`, bare or as `{"board": …}`.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::scanner::Scanner;
use crate::{Error, Puzzle, Result, Tile};

#[derive(Serialize, Deserialize)]
struct Board {
    rows: Vec<Option<usize>>,
    cols: Vec<Option<usize>>,
    grid: Vec<String>,
}

impl Board {
    fn into_puzzle(self) -> Result<Puzzle, String> {
        let Self { rows, cols, grid } = self;
        if grid.len() != rows.len() {
            return Err(format!("`grid` has {} rows, but `rows` has {}", grid.len(), rows.len()));
        }
        let mut tiles = Vec::new();
        for (number, row) in (1..).zip(&grid) {
            let (length, columns) = (row.chars().count(), cols.len());
            if length != columns {
                return Err(format!("row {number} has {length} cells, but `cols` has {columns}"));
            }
            for symbol in row.chars() {
                let unknown = || format!("row {number} has {symbol:?}: expected T, A, - or .");
                tiles.push(Tile::from_symbol(symbol).ok_or_else(unknown)?);
            }
        }
        Puzzle::from_tiles(rows, cols, tiles).map_err(|error| error.to_string())
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (rows, cols) = (self.row_clues().to_vec(), self.column_clues().to_vec());
        Board { rows, cols, grid: self.grid() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Board::deserialize(deserializer)?.into_puzzle().map_err(D::Error::custom)
    }
}

/// Parses the `lines` from the one that opens the object.
pub(super) fn parse<'a>(lines: impl Iterator<Item = Scanner<'a>>) -> Result<Puzzle> {
    #[derive(Deserialize)]
    struct Report {
        board: Option<Puzzle>,
    }

    // Each line keeps its number, so that errors point at the right one.
    let (mut source, mut first, mut last) = (String::new(), None, 1);
    for line in lines {
        source.extend(std::iter::repeat_n('\n', line.number() - last));
        source += line.rest();
        (first, last) = (first.or(Some(line.number())), line.number());
    }
    let parsed = serde_json::from_str(&source)
        .and_then(|Report { board }| board.map_or_else(|| serde_json::from_str(&source), Ok));
    parsed.map_err(|error| {
        let (line, byte) = (error.line(), error.column());
        let message = error.to_string();
        let reason = message.trim_end_matches(&format!(" at line {line} column {byte}")).to_owned();
        // An error about the object as a whole has no place, and is put where the object opens.
        let line = line.max(first.unwrap_or(1));
        let text = source.lines().nth(line - 1).unwrap_or_default();
        let column = text.char_indices().take_while(|&(offset, _)| offset < byte).count().max(1);
        Error::Syntax { line, column, reason }
    })
}
