//! An answer as text for a person. Colour is added here, and taken out again on the way to
//! anything that is not a terminal.

use std::fmt::{self, Formatter};

use clap::builder::styling::{AnsiColor, Style};
use gamevision::{Outcome, Puzzle};
use gamevision_set::Card;
use gamevision_tents::{Solution, Tile};

use super::Arguments;
use super::answer::{Answer, Times};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const TREE: Style = AnsiColor::Green.on_default();
const TENT: Style = AnsiColor::Yellow.on_default().bold();
const DOUBT: Style = AnsiColor::Magenta.on_default().bold();

/// All that is printed for one board.
pub(super) struct Page<'a> {
    pub(super) name: &'a str,
    pub(super) answer: &'a Answer,
    pub(super) arguments: &'a Arguments,
}

impl fmt::Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Answer { report, extras, times, other_boards, .. } = self.answer;
        writeln!(f, "{BOLD}{}{BOLD:#}: {}, {}\n", self.name, report.game(), size(report.puzzle()))?;
        if let Some(hints) = &extras.hints {
            board(f, report.puzzle())?;
            hints.iter().try_for_each(|hint| writeln!(f, "{BOLD}Hint:{BOLD:#} {hint}"))?;
            if hints.is_empty() {
                writeln!(f, "There is nothing to find.")?;
            }
        } else {
            self.answer(f)?;
        }
        for doubt in report.doubts() {
            writeln!(f, "{DOUBT}Doubt:{DOUBT:#} {doubt}")?;
        }
        if *other_boards > 0 {
            writeln!(f, "`--every` also answers {}.", counted(*other_boards, "other board"))?;
        }
        if self.arguments.timing {
            let Times { decode, read, solve } = times;
            writeln!(
                f,
                "{DIM}decode {decode:.1} ms, read {read:.1} ms, solve {solve:.1} ms{DIM:#}"
            )?;
        }
        if self.arguments.files.len() > 1 || self.arguments.every {
            writeln!(f)?;
        }
        Ok(())
    }
}

impl Page<'_> {
    fn answer(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Answer { report, extras, .. } = self.answer;
        if let Some(steps) = extras.steps.as_ref().filter(|steps| !steps.is_empty()) {
            (1..).zip(steps).try_for_each(|(number, step)| writeln!(f, "{number:>4}. {step}"))?;
            writeln!(f)?;
        }
        match (report.puzzle(), report.outcome()) {
            (Puzzle::Tents(puzzle), Outcome::Tents(outcome)) => tents(f, puzzle, outcome),
            (puzzle @ Puzzle::Set(table), Outcome::Set(outcome)) => {
                board(f, puzzle)?;
                self.sets(f, table.cards(), outcome)
            }
            (puzzle, Outcome::Words(outcome)) => {
                board(f, puzzle)?;
                write!(f, "{outcome}")?;
                let advise = |rules| writeln!(f, "If words may bend, try `--rules {rules}`.");
                outcome
                    .other_rules()
                    .filter(|_| self.arguments.words.rules.is_none())
                    .map_or(Ok(()), advise)
            }
            _ => Ok(()),
        }
    }

    fn sets(
        &self,
        f: &mut Formatter<'_>,
        cards: &[Card],
        outcome: &gamevision_set::Outcome,
    ) -> fmt::Result {
        let list = |f: &mut Formatter<'_>, sets: &[[usize; 3]]| {
            sets.iter().try_for_each(|set| {
                let ([a, b, c], [x, y, z]) = (set.map(|at| at + 1), set.map(|at| cards[at]));
                writeln!(f, "  {BOLD}{a:>2} {b:>2} {c:>2}{BOLD:#}  {x}, {y}, {z}")
            })
        };
        match outcome.sets().len() {
            _ if !outcome.is_complete() => writeln!(f, "Out of time. Found so far:"),
            0 if self.answer.report.doubts().is_empty() => writeln!(f, "There is no set."),
            0 => writeln!(f, "There is no set among the cards as read, but see the doubts."),
            count => writeln!(f, "{}:", counted(count, "set")),
        }?;
        list(f, outcome.sets())?;
        if let Some(packing) = &self.answer.extras.disjoint {
            let bound = if packing.is_optimal() { "At most" } else { "At least" };
            writeln!(f, "{bound} {} can be taken together:", counted(packing.sets().len(), "set"))?;
            list(f, packing.sets())?;
        }
        Ok(())
    }
}

fn size(puzzle: &Puzzle) -> String {
    let grid =
        |rows, columns| format!("{} by {}", counted(rows, "row"), counted(columns, "column"));
    match puzzle {
        Puzzle::Tents(puzzle) => grid(puzzle.rows(), puzzle.columns()),
        Puzzle::Set(puzzle) => counted(puzzle.cards().len(), "card"),
        Puzzle::Words(puzzle) => grid(puzzle.rows(), puzzle.columns()),
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The puzzle as it was given, and a blank line.
fn board(f: &mut Formatter<'_>, puzzle: &Puzzle) -> fmt::Result {
    match puzzle {
        Puzzle::Tents(puzzle) => return tents_board(f, puzzle),
        Puzzle::Set(puzzle) => {
            for (number, card) in (1..).zip(puzzle.cards()) {
                writeln!(f, "  {DIM}{number:>2}.{DIM:#} {card}")?;
            }
        }
        Puzzle::Words(puzzle) => {
            puzzle.to_string().lines().try_for_each(|line| writeln!(f, "  {line}"))?;
        }
    }
    writeln!(f)
}

fn tents(
    f: &mut Formatter<'_>,
    puzzle: &gamevision_tents::Puzzle,
    outcome: &gamevision_tents::Outcome,
) -> fmt::Result {
    use gamevision_tents::Outcome::{Multiple, None, Undecided, Unique};
    let solved = |f: &mut Formatter<'_>, solution: &Solution| {
        let mut solved = puzzle.without_marks();
        solution.tents().try_for_each(|at| solved.set_tile(at, Tile::Tent)).or(Err(fmt::Error))?;
        tents_board(f, &solved)
    };
    match outcome.solution() {
        Some(solution) => solved(f, solution)?,
        _ => tents_board(f, puzzle)?,
    }
    match outcome {
        Unique { solution, .. } => {
            writeln!(f, "This is the only solution: T is a tree, A a tent.")?;
            let complain = |cell| writeln!(f, "Your mark at {cell} is wrong.");
            solution.wrong_marks(puzzle).into_iter().try_for_each(complain)
        }
        Multiple { other, .. } => {
            solved(f, other)?;
            writeln!(f, "There are several solutions, and these are two: T is a tree, A a tent.")
        }
        None { cause, .. } => writeln!(f, "There is no solution: {cause}."),
        Undecided { solution: Some(_), .. } => {
            writeln!(f, "This is a solution. Time ran out before it was shown to be the only one.")
        }
        _ => writeln!(f, "Time ran out before a solution was found. `--timeout` allows more."),
    }
}

fn tents_board(f: &mut Formatter<'_>, puzzle: &gamevision_tents::Puzzle) -> fmt::Result {
    let styles = [(Tile::Tree, TREE), (Tile::Tent, TENT), (Tile::Empty, DIM)];
    for line in puzzle.to_string().lines() {
        write!(f, "  ")?;
        for symbol in line.chars() {
            let style = styles.iter().find(|(tile, _)| tile.symbol() == symbol);
            let style = style.map_or(Style::new(), |&(_, style)| style);
            write!(f, "{style}{symbol}{style:#}")?;
        }
        writeln!(f)?;
    }
    writeln!(f)
}
