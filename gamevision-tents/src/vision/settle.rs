//! Lets the rules choose among the close readings of a board.
//!
//! A version of the board is a guess at the trees with a choice for each clue. Those whose sums
//! agree are solved, cheapest first. The first with a solution is the reading, and others of nearly
//! its cost that have one too are its rivals.

use super::cells::{Forest, Kinds};
use super::clues::Clue;
use crate::{Budget, Outcome, Puzzle, Result, Tile};

/// A version that costs less than this more than the reading is a rival: odds of about 20 to 1.
const CLOSE: f32 = 3.0;
/// Versions that cost more are not tried.
const DEAREST: f32 = 15.0;
/// Two clues of a side are changed at once only if each costs less than this.
const DEAREST_OF_TWO: f32 = 5.0;
/// The cost of having several solutions, since puzzles are made to have one.
const AMBIGUOUS: f32 = 2.0;
/// The cost of hiding a clue of a side that otherwise shows them all.
const LONE_HIDDEN: f32 = 3.0;
/// Choices of a side's clues that are kept for each guess at the trees.
const MOST_CHOICES: usize = 12;
/// Guesses at the trees, among those that fit the sums, that are kept.
const MOST_FORESTS: usize = 24;
/// Versions that are solved.
const MOST_VERSIONS: usize = 48;
/// The solver's steps for one version.
const STEPS: u64 = 60_000;
/// The search ends once so many versions have used up their steps.
const MOST_UNDECIDED: usize = 3;

/// One way to read a board.
#[derive(Debug)]
pub(super) struct Version {
    pub(super) forest: Forest,
    /// The trees and the clues.
    pub(super) puzzle: Puzzle,
    /// `None` if the rules rule it out.
    pub(super) outcome: Option<Outcome>,
    pub(super) cost: f32,
}

/// The reading of a board, and what else it might be.
#[derive(Debug)]
pub(super) struct Verdict {
    pub(super) best: Version,
    pub(super) rivals: Vec<Version>,
    /// The guess at the trees that looks alone would make.
    pub(super) plainest: Forest,
}

/// The clues of a side, with at most two changed from their likeliest.
#[derive(Clone, Copy, Default)]
struct Choice {
    changes: [Option<(usize, Option<usize>)>; 2],
    cost: f32,
    sum: usize,
    hidden: usize,
}

impl Choice {
    fn changing(mut self, clues: &[Clue], line: usize, (clue, cost): (Option<usize>, f32)) -> Self {
        let old = clues[line].best();
        let lone = if clue.is_none() && self.hidden == 0 { LONE_HIDDEN } else { 0.0 };
        self.changes = [Some((line, clue)), self.changes[0]];
        self.cost += cost + lone;
        self.sum = self.sum + clue.unwrap_or(0) - old.unwrap_or(0);
        self.hidden = self.hidden + usize::from(clue.is_none()) - usize::from(old.is_none());
        self
    }

    fn fits(&self, trees: usize) -> bool {
        if self.hidden == 0 { self.sum == trees } else { self.sum <= trees }
    }

    fn clues(&self, clues: &[Clue]) -> Vec<Option<usize>> {
        let mut chosen: Vec<_> = clues.iter().map(Clue::best).collect();
        self.changes.iter().flatten().for_each(|&(line, clue)| chosen[line] = clue);
        chosen
    }
}

/// Chooses the trees and the clues of the rows and of the columns, if any cells could be trees.
pub(super) fn settle(kinds: &Kinds, clues: [&[Clue]; 2]) -> Result<Option<Verdict>> {
    let forests = kinds.forests();
    let Some(&plainest) = forests.first() else { return Ok(None) };
    let build = |forest: Forest, [rows, columns]: [Choice; 2]| {
        let mut puzzle =
            Puzzle::new(rows.clues(clues[0]), columns.clues(clues[1]), |_| Tile::Empty)?;
        kinds.trees(forest).try_for_each(|cell| puzzle.set_tile(cell, Tile::Tree))?;
        Ok::<_, crate::Error>(puzzle)
    };

    let (mut possible, mut least, mut undecided) = (Vec::new(), DEAREST, 0);
    for (cost, forest, choices) in candidates(&forests, clues) {
        if cost >= least + CLOSE || undecided == MOST_UNDECIDED {
            break;
        }
        let puzzle = build(forest, choices)?;
        let outcome = puzzle.solve_within(&Budget::steps(STEPS));
        undecided += usize::from(matches!(outcome, Outcome::Undecided { .. }));
        if !matches!(outcome, Outcome::None { .. }) {
            let cost = cost + if outcome.is_unique() { 0.0 } else { AMBIGUOUS };
            least = least.min(cost);
            possible.push(Version { forest, puzzle, outcome: Some(outcome), cost });
        }
    }
    possible.retain(|version| version.cost < least + CLOSE);
    possible.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let mut possible = possible.into_iter();
    let best = match possible.next() {
        Some(best) => best,
        None => {
            let puzzle = build(plainest, [Choice::default(); 2])?;
            Version { forest: plainest, puzzle, outcome: None, cost: DEAREST + CLOSE }
        }
    };
    Ok(Some(Verdict { best, rivals: possible.collect(), plainest }))
}

/// The cheapest versions whose sums agree, in order, each with its cost.
fn candidates(forests: &[Forest], clues: [&[Clue]; 2]) -> Vec<(f32, Forest, [Choice; 2])> {
    let choices = clues.map(choices);
    let (mut candidates, mut fitting_forests) = (Vec::new(), 0);
    for &forest in forests {
        let [rows, columns] = [0, 1].map(|axis| {
            let affordable =
                choices[axis].iter().take_while(|choice| choice.cost + forest.cost < DEAREST);
            affordable
                .filter(|choice| choice.fits(forest.trees))
                .take(MOST_CHOICES)
                .collect::<Vec<_>>()
        });
        for (&&row, &&column) in rows.iter().flat_map(|row| columns.iter().map(move |c| (row, c))) {
            candidates.push((forest.cost + row.cost + column.cost, forest, [row, column]));
        }
        let is_plain =
            |choices: &[&Choice]| choices.first().is_some_and(|choice| choice.cost < CLOSE);
        fitting_forests += usize::from(is_plain(&rows) && is_plain(&columns));
        if fitting_forests == MOST_FORESTS {
            break;
        }
    }
    candidates.retain(|candidate| candidate.0 < DEAREST);
    candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
    candidates.truncate(MOST_VERSIONS);
    candidates
}

/// The choices for a side, cheapest first.
fn choices(clues: &[Clue]) -> Vec<Choice> {
    let likeliest = Choice {
        sum: clues.iter().filter_map(Clue::best).sum(),
        hidden: clues.iter().filter(|clue| clue.best().is_none()).count(),
        ..Choice::default()
    };
    let mut changes: Vec<_> = (0..)
        .zip(clues)
        .flat_map(|(line, clue)| clue.options[1..].iter().map(move |&option| (line, option)))
        .filter(|(_, option)| option.1 < DEAREST)
        .collect();
    changes.sort_by(|a, b| a.1.1.total_cmp(&b.1.1));
    let mut choices = vec![likeliest];
    for (index, &(line, option)) in changes.iter().enumerate() {
        let once = likeliest.changing(clues, line, option);
        choices.push(once);
        if option.1 < DEAREST_OF_TWO && index < 2 * MOST_CHOICES {
            let cheaper = changes[..index].iter().filter(|change| change.0 != line);
            choices.extend(cheaper.map(|&(line, option)| once.changing(clues, line, option)));
        }
    }
    choices.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    choices
}
