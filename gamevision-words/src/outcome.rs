//! What a search found, and what it didn't.

use std::fmt;

use gamevision_core::Cell;
use serde::Serialize;

use crate::{Commonness, Rules};

/// The result of a search. It prints as a table, a line a word.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Outcome {
    pub(crate) words: Vec<Found>,
    pub(crate) missing: Vec<Missing>,
    pub(crate) rules: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) other_rules: Option<Rules>,
    pub(crate) complete: bool,
    pub(crate) omitted: usize,
}

impl Outcome {
    /// Every occurrence of every word, the likeliest first: listed words in the list's order,
    /// then the dictionary's from common to rare, and within a tier from long to short.
    pub fn words(&self) -> &[Found] {
        &self.words
    }

    /// The listed words that are not in the grid. It is empty if the budget ran out before that
    /// was known.
    pub fn missing(&self) -> &[Missing] {
        &self.missing
    }

    /// The rules that were followed.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Rules that are worth a try as well: a small board without a list is often played by paths.
    pub fn other_rules(&self) -> Option<Rules> {
        self.other_rules
    }

    /// Whether the whole grid was searched before the budget ran out.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// How many of the least likely occurrences were left out, for the limit on results.
    pub fn omitted(&self) -> usize {
        self.omitted
    }
}

/// One occurrence of a word.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Found {
    pub(crate) word: String,
    pub(crate) cells: Vec<Cell>,
    pub(crate) commonness: Commonness,
}

impl Found {
    /// The word, in upper case.
    pub fn word(&self) -> &str {
        &self.word
    }

    /// Its cells, from the first letter to the last. There is at least one.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// How well known the word is.
    pub fn commonness(&self) -> Commonness {
        self.commonness
    }
}

/// A listed word that is not in the grid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Missing {
    pub(crate) word: String,
    pub(crate) nearest: Option<NearMiss>,
}

impl Missing {
    /// The word, in upper case.
    pub fn word(&self) -> &str {
        &self.word
    }

    /// What comes closest to it, if anything is close and the budget lasted.
    pub fn nearest(&self) -> Option<&NearMiss> {
        self.nearest.as_ref()
    }
}

/// A run of tiles that almost spells a word.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct NearMiss {
    pub(crate) text: String,
    pub(crate) cells: Vec<Cell>,
    pub(crate) edits: usize,
}

impl NearMiss {
    /// What the tiles spell.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Their cells, in order. There is at least one.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// How many letters must be changed, added or dropped. It is zero for a word that runs in a
    /// direction that was not searched.
    pub fn edits(&self) -> usize {
        self.edits
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.words.iter().map(|found| found.word.chars().count()).max().unwrap_or(0);
        for Found { word, cells, .. } in &self.words {
            writeln!(f, "{word:width$}  {}", Route(cells, self.rules))?;
        }
        for Missing { word, nearest } in &self.missing {
            write!(f, "{word} is not in the grid")?;
            if let Some(NearMiss { text, cells, .. }) = nearest {
                write!(f, "; the nearest is {text}, {}", Route(cells, self.rules))?;
            }
            writeln!(f)?;
        }
        write!(f, "{} found under {} rules", self.words.len(), self.rules)?;
        if self.omitted > 0 {
            write!(f, ", and {} less likely left out", self.omitted)?;
        }
        writeln!(f, "{}", if self.complete { "" } else { ", before the budget ran out" })
    }
}

/// Where a word runs, counted from one.
struct Route<'a>(&'a [Cell], Rules);

impl fmt::Display for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self([first, .., last], Rules::Line) => write!(f, "{first} to {last}"),
            Self(cells, _) => {
                let short = |cell: &Cell| format!("r{}c{}", cell.row + 1, cell.column + 1);
                f.write_str(&cells.iter().map(short).collect::<Vec<_>>().join(" "))
            }
        }
    }
}
