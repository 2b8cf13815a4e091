//! A portfolio: three searches take turns, since each is far the quickest on some boards.
//!
//! Local search suits roomy boards with many solutions, and belief propagation crowded ones. Only
//! clause learning can prove that there is no solution, or no other, and it alone keeps what it has
//! learnt from turn to turn.

use fastrand::Rng;
use gamevision_core::{Exhausted, Meter};

use super::Found;
use super::belief::Beliefs;
use super::learn::{Learner, Progress};
use super::model::Model;
use super::walk::Incidence;

/// The length of a first turn: enough for local search on most roomy boards.
const FIRST_STEPS_PER_PAIR: u64 = 200;
/// Turns double in length up to this. After that, more attempts do better than longer ones.
const MOST_STEPS_PER_PAIR: u64 = 3200;
/// Beliefs that are given longer than this only grow surer of their mistakes.
const MOST_ROUNDS: u64 = 300;

/// Searches until enough solutions are found, or there are no more.
pub(super) fn search(
    model: &Model,
    found: &mut Found<'_>,
    meter: &mut Meter<'_>,
) -> Result<(), Exhausted> {
    let steps = FIRST_STEPS_PER_PAIR * model.pairs.len() as u64;
    let mut turns = Portfolio {
        model,
        incidence: Incidence::new(model),
        learner: None,
        rng: Rng::with_seed(0),
        steps,
    };
    if found.first.is_none() {
        turns.find_new([Portfolio::walk, Portfolio::learn, Portfolio::believe], found, meter)?;
    }
    if let Some(first) = found.first.as_ref().filter(|_| !found.is_enough()) {
        turns.learner().bar(model.pairs.iter().map(|pair| first.has_tent(pair.tent)));
        turns.find_new([Portfolio::learn, Portfolio::walk, Portfolio::believe], found, meter)?;
    }
    Ok(())
}

struct Portfolio<'a> {
    model: &'a Model,
    incidence: Incidence<'a>,
    /// Built when it is first needed.
    learner: Option<Learner>,
    rng: Rng,
    /// The length of a turn.
    steps: u64,
}

type Strategy<'a> = fn(&mut Portfolio<'a>, &mut Meter<'_>) -> Result<Progress, Exhausted>;

impl<'a> Portfolio<'a> {
    /// Goes on until a solution is added to `found`, or it is proved that none can be.
    fn find_new(
        &mut self,
        searches: [Strategy<'a>; 3],
        found: &mut Found<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Exhausted> {
        loop {
            for search in searches {
                let is_over = match search(self, meter)? {
                    Progress::Solved(taken) => found.add(self.model.tents(&taken)),
                    Progress::Refuted => true,
                    Progress::Paused => false,
                };
                if is_over {
                    return Ok(());
                }
            }
            self.steps = (2 * self.steps).min(MOST_STEPS_PER_PAIR * self.model.pairs.len() as u64);
        }
    }

    fn learner(&mut self) -> &mut Learner {
        self.learner.get_or_insert_with(|| Learner::new(self.model))
    }

    fn learn(&mut self, meter: &mut Meter<'_>) -> Result<Progress, Exhausted> {
        let steps = self.steps;
        self.learner().run(steps, meter)
    }

    fn walk(&mut self, meter: &mut Meter<'_>) -> Result<Progress, Exhausted> {
        self.walk_from(None, meter)
    }

    fn believe(&mut self, meter: &mut Meter<'_>) -> Result<Progress, Exhausted> {
        let mut beliefs = Beliefs::new(self.model, &mut self.rng);
        let rounds = MOST_ROUNDS.min(self.steps / beliefs.steps_per_round());
        for round in 0..rounds {
            meter.spend(beliefs.steps_per_round())?;
            beliefs.round(round as f32 / rounds as f32);
        }
        self.walk_from(Some(&beliefs.favorites().collect::<Vec<_>>()), meter)
    }

    fn walk_from(
        &mut self,
        start: Option<&[usize]>,
        meter: &mut Meter<'_>,
    ) -> Result<Progress, Exhausted> {
        let taken = self.incidence.walk(start, self.steps, &mut self.rng, meter)?;
        Ok(taken.map_or(Progress::Paused, Progress::Solved))
    }
}
