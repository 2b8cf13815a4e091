//! Complete search by conflict-driven clause learning, with the sums kept as counters, not clauses.
//!
//! It is the scheme of Eén and Sörensson, "An Extensible SAT-solver" (2003): guess, propagate, and
//! from each conflict learn a clause that rules its cause out.

mod clauses;
mod limits;
mod order;
mod trail;

use gamevision_core::{Exhausted, Meter};

use self::clauses::Clauses;
use self::limits::Limits;
use self::order::Order;
use self::trail::{Literal, Reason, Trail};
use super::lists::Lists;
use super::model::{Model, Pair};

/// Conflicts between restarts, before they are multiplied by the Luby sequence.
const RESTART_UNIT: u64 = 64;
/// The learnt clauses that there is room for at first, and how many more after each clear-out.
const FIRST_ROOM: usize = 2000;
const MORE_ROOM: usize = 300;
/// The steps that propagating one literal counts for, besides the clauses that watch it.
const STEPS_PER_LITERAL: u64 = 4;

/// How a spell of search ended.
pub(super) enum Progress {
    /// With a solution: the pair that each tree takes.
    Solved(Vec<usize>),
    /// With proof that there is no further solution.
    Refuted,
    Paused,
}

pub(super) struct Learner {
    /// For each pair, those that it rules out: its tree's others, and those that it clashes with.
    rivals: Lists<u32>,
    limits: Limits,
    clauses: Clauses,
    trail: Trail,
    /// How many literals of the trail have had their consequences drawn.
    propagated: usize,
    order: Order,
    /// The value that each pair last had, which is tried first.
    phases: Vec<bool>,
    /// Scratch for conflict analysis: which pairs it has met.
    seen: Vec<bool>,
    is_refuted: bool,
    restarts: u64,
    conflicts_left: u64,
    room: usize,
}

/// True literals that can't all be: those of `reason`, and `with` if there is one.
struct Conflict {
    reason: Reason,
    with: Option<Literal>,
}

impl Learner {
    pub(super) fn new(model: &Model) -> Self {
        let pairs = model.pairs.len();
        let siblings = model.pairs.iter().enumerate().flat_map(|(pair, &Pair { tree, .. })| {
            let others = model.trees[tree].clone().filter(move |&other| other != pair);
            others.map(move |other| (pair, other as u32))
        });
        let clashes = model.clashes.iter().flat_map(|&[a, b]| [(a as usize, b), (b as usize, a)]);
        let (limits, mut trail) = (Limits::new(model), Trail::new(pairs));
        Self {
            rivals: Lists::gather(pairs, siblings.chain(clashes)),
            is_refuted: limits.start(&mut trail).is_err(),
            limits,
            clauses: Clauses::new(pairs),
            trail,
            propagated: 0,
            order: Order::new(pairs),
            phases: vec![true; pairs],
            seen: vec![false; pairs],
            restarts: 0,
            conflicts_left: RESTART_UNIT,
            room: FIRST_ROOM,
        }
    }

    /// Rules out a solution, however its tents are paired, given whether each pair points at one of
    /// them. The search goes on from near it, where another is likeliest.
    pub(super) fn bar(&mut self, points_at_tent: impl Iterator<Item = bool>) {
        self.retreat(0);
        self.phases = points_at_tent.collect();
        let elsewhere = (0..self.phases.len()).filter(|&pair| !self.phases[pair]);
        self.require_any(&elsewhere.collect::<Vec<_>>());
    }

    /// From now on, only solutions that take at least one of `pairs` count.
    pub(super) fn require_any(&mut self, pairs: &[usize]) {
        self.retreat(0);
        let literals = pairs.iter().map(|&pair| Literal::new(pair, true));
        let literals: Box<[_]> = literals.filter(|&it| !self.trail.is_true(!it)).collect();
        match *literals {
            [] => self.is_refuted = true,
            [only] if self.trail.is_open(only) => self.trail.assign(only, Reason::Given),
            [_] => {}
            _ => _ = self.clauses.add(literals, 0),
        }
    }

    /// Searches on for about `steps`.
    pub(super) fn run(&mut self, steps: u64, meter: &mut Meter<'_>) -> Result<Progress, Exhausted> {
        let end = meter.spent().saturating_add(steps);
        while !self.is_refuted {
            let mut steps = 1;
            let propagated = self.propagate(&mut steps);
            meter.spend(steps)?;
            match propagated {
                Err(_) if self.trail.level() == 0 => self.is_refuted = true,
                Err(conflict) => meter.spend(self.learn(&conflict))?,
                Ok(()) if self.conflicts_left == 0 => self.restart(),
                Ok(()) if meter.spent() >= end => return Ok(Progress::Paused),
                Ok(()) => match self.next_guess() {
                    Some(guess) => self.trail.guess(guess),
                    None => {
                        let taken = self.trail.literals.iter().filter(|it| it.is_taken());
                        return Ok(Progress::Solved(taken.map(|it| it.pair()).collect()));
                    }
                },
            }
        }
        Ok(Progress::Refuted)
    }

