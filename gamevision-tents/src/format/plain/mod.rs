//! Plain text: a line of column clues, then each row after its clue.
//!
//! Clues may also stand on the other sides, on both, or after `rows:` and `cols:`. Every list of
//! numbers around the board is gathered, and those of one direction must agree.

mod clues;
mod lines;
mod marks;
mod tokens;

use std::fmt;

pub(super) use self::lines::likeness;
use self::lines::{Lines, tally};
use self::tokens::{CELL, CLUE, Kind, Token, Tokens};
use super::scanner::Scanner;
use crate::{Error, Puzzle, Result, Tile};

pub(super) fn parse<'a>(lines: impl Iterator<Item = Scanner<'a>>) -> Result<Puzzle> {
    let Lines { title, row_clues, column_clues, board: mut rows } = Lines::sort(lines)?;
    rows.retain(|line| !line.tokens.is_empty());
    rows.iter_mut().for_each(Tokens::drop_corners);
    marks::find_empty_cells(&mut rows);
    let is_empty_cell = |token: &Token<'_>| token.kind == Kind::Tile(Tile::Empty);
    let has_blank_cells = !rows.iter().any(|row| row.tokens.iter().any(is_empty_cell));

    let mut headers = take_headers(&mut rows, has_blank_cells, column_clues.is_some());
    // Beside clues that stand by the board, `cols: 8` is its size.
    headers.extend(column_clues.filter(|line| headers.is_empty() || line.clues() > 1));
    let Some(header) = headers.last() else { return Err(no_header(title, rows.first())) };
    let Some(first_row) = rows.first() else {
        return Err(header.error("there are column clues, but no rows"));
    };
    let has_delimiters = header.has_delimiters;
    let width = Some(first_row.cells()).filter(|_| !has_blank_cells || !has_delimiters);
    let column_clues = clues::agree(&column_lists(headers, width, has_blank_cells)?)?;

    let mut board = Board::default();
    for row in &rows {
        let has_blanks = has_blank_cells && (row.has_delimiters || has_delimiters);
        board.add_row(row, column_clues.len(), has_blanks, row_clues.is_some())?;
    }
    if let Some(mut line) = row_clues.filter(|line| board.lists.is_empty() || line.clues() > 1) {
        let rows = board.tiles.len() / column_clues.len().max(1);
        line.part_digits(rows);
        if line.tokens.len() != rows {
            let count = line.tokens.len();
            return Err(line.error(format!("there are {count} row clues, but {rows} rows")));
        }
        board.lists.push(line.tokens);
    }
    Puzzle::from_tiles(clues::agree(&board.lists)?, column_clues, board.tiles)
}

/// Takes the lines of numbers above and below the rows out of `lines`.
fn take_headers<'a>(
    lines: &mut Vec<Tokens<'a>>,
    has_blank_cells: bool,
    is_labelled: bool,
) -> Vec<Tokens<'a>> {
    // Where cells may be blank, a row without trees is only its clue, on one side or on both.
    let fewest = if has_blank_cells { 3 } else { 1 };
    let is_header = |line: &&Tokens<'_>| line.cells() == 0 && line.clues() >= fewest;
    let above = lines.iter().take_while(is_header).count();
    let below = lines[above..].iter().rev().take_while(is_header).count();
    let mut headers: Vec<_> = lines.drain(..above).collect();
    headers.extend(lines.drain(lines.len() - below..));
    if headers.is_empty() && !is_labelled {
        let length =
            |line: Option<&Tokens<'_>>| line.filter(|it| it.cells() == 0).map(Tokens::clues);
        match [lines.first(), lines.last()].map(length) {
            [None, None] => {}
            [first, last] => {
                headers.push(lines.remove(if first >= last { 0 } else { lines.len() - 1 }));
            }
        }
    }
    headers
}

/// The numbers of each header. `width` is that of the rows, where they show it.
fn column_lists<'a>(
    mut headers: Vec<Tokens<'a>>,
    width: Option<usize>,
    has_blank_cells: bool,
) -> Result<Vec<Vec<Token<'a>>>> {
    for header in &mut headers {
        let blank = header.tokens.iter().find(|token| token.kind == Kind::Blank);
        if let Some(blank) = blank.filter(|_| has_blank_cells) {
            return Err(blank.place.error("a clue is blank: write ? for a hidden one"));
        }
        header.tokens.retain(|token| token.kind != Kind::Blank);
        width.into_iter().for_each(|width| header.part_digits(width));
    }
    // Numbers above the first list that fits are a title, or the board's size.
    let first = headers.iter().position(|header| Some(header.tokens.len()) == width).unwrap_or(0);
    let lists = headers.into_iter().skip(first).map(|header| header.tokens);
    Ok(lists.filter(|list| !list.is_empty()).collect())
}

