//! A place in a line of text, which moves forwards and can say where it is.

use crate::{Error, Result};

/// What a spreadsheet or a table puts between its cells.
pub(super) const DELIMITERS: [char; 7] = [',', ';', '\t', '|', '│', '┃', '║'];

/// Whether `symbol` only stands between things: a space, a delimiter, a quote, a list's bracket, or
/// an invisible part of an emoji.
pub(super) fn is_filler(symbol: char) -> bool {
    symbol.is_whitespace()
        || DELIMITERS.contains(&symbol)
        || matches!(symbol, '"' | '\'' | '`' | '[' | ']' | '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}')
}

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    number: usize,
    line: &'a str,
    /// The bytes that have been passed.
    offset: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(number: usize, line: &'a str) -> Self {
        Self { number, line, offset: 0 }
    }

    /// The number of the line, counted from one.
    pub(super) fn number(&self) -> usize {
        self.number
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.line[self.offset..]
    }

    /// The next character, in lower case.
    pub(super) fn peek(&self) -> Option<char> {
        self.rest().chars().next().map(|symbol| symbol.to_ascii_lowercase())
    }

    /// Passes the next character if `read` makes something of it.
    pub(super) fn take<T>(&mut self, read: impl FnOnce(char) -> Option<T>) -> Option<T> {
        let symbol = self.peek()?;
        read(symbol).inspect(|_| self.offset += symbol.len_utf8())
    }

    /// Passes `word`, which is ASCII, if it comes next in either case.
    pub(super) fn skip(&mut self, word: &str) -> bool {
        let next = self.rest().get(..word.len());
        let is_next = next.is_some_and(|next| next.eq_ignore_ascii_case(word));
        self.offset += if is_next { word.len() } else { 0 };
        is_next
    }

    /// Passes everything up to the end of the first `word`, which is ASCII, in either case.
    pub(super) fn skip_past(&mut self, word: &str) -> Option<()> {
        let mut windows = self.rest().as_bytes().windows(word.len());
        self.offset +=
            windows.position(|it| it.eq_ignore_ascii_case(word.as_bytes()))? + word.len();
        Some(())
    }

    /// Passes the characters that are `wanted`, and returns them.
    pub(super) fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|symbol| !wanted(symbol)).unwrap_or(rest.len());
        self.offset += length;
        &rest[..length]
    }

    /// Passes a whole number, which is `what` is expected here.
    pub(super) fn number_for(&mut self, what: &str) -> Result<usize> {
        let start = *self;
        match self.take_while(|symbol| symbol.is_ascii_digit()) {
            "" => Err(start.expected(what)),
            digits => digits.parse().map_err(|_| start.error("this number is too large")),
        }
    }

    /// The pieces of the rest of the line between each `separator`.
    pub(super) fn split(self, separator: &'a str) -> impl Iterator<Item = Self> + Clone {
        self.rest().split(separator).scan(self.offset, move |next, piece| {
            let (offset, end) = (*next, *next + piece.len());
            *next = end + separator.len();
            Some(Self { line: &self.line[..end], offset, ..self })
        })
    }

    /// Checks that a code ends here: at the end of the line, or where a sentence or a link goes on.
    pub(super) fn end(mut self) -> Result<()> {
        let gap = self.take_while(is_filler);
        let is_over = self.peek().is_none_or(|next| {
            "()>.!?&#".contains(next) || (next.is_alphabetic() && gap.ends_with(' '))
        });
        if is_over { Ok(()) } else { Err(self.expected("the end of the puzzle")) }
    }

    pub(super) fn expected(&self, what: &str) -> Error {
        self.error(match self.rest().chars().next() {
            Some(found) => format!("expected {what}, but found `{}`", found.escape_debug()),
            None => format!("expected {what}, but the line ends"),
        })
    }

    pub(super) fn error(&self, reason: impl Into<String>) -> Error {
        let column = self.line[..self.offset].chars().count() + 1;
        Error::Syntax { line: self.number, column, reason: reason.into() }
    }
}
