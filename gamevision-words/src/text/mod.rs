//! A puzzle as plain text: an optional title, one row a line, and `rules:` and `words:` lines.

mod dictionary;
mod extras;
mod glossary;
mod json;
mod list;
mod notes;
mod numbering;
mod one_line;
mod prose;
mod punctuation;
mod row;
mod sections;
mod title;
mod unlabelled;

use std::fmt;
use std::str::FromStr;

use gamevision_core::Cell;
use gamevision_core::text::{MAX_BYTES, as_json, has_json_key};

pub use self::list::parse_word_list;
use self::list::{entries, entries_of_line};
use self::row::Row;
pub(crate) use self::row::{letter_cells, row_cells};
use self::sections::Sections;
use crate::{Error, Puzzle, Result, Rules, letters};

/// Enough of a text to tell its game by.
const SAMPLE_BYTES: usize = 16 << 10;

/// The likeness of a grid of single letters. Other games' exports are more certain.
const LETTER_GRID: f32 = 0.9;

/// The likeness of any text but a message: letters are what a slip in it leaves.
const ANY_TEXT: f32 = 0.3;

impl Puzzle {
    /// Parses text whose `rules` are known, in place of any that it names. They help to read it:
    /// under [`Rules::Path`], sixteen letters on one line are a board of four by four.
    ///
    /// # Errors
    /// As `str::parse`.
    pub fn parse_with_rules(text: &str, rules: Rules) -> Result<Self> {
        parse(text, Some(rules))
    }

    /// How much `text` looks like a word search, from 0 to 1.
    pub fn text_likeness(text: &str) -> f32 {
        // Tents has a `grid` too, so its other keys must outweigh this.
        if has_json_key(text, "grid") {
            return LETTER_GRID;
        }
        let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
        let parsed = parse(sample, None).ok();
        if prose::is_message(sample, parsed.as_ref()) {
            return 0.0;
        }
        let Some(puzzle) = parsed else { return ANY_TEXT };
        let is_letter =
            |tile: &str| letters::length(tile) == 1 && tile.starts_with(letters::is_letter);
        let cells = Cell::all(puzzle.rows(), puzzle.columns());
        let letters = cells.filter(|&cell| puzzle.tile(cell).is_some_and(is_letter)).count();
        ANY_TEXT.max(LETTER_GRID * letters as f32 / (puzzle.rows() * puzzle.columns()) as f32)
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse(text, None)
    }
}

fn parse(text: &str, rules: Option<Rules>) -> Result<Puzzle> {
    Error::check_limit("bytes of text", text.len(), MAX_BYTES)?;
    if let Some(object) = as_json(text) {
        let puzzle = json::parse(&object)?;
        let rules = rules.unwrap_or(puzzle.rules());
        return Ok(puzzle.with_rules(rules));
    }
    let mut sections = Sections::of(text)?;
    sections.rules = rules.unwrap_or(sections.rules);
    std::mem::take(&mut sections.extras).apply(grid_and_list(sections)?)
}

fn grid_and_list(Sections { mut rows, rules, list, list_above, .. }: Sections) -> Result<Puzzle> {
    let columns = numbering::take_column_numbers(&mut rows);
    if list.is_empty()
        && let Some((above, below)) = unlabelled::start(&rows).map(|at| rows.split_at(at))
        && let Ok(grid) = grid(above.to_vec(), columns, rules)
        && let Some(puzzle) = unlabelled::with_list(grid, above, below)?
    {
        return Ok(puzzle);
    }
    let grid = grid(rows, columns, rules)?;
    if let Some(line) = list_above.filter(|_| list.is_empty()) {
        let listed = grid.clone().with_typed_words(entries_of_line(line))?;
        let is_title = listed.words().len() < 2 && listed.holds(listed.words()).is_empty();
        return Ok(if is_title { grid } else { listed });
    }
    grid.with_typed_words(entries(list.into_iter()))
}

/// The puzzle without its list. `columns` is how many were numbered.
fn grid(mut rows: Vec<Row<'_>>, columns: Option<usize>, rules: Rules) -> Result<Puzzle> {
    let may_be_square =
        is_played_on_squares(rules) && !rows.iter().any(|row| row.text().ends_with('/'));
    numbering::take_row_labels(&mut rows, columns);
    one_line::unfold(&mut rows)?;
    if title::is_title(&rows) {
        rows.remove(0);
    }
    let grid = Puzzle::from_rows(rows.iter().map(Row::cells));
    let grid = grid.map_err(|error| with_advice(error, &rows))?;
    let square = one_line::square(&grid).filter(|_| may_be_square);
    Ok(square.unwrap_or(grid).with_rules(rules))
}

fn is_played_on_squares(rules: Rules) -> bool {
    rules == Rules::Path || rules.uses_every_tile()
}

/// Says what else a ragged row might have been meant as, where its place suggests something.
fn with_advice(error: Error, rows: &[Row<'_>]) -> Error {
    let Error::RaggedRow { row, expected, actual } = error else { return error };
    let line = rows[row].line();
    let advice = match row.checked_sub(1) {
        None => "if it is a title, start it with `#`",
        Some(_) if rows[row].is_apart() => {
            "if the words to find start here, put `words:` before them"
        }
        Some(_) => return error,
    };
    Error::AmbiguousLine { line, row, expected, actual, advice }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rules() != Rules::default() {
            writeln!(f, "rules: {}", self.rules())?;
        }
        for row in self.tile_rows() {
            for (column, tile) in row.enumerate() {
                let space = if column == 0 { "" } else { " " };
                match letters::length(tile) {
                    1 => write!(f, "{space}{tile}")?,
                    _ => write!(f, "{space}[{tile}]")?,
                }
            }
            // The slash says that the row ends here, and is no square typed on one line.
            let is_folded = is_played_on_squares(self.rules()) && one_line::square(self).is_some();
            writeln!(f, "{}", if is_folded { " /" } else { "" })?;
        }
        extras::write(self, f)?;
        if !self.words().is_empty() {
            writeln!(f, "words: {}", self.words().join(", "))?;
        }
        Ok(())
    }
}
