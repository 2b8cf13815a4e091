//! Sorts the lines of a text into titles, labelled clues, and the board itself.

use gamevision_core::text::is_markup;

use super::tokens::{self, Kind, MOST, Token, Tokens, too_many};
use crate::format::scanner::{Scanner, is_filler};
use crate::{Result, Tile};

/// What a name before `:` or `=` says that its line holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Rows,
    Columns,
    Grid,
}

#[derive(Default)]
pub(super) struct Lines<'a> {
    /// The last line above the board.
    pub(super) title: Option<Scanner<'a>>,
    pub(super) row_clues: Option<Tokens<'a>>,
    pub(super) column_clues: Option<Tokens<'a>>,
    /// The rows, and any lines of clues above and below them.
    pub(super) board: Vec<Tokens<'a>>,
}

impl<'a> Lines<'a> {
    pub(super) fn sort(lines: impl Iterator<Item = Scanner<'a>>) -> Result<Self> {
        let mut sorted = Self::default();
        let mut lines = lines.flat_map(|line| line.split("],").take(MOST)).peekable();
        while let Some(mut line) = lines.next() {
            let label = take_label(&mut line);
            if line.rest().chars().all(is_filler) || sorted.is_markup(line) {
                continue;
            }
            match label {
                Some(Label::Rows) if !is_title(line) => sorted.row_clues = Some(Tokens::new(line)?),
                Some(Label::Columns) if !is_title(line) => {
                    sorted.column_clues = Some(Tokens::new(line)?);
                }
                _ if sorted.board.is_empty() && is_title(line) => sorted.title = Some(line),
                _ if is_sentence(line) && lines.peek().is_none() => {}
                _ if sorted.board.len() == MOST => return Err(line.error(too_many("rows"))),
                _ => sorted.board.push(Tokens::new(line)?),
            }
        }
        Ok(sorted)
    }

    /// Dashes are a rule, unless the rows have no clues beside them and this is as long as one.
    fn is_markup(&self, line: Scanner<'_>) -> bool {
        let [cells, _, others] = tally(line);
        let is_row = |clues: &Tokens<'_>| others == 0 && cells == clues.clues();
        is_markup(line.rest())
            && !(self.row_clues.is_some() && self.column_clues.as_ref().is_some_and(is_row))
    }
}

/// Passes a label such as `rows:` or `column_clues =`.
fn take_label(line: &mut Scanner<'_>) -> Option<Label> {
    let mut rest = *line;
    let name = rest.take_while(|symbol| symbol.is_alphabetic() || "_ \t\"*".contains(symbol));
    let name = name.to_ascii_lowercase();
    let label = match name.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty())? {
        "row" | "rows" => Label::Rows,
        "col" | "cols" | "column" | "columns" => Label::Columns,
        "grid" | "board" => Label::Grid,
        _ => return None,
    };
    if !rest.skip(":") && !rest.skip("=") {
        return None;
    }
    *line = rest;
    Some(label)
}

/// How many characters of `line` are cells, parts of clues, and neither.
pub(super) fn tally(line: Scanner<'_>) -> [usize; 3] {
    let mut counts = [0; 3];
    for symbol in line.rest().replace("None", "?").replace("null", "?").replace("**", "").chars() {
        match tokens::mark(symbol.to_ascii_lowercase()) {
            _ if is_filler(symbol) => {}
            Some(Kind::Tile(_)) => counts[0] += 1,
            _ if symbol.is_ascii_digit() || symbol == '?' => counts[1] += 1,
            _ => counts[2] += 1,
        }
    }
    counts
}

/// Whether `line` is neither clues nor a row, not even a row with a slip of the pen.
fn is_title(line: Scanner<'_>) -> bool {
    let is_title = match tally(line) {
        [_, 0, 0] => line.rest().chars().all(|c| c.is_ascii_alphabetic() || is_filler(c)),
        [_, _, 0] => false,
        [_, 0, _] => true,
        [cells, _, others] => cells == 0 || others > cells,
    };
    is_title && !is_drawn_otherwise(line)
}

/// Whether `line` is a row such as `o T o`, or clues after a corner such as `x`. `8x8` and `***`
/// are neither.
fn is_drawn_otherwise(line: Scanner<'_>) -> bool {
    let has_letters = line.rest().contains(char::is_alphabetic);
    Tokens::new(line).is_ok_and(|line| {
        let is_other = |kind| matches!(kind, Kind::Other(_));
        let others = line.tokens.iter().filter(|token| is_other(token.kind)).count();
        let has_tree = line.tokens.iter().any(|token| token.kind == Kind::Tile(Tile::Tree));
        let has_many_clues = line.clues() > 2 || line.tokens.iter().any(Token::is_run_of_clues);
        let is_row = others > 1 && (line.clues() > 0 || has_letters);
        is_row || (others > 0 && (has_tree || has_many_clues))
    })
}

/// Whether `line` has words enough that it can't be a row: a remark under the board.
fn is_sentence(line: Scanner<'_>) -> bool {
    let is_word = |word: &&str| {
        word.chars().filter(|c| tokens::mark(c.to_ascii_lowercase()).is_none()).count() >= 2
    };
    line.rest().split(|c: char| !c.is_alphabetic()).filter(is_word).count() >= 2 && is_title(line)
}

/// The share of the lines that are clues or rows. It is halved if none of them has a number.
pub(in crate::format) fn likeness<'a>(lines: impl Iterator<Item = Scanner<'a>>) -> f32 {
    let (mut all, mut own, mut has_numbers) = (0_u16, 0_u16, false);
    for mut line in lines.filter(|line| !is_markup(line.rest())) {
        take_label(&mut line);
        let [cells, clues, others] = tally(line);
        // A grid of letters seldom has such marks, and its numbered rows have other letters.
        let marks = cells.saturating_sub(line.rest().matches(['T', 'A', 't', 'a']).count());
        let has_number = line.rest().contains(|symbol: char| symbol.is_ascii_digit());
        let is_own = match has_number {
            true => others <= marks || is_drawn_otherwise(line),
            false => others == 0 && marks > 0,
        };
        all += u16::from(cells + clues + others > 0);
        own += u16::from(is_own);
        has_numbers |= is_own && has_number;
    }
    f32::from(own) / f32::from(all.max(1)) * if has_numbers { 1.0 } else { 0.5 }
}
