//! An answer as text for a person. Colour is added here, and taken out again on the way to
//! anything that is not a terminal.

use std::fmt::{self, Formatter};
use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
use gamevision_core::DoubtKind;
use gamevision_core::game::{Board, Report};
use gamevision_set::Card;
use gamevision_tents::{Solution, Tile};
use gamevision_words::Rules;

use crate::extras::Extras;
use crate::failure::printable;

const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
const TREE: Style = AnsiColor::Green.on_default();
const TENT: Style = AnsiColor::Yellow.on_default().bold();
const DOUBT: Style = AnsiColor::Magenta.on_default().bold();

/// All that is printed for one board.
pub(crate) struct Page<'a> {
    pub(crate) name: &'a str,
    pub(crate) report: &'a Report,
    pub(crate) extras: &'a Extras,
    /// Whether every place of a word is wanted, and whether the user has chosen the rules.
    pub(crate) repeats: bool,
    pub(crate) has_rules: bool,
}

impl fmt::Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { report, extras, .. } = self;
        writeln!(
            f,
            "{BOLD}{}{BOLD:#}: {}{}\n",
            self.name,
            report.board().game(),
            size(report.board())
        )?;
        self.notices(f)?;
        if let Some(hints) = &extras.hints {
            self.board(f)?;
            hints.iter().try_for_each(|hint| writeln!(f, "{BOLD}Hint:{BOLD:#} {hint}"))?;
            // With no word to give away, the outcome says why there is none.
            if let (Some(outcome), []) = (report.outcome(), &hints[..]) {
                self.words(f, outcome)?;
            }
        } else {
            self.answer(f)?;
        }
        Ok(())
    }
}

impl Page<'_> {
    /// What should be known before the answer is trusted.
    fn notices(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let report = self.report;
        let doubts = report.doubts().iter().map(printable);
        let mut lines: Vec<_> = doubts.map(|it| format!("{DOUBT}Doubt:{DOUBT:#} {it}")).collect();
        if let Some(reading) = report.board().reading::<gamevision_words::Reading>()
            && reading.puzzle().rules() == Rules::Path
            && !self.has_rules
        {
            let reason = match reading.puzzle() {
                puzzle if puzzle.points(&[]).is_some() => "The tiles have values",
                puzzle if !puzzle.words().is_empty() => "The listed words bend",
                _ => "The letters are turned, as on dice",
            };
            lines.push(format!("{reason}, so the rules are `path`."));
        }
        if lines.is_empty() { Ok(()) } else { writeln!(f, "{}\n", lines.join("\n")) }
    }

    /// The end of a verdict's sentence, which says what it rests on if that is not plain to see.
    fn proviso(&self) -> String {
        let doubts = self.report.doubts();
        match doubts.iter().filter(|doubt| doubt.kind() == DoubtKind::Overridden).count() {
            _ if doubts.is_empty() => String::new(),
            0 => ", if the places in doubt were read right".to_owned(),
            places => {
                format!(", after the rules overrode what was seen in {}", counted(places, "place"))
            }
        }
    }

    fn answer(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { report, extras, .. } = self;
        if let Some(steps) = extras.steps.as_ref().filter(|steps| !steps.is_empty()) {
            (1..).zip(steps).try_for_each(|(number, step)| writeln!(f, "{number:>4}. {step}"))?;
            writeln!(f)?;
        }
        if let Some((puzzle, outcome)) = report.board().puzzle().zip(report.outcome()) {
            return tents(f, puzzle, outcome, &self.proviso());
        }
        self.board(f)?;
        if let Some((table, outcome)) = report.board().puzzle().zip(report.outcome()) {
            self.sets(f, gamevision_set::Puzzle::cards(table), outcome)
        } else if let Some(outcome) = report.outcome() {
            self.words(f, outcome)
        } else {
            writeln!(f, "{}{}", report.to_string().trim_end(), self.proviso())
        }
    }

    /// The puzzle as it was given, and a blank line.
    fn board(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let board = self.report.board();
        if let Some(puzzle) = board.puzzle() {
            return tents_board(f, puzzle);
        }
        if let Some(table) = board.puzzle::<gamevision_set::Puzzle>() {
            for (number, &card) in (1..).zip(table.cards()) {
                writeln!(f, "  {DIM}{number:>2}.{DIM:#} {}", self.name_of(card))?;
            }
        } else {
            board.to_string().lines().try_for_each(|line| writeln!(f, "  {line}"))?;
        }
        writeln!(f)
    }

    fn name_of(&self, card: Card) -> String {
        let reading = self.report.board().reading::<gamevision_set::Reading>();
        reading.map_or_else(|| card.to_string(), |reading| reading.deck().describe(card))
    }

    fn words(&self, f: &mut Formatter<'_>, outcome: &gamevision_words::Outcome) -> fmt::Result {
        if outcome.needs_dictionary() {
            return writeln!(f, "{outcome}Give one with `--words` or `--dictionary`.");
        }
        let table = if self.repeats { format!("{outcome:#}") } else { outcome.to_string() };
        writeln!(f, "{}{}", table.trim_end(), self.proviso())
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
        if let Some(packing) = &self.extras.disjoint {
            let bound = if packing.is_optimal() { "At most" } else { "At least" };
            writeln!(f, "{bound} {} can be taken together:", counted(packing.sets().len(), "set"))?;
            packing.sets().iter().try_for_each(|set| line(f, set))?;
        }
        Ok(())
    }
}

/// The end of a board's heading.
fn size(board: &Board) -> String {
    let grid =
        |rows, columns| format!(", {} by {}", counted(rows, "row"), counted(columns, "column"));
    let tents = board.puzzle().map(|it: &gamevision_tents::Puzzle| grid(it.rows(), it.columns()));
    let words = board.puzzle().map(|it: &gamevision_words::Puzzle| grid(it.rows(), it.columns()));
    let cards = board.puzzle().map(|it: &gamevision_set::Puzzle| counted(it.cards().len(), "card"));
    tents.or(words).or(cards.map(|cards| format!(", {cards}"))).unwrap_or_default()
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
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

/// Prints text that may have colour.
pub(crate) fn write(text: &str) -> io::Result<()> {
    anstream::stdout().lock().write_all(text.as_bytes())
}
