//! Sorts the lines of a text into rows, rules and the words to find, by their labels.

use gamevision_core::text::{is_comment, is_markup, lines};

use super::extras::Extras;
use super::punctuation::{COLONS, Line, plain};
use super::row::{Row, is_separator};
use super::{notes, title};
use crate::letters::is_letter;
use crate::puzzle::{OR, REST};
use crate::{Error, Puzzle, Result, Rules};

/// What people write before the words to find.
const LIST_HEADINGS: [&str; 8] = [
    "words",
    "word list",
    "wordlist",
    "word bank",
    "words to find",
    "find",
    "find these words",
    "hidden words",
];

/// What people write before the rows.
const GRID_HEADINGS: [&str; 4] = ["grid", "board", "letters", "rows"];

/// Excel's line before a CSV file, without the separator that it names.
const SPREADSHEET_MARK: &str = "sep=";

/// A title and a line of column numbers on either side may stand among the rows.
const SPARE_ROWS: usize = 3;

#[derive(Default)]
pub(super) struct Sections<'a> {
    /// They may begin with a title, and end with a list that has no heading.
    pub(super) rows: Vec<Row<'a>>,
    pub(super) rules: Rules,
    pub(super) extras: Extras<'a>,
    /// The lines of the list below the grid.
    pub(super) list: Vec<Line<'a>>,
    /// What follows a list's heading above the grid: the words to find, or the rest of a title.
    pub(super) list_above: Option<&'a str>,
}

impl<'a> Sections<'a> {
    pub(super) fn of(text: &'a str) -> Result<Self> {
        let mut sections = Self::default();
        let (mut lines, mut last_number, mut is_apart) = (lines(text), 0, false);
        let mut is_in_appendix = false;
        while let Some((number, whole)) = lines.next() {
            let line = whole.trim_matches(is_separator);
            let (key, value) = labelled(line);
            is_apart |= number > last_number + 1 || line.is_empty();
            last_number = number;
            if key == "rules" {
                sections.rules = value.trim_matches(is_separator).parse()?;
            } else if !is_in_appendix && sections.extras.take(&key, value) {
                // They are parsed once there is a grid.
            } else if sections.rows.len() > 1 && notes::starts_appendix(line, false) {
                is_in_appendix = true;
            } else if is_in_appendix
                && !(sections.list.is_empty() && LIST_HEADINGS.contains(&&*key))
            {
                // Only a list that has yet to come ends the notes.
            } else if is_markup(whole) {
                // A table's rule stands between two rows of one grid, but a fence ends it.
                is_apart |= line.starts_with(['`', '~']) || !whole.contains(['|', '+', '┼']);
            } else if LIST_HEADINGS.contains(&&*key) && sections.is_above_grid(value, lines.clone())
            {
                sections.list_above = Some(value);
            } else if sections.is_list_heading(&key, line) {
                is_in_appendix = false;
                sections.list.push((number, value));
            } else if !sections.list.is_empty() {
                sections.list.push((number, line));
                Error::check_limit("listed words", sections.list.len() - 1, Puzzle::MAX_WORDS)?;
            } else if !is_comment(line) && line != SPREADSHEET_MARK {
                let is_named = GRID_HEADINGS.contains(&&*key) && is_rows(value);
                for text in items(if is_named { value } else { line }) {
                    sections.add_row(Row::new(number, text).apart(is_apart))?;
                    is_apart = false;
                }
            }
        }
        Ok(sections)
    }

    fn add_row(&mut self, row: Row<'a>) -> Result<()> {
        self.rows.push(row);
        Error::check_limit("rows", self.rows.len().saturating_sub(SPARE_ROWS), Puzzle::MAX_SIDE)
    }

    /// Whether the grid is still to come after a list on one line, with at most a title before it.
    fn is_above_grid(&self, list: &str, below: impl Iterator<Item = (usize, &'a str)>) -> bool {
        let [title] = self.rows[..] else { return self.rows.is_empty() };
        let mut below = below.map(|(number, line)| Row::new(number, line));
        self.list.is_empty()
            && list.split(is_separator).filter(|word| !word.is_empty()).nth(1).is_some()
            && !title.text().contains('/')
            && (!title.is_separated() || title::is_phrase(&title))
            && below.next().zip(below.next()).is_some_and(|(first, second)| {
                first.is_like(&second) && title::is_title(&[title, first, second])
            })
    }

    /// A heading needs no colon where it can't be a row.
    fn is_list_heading(&self, key: &str, line: &str) -> bool {
        let Some(last) = self.rows.last() else { return false };
        LIST_HEADINGS.contains(&key)
            || (self.rows.len() > 1 && key.split(' ').any(|word| matches!(word, "words" | "find")))
            || (LIST_HEADINGS.contains(&&*plain(line)) && !last.is_like(&Row::new(0, line)))
    }
}

/// What stands before a colon or an equals sign, and what after. Both are empty without one.
fn labelled(line: &str) -> (String, &str) {
    let (key, value) = line.split_once(COLONS).unwrap_or_default();
    (if is_comment(line) && !value.is_empty() { String::new() } else { plain(key) }, value)
}

/// Whether what follows `grid:` is the grid or leads to it, and is not the rest of a title.
fn is_rows(value: &str) -> bool {
    let value = value.trim();
    value.is_empty() || value.starts_with('[') || value.contains('/')
}

/// The rows on a line: one, unless it is a program's list, such as `[["A", "B"], ["C", "D"]]`.
fn items(line: &str) -> impl Iterator<Item = &str> {
    let line = line.trim_matches(is_separator);
    // A tile in brackets, `[QU]` or `[U/L]`, holds nothing else.
    let is_list = match line.strip_prefix('[') {
        Some(rest) => {
            !rest.trim_start_matches(|c| is_letter(c) || c == OR || c == REST).starts_with(']')
        }
        None => line.starts_with(']') || (line.ends_with(']') && !line.contains('[')),
    };
    let is_tile = line.starts_with("[?]") || line.starts_with("[*]") || line.starts_with("[.]");
    (line.split(move |c| is_list && !is_tile && matches!(c, '[' | ']')))
        .filter(|item| !item.chars().all(is_separator))
}
