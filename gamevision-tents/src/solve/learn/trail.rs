//! The search's present assignment, in the order in which it was made, with the reason for each part.

use std::ops::Not;

/// The statement that a pair is taken, or that it is not.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Literal(u32);

impl Literal {
    pub(super) fn new(pair: usize, taken: bool) -> Self {
        Self((pair as u32) << 1 | u32::from(taken))
    }

    pub(super) fn pair(self) -> usize {
        self.index() >> 1
    }

    pub(super) fn is_taken(self) -> bool {
        self.0 & 1 == 1
    }

    /// Its place in a table with two entries a pair.
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// What made a literal true.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Reason {
    /// A guess, or at level zero a fact.
    #[default]
    Given,
    /// This one true literal.
    Literal(Literal),
    /// The clause with this index, whose other literals are false.
    Clause(u32),
    /// The limit with this index, which is reached.
    Limit(u32),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    pub(super) reason: Reason,
    /// How many guesses were in force.
    pub(super) level: u32,
    /// Its place on the trail.
    pub(super) time: u32,
}

pub(super) struct Trail {
    pub(super) literals: Vec<Literal>,
    /// For each literal.
    truths: Vec<bool>,
    /// For each assigned pair.
    origins: Vec<Origin>,
    /// Where each guess is among the literals.
    guesses: Vec<usize>,
}

impl Trail {
    pub(super) fn new(pairs: usize) -> Self {
        Self {
            literals: Vec::with_capacity(pairs),
            truths: vec![false; 2 * pairs],
            origins: vec![Origin::default(); pairs],
            guesses: Vec::new(),
        }
    }

    pub(super) fn is_true(&self, literal: Literal) -> bool {
        self.truths[literal.index()]
    }

    pub(super) fn is_open(&self, literal: Literal) -> bool {
        !self.is_true(literal) && !self.is_true(!literal)
    }

    pub(super) fn origin(&self, literal: Literal) -> Origin {
        self.origins[literal.pair()]
    }

    pub(super) fn level(&self) -> u32 {
        self.guesses.len() as u32
    }

    pub(super) fn assign(&mut self, literal: Literal, reason: Reason) {
        let time = self.literals.len() as u32;
        self.origins[literal.pair()] = Origin { reason, level: self.level(), time };
        self.truths[literal.index()] = true;
        self.literals.push(literal);
    }

    pub(super) fn guess(&mut self, literal: Literal) {
        self.guesses.push(self.literals.len());
        self.assign(literal, Reason::Given);
    }

    /// Goes back to `level`, and shows `undone` each literal that it takes back, with its time.
    pub(super) fn retreat(&mut self, level: u32, mut undone: impl FnMut(Literal, usize)) {
        let Some(&kept) = self.guesses.get(level as usize) else { return };
        self.guesses.truncate(level as usize);
        for (literal, time) in self.literals.drain(kept..).zip(kept..) {
            self.truths[literal.index()] = false;
            undone(literal, time);
        }
    }
}
