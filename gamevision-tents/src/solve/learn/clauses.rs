//! Clauses, each watched through two of its literals: it is looked at only when one turns false.

use gamevision_core::statistics::sort_by_number;

use super::trail::{Literal, Reason, Trail};

/// Clauses that join this few levels of guesses are useful enough to be kept for good.
const LASTING_GLUE: u32 = 2;

struct Clause {
    /// The first two are watched.
    literals: Box<[Literal]>,
    /// The number of levels among its literals when it was learnt.
    glue: u32,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another of its literals. While that is true the clause needn't be fetched.
    blocker: Literal,
}

pub(super) struct Clauses {
    clauses: Vec<Clause>,
    /// For each literal, the clauses that watch it.
    watches: Vec<Vec<Watch>>,
}

impl Clauses {
    pub(super) fn new(pairs: usize) -> Self {
        Self { clauses: Vec::new(), watches: vec![Vec::new(); 2 * pairs] }
    }

    pub(super) fn len(&self) -> usize {
        self.clauses.len()
    }

    pub(super) fn literals(&self, clause: u32) -> &[Literal] {
        &self.clauses[clause as usize].literals
    }

    /// Adds a clause of two literals or more, and watches the first two.
    pub(super) fn add(&mut self, literals: Box<[Literal]>, glue: u32) -> Reason {
        let clause = self.clauses.len() as u32;
        self.watches[literals[0].index()].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, blocker: literals[0] });
        self.clauses.push(Clause { literals, glue });
        Reason::Clause(clause)
    }

    /// Forgets the worse half of the learnt clauses. This renumbers them, so it is only for level
    /// zero, where no reason is ever asked for.
    pub(super) fn forget(&mut self) {
        let mut clauses = std::mem::take(&mut self.clauses);
        clauses.reverse();
        sort_by_number(&mut clauses, |clause| clause.glue);
        let lasting = clauses.partition_point(|clause| clause.glue <= LASTING_GLUE);
        clauses.truncate(lasting.midpoint(clauses.len()));
        self.watches.iter_mut().for_each(Vec::clear);
        for Clause { literals, glue } in clauses.into_iter().rev() {
            self.add(literals, glue);
        }
    }

    /// Assigns what follows from `failed` having turned false, and adds the clauses that it looked
    /// at to `steps`. The error is a clause whose literals are all false.
    pub(super) fn propagate(
        &mut self,
        failed: Literal,
        trail: &mut Trail,
        steps: &mut u64,
    ) -> Result<(), Reason> {
        let mut watches = std::mem::take(&mut self.watches[failed.index()]);
        *steps += watches.len() as u64;
        let mut result = Ok(());
        watches.retain_mut(|watch| {
            if result.is_err() || trail.is_true(watch.blocker) {
                return true;
            }
            let literals = &mut self.clauses[watch.clause as usize].literals;
            if literals[0] == failed {
                literals.swap(0, 1);
            }
            watch.blocker = literals[0];
            if trail.is_true(literals[0]) {
                return true;
            }
            if let Some(other) = (2..literals.len()).find(|&i| !trail.is_true(!literals[i])) {
                literals.swap(1, other);
                self.watches[literals[1].index()].push(*watch);
                return false;
            }
            if trail.is_open(literals[0]) {
                trail.assign(literals[0], Reason::Clause(watch.clause));
            } else {
                result = Err(Reason::Clause(watch.clause));
            }
            true
        });
        self.watches[failed.index()] = watches;
        result
    }
}
