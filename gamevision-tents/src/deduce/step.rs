//! One deduction as data, and the sentence that goes with it.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Difficulty;
use crate::{Cell, Line, Violation};

/// More cells that are far from the trees are counted, not listed.
const MOST_CELLS_LISTED: usize = 12;

/// Why a [`Step`] holds. A tree's *options* are the cells beside it where its tent may still be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "rule", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rule {
    /// A cell is grass if no tree beside it still needs a tent.
    NoTreeBeside,
    /// The cells around a tent are grass.
    #[non_exhaustive]
    AroundTent {
        /// The tent.
        tent: Cell,
    },
    /// A line has all its tents, so the rest of it is grass.
    #[non_exhaustive]
    LineFull {
        /// The row or column.
        line: Line,
    },
    /// A line needs a tent in each of its empty cells.
    #[non_exhaustive]
    LineExhausted {
        /// The row or column.
        line: Line,
    },
    /// A tree has one option left.
    #[non_exhaustive]
    LastOption {
        /// The tree.
        tree: Cell,
    },
    /// A tent and a tree belong together, since one of them has no other partner. It marks nothing.
    #[non_exhaustive]
    Pairing {
        /// The tree.
        tree: Cell,
        /// The tent.
        tent: Cell,
    },
    /// A cell that touches all of a tree's options is grass.
    #[non_exhaustive]
    TouchesAllOptions {
        /// The tree.
        tree: Cell,
    },
    /// The runs of empty cells in a line hold just the tents that it needs, so each run of odd
    /// length has a tent on every other cell.
    #[non_exhaustive]
    Runs {
        /// The row or column.
        line: Line,
    },
    /// A cell next to a line is grass if a tent there would leave the line too little room.
    #[non_exhaustive]
    BesideRuns {
        /// The row or column.
        line: Line,
    },
    /// Some trees and some cells are as many, and one of the two sets has no other partners.
    #[non_exhaustive]
    Matching {
        /// The trees.
        trees: Vec<Cell>,
        /// Their tents, which the step places if they aren't there yet.
        #[serde(rename = "partners")]
        tents: Vec<Cell>,
    },
    /// The opposite mark would break a rule.
    #[non_exhaustive]
    Contradiction {
        /// What follows from the opposite mark.
        steps: Vec<Step>,
        /// The rule that is then broken.
        violation: Violation,
    },
    /// No simple argument was found, but the only solution has this tent.
    Search,
    /// The solution is not known to be unique, and this tent is in one.
    Choice,
}

impl Rule {
    /// The easiest puzzles that may call for this rule.
    pub fn difficulty(&self) -> Difficulty {
        match self {
            Self::NoTreeBeside
            | Self::AroundTent { .. }
            | Self::LineFull { .. }
            | Self::LineExhausted { .. }
            | Self::LastOption { .. }
            | Self::Pairing { .. } => Difficulty::Easy,
            Self::TouchesAllOptions { .. } | Self::Runs { .. } => Difficulty::Medium,
            Self::BesideRuns { .. } | Self::Matching { .. } => Difficulty::Hard,
            Self::Contradiction { .. } | Self::Search | Self::Choice => Difficulty::Expert,
        }
    }
}

/// One deduction: a rule, and the marks that it gives. It prints as a sentence that gives the reason
/// first, and whose wording may change.
///
/// In JSON it is `{"rule": "line_full", "line": {"row": 0}, "tents": [], "grass": [[0, 2]],
/// "message": "…"}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) rule: Rule,
    pub(super) tents: Vec<Cell>,
    pub(super) grass: Vec<Cell>,
}

impl Step {
    /// Why it holds.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The cells that it shows to be tents.
    pub fn tents(&self) -> &[Cell] {
        &self.tents
    }

    /// The cells that it shows to be grass.
    pub fn grass(&self) -> &[Cell] {
        &self.grass
    }

    /// Why it holds, as a sentence that names none of its marks: a hint for a player to think about.
    pub fn reason(&self) -> String {
        capitalized(&self.clause()) + "."
    }

    pub(super) fn has_marks(&self) -> bool {
        !(self.tents.is_empty() && self.grass.is_empty())
    }

    fn clause(&self) -> String {
        match &self.rule {
            Rule::NoTreeBeside => "every tent must be beside a tree that has none yet".to_owned(),
            Rule::AroundTent { tent } => format!("no tent may touch the one at {tent}"),
            Rule::LineFull { line } => format!("{line} needs no more tents"),
            Rule::LineExhausted { line } => format!("{line} needs every cell that it has left"),
            Rule::LastOption { tree } => format!("the tree at {tree} has one place left"),
            Rule::Pairing { tree, tent } => {
                format!("the tent at {tent} and the tree at {tree} must be a pair")
            }
            Rule::TouchesAllOptions { tree } => {
                format!("no tent may touch every place left to the tree at {tree}")
            }
            Rule::Runs { line } => format!("the tents of {line} have only just room to stay apart"),
            Rule::BesideRuns { line } => {
                format!("no tent beside {line} may leave it too little room for its own")
            }
            Rule::Matching { trees, tents } => {
                let (trees, tents) = (Cells(trees), Cells(tents));
                format!("the trees at {trees} must pair off with the cells at {tents}")
            }
            Rule::Contradiction { violation, .. } => {
                format!("from the opposite mark it would follow that {violation}")
            }
            Rule::Search => "no simple argument helps here, but a full search does".to_owned(),
            Rule::Choice => "there may be several solutions, and one must be chosen".to_owned(),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&capitalized(&self.clause()))?;
        // No rule gives both tents and grass.
        match (&self.tents[..], &self.grass[..]) {
            ([], []) => f.write_str("."),
            ([], grass) if self.rule == Rule::NoTreeBeside && grass.len() > MOST_CELLS_LISTED => {
                write!(f, ", so put grass in the {} cells that are beside none.", grass.len())
            }
            ([], grass) => write!(f, ", so put grass at {}.", Cells(grass)),
            ([tent], _) => write!(f, ", so put a tent at {tent}."),
            (tents, _) => write!(f, ", so put tents at {}.", Cells(tents)),
        }
    }
}

/// A clause as the start of a sentence.
pub(super) fn capitalized(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            rule: &'a Rule,
            tents: &'a [Cell],
            grass: &'a [Cell],
            message: String,
        }
        let Self { rule, tents, grass } = self;
        Json { rule, tents, grass, message: self.to_string() }.serialize(serializer)
    }
}

/// Cells in reading order, printed a row at a time: "row 1, columns 2 and 4; row 2, column 3".
struct Cells<'a>(&'a [Cell]);

impl fmt::Display for Cells<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [first, _, ..] = self.0
            && self.0.iter().all(|cell| cell.column == first.column)
        {
            return write!(f, "column {}, {}", first.column + 1, list("row", self.0, |it| it.row));
        }
        let row = |cells: &[Cell]| {
            format!("row {}, {}", cells[0].row + 1, list("column", cells, |cell| cell.column))
        };
        let rows: Vec<_> = self.0.chunk_by(|a, b| a.row == b.row).map(row).collect();
        f.write_str(&rows.join("; "))
    }
}

fn list(noun: &str, cells: &[Cell], index: fn(&Cell) -> usize) -> String {
    let mut numbers: Vec<_> = cells.iter().map(|cell| (index(cell) + 1).to_string()).collect();
    let last = numbers.pop().unwrap_or_default();
    if numbers.is_empty() {
        format!("{noun} {last}")
    } else {
        format!("{noun}s {} and {last}", numbers.join(", "))
    }
}