/// What was taken for a `title` may be the column clues with a slip in them.
fn no_header(title: Option<Scanner<'_>>, first_row: Option<&Tokens<'_>>) -> Error {
    let missing = "expected a line of column clues above the rows";
    let is_mostly_clues = |&title: &Scanner<'_>| {
        let [cells, clues, others] = tally(title);
        clues >= cells + others
    };
    let slip = |title| match Tokens::new(title) {
        Ok(line) => line.tokens.iter().find(|it| it.is_cell()).map(|it| it.place.expected(CLUE)),
        Err(error) => Some(error),
    };
    (title.filter(is_mostly_clues).and_then(slip))
        .or_else(|| first_row.map(|row| row.error(missing)))
        .unwrap_or_else(|| title.unwrap_or(Scanner::new(1, "")).error("there is no puzzle here"))
}

/// The rows that have been read.
#[derive(Default)]
struct Board<'a> {
    tiles: Vec<Tile>,
    /// The numbers beside the rows: a list for each place at which they stand.
    lists: Vec<Vec<Token<'a>>>,
}

impl<'a> Board<'a> {
    /// If the row `has_blanks`, they are cells. If the clues are `labelled`, it needs none.
    fn add_row(
        &mut self,
        row: &Tokens<'a>,
        columns: usize,
        has_blanks: bool,
        labelled: bool,
    ) -> Result<()> {
        let tokens = &row.tokens[..];
        let (before, rest) = tokens.split_at(tokens.iter().take_while(|it| it.is_clue()).count());
        let (cells, after) =
            rest.split_at(rest.len() - rest.iter().rev().take_while(|it| it.is_clue()).count());
        let is_first = self.tiles.is_empty();
        let count = before.len() + after.len();
        if count == 0 && (!labelled || !self.lists.is_empty()) {
            return Err(row.error("this row has no clue: write ? for a hidden one"));
        }
        let mut tiles = Vec::new();
        for token in cells {
            match token.kind {
                Kind::Tile(tile) => tiles.push(tile),
                Kind::Blank => tiles.extend(has_blanks.then_some(Tile::Empty)),
                Kind::Clue(_) | Kind::Other(_) => return Err(token.place.expected(CELL)),
            }
        }
        let length = tiles.len();
        // A whole grid on one line, as a list of strings.
        let is_grid = count == 0 && is_first && length > 0 && length.is_multiple_of(columns);
        if !is_grid && (length > columns || (length < columns && !(has_blanks && count > 0))) {
            let reason =
                format!("this row has {length} cells, but there are {columns} column clues");
            return Err(row.error(reason));
        }
        if is_first {
            self.lists.resize(count, Vec::new());
        } else if count != self.lists.len() {
            let expected = self.lists.len();
            return Err(
                row.error(format!("this row has {count} numbers, but the first has {expected}"))
            );
        }
        self.lists.iter_mut().zip(before.iter().chain(after)).for_each(|(list, it)| list.push(*it));
        // The blanks at the end that is away from the clue were not kept as tokens.
        let missing = columns.saturating_sub(length);
        tiles.resize(length + missing, Tile::Empty);
        if before.is_empty() {
            tiles.rotate_right(missing);
        }
        self.tiles.append(&mut tiles);
        Ok(())
    }
}

/// Writes the plain text form, without a line ending after the last row.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [row_clues, column_clues] = [self.row_clues(), self.column_clues()].map(|clues| {
            let text = |clue: &Option<usize>| clue.map_or("?".to_owned(), |it| it.to_string());
            clues.iter().map(text).collect::<Vec<_>>()
        });
        let widest = |clues: &[String]| clues.iter().map(String::len).max().unwrap_or(1);
        let (margin, width) = (widest(&row_clues), widest(&column_clues));
        write!(f, "{:margin$}", "")?;
        column_clues.iter().try_for_each(|clue| write!(f, " {clue:>width$}"))?;
        for (clue, row) in row_clues.iter().zip(self.tile_rows()) {
            write!(f, "\n{clue:>margin$}")?;
            row.iter().try_for_each(|tile| write!(f, " {:>width$}", tile.symbol()))?;
        }
        Ok(())
    }
}
