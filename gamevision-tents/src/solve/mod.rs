//! The solver. It tries the cheapest means first, and hands on only what is still open:
//!
//! 1. `sweep` makes deductions on the whole board at once, with bit operations;
//! 2. `branch` settles a few open trees by guessing;
//! 3. `model` states the rest as constraints, which `probe` thins out on a crowded board;
//! 4. the searches of `portfolio` take those in turns.

mod belief;
mod branch;
mod domains;
mod learn;
mod lists;
mod model;
mod plane;
mod portfolio;
mod probe;
mod quotas;
mod sweep;
#[cfg(test)]
mod tests;
mod walk;

use gamevision_core::{Exhausted, Meter};

use self::learn::{Learner, Progress};
use self::model::{Model, Pair};
use self::plane::Plane;
use self::sweep::Sweeper;
use crate::{Budget, Cause, Cell, Outcome, Puzzle, Solution, Tile};

/// With no more cells to a tree than this, tents push one another about, and probing pays.
const CROWDED_CELLS_PER_TREE: usize = 6;
/// A smaller model is often solved in the time that probing it would take.
const FEWEST_PAIRS_TO_PROBE: usize = 1000;

/// The budget of the calls that take none: a matter of seconds, which no published puzzle needs.
pub(crate) fn default_budget() -> Budget {
    Budget::steps(1_000_000_000)
}

impl Puzzle {
    /// Finds a solution and whether it is the only one, within a budget of a billion steps. The
    /// player's marks are ignored.
    pub fn solve(&self) -> Outcome {
        self.solve_within(&default_budget())
    }

    /// Like [`solve`](Self::solve), within `budget`. A step is of the order of ten nanoseconds. The
    /// same puzzle and number of steps always give the same outcome.
    pub fn solve_within(&self, budget: &Budget) -> Outcome {
        outcome(self, &mut budget.meter())
    }

    /// Finds any solution, and doesn't look for a second. Returns `None` if there is none, or
    /// `budget` runs out first; [`solve_within`](Self::solve_within) tells those apart.
    pub fn first_solution(&self, budget: &Budget) -> Option<Solution> {
        let mut found = Found::new(self, Goal::One);
        search(&mut found, &mut budget.meter()).ok().and(found.first)
    }
}

pub(crate) fn outcome(puzzle: &Puzzle, meter: &mut Meter<'_>) -> Outcome {
    let mut found = Found::new(puzzle, Goal::Two);
    let ended = search(&mut found, meter);
    match (found.first, found.second, ended) {
        (Some(solution), Some(other), _) => Outcome::Multiple { solution, other },
        (solution, _, Err(_)) => Outcome::Undecided { solution },
        (Some(solution), ..) => Outcome::Unique { solution },
        (None, ..) => Outcome::None { cause: Cause::of(puzzle) },
    }
}

/// A solution that agrees with all the player's marks, if there is one.
pub(crate) fn completion(
    puzzle: &Puzzle,
    meter: &mut Meter<'_>,
) -> Result<Option<Solution>, Exhausted> {
    let mut found = Found::new(puzzle, Goal::Completion);
    search(&mut found, meter).map(|()| found.first)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    One,
    Two,
    /// One that agrees with the player's marks.
    Completion,
}

/// The different solutions met so far.
struct Found<'a> {
    puzzle: &'a Puzzle,
    goal: Goal,
    first: Option<Solution>,
    second: Option<Solution>,
}

impl<'a> Found<'a> {
    fn new(puzzle: &'a Puzzle, goal: Goal) -> Self {
        Self { puzzle, goal, first: None, second: None }
    }

    /// Returns whether the solution is new.
    fn add(&mut self, tents: impl Iterator<Item = Cell>) -> bool {
        let solution = Solution::new(self.puzzle, tents);
        match &self.first {
            None => self.first = Some(solution),
            Some(first) if *first == solution => return false,
            Some(_) => self.second = Some(solution),
        }
        true
    }

    fn is_enough(&self) -> bool {
        if self.goal == Goal::Two { self.second.is_some() } else { self.first.is_some() }
    }
}

/// Searches until enough solutions are found, or there are no more.
fn search(found: &mut Found<'_>, meter: &mut Meter<'_>) -> Result<(), Exhausted> {
    let open = match found.puzzle.rows().max(found.puzzle.columns()) {
        ..=16 => search_planes::<16, 2>(found, meter),
        17..=32 => search_planes::<32, 8>(found, meter),
        _ => search_planes::<{ Puzzle::MAX_SIDE }, 128>(found, meter),
    };
    match open? {
        Some(model) if found.goal == Goal::Completion => complete(&model, found, meter),
        Some(model) => portfolio::search(&model, found, meter),
        None => Ok(()),
    }
}

/// Returns what is left to search, if anything.
fn search_planes<const SIDE: usize, const WORDS: usize>(
    found: &mut Found<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<Model>, Exhausted> {
    let (puzzle, heeds_marks) = (found.puzzle, found.goal == Goal::Completion);
    let Some(sweeper) = Sweeper::<SIDE, WORDS>::new(puzzle) else { return Ok(None) };
    let grass = if heeds_marks { Plane::showing(puzzle, Tile::Grass) } else { Plane::EMPTY };
    let start = sweeper.start(Plane::board(puzzle) & !grass);
    let Some(mut domains) = sweeper.settle(start, meter)? else { return Ok(None) };
    if !heeds_marks && branch::search(&sweeper, &domains, found, meter)? {
        return Ok(None);
    }
    let model = Model::new(puzzle, &domains);
    let is_crowded = domains.trees().count() as usize * CROWDED_CELLS_PER_TREE >= puzzle.area();
    if !is_crowded || model.pairs.len() < FEWEST_PAIRS_TO_PROBE {
        return Ok(Some(model));
    }
    for pair in probe::hopeless_pairs(&model, meter)? {
        let Pair { tree, tent } = model.pairs[pair];
        domains.remove(model.places[tree], tent);
    }
    Ok(sweeper.settle(domains, meter)?.map(|domains| Model::new(puzzle, &domains)))
}

/// Only clause learning can demand a tent on a cell without saying whose it is.
fn complete(model: &Model, found: &mut Found<'_>, meter: &mut Meter<'_>) -> Result<(), Exhausted> {
    let mut learner = Learner::new(model);
    for tent in found.puzzle.cells_with(Tile::Tent).filter(|tent| !model.decided.contains(tent)) {
        let pairs = (0..model.pairs.len()).filter(|&pair| model.pairs[pair].tent == tent);
        learner.require_any(&pairs.collect::<Vec<_>>());
    }
    if let Progress::Solved(taken) = learner.run(u64::MAX, meter)? {
        found.add(model.tents(&taken));
    }
    Ok(())
}
