//! The text forms of a puzzle, told apart by their content.

mod json;
mod plain;
mod puzz_link;
mod scanner;
mod tatham;

use std::str::FromStr;

use gamevision_core::text;

use self::scanner::Scanner;
use crate::{Error, Line, Puzzle, Result};

impl Puzzle {
    /// The most bytes of text that are parsed: room for the largest board's full report in JSON.
    pub const MAX_TEXT_BYTES: usize = 8 << 20;

    /// The order of the clues in both one-line formats.
    fn columns_then_rows(&self) -> impl Iterator<Item = Line> + use<> {
        (0..self.columns()).map(Line::Column).chain((0..self.rows()).map(Line::Row))
    }
}

/// Reads plain text, JSON, a Tatham game ID or a puzz.link URL, after any title.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(source: &str) -> Result<Self> {
        if source.len() > Self::MAX_TEXT_BYTES {
            return Err(Error::LongText { bytes: source.len() });
        }
        let lines = text::lines(source).map(|(number, line)| Scanner::new(number, line));
        let filled = lines.clone().filter(|line| !text::is_comment(line.rest()));
        if let Some(first) = filled.clone().find(|line| line.rest().trim_start().starts_with('{')) {
            return json::parse(lines.skip_while(|line| line.number() < first.number()));
        }
        let mut codes = filled.clone().filter_map(|line| {
            let parse: fn(Scanner<'_>) -> Result<Self> = puzz_link::parse;
            (puzz_link::find(line).map(|code| (parse, code)))
                .or_else(|| Some((tatham::parse, tatham::find(line)?)))
        });
        match (codes.next(), codes.next()) {
            (None, _) => plain::parse(filled),
            (Some((parse, code)), None) => parse(code),
            (_, Some((_, second))) => Err(second.error("a second puzzle: give one at a time")),
        }
    }
}
