//! The labelled lines that give a grid its patterns, values and bonuses.

use std::fmt;

use gamevision_core::Cell;

use super::row::is_separator;
use crate::error::excerpt;
use crate::puzzle::GAP;
use crate::{Error, Pattern, Puzzle, Result};

/// What follows each label.
#[derive(Default)]
pub(super) struct Extras<'a> {
    patterns: Option<&'a str>,
    values: Option<&'a str>,
    bonuses: Option<&'a str>,
}

impl<'a> Extras<'a> {
    /// Takes a line if it is one of them. Words after such a label are a title or a part of a list.
    pub(super) fn take(&mut self, key: &str, value: &'a str) -> bool {
        let has_digit = value.contains(|c: char| c.is_ascii_digit());
        let has_blank = value.trim_end_matches(['.', '?']).contains(['.', '?', '_', '*', '…'])
            || value.ends_with("..");
        let is_capitals = !value.trim().is_empty() && !value.contains(char::is_lowercase);
        let own = match key {
            "blanks" if has_digit || has_blank || is_capitals => &mut self.patterns,
            "patterns" | "pattern" | "lengths" if has_digit || has_blank => &mut self.patterns,
            "values" if value.trim_start().starts_with(|c: char| c.is_ascii_digit()) => {
                &mut self.values
            }
            "bonuses" if has_digit || has_blank => &mut self.bonuses,
            _ => return false,
        };
        *own = Some(value);
        true
    }

    pub(super) fn apply(&self, mut puzzle: Puzzle) -> Result<Puzzle> {
        let items =
            |text: &'a str| text.split(|c| c == '/' || is_separator(c)).filter(|it| !it.is_empty());
        if let Some(text) = self.patterns {
            puzzle = puzzle.with_blanks(Pattern::parse_list(text)?)?;
        }
        if let Some(text) = self.values {
            let value = |it: &str| it.parse().or(Err(Error::BadValue { text: excerpt(it) }));
            puzzle = puzzle.with_values(items(text).map(value).collect::<Result<Vec<_>>>()?)?;
        }
        if let Some(text) = self.bonuses {
            puzzle.check_one_each("bonuses", items(text).count())?;
            for (cell, name) in puzzle.cells().zip(items(text)).filter(|(_, name)| *name != GAP) {
                puzzle = puzzle.with_bonus(cell, Some(name.parse()?))?;
            }
        }
        Ok(puzzle)
    }
}

pub(super) fn write(puzzle: &Puzzle, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut line = |label, item: &dyn Fn(Cell) -> Option<String>| {
        if puzzle.cells().all(|cell| item(cell).is_none()) {
            return Ok(());
        }
        let items = Vec::from_iter(puzzle.cells().map(|cell| item(cell).unwrap_or(GAP.to_owned())));
        let rows = Vec::from_iter(items.chunks(puzzle.columns()).map(|row| row.join(" ")));
        writeln!(f, "{label}: {}", rows.join(" / "))
    };
    line("values", &|cell| Some(puzzle.value(cell)?.to_string()))?;
    line("bonuses", &|cell| Some(puzzle.bonus(cell)?.to_string()))?;
    match &Vec::from_iter(puzzle.blanks().iter().map(Pattern::to_string))[..] {
        [] => Ok(()),
        blanks => writeln!(f, "blanks: {}", blanks.join(", ")),
    }
}
