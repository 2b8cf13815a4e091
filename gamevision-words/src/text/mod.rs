//! A puzzle as plain text: an optional title, one row a line, and `rules:` and `words:` lines.

mod list;
mod row;
mod title;

use std::fmt;
use std::str::FromStr;

use gamevision_core::text::{MAX_BYTES, is_comment, lines};

pub(crate) use self::list::entries;
pub use self::list::parse_word_list;
use self::row::Row;
pub(crate) use self::row::letter_cells;
use crate::{Error, Puzzle, Result, Rules, json, letters};

/// What people write above the words to find.
const LIST_HEADINGS: [&str; 5] = ["words", "word list", "word bank", "words to find", "find"];

/// Excel's line before a CSV file, without the separator that it names.
const SPREADSHEET_MARK: &str = "sep=";

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Error::check_limit("bytes of text", text.len(), MAX_BYTES)?;
        let start = text.trim_start_matches('\u{feff}').trim_start();
        if start.starts_with('{') {
            return json::parse(start);
        }
        let Sections { mut rows, rules, list } = Sections::of(text)?;
        if title::is_title(&rows) {
            rows.remove(0);
        }
        let grid = Self::from_rows(rows.iter().map(Row::cells));
        grid.map_err(|error| with_advice(error, &rows))?
            .with_rules(rules)
            .with_words(list.into_iter().flat_map(list::entries_of_line))
    }
}

/// The lines of a text, sorted by what they are for.
#[derive(Default)]
struct Sections<'a> {
    rows: Vec<Row<'a>>,
    rules: Rules,
    list: Vec<&'a str>,
}

impl<'a> Sections<'a> {
    fn of(text: &'a str) -> Result<Self> {
        let mut sections = Self::default();
        let mut in_list = false;
        for (number, line) in lines(text) {
            let line = line.trim_matches(row::is_separator);
            let (key, value) = line.split_once(':').unwrap_or_default();
            let is_key = |name: &str| key.trim().eq_ignore_ascii_case(name);
            if is_key("rules") {
                sections.rules = value.trim_matches(row::is_separator).parse()?;
            } else if !sections.rows.is_empty() && LIST_HEADINGS.into_iter().any(is_key) {
                in_list = true;
                sections.list.push(value);
            } else if in_list {
                sections.list.push(line);
                Error::check_limit("listed words", sections.list.len() - 1, Puzzle::MAX_WORDS)?;
            } else if !is_comment(line) && line != SPREADSHEET_MARK {
                sections.add_row(number, line)?;
            }
        }
        // Slashes part the rows of a grid that is all on one line. In a title they are just text.
        if let Some(last) = sections.rows.pop() {
            last.text().split('/').try_for_each(|part| sections.add_row(last.line(), part))?;
        }
        Ok(sections)
    }

    fn add_row(&mut self, line: usize, text: &'a str) -> Result<()> {
        if !text.is_empty() {
            // One more than the limit may stand here, for a title.
            Error::check_limit("rows", self.rows.len(), Puzzle::MAX_SIDE)?;
            self.rows.push(Row::new(line, text));
        }
        Ok(())
    }
}

/// Says what else a ragged row might have been meant as, where its place suggests something.
fn with_advice(error: Error, rows: &[Row<'_>]) -> Error {
    let Error::RaggedRow { row, expected, actual } = error else { return error };
    let line = rows[row].line();
    let advice = match row.checked_sub(1) {
        None => "if it is a title, start it with `#`",
        Some(above) if rows[above].line() + 1 < line => {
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
            writeln!(f)?;
        }
        if !self.words().is_empty() {
            writeln!(f, "words: {}", self.words().join(", "))?;
        }
        Ok(())
    }
}
