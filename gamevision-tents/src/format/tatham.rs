//! Game IDs of Simon Tatham's Tents: `WxH:`, the trees, then the column clues and the row clues.
//!
//! The trees are in reading order. `_` is a tree; `a` to `y` are 1 to 25 blanks and then a tree; `z`
//! is 25 blanks alone. The last symbol places a tree just past the last cell.

use super::scanner::{Scanner, is_filler};
use crate::puzzle::check_size;
use crate::{Error, Line, Puzzle, Result, Tile};

const LONGEST_GAP: usize = 25;

/// The start of the game ID, if `line` holds one, or the address of one on the game's web page.
pub(super) fn find(mut line: Scanner<'_>) -> Option<Scanner<'_>> {
    if line.skip_past("tents.html#").is_some() {
        return Some(line);
    }
    line.take_while(is_filler);
    if is_start_of_id(line) {
        return Some(line);
    }
    while !line.rest().is_empty() {
        if has_trees_and_clue(line) {
            return Some(line);
        }
        line.take_while(|symbol| !is_filler(symbol));
        line.take_while(is_filler);
    }
    None
}

/// Whether both sides come next, and then something: an ID, even a broken one, or a seed.
fn is_start_of_id(mut code: Scanner<'_>) -> bool {
    let has_size = skip_digits(&mut code) && code.skip("x") && skip_digits(&mut code);
    code.take_while(|symbol| symbol.is_ascii_alphabetic());
    let has_code = [":", "%3a", "#", "%23"].iter().any(|mark| code.skip(mark));
    has_size && has_code && !code.peek().is_none_or(is_filler)
}

/// Whether an ID comes next, as far as its first clue. With one side, or within a sentence, less
/// might be a time of day or a row.
fn has_trees_and_clue(mut code: Scanner<'_>) -> bool {
    let has_size = skip_digits(&mut code);
    code.take_while(|symbol| symbol.is_ascii_alphanumeric());
    has_size
        && code.skip(":")
        && code.take_while(|symbol| symbol.is_ascii_alphabetic() || symbol == '_').len() > 1
        && code.skip(",")
        && skip_digits(&mut code)
}

fn skip_digits(code: &mut Scanner<'_>) -> bool {
    !code.take_while(|symbol| symbol.is_ascii_digit()).is_empty()
}

pub(super) fn parse(mut code: Scanner<'_>) -> Result<Puzzle> {
    let size = parse_size(&mut code)?;
    if !(code.skip(":") || code.skip("%3a")) {
        return Err(code.error("a random seed doesn't hold the board: copy the game ID instead"));
    }
    parse_description(code, size)
}

/// The rows and columns of `8x10dt`, or of a square's `8`.
pub(super) fn parse_size(code: &mut Scanner<'_>) -> Result<(usize, usize)> {
    let columns = code.number_for("the width")?;
    let rows = if code.skip("x") { code.number_for("the height")? } else { columns };
    check_size(rows, columns, Puzzle::MAX_SIDE)?;
    code.take_while(|symbol| symbol.is_ascii_alphabetic());
    Ok((rows, columns))
}

/// The trees and the clues.
pub(super) fn parse_description(
    mut code: Scanner<'_>,
    (rows, columns): (usize, usize),
) -> Result<Puzzle> {
    let tiles = parse_trees(&mut code, rows * columns)?;
    let mut clue = |line: Line| {
        if !code.skip("%2c") && code.take_while(is_filler).is_empty() {
            return Err(code.expected(&format!("a comma and the clue of {line}")));
        }
        code.number_for(&format!("the clue of {line}")).map(Some)
    };
    let column_clues = (0..columns).map(Line::Column).map(&mut clue).collect::<Result<_>>()?;
    let row_clues = (0..rows).map(Line::Row).map(&mut clue).collect::<Result<_>>()?;
    code.end()?;
    Puzzle::from_tiles(row_clues, column_clues, tiles)
}

fn parse_trees(code: &mut Scanner<'_>, area: usize) -> Result<Vec<Tile>> {
    let mut tiles = Vec::new();
    while tiles.len() <= area {
        let before = *code;
        let run = code.take(|symbol| match symbol {
            '_' => Some((0, true)),
            'a'..='y' => Some((symbol as usize - 'a' as usize + 1, true)),
            'z' => Some((LONGEST_GAP, false)),
            _ => None,
        });
        let (gap, has_tree) = run.ok_or_else(|| code.expected("more trees, as letters or `_`"))?;
        tiles.resize(tiles.len() + gap, Tile::Empty);
        if tiles.len() > area {
            return Err(before.error("the trees run past the end of the board"));
        }
        tiles.extend(has_tree.then_some(Tile::Tree));
    }
    Ok(tiles)
}

impl Puzzle {
    /// The fewest rows, and the fewest columns, of a game ID that Simon Tatham's Tents opens.
    pub const MIN_TATHAM_SIDE: usize = 4;

    /// The game ID for Simon Tatham's Tents. The player's marks are left out. A board with a side
    /// under [`MIN_TATHAM_SIDE`](Self::MIN_TATHAM_SIDE) has an ID too, which only this crate reads.
    ///
    /// # Errors
    /// [`Error::Unwritable`] if a clue is hidden, which that game doesn't allow.
    pub fn to_tatham_id(&self) -> Result<String> {
        let mut id = format!("{}x{}:", self.columns(), self.rows());
        let mut next = 0;
        for tree in self.cells_with(Tile::Tree).map(|tree| self.index(tree)).chain([self.area()]) {
            let mut gap = tree - next;
            while gap > LONGEST_GAP {
                id.push('z');
                gap -= LONGEST_GAP;
            }
            id.push(if gap == 0 { '_' } else { char::from(b'a' + gap as u8 - 1) });
            next = tree + 1;
        }
        for line in self.columns_then_rows() {
            let clue = self.clue(line).ok_or(Error::Unwritable { format: "a game ID", line })?;
            id += &format!(",{clue}");
        }
        Ok(id)
    }
}
