//! The text forms of a puzzle.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Puzzle, Tile};

#[derive(Serialize, Deserialize)]
struct Board {
    rows: Vec<Option<usize>>,
    cols: Vec<Option<usize>>,
    grid: Vec<String>,
}

impl Serialize for Puzzle {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (rows, cols) = (self.row_clues().to_vec(), self.column_clues().to_vec());
        Board { rows, cols, grid: self.grid() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Board { rows, cols, grid } = Board::deserialize(deserializer)?;
        Self::new(rows, cols, |cell| {
            match grid.get(cell.row).and_then(|row| row.as_bytes().get(cell.column)) {
                Some(b'T') => Tile::Tree,
                Some(b'A') => Tile::Tent,
                Some(b'-') => Tile::Grass,
                _ => Tile::Empty,
            }
        })
        .map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clue = |clue: &Option<usize>| clue.map_or("?".to_owned(), |clue| clue.to_string());
        write!(f, "  ")?;
        self.column_clues().iter().try_for_each(|c| write!(f, " {:>2}", clue(c)))?;
        for (row, c) in self.grid().iter().zip(self.row_clues()) {
            write!(f, "\n{:>2}", clue(c))?;
            row.chars().try_for_each(|symbol| write!(f, " {symbol:>2}"))?;
        }
        Ok(())
    }
}
