//! Cuts a line into clues and cells, whatever stands between them.

use crate::format::scanner::{DELIMITERS, Scanner, is_filler};
use crate::{Error, Puzzle, Result, Tile};

/// A line is not read past this many tokens, nor a text past this many lines.
pub(super) const MOST: usize = 4 * Puzzle::MAX_SIDE;

pub(super) const CELL: &str = "a cell (. T A -)";
pub(super) const CLUE: &str = "a clue (a number or ?)";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Clue(Option<usize>),
    Tile(Tile),
    /// A mark such as `x`, whose meaning depends on the rest of the board.
    Other(char),
    /// A spreadsheet's cell with nothing in it.
    Blank,
}

/// The token for a mark in lower case, if it is one.
pub(super) fn mark(symbol: char) -> Option<Kind> {
    Some(Kind::Tile(match symbol {
        '_' | '·' | '•' | '∙' | '⋅' | '・' | '□' | '▢' | '◻' | '◼' | '◽' | '⬜' | '⬛' => {
            Tile::Empty
        }
        '🌳' | '🌲' | '🌴' | '🎄' | '♣' => Tile::Tree,
        '⛺' | '🏕' | '▲' | '△' => Tile::Tent,
        '🟩' | '–' | '—' => Tile::Grass,
        'x' | 'o' | '*' | '+' | '#' => return Some(Kind::Other(symbol)),
        _ => Tile::from_symbol(symbol)?,
    }))
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) place: Scanner<'a>,
}

impl Token<'_> {
    pub(super) fn is_clue(&self) -> bool {
        matches!(self.kind, Kind::Clue(_))
    }

    pub(super) fn is_cell(&self) -> bool {
        matches!(self.kind, Kind::Tile(_) | Kind::Other(_))
    }

    /// Whether it has three digits or more, and at most a corner's mark right after them.
    pub(super) fn is_run_of_clues(&self) -> bool {
        let rest = self.place.rest();
        let after = rest.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        rest.len() - after.len() >= 3 && after.chars().nth(1).is_none()
    }
}

/// The tokens of a line, from the first to the last that is not blank.
pub(super) struct Tokens<'a> {
    pub(super) tokens: Vec<Token<'a>>,
    pub(super) has_delimiters: bool,
    line: Scanner<'a>,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(line: Scanner<'a>) -> Result<Self> {
        let has_delimiters = line.rest().contains(DELIMITERS);
        let (mut tokens, mut rest) = (Vec::new(), line);
        loop {
            let place = rest;
            let delimiters = skip_gap(&mut rest, tokens.last());
            if rest.rest().is_empty() {
                return Ok(Self { tokens, has_delimiters, line });
            }
            let blanks = if tokens.is_empty() { 0 } else { delimiters.saturating_sub(1) };
            if tokens.len() + blanks >= MOST {
                return Err(rest.error(too_many("columns")));
            }
            tokens.extend(std::iter::repeat_n(Token { kind: Kind::Blank, place }, blanks));
            let place = rest;
            tokens.push(Token { kind: next_kind(&mut rest)?, place });
        }
    }

    pub(super) fn cells(&self) -> usize {
        self.tokens.iter().filter(|token| token.is_cell()).count()
    }

    pub(super) fn clues(&self) -> usize {
        self.tokens.iter().filter(|token| token.is_clue()).count()
    }

    /// Drops the mark that fills the corner of a line of clues: `. 2 0 1` or `.201`.
    pub(super) fn drop_corners(&mut self) {
        let is_corner = |token: &Token<'_>| token.is_cell() && token.kind != Kind::Tile(Tile::Tree);
        let start = usize::from(self.tokens.first().is_some_and(is_corner));
        let end = self.tokens.len() - usize::from(self.tokens.last().is_some_and(is_corner));
        // A row may have its number and its clue on one side, but no more.
        if let Some(clues) = self.tokens.get(start..end)
            && clues.iter().all(Token::is_clue)
            && (clues.len() > 2 || clues.iter().any(Token::is_run_of_clues))
        {
            self.tokens = clues.to_vec();
        }
    }

    /// Takes `2010` as four clues, if that is how many are `needed`.
    pub(super) fn part_digits(&mut self, needed: usize) {
        let Some(mut rest) = self.tokens.first().map(|token| token.place) else { return };
        let digit = |symbol: char| match symbol {
            '?' => Some(None),
            _ => symbol.to_digit(10).map(|digit| Some(digit as usize)),
        };
        let next = || {
            let place = rest;
            Some(Token { kind: Kind::Clue(rest.take(digit)?), place })
        };
        let digits: Vec<_> = std::iter::from_fn(next).take(needed + 1).collect();
        let has_no_more =
            self.cells() == 0 && !rest.rest().contains(|symbol| digit(symbol).is_some());
        if digits.len() == needed && has_no_more {
            self.tokens = digits;
        }
    }

    pub(super) fn error(&self, reason: impl Into<String>) -> Error {
        self.tokens.first().map_or(self.line, |token| token.place).error(reason)
    }
}

/// Passes what stands between two tokens, and counts the delimiters in it.
fn skip_gap(line: &mut Scanner<'_>, previous: Option<&Token<'_>>) -> usize {
    let mut delimiters = 0;
    loop {
        delimiters += line.take_while(is_filler).matches(DELIMITERS).count();
        let is_after_clue = previous.is_some_and(Token::is_clue);
        if !(is_after_clue && (line.skip(":") || line.skip(")"))) && !skip_bold(line, is_after_clue)
        {
            return delimiters;
        }
    }
}

/// Passes Markdown's `**` on either side of a clue.
fn skip_bold(line: &mut Scanner<'_>, is_after_clue: bool) -> bool {
    let Some(after) = line.rest().strip_prefix("**") else { return false };
    let is_opening = after.trim_start_matches(|c: char| c.is_ascii_digit() || c == '?') != after;
    let is_closing = is_after_clue && after.chars().next().is_none_or(is_filler);
    (is_opening || is_closing) && line.skip("**")
}

fn next_kind(line: &mut Scanner<'_>) -> Result<Kind> {
    if line.skip("?") || line.skip("none") || line.skip("null") {
        return Ok(Kind::Clue(None));
    }
    if let Some(cell) = line.take(mark) {
        return Ok(cell);
    }
    let start = *line;
    match line.take_while(|symbol| symbol.is_ascii_digit()) {
        "" => Err(start.expected(&format!("{CLUE} or {CELL}"))),
        // So many digits are clues run together, or else are refused later.
        digits => Ok(Kind::Clue(Some(digits.parse().unwrap_or(usize::MAX)))),
    }
}

pub(super) fn too_many(what: &str) -> String {
    format!("too many {what}: the limit is {}", Puzzle::MAX_SIDE)
}
