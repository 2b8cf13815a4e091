//! Giving each of some cells a neighbour of its own, by augmenting paths.

use std::collections::{BTreeMap, BTreeSet};

use crate::Cell;

/// Seekers, each with a different one of its choices.
pub(crate) struct Matching<F> {
    choices: F,
    /// The seeker that has each choice.
    holders: BTreeMap<Cell, Cell>,
}

/// Seekers that have just as many choices between them as they need, so that nobody else has any.
pub(crate) struct Group {
    pub(crate) seekers: Vec<Cell>,
    pub(crate) choices: Vec<Cell>,
}

/// A seeker met in a search, which holds `held` and was reached from the visit at `from`.
struct Visit {
    seeker: Cell,
    held: Option<Cell>,
    from: usize,
}

impl<F: Fn(Cell) -> I, I: Iterator<Item = Cell>> Matching<F> {
    /// The error is a seeker that has to go without.
    pub(crate) fn new(seekers: impl Iterator<Item = Cell>, choices: F) -> Result<Self, Cell> {
        let mut matching = Self { choices, holders: BTreeMap::new() };
        for seeker in seekers {
            let (visits, free) = matching.explore(seeker);
            let (mut choice, mut at) = free.map(|(choice, at)| (Some(choice), at)).ok_or(seeker)?;
            // Along the path, each seeker takes what the one after it gave up.
            while let Some(taken) = choice {
                matching.holders.insert(taken, visits[at].seeker);
                (choice, at) = (visits[at].held, visits[at].from);
            }
        }
        Ok(matching)
    }

    /// The smallest group that `seeker` is in, if it is in any. Each seeker holds the choice at the
    /// same index.
    pub(crate) fn group(&self, seeker: Cell) -> Option<Group> {
        let (visits, free) = self.explore(seeker);
        // The first visit holds nothing: `seeker` comes again with its own choice.
        let held = visits.iter().filter_map(|visit| Some((visit.seeker, visit.held?)));
        let (seekers, choices) = held.unzip();
        free.is_none().then_some(Group { seekers, choices })
    }

    /// Goes breadth first from seekers to their choices, and from those to their holders, until it
    /// meets a free choice. Returns the visits, and that choice with the visit that met it.
    fn explore(&self, seeker: Cell) -> (Vec<Visit>, Option<(Cell, usize)>) {
        let mut visits = vec![Visit { seeker, held: None, from: 0 }];
        let mut met = BTreeSet::new();
        let mut from = 0;
        while let Some(&Visit { seeker, .. }) = visits.get(from) {
            for choice in (self.choices)(seeker).filter(|&choice| met.insert(choice)) {
                match self.holders.get(&choice) {
                    Some(&seeker) => visits.push(Visit { seeker, held: Some(choice), from }),
                    None => return (visits, Some((choice, from))),
                }
            }
            from += 1;
        }
        (visits, None)
    }
}
