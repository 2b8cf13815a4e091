//! The files that puzz.link saves: `pzprv3`, the game, the height, the width, and then a table whose
//! first row and column are the clues. In a URL, slashes stand for the line endings.
//!
//! `.` is an empty cell or a hidden clue, `1` a tree, `A` a tent and `-` grass. A clue that the player
//! has ticked off starts with `c`. What follows the table (links between cells, history) is not read.

use super::scanner::Scanner;
use crate::puzzle::check_size;
use crate::{Puzzle, Result, Tile};

const MARK: &str = "pzprv3";

pub(super) fn is_start(mut line: Scanner<'_>) -> bool {
    line.skip_past(MARK).is_some() && {
        line.take_while(|symbol| symbol == '.' || symbol.is_ascii_digit());
        matches!(line.peek(), None | Some('/'))
    }
}

/// Parses the `lines` from the one that opens the file.
pub(super) fn parse<'a>(mut lines: impl Iterator<Item = Scanner<'a>>) -> Result<Puzzle> {
    let mut start = lines.next().unwrap_or(Scanner::new(1, ""));
    start.skip_past(MARK);
    let mut fields = [start].into_iter().chain(lines).flat_map(|line| line.split("/")).skip(1);
    let mut field = || {
        let mut field = fields.next().ok_or_else(|| start.error("the file is cut off"))?;
        skip_spaces(&mut field);
        Ok::<_, crate::Error>(field)
    };
    let mut game = field()?;
    if !game.skip("tents") {
        return Err(game.error("this is a file of another puzzle than Tents"));
    }
    let (rows, columns) = (field()?.number_for("the height")?, field()?.number_for("the width")?);
    check_size(rows, columns, Puzzle::MAX_SIDE)?;
    let mut header = field()?;
    let _corner = clue(&mut header)?;
    let column_clues = (0..columns).map(|_| clue(&mut header)).collect::<Result<_>>()?;
    header.end()?;
    let (mut row_clues, mut tiles) = (Vec::new(), Vec::new());
    for _ in 0..rows {
        let mut row = field()?;
        row_clues.push(clue(&mut row)?);
        for _ in 0..columns {
            tiles.push(tile(&mut row)?);
        }
        row.end()?;
    }
    Puzzle::from_tiles(row_clues, column_clues, tiles)
}

fn clue(row: &mut Scanner<'_>) -> Result<Option<usize>> {
    row.skip("c");
    let clue = if row.skip(".") { None } else { Some(row.number_for("a clue")?) };
    skip_spaces(row);
    Ok(clue)
}

fn tile(row: &mut Scanner<'_>) -> Result<Tile> {
    let tile = row.take(|symbol| match symbol {
        '1' => Some(Tile::Tree),
        't' => None,
        _ => Tile::from_symbol(symbol),
    });
    let tile = tile.ok_or_else(|| row.expected("a cell (. 1 A -)"))?;
    skip_spaces(row);
    Ok(tile)
}

fn skip_spaces(row: &mut Scanner<'_>) {
    while row.skip("%20") || !row.take_while(char::is_whitespace).is_empty() {}
}
