//! Constraints of the form "at most so many of these literals are true", kept by counting.

use super::trail::{Literal, Reason, Trail};
use crate::solve::lists::Lists;
use crate::solve::model::{Model, Term};

pub(super) struct Limits {
    literals: Lists<Literal>,
    /// For each literal, the limits that it is in.
    containing: Lists<u32>,
    /// How many more literals of each limit may turn true.
    slack: Vec<i32>,
}

impl Limits {
    /// One limit for each tree, which can't refuse all its pairs, and two for each sum.
    pub(super) fn new(model: &Model) -> Self {
        let (mut literals, mut slack) = (Lists::new(), Vec::new());
        for pairs in &model.trees {
            literals.push(pairs.clone().map(|pair| Literal::new(pair, false)));
            slack.push(pairs.len() as i32 - 1);
        }
        for (sum, &total) in model.totals.iter().enumerate() {
            for direction in [1, -1] {
                // A negative term is one less than the refusal of its pair.
                let literal =
                    |term: &Term| Literal::new(term.pair as usize, term.sign == direction);
                let terms = model.sums[sum].iter().map(literal);
                let refusals = terms.clone().filter(|literal| !literal.is_taken()).count();
                literals.push(terms);
                slack.push(direction * total + refusals as i32);
            }
        }
        let entries = (0..literals.len()).flat_map(|limit| {
            literals[limit].iter().map(move |literal: &Literal| (literal.index(), limit as u32))
        });
        let containing = Lists::gather(2 * model.pairs.len(), entries);
        Self { literals, containing, slack }
    }

    pub(super) fn literals(&self, limit: u32) -> &[Literal] {
        &self.literals[limit as usize]
    }

    /// Assigns what follows before anything is counted. The error is a limit that can't be kept.
    pub(super) fn start(&self, trail: &mut Trail) -> Result<(), Reason> {
        (0..self.slack.len() as u32).try_for_each(|limit| self.enforce(limit, trail))
    }

    /// Counts `literal` as true and assigns what follows. The error is a limit that is exceeded.
    pub(super) fn count(&mut self, literal: Literal, trail: &mut Trail) -> Result<(), Reason> {
        let limits = &self.containing[literal.index()];
        limits.iter().for_each(|&limit| self.slack[limit as usize] -= 1);
        limits.iter().try_for_each(|&limit| self.enforce(limit, trail))
    }

    pub(super) fn uncount(&mut self, literal: Literal) {
        self.containing[literal.index()].iter().for_each(|&limit| self.slack[limit as usize] += 1);
    }

    fn enforce(&self, limit: u32, trail: &mut Trail) -> Result<(), Reason> {
        let slack = self.slack[limit as usize];
        if slack == 0 {
            for &literal in self.literals(limit) {
                if trail.is_open(literal) {
                    trail.assign(!literal, Reason::Limit(limit));
                }
            }
        }
        if slack < 0 { Err(Reason::Limit(limit)) } else { Ok(()) }
    }
}
