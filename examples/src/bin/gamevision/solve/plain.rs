//! An answer as text for a person. Colour is added here, and taken out again on the way to
//! anything that is not a terminal.

use std::fmt::{self, Formatter};

use clap::builder::styling::{AnsiColor, Style};
use gamevision::{Outcome, Puzzle, Reading};
use gamevision_core::DoubtKind;
use gamevision_set::Card;
use gamevision_tents::{Solution, Tile};
use gamevision_words::Rules;

use super::Arguments;
use super::answer::{Answer, Times};
use crate::failure::printable;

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
        let Answer { report, extras, times, .. } = self.answer;
        writeln!(f, "{BOLD}{}{BOLD:#}: {}, {}\n", self.name, report.game(), size(report.puzzle()))?;
        self.notices(f)?;
        if let Some(hints) = &extras.hints {
            self.board(f)?;
            hints.iter().try_for_each(|hint| writeln!(f, "{BOLD}Hint:{BOLD:#} {hint}"))?;
            // With no word to give away, the outcome says why there is none.
            if let (Outcome::Words(outcome), []) = (report.outcome(), &hints[..]) {
                self.words(f, outcome)?;
            }
        } else {
            self.answer(f)?;
        }
        if self.arguments.timing {
            let Times { decode, read, solve } = times;
            writeln!(
                f,
                "{DIM}decode {decode:.1} ms, read {read:.1} ms, solve {solve:.1} ms{DIM:#}"
            )?;
        }
        if self.arguments.every {
            writeln!(f)?;
        }
        Ok(())
    }
}

impl Page<'_> {
    /// What should be known before the answer is trusted.
    fn notices(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let report = &self.answer.report;
        let doubts = report.doubts().iter().map(printable);
        let mut lines: Vec<_> = doubts.map(|it| format!("{DOUBT}Doubt:{DOUBT:#} {it}")).collect();
        if let Some(Reading::Words(reading)) = report.reading()
            && (reading.puzzle().rules(), self.arguments.words.rules) == (Rules::Path, None)
        {
            lines.push("The letters are turned, as on dice, so the rules are `path`.".to_owned());
        }
        if lines.is_empty() { Ok(()) } else { writeln!(f, "{}\n", lines.join("\n")) }
    }

    /// The end of a verdict's sentence, which says what it rests on if that is not plain to see.
    fn proviso(&self) -> String {
        let doubts = self.answer.report.doubts();
        match doubts.iter().filter(|doubt| doubt.kind() == DoubtKind::Overridden).count() {
            _ if doubts.is_empty() => String::new(),
            0 => ", if the places in doubt were read right".to_owned(),
            places => {
                format!(", after the rules overrode what was seen in {}", counted(places, "place"))
            }
        }
    }

    fn answer(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Answer { report, extras, .. } = self.answer;
        if let Some(steps) = extras.steps.as_ref().filter(|steps| !steps.is_empty()) {
            (1..).zip(steps).try_for_each(|(number, step)| writeln!(f, "{number:>4}. {step}"))?;
            writeln!(f)?;
        }
        match (report.puzzle(), report.outcome()) {
            (Puzzle::Tents(puzzle), Outcome::Tents(outcome)) => {
                tents(f, puzzle, outcome, &self.proviso())
            }
            (Puzzle::Set(table), Outcome::Set(outcome)) => {
                self.board(f)?;
                self.sets(f, table.cards(), outcome)
            }
            (_, Outcome::Words(outcome)) => {
                self.board(f)?;
                self.words(f, outcome)
            }
            _ => Ok(()),
        }
    }

    /// The puzzle as it was given, and a blank line.
    fn board(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.answer.report.puzzle() {
            Puzzle::Tents(puzzle) => return tents_board(f, puzzle),
            Puzzle::Set(puzzle) => {
                for (number, &card) in (1..).zip(puzzle.cards()) {
                    writeln!(f, "  {DIM}{number:>2}.{DIM:#} {}", self.name_of(card))?;
                }
            }
            Puzzle::Words(puzzle) => {
                puzzle.to_string().lines().try_for_each(|line| writeln!(f, "  {line}"))?;
            }
        }
        writeln!(f)
    }

    fn name_of(&self, card: Card) -> String {
        self.answer.report.deck().map_or_else(|| card.to_string(), |deck| deck.describe(card))
    }

    fn words(&self, f: &mut Formatter<'_>, outcome: &gamevision_words::Outcome) -> fmt::Result {
        if outcome.needs_dictionary() {
            return writeln!(f, "{outcome}Give one with `--words` or `--dictionary`.");
        }
        let table =
            if self.arguments.repeats { format!("{outcome:#}") } else { outcome.to_string() };
        writeln!(f, "{}{}", table.trim_end(), self.proviso())?;
        match outcome.other_rules().filter(|_| self.arguments.words.rules.is_none()) {
            Some(rules) => writeln!(f, "If words may bend, try `--rules {rules}`."),
            None => Ok(()),
        }
    }

    fn sets(
        &self,
        f: &mut Formatter<'_>,
        cards: &[Card],
        outcome: &gamevision_set::Outcome,
    ) -> fmt::Result {
        let line = |f: &mut Formatter<'_>, set: &[usize; 3]| {
            let index = outcome.sets().binary_search(set).ok();
            let letter = index.and_then(gamevision_set::Reading::set_label).unwrap_or(' ');
            let [a, b, c] = set.map(|at| at + 1);
            let [x, y, z] = set.map(|at| self.name_of(cards[at]));
            writeln!(f, "  {BOLD}{letter}  {a:>2} {b:>2} {c:>2}{BOLD:#}  {x}, {y}, {z}")
        };
        match outcome.sets().len() {
            _ if !outcome.is_complete() => writeln!(f, "Out of time. Found so far:"),
            0 => writeln!(f, "There is no set{}.", self.proviso()),
            count => writeln!(f, "{}{}:", counted(count, "set"), self.proviso()),
        }?;
        outcome.sets().iter().try_for_each(|set| line(f, set))?;
        if let Some(packing) = &self.answer.extras.disjoint {
            let bound = if packing.is_optimal() { "At most" } else { "At least" };
            writeln!(f, "{bound} {} can be taken together:", counted(packing.sets().len(), "set"))?;
            packing.sets().iter().try_for_each(|set| line(f, set))?;
        }
        Ok(())
    }
}

/// What follows a file's one answer, once all its pages have been read.
pub(super) fn end(other_boards: usize, arguments: &Arguments) -> String {
    let others = match other_boards {
        0 => String::new(),
        count => format!("`--every` also answers {}.\n", counted(count, "other board")),
    };
    others + if arguments.files.len() > 1 { "\n" } else { "" }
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

fn tents(
    f: &mut Formatter<'_>,
    puzzle: &gamevision_tents::Puzzle,
    outcome: &gamevision_tents::Outcome,
    proviso: &str,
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
            writeln!(f, "This is the only solution{proviso}: T is a tree, A a tent.")?;
            let complain = |cell| writeln!(f, "Your mark at {cell} is wrong.");
            solution.wrong_marks(puzzle).into_iter().try_for_each(complain)
        }
        Multiple { other, .. } => {
            solved(f, other)?;
            writeln!(
                f,
                "There are several solutions{proviso}. These are two: T is a tree, A a tent."
            )
        }
        None { cause, .. } => writeln!(f, "There is no solution{proviso}: {cause}."),
        Undecided { solution: Some(_), .. } => {
            writeln!(
                f,
                "This is a solution{proviso}. Time ran out before it was shown to be the only one."
            )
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
