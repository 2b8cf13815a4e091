//! The text forms of a puzzle, told apart by their content.

mod json;
mod plain;
mod puzz_link;
mod pzpr_file;
mod scanner;
mod tatham;
mod tatham_copy;
mod tatham_save;

use std::str::FromStr;

use gamevision_core::text;

use self::scanner::Scanner;
use crate::{Error, Line, Puzzle, Result};

/// Enough of a text to tell its game by.
const SAMPLE_BYTES: usize = 32 << 10;

impl Puzzle {
    /// The most bytes of text that are parsed: room for the largest board's full report in JSON.
    pub const MAX_TEXT_BYTES: usize = crate::error::MAX_TEXT_BYTES;

    /// How much `source` looks like a Tents puzzle, from 0 to 1. One with a slip in it still does.
    pub fn text_likeness(source: &str) -> f32 {
        let sample = &source[..source.floor_char_boundary(SAMPLE_BYTES)];
        let copied = tatham_copy::as_plain(sample);
        let lines = content(copied.as_deref().unwrap_or(sample));
        let is_export = |line| {
            tatham_save::is_start(line) || pzpr_file::is_start(line) || find_code(line).is_some()
        };
        let has_clues = ["rows", "cols"].iter().any(|key| text::has_json_key(source, key));
        if has_clues || lines.clone().any(is_export) { 1.0 } else { plain::likeness(lines) }
    }

    /// The order of the clues in both one-line formats.
    fn columns_then_rows(&self) -> impl Iterator<Item = Line> + use<> {
        (0..self.columns()).map(Line::Column).chain((0..self.rows()).map(Line::Row))
    }
}

/// Reads plain text, JSON, a game ID, saved game or copied board of Simon Tatham's Tents, or a puzz.link URL or
/// file, after any title.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(source: &str) -> Result<Self> {
        if source.len() > Self::MAX_TEXT_BYTES {
            return Err(Error::LongText { bytes: source.len() });
        }
        let copied = tatham_copy::as_plain(source);
        let lines = content(copied.as_deref().unwrap_or(source));
        let from = |is_start: fn(Scanner<'_>) -> bool| {
            let mut rest = lines.clone().skip_while(move |&line| !is_start(line)).peekable();
            rest.peek().is_some().then_some(rest)
        };
        if let Some(lines) = from(tatham_save::is_start) {
            return tatham_save::parse(lines);
        }
        if let Some(lines) = from(pzpr_file::is_start) {
            return pzpr_file::parse(lines);
        }
        if let Some(lines) = from(|line| line.rest().trim_start().starts_with('{')) {
            return json::parse(lines.filter(|line| !text::is_markup(line.rest())));
        }
        let mut codes = lines.clone().filter_map(find_code);
        match (codes.next(), codes.next()) {
            (None, _) => plain::parse(lines),
            (Some((parse, code)), None) => parse(code),
            (_, Some((_, second))) => Err(second.error("a second puzzle: give one at a time")),
        }
    }
}

/// The lines that are neither blank nor comments.
fn content(source: &str) -> impl Iterator<Item = Scanner<'_>> + Clone {
    let lines = text::lines(source).filter(|(_, line)| !text::is_comment(line));
    lines.map(|(number, line)| Scanner::new(number, line))
}

type Parser = fn(Scanner<'_>) -> Result<Puzzle>;

/// Where a whole puzzle starts within `line`, and what reads it.
fn find_code(line: Scanner<'_>) -> Option<(Parser, Scanner<'_>)> {
    match puzz_link::find(line) {
        Some(code) => Some((puzz_link::parse, code)),
        None => Some((tatham::parse, tatham::find(line)?)),
    }
}
