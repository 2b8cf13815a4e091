//! Splits one line into cells: at its separators if it has any, or else letter by letter.

use std::iter;

use crate::letters;

/// What may stand between cells, in typed text or in a spreadsheet's export.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"')
}

/// A line that may be a row of the grid. Its cells are not yet checked.
pub(super) struct Row<'a> {
    line: usize,
    text: &'a str,
}

impl<'a> Row<'a> {
    pub(super) fn new(line: usize, text: &'a str) -> Self {
        Self { line, text: text.trim_matches(is_separator) }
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
        .map(|cell| cell.strip_prefix('[').and_then(|c| c.strip_suffix(']')).unwrap_or(cell))
    }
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
