//! Splits one line into cells: at its separators if it has any, or else letter by letter.

use std::iter;

use crate::{Puzzle, letters};

/// What may stand between cells, in typed text or in a spreadsheet's export.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, ',' | ';' | '|' | '"' | '\'' | '│' | '┃' | '║' | '，' | '、' | '；')
}

/// A line that may be a row of the grid. Its cells are not yet checked.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    line: usize,
    text: &'a str,
    /// Whether a blank line stands above it.
    is_apart: bool,
}

impl<'a> Row<'a> {
    pub(super) fn new(line: usize, text: &'a str) -> Self {
        Self { line, text: text.trim_matches(is_separator), is_apart: false }
    }

    pub(super) fn apart(self, is_apart: bool) -> Self {
        Self { is_apart, ..self }
    }

    /// A row in the same place, with a part of the text.
    pub(super) fn with_text(self, text: &'a str) -> Self {
        Self::new(self.line, text).apart(self.is_apart)
    }

    pub(super) fn is_apart(&self) -> bool {
        self.is_apart
    }

    /// The number of cells, as far as one past the limit.
    pub(super) fn width(&self) -> usize {
        self.cells().take(Puzzle::MAX_SIDE + 1).count()
    }

    /// Whether the two are as wide, and written in the same way.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.is_separated() == other.is_separated() && self.width() == other.width()
    }

    pub(super) fn line(&self) -> usize {
        self.line
    }

    pub(super) fn text(&self) -> &'a str {
        self.text
    }

    pub(super) fn is_separated(&self) -> bool {
        self.text.contains(is_separator)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let separated = self.is_separated();
        // Boggle's `Qu` is one tile where its `u` is the row's only small letter.
        let has_qu = !self.text.split("Qu").any(|rest| rest.contains(char::is_lowercase));
        pieces(self.text, move |rest| match rest.strip_prefix('[') {
            _ if separated => rest.find(is_separator).unwrap_or(rest.len()),
            Some(inside) => inside.find(']').map_or(rest.len(), |end| end + "[]".len()),
            None if has_qu && rest.starts_with("Qu") => "Qu".len(),
            None => first_letter_length(rest),
        })
        .map(bare)
    }
}

/// A cell without its brackets, or Markdown's marks for bold.
fn bare(cell: &str) -> &str {
    let inside = |(open, close)| cell.strip_prefix(open)?.strip_suffix(close);
    [("[", "]"), ("**", "**")].into_iter().find_map(inside).unwrap_or(cell)
}

/// The cells of one row.
pub(crate) fn row_cells(line: &str) -> impl Iterator<Item = &str> {
    Row::new(0, line).cells()
}

/// Each letter of `line` with its marks.
pub(crate) fn letter_cells(line: &str) -> impl Iterator<Item = &str> {
    pieces(line, first_letter_length)
}

/// Cuts `text` into pieces whose lengths in bytes `length` tells, skipping separators.
fn pieces(mut text: &str, length: impl Fn(&str) -> usize) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        let rest = Some(text.trim_start_matches(is_separator)).filter(|rest| !rest.is_empty())?;
        let piece;
        (piece, text) = rest.split_at(length(rest));
        Some(piece)
    })
}

fn first_letter_length(text: &str) -> usize {
    let next = text.char_indices().skip(1).find(|&(_, c)| !letters::is_mark(c));
    next.map_or(text.len(), |(start, _)| start)
}
