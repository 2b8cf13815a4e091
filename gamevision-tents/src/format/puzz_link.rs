//! puzz.link URLs: `p?tents/W/H/`, the column clues, the row clues, then the trees.
//!
//! A clue is a hex digit, or `-` and two of them; `g` to `z` are 1 to 20 hidden clues. The trees are
//! in reading order, in base 36: `0` to `h` is a tree and 0 to 17 blanks; `i` to `z` is 1 to 18 blanks.

use super::scanner::Scanner;
use crate::puzzle::check_size;
use crate::{Error, Puzzle, Result, Tile};

/// The digits below this are clues, and the rest count hidden ones.
const FIRST_HIDDEN: usize = 16;
/// The digits below this start with a tree, and the rest count blanks.
const FIRST_BLANK: usize = 18;
const BASE: usize = 36;

/// What follows the game's name, if `line` holds such a URL.
pub(super) fn find(mut line: Scanner<'_>) -> Option<Scanner<'_>> {
    line.skip_past("?tents")?;
    let _is_in_a_mode = line.skip("_edit") || line.skip("_play");
    line.skip("/").then_some(line)
}

pub(super) fn parse(mut code: Scanner<'_>) -> Result<Puzzle> {
    // A variant's mark (`v:`), or a flag that changes the rules, would stand before the size.
    if code.peek().is_some_and(char::is_alphabetic) {
        return Err(code.error("this marks a variant, whose rules are not those of Tents"));
    }
    let mut side = |what| {
        let length = code.number_for(what)?;
        if code.skip("/") { Ok(length) } else { Err(code.expected("`/`")) }
    };
    let (columns, rows) = (side("the width")?, side("the height")?);
    check_size(rows, columns, Puzzle::MAX_SIDE)?;
    let mut clues = parse_clues(&mut code, columns + rows)?;
    let mut tiles = Vec::new();
    while tiles.len() < rows * columns {
        let digit = digit(&mut code, BASE, "more trees")?;
        tiles.push(if digit < FIRST_BLANK { Tile::Tree } else { Tile::Empty });
        tiles.resize(tiles.len() + digit % FIRST_BLANK, Tile::Empty);
    }
    code.skip("/");
    code.end()?;
    let row_clues = clues.split_off(columns);
    Puzzle::from_tiles(row_clues, clues, tiles)
}

fn parse_clues(code: &mut Scanner<'_>, count: usize) -> Result<Vec<Option<usize>>> {
    let mut clues = Vec::new();
    while clues.len() < count {
        let before = *code;
        if code.skip("-") {
            let mut hex = || digit(code, 16, "a hex digit");
            clues.push(Some(16 * hex()? + hex()?));
        } else if code.skip(".") {
            clues.push(None);
        } else {
            match digit(code, BASE, "more clues")? {
                clue @ ..FIRST_HIDDEN => clues.push(Some(clue)),
                run => clues.resize(clues.len() + run - FIRST_HIDDEN + 1, None),
            }
        }
        if clues.len() > count {
            return Err(before.error("the hidden clues run past the last row"));
        }
    }
    Ok(clues)
}

fn digit(code: &mut Scanner<'_>, base: usize, what: &str) -> Result<usize> {
    let digit = code.take(|symbol| symbol.to_digit(base as u32));
    digit.map(|digit| digit as usize).ok_or_else(|| code.expected(what))
}

fn symbol(digit: usize) -> char {
    char::from(b"0123456789abcdefghijklmnopqrstuvwxyz"[digit])
}

impl Puzzle {
    /// The URL that opens the puzzle on puzz.link. The player's marks are left out.
    ///
    /// # Errors
    /// [`Error::Unwritable`] if a clue is over 255, which no solvable puzzle's is.
    pub fn to_puzz_link(&self) -> Result<String> {
        let mut url = format!("https://puzz.link/p?tents/{}/{}/", self.columns(), self.rows());
        let lines: Vec<_> = self.columns_then_rows().collect();
        let runs = lines.chunk_by(|&a, &b| self.clue(a).or(self.clue(b)).is_none());
        for run in runs.flat_map(|run| run.chunks(BASE - FIRST_HIDDEN)) {
            match self.clue(run[0]) {
                None => url.push(symbol(FIRST_HIDDEN + run.len() - 1)),
                Some(clue @ ..FIRST_HIDDEN) => url.push(symbol(clue)),
                Some(clue @ ..=0xff) => url += &format!("-{clue:02x}"),
                Some(_) => return Err(Error::Unwritable { format: "a URL", line: run[0] }),
            }
        }
        let tiles = self.unmarked_tiles();
        let runs = tiles.chunk_by(|_, &next| next != Tile::Tree);
        for run in runs.flat_map(|run| run.chunks(FIRST_BLANK)) {
            let first = if run[0] == Tile::Tree { 0 } else { FIRST_BLANK };
            url.push(symbol(first + run.len() - 1));
        }
        Ok(url)
    }
}
