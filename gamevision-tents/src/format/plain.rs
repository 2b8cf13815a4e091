//! Plain text: a line of column clues, then each row after its clue.
//!
//! Each line is cut into tokens, whatever stands between them. The column clues may also come last,
//! and a row's clue after it. A spreadsheet may leave its empty cells blank.

use std::fmt;

use super::scanner::{DELIMITERS, Scanner, is_filler};
use crate::{Error, Puzzle, Result, Tile};

/// A line is not read past this many tokens, nor a text past this many lines.
const MOST: usize = 4 * Puzzle::MAX_SIDE;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Clue(Option<usize>),
    Tile(Tile),
    /// A spreadsheet's cell with nothing in it.
    Blank,
}

#[derive(Clone, Copy)]
struct Token<'a> {
    kind: Kind,
    place: Scanner<'a>,
}

impl Token<'_> {
    fn clue(&self) -> Option<Option<usize>> {
        if let Kind::Clue(clue) = self.kind { Some(clue) } else { None }
    }
}

/// The tokens of a line, from the first to the last that is not blank. There is at least one.
struct Tokens<'a> {
    tokens: Vec<Token<'a>>,
    has_delimiters: bool,
}

impl<'a> Tokens<'a> {
    fn new(mut line: Scanner<'a>) -> Result<Self> {
        let has_delimiters = line.rest().contains(DELIMITERS);
        let mut tokens = Vec::new();
        loop {
            let place = line;
            let delimiters = line.take_while(is_filler).matches(DELIMITERS).count();
            if line.rest().is_empty() {
                return Ok(Self { tokens, has_delimiters });
            }
            let blanks = if tokens.is_empty() { 0 } else { delimiters.saturating_sub(1) };
            if tokens.len() + blanks >= MOST {
                return Err(line.error(too_many("columns")));
            }
            tokens.extend(std::iter::repeat_n(Token { kind: Kind::Blank, place }, blanks));
            let place = line;
            tokens.push(Token { kind: next_kind(&mut line)?, place });
        }
    }

    fn count(&self, wanted: impl Fn(Kind) -> bool) -> usize {
        self.tokens.iter().filter(|token| wanted(token.kind)).count()
    }

    /// How many clues there are, if there are no tiles.
    fn header_length(&self) -> Option<usize> {
        let has_tiles = self.count(|kind| matches!(kind, Kind::Tile(_))) > 0;
        (!has_tiles).then(|| self.count(|kind| kind != Kind::Blank))
    }

    fn error(&self, reason: impl Into<String>) -> Error {
        self.tokens[0].place.error(reason)
    }
}

fn next_kind(line: &mut Scanner<'_>) -> Result<Kind> {
    if line.skip("?") {
        Ok(Kind::Clue(None))
    } else if let Some(tile) = line.take(Tile::from_symbol) {
        Ok(Kind::Tile(tile))
    } else {
        Ok(Kind::Clue(Some(line.number_for("a clue (a number or ?) or a cell (. T A -)")?)))
    }
}

fn too_many(what: &str) -> String {
    format!("too many {what}: the limit is {}", Puzzle::MAX_SIDE)
}

/// How many characters of `line` may be part of a cell, of a clue, and of neither.
fn census(line: Scanner<'_>) -> [usize; 3] {
    let symbols = line.rest().chars().filter(|&symbol| !is_filler(symbol));
    let cells = symbols.clone().filter(|&symbol| Tile::from_symbol(symbol).is_some()).count();
    let clues = symbols.clone().filter(|&symbol| symbol.is_ascii_digit() || symbol == '?').count();
    [cells, clues, symbols.count() - cells - clues]
}

/// Whether `line` is neither clues nor a row, not even a row with a slip of the pen.
fn is_title(line: Scanner<'_>) -> bool {
    match census(line) {
        [_, 0, 0] => !line.rest().contains('.'),
        [_, _, 0] => false,
        [_, 0, _] => true,
        [cells, _, others] => cells == 0 || others > cells,
    }
}

pub(super) fn parse<'a>(lines: impl Iterator<Item = Scanner<'a>>) -> Result<Puzzle> {
    let mut lines = lines.filter(|line| !line.rest().chars().all(is_filler)).peekable();
    let title = std::iter::from_fn(|| lines.next_if(|&line| is_title(line))).last();
    let mut rows = lines.take(MOST).map(Tokens::new).collect::<Result<Vec<_>>>()?;
    if let Some(extra) = rows.get(MOST - 1) {
        return Err(extra.error(too_many("rows")));
    }
    let header = match [rows.first(), rows.last()].map(|line| line?.header_length()) {
        [None, None] => return Err(no_header(title, rows.first())),
        [first, last] => rows.remove(if first >= last { 0 } else { rows.len() - 1 }),
    };
    let has_blank_cells = rows.iter().all(|row| row.count(|it| it == Kind::Tile(Tile::Empty)) == 0);
    if let Some(blank) = header.tokens.iter().find(|it| has_blank_cells && it.kind == Kind::Blank) {
        return Err(blank.place.error("a clue is blank: write ? for a hidden one"));
    }
    let column_clues: Vec<_> = header.tokens.iter().filter_map(Token::clue).collect();
    if rows.is_empty() {
        return Err(header.error("there are column clues, but no rows"));
    }
    let (mut row_clues, mut tiles) = (Vec::new(), Vec::new());
    for row in &rows {
        let has_blanks = has_blank_cells && (row.has_delimiters || header.has_delimiters);
        row_clues.push(parse_row(row, column_clues.len(), has_blanks, &mut tiles)?);
    }
    Puzzle::from_tiles(row_clues, column_clues, tiles)
}

/// What was taken for a `title` may be the column clues with a slip in them.
fn no_header(title: Option<Scanner<'_>>, first_row: Option<&Tokens<'_>>) -> Error {
    let missing = "expected a line of column clues above the rows";
    let is_mostly_clues = |&title: &Scanner<'_>| {
        let [cells, clues, others] = census(title);
        clues >= cells + others
    };
    (title.filter(is_mostly_clues).and_then(|title| Tokens::new(title).err()))
        .or_else(|| first_row.map(|row| row.error(missing)))
        .unwrap_or_else(|| title.unwrap_or(Scanner::new(1, "")).error("there is no puzzle here"))
}

/// Appends the row's cells to `tiles`, and returns its clue. If it `has_blanks`, they are cells.
fn parse_row(
    row: &Tokens<'_>,
    columns: usize,
    has_blanks: bool,
    tiles: &mut Vec<Tile>,
) -> Result<Option<usize>> {
    let (clue, cells, is_clue_first) = match &row.tokens[..] {
        [Token { kind: Kind::Clue(clue), .. }, cells @ ..] => (clue, cells, true),
        [cells @ .., Token { kind: Kind::Clue(clue), .. }] => (clue, cells, false),
        _ => return Err(row.error("this row has no clue: write ? for a hidden one")),
    };
    let start = tiles.len();
    for token in cells {
        match token.kind {
            Kind::Tile(tile) => tiles.push(tile),
            Kind::Blank => tiles.extend(has_blanks.then_some(Tile::Empty)),
            Kind::Clue(_) => return Err(token.place.expected("a cell (. T A -)")),
        }
    }
    let length = tiles.len() - start;
    if length > columns || (length < columns && !has_blanks) {
        let reason = format!("this row has {length} cells, but there are {columns} column clues");
        return Err(row.error(reason));
    }
    // The blanks at the end that is away from the clue were not kept as tokens.
    tiles.resize(start + columns, Tile::Empty);
    if !is_clue_first {
        tiles[start..].rotate_right(columns - length);
    }
    Ok(*clue)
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