    fn next_guess(&mut self) -> Option<Literal> {
        std::iter::from_fn(|| self.order.pop())
            .map(|pair| Literal::new(pair, self.phases[pair]))
            .find(|&literal| self.trail.is_open(literal))
    }

    fn propagate(&mut self, steps: &mut u64) -> Result<(), Conflict> {
        let alone = |reason| Conflict { reason, with: None };
        while let Some(&literal) = self.trail.literals.get(self.propagated) {
            self.propagated += 1;
            *steps += STEPS_PER_LITERAL;
            self.limits.count(literal, &mut self.trail).map_err(alone)?;
            if literal.is_taken() {
                let reason = Reason::Literal(literal);
                for &rival in &self.rivals[literal.pair()] {
                    let rival = Literal::new(rival as usize, true);
                    if self.trail.is_true(rival) {
                        return Err(Conflict { reason, with: Some(rival) });
                    } else if self.trail.is_open(rival) {
                        self.trail.assign(!rival, reason);
                    }
                }
            }
            self.clauses.propagate(!literal, &mut self.trail, steps).map_err(alone)?;
        }
        Ok(())
    }

    /// Appends the true literals that make up `reason` and were assigned before `time`.
    fn causes(&self, reason: Reason, time: usize, causes: &mut Vec<Literal>) {
        let earlier = |&literal: &Literal| {
            self.trail.is_true(literal) && (self.trail.origin(literal).time as usize) < time
        };
        match reason {
            Reason::Given => {}
            Reason::Literal(literal) => causes.push(literal),
            Reason::Clause(clause) => {
                causes.extend(self.clauses.literals(clause).iter().map(|&it| !it).filter(earlier));
            }
            Reason::Limit(limit) => {
                causes.extend(self.limits.literals(limit).iter().copied().filter(earlier));
            }
        }
    }

    /// Traces a conflict back to one literal of the present level, which it returns, and literals
    /// of earlier levels, which it appends to `earlier` and leaves marked as seen.
    fn trace(&mut self, conflict: &Conflict, earlier: &mut Vec<Literal>) -> Literal {
        let mut time = self.trail.literals.len();
        let mut causes = Vec::from_iter(conflict.with);
        self.causes(conflict.reason, time, &mut causes);
        let mut pending = 0;
        loop {
            for cause in causes.drain(..) {
                let level = self.trail.origin(cause).level;
                if level > 0 && !std::mem::replace(&mut self.seen[cause.pair()], true) {
                    self.order.bump(cause.pair());
                    if level == self.trail.level() { pending += 1 } else { earlier.push(cause) }
                }
            }
            time -= 1;
            while !std::mem::take(&mut self.seen[self.trail.literals[time].pair()]) {
                time -= 1;
            }
            let latest = self.trail.literals[time];
            pending -= 1;
            if pending == 0 {
                return latest;
            }
            self.causes(self.trail.origin(latest).reason, time, &mut causes);
        }
    }

    /// Whether `literal` follows from facts and from literals that are marked as seen.
    fn is_implied(&self, literal: Literal, causes: &mut Vec<Literal>) -> bool {
        let origin = self.trail.origin(literal);
        self.causes(origin.reason, origin.time as usize, causes);
        origin.reason != Reason::Given
            && causes.drain(..).all(|it| self.seen[it.pair()] || self.trail.origin(it).level == 0)
    }

    /// Learns a clause, goes back to the level at which it first applies, and applies it. Returns
    /// the steps that this counts for.
    fn learn(&mut self, conflict: &Conflict) -> u64 {
        let (mut earlier, mut scratch) = (Vec::new(), Vec::new());
        let culprit = self.trace(conflict, &mut earlier);
        let needed = earlier.iter().filter(|&&it| !self.is_implied(it, &mut scratch));
        let mut clause: Box<[_]> = [&culprit].into_iter().chain(needed).map(|&it| !it).collect();
        earlier.iter().for_each(|literal| self.seen[literal.pair()] = false);

        let level = |literal: &Literal| self.trail.origin(*literal).level;
        clause.sort_unstable_by_key(|literal| std::cmp::Reverse(level(literal)));
        let glue = clause.chunk_by(|a, b| level(a) == level(b)).count() as u32;
        self.retreat(clause.get(1).map_or(0, level));
        let reason = if clause.len() > 1 { self.clauses.add(clause, glue) } else { Reason::Given };
        self.trail.assign(!culprit, reason);
        self.order.end_conflict();
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
        STEPS_PER_LITERAL * earlier.len() as u64
    }

    fn restart(&mut self) {
        self.retreat(0);
        self.restarts += 1;
        self.conflicts_left = RESTART_UNIT * luby(self.restarts);
        if self.clauses.len() > self.room {
            self.clauses.forget();
            self.room += MORE_ROOM;
        }
    }

    fn retreat(&mut self, level: u32) {
        self.trail.retreat(level, |literal, time| {
            if time < self.propagated {
                self.limits.uncount(literal);
            }
            self.phases[literal.pair()] = literal.is_taken();
            self.order.insert(literal.pair());
        });
        self.propagated = self.propagated.min(self.trail.literals.len());
    }
}

/// The sequence 1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, and so on, from index one.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
