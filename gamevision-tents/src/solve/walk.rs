//! Local search: give every tree a pair, then mend what is broken one move at a time.
//!
//! Each clash and each sum has a weight. A step picks a broken one and makes the move that mends it
//! most cheaply, if that costs nothing overall. If there is no such move, its weight is raised, so
//! that a stubborn spot is mended at last at its neighbours' expense. Raised weights fade again.

use fastrand::Rng;
use gamevision_core::{Exhausted, Meter};

use super::lists::Lists;
use super::model::Model;

/// The steps that one attempt at a move counts for.
const STEPS_PER_MOVE: u64 = 16;
/// The weight at which a sum rests, and by how much it is raised.
const SUM_WEIGHT: i32 = 16;
const SUM_RAISE: i32 = 8;
/// By how much a clash is raised.
const CLASH_RAISE: i32 = 16;
/// A tree that has moved rests for this many steps, so that the move is not simply undone.
const TABU_TENURE: u64 = 2;

/// How readily a walk leaves what it has.
#[derive(Clone, Copy)]
struct Weighting {
    /// The weight at which a clash rests.
    clash_weight: i32,
    /// After this many raises, a quarter of all raised weight fades.
    raises_per_fade: u32,
}

const BOLD: Weighting = Weighting { clash_weight: 16, raises_per_fade: 40 };
/// For a start that is nearly a solution, which a bold walk would soon undo.
const CAREFUL: Weighting = Weighting { clash_weight: 32, raises_per_fade: 15 };

/// Something that can be broken. Sums are numbered first, and then clashes.
enum Constraint {
    Sum(usize),
    Clash([usize; 2]),
}

/// A set of small numbers from which one can be drawn at random.
struct SparseSet {
    members: Vec<u32>,
    places: Vec<u32>,
}

impl SparseSet {
    fn set(&mut self, member: usize, is_in: bool) {
        if is_in {
            self.places[member] = self.members.len() as u32;
            self.members.push(member as u32);
        } else {
            let place = self.places[member];
            self.members.swap_remove(place as usize);
            if let Some(&moved) = self.members.get(place as usize) {
                self.places[moved as usize] = place;
            }
        }
    }

    fn draw(&self, rng: &mut Rng) -> Option<usize> {
        let count = self.members.len() as u32;
        (count > 0).then(|| self.members[rng.u32(..count) as usize] as usize)
    }
}

/// What a pair is tied to. It is worked out once for all walks.
pub(super) struct Incidence<'a> {
    model: &'a Model,
    /// For each pair, those that it clashes with, and the number of each clash.
    clashes: Lists<(u32, u32)>,
    /// For each pair, how taking it pushes its sums: twice the sum's number, plus one if it pushes
    /// down. Padded with a push that is free.
    pushes: Vec<[u32; 2]>,
}

impl<'a> Incidence<'a> {
    pub(super) fn new(model: &'a Model) -> Self {
        let (pairs, sums) = (model.pairs.len(), model.totals.len());
        let clashes = (sums as u32..).zip(&model.clashes);
        let ends = clashes.flat_map(|(id, &[a, b])| [(a as usize, (b, id)), (b as usize, (a, id))]);
        let mut pushes = vec![[2 * sums as u32; 2]; pairs];
        for sum in 0..sums {
            for term in &model.sums[sum] {
                let pushes = &mut pushes[term.pair as usize];
                *pushes = [2 * sum as u32 + u32::from(term.sign < 0), pushes[0]];
            }
        }
        Self { model, clashes: Lists::gather(pairs, ends), pushes }
    }

    /// Walks for about `steps` from `start`, a pair for each tree, or else from a greedy choice.
    /// Returns the pair that each tree takes, if it reaches a solution.
    pub(super) fn walk(
        &self,
        start: Option<&[usize]>,
        steps: u64,
        rng: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<usize>>, Exhausted> {
        meter.spend(self.model.pairs.len() as u64)?;
        let mut walk = Walk::new(self, if start.is_some() { CAREFUL } else { BOLD });
        for (tree, pairs) in self.model.trees.iter().enumerate() {
            let cheapest =
                || pairs.clone().min_by_key(|&pair| (walk.cost_to_take(pair), rng.u8(..)));
            let pair = start.map(|start| start[tree]).or_else(cheapest).unwrap_or(pairs.start);
            walk.taken[tree] = pair;
            walk.set(pair, true);
        }
        for _ in 0..=steps / STEPS_PER_MOVE {
            let Some(broken) = walk.broken.draw(rng) else { return Ok(Some(walk.taken)) };
            meter.spend(STEPS_PER_MOVE)?;
            walk.mend(broken);
        }
        Ok(None)
    }

    fn constraint(&self, id: usize) -> Constraint {
        match id.checked_sub(self.model.totals.len()) {
            None => Constraint::Sum(id),
            Some(clash) => Constraint::Clash(self.model.clashes[clash].map(|pair| pair as usize)),
        }
    }
}

struct Walk<'a> {
    incidence: &'a Incidence<'a>,
    /// The pair of each tree.
    taken: Vec<usize>,
    is_taken: Vec<bool>,
    /// For each sum, how far it is above its total.
    excess: Vec<i32>,
    broken: SparseSet,
    weights: Vec<i32>,
    weighting: Weighting,
    /// What each push would cost.
    prices: Vec<i32>,
    /// For each pair, the weight of its clashes with pairs that are taken.
    pressure: Vec<i32>,
    /// The constraints above their resting weight.
    raised: Vec<usize>,
    raises: u32,
    /// When each tree last moved.
    moved_at: Vec<u64>,
    time: u64,
}

impl<'a> Walk<'a> {
    fn new(incidence: &'a Incidence<'a>, weighting: Weighting) -> Self {
        let model = incidence.model;
        let (pairs, sums) = (model.pairs.len(), model.totals.len());
        let constraints = sums + model.clashes.len();
        let mut weights = vec![weighting.clash_weight; constraints];
        weights[..sums].fill(SUM_WEIGHT);
        let mut walk = Self {
            incidence,
            taken: vec![0; model.trees.len()],
            is_taken: vec![false; pairs],
            excess: model.totals.iter().map(|total| -total).collect(),
            broken: SparseSet { members: Vec::new(), places: vec![0; constraints] },
            weights,
            weighting,
            prices: vec![0; 2 * sums + 2],
            pressure: vec![0; pairs],
            raised: Vec::new(),
            raises: 0,
            moved_at: vec![0; model.trees.len()],
            time: TABU_TENURE,
        };
        for sum in 0..sums {
            walk.reprice(sum);
            if walk.excess[sum] != 0 {
                walk.broken.set(sum, true);
            }
        }
        walk
    }

    fn mend(&mut self, id: usize) {
        self.time += 1;
        match self.best_move(id) {
            Some(pair) => {
                let tree = self.incidence.model.pairs[pair].tree;
                self.set(self.taken[tree], false);
                self.set(pair, true);
                (self.taken[tree], self.moved_at[tree]) = (pair, self.time);
            }
            None => self.raise(id),
        }
    }

    /// The pair to take that helps constraint `id` most cheaply, unless all of them do harm. Of
    /// equals, it is that of the tree that has stood still the longest.
    fn best_move(&self, id: usize) -> Option<usize> {
        let model = self.incidence.model;
        let mut best = (1, 0, None);
        let mut weigh = |from: usize, to: usize| {
            let moved_at = self.moved_at[model.pairs[to].tree];
            let cost = self.cost_to_drop(from) + self.cost_to_take(to);
            if (cost, moved_at) < (best.0, best.1)
                && from != to
                && moved_at + TABU_TENURE < self.time
            {
                best = (cost, moved_at, Some(to));
            }
        };
        let siblings = |pair: usize| model.trees[model.pairs[pair].tree].clone();
        match self.incidence.constraint(id) {
            Constraint::Clash(pairs) => {
                pairs.into_iter().for_each(|pair| siblings(pair).for_each(|to| weigh(pair, to)));
            }
            Constraint::Sum(sum) => {
                for term in &model.sums[sum] {
                    let pair = term.pair as usize;
                    match (term.sign == self.excess[sum].signum(), self.is_taken[pair]) {
                        (true, true) => siblings(pair).for_each(|to| weigh(pair, to)),
                        (false, false) => weigh(self.taken[model.pairs[pair].tree], pair),
                        _ => {}
                    }
                }
            }
        }
        best.2
    }

    fn cost_to_take(&self, pair: usize) -> i32 {
        let prices = self.incidence.pushes[pair].map(|push| self.prices[push as usize]);
        prices[0] + prices[1] + self.pressure[pair]
    }

    fn cost_to_drop(&self, pair: usize) -> i32 {
        let prices = self.incidence.pushes[pair].map(|push| self.prices[push as usize ^ 1]);
        prices[0] + prices[1] - self.pressure[pair]
    }

    fn set(&mut self, pair: usize, is_taken: bool) {
        let change = if is_taken { 1 } else { -1 };
        self.is_taken[pair] = is_taken;
        for &(other, id) in &self.incidence.clashes[pair] {
            self.pressure[other as usize] += change * self.weights[id as usize];
            if self.is_taken[other as usize] {
                self.broken.set(id as usize, is_taken);
            }
        }
        for push in self.incidence.pushes[pair] {
            let sum = push as usize / 2;
            let Some(&before) = self.excess.get(sum) else { break };
            self.excess[sum] += if push % 2 == 0 { change } else { -change };
            if before == 0 || self.excess[sum] == 0 {
                self.broken.set(sum, before == 0);
            }
            self.reprice(sum);
        }
    }

    fn reprice(&mut self, sum: usize) {
        let (excess, weight) = (self.excess[sum], self.weights[sum]);
        self.prices[2 * sum] = if excess < 0 { -weight } else { weight };
        self.prices[2 * sum + 1] = if excess > 0 { -weight } else { weight };
    }

    /// The weight at which constraint `id` rests, and by how much it is raised.
    fn scale(&self, id: usize) -> (i32, i32) {
        match self.incidence.constraint(id) {
            Constraint::Sum(_) => (SUM_WEIGHT, SUM_RAISE),
            Constraint::Clash(_) => (self.weighting.clash_weight, CLASH_RAISE),
        }
    }

    fn raise(&mut self, id: usize) {
        let (resting, raise) = self.scale(id);
        if self.weights[id] == resting {
            self.raised.push(id);
        }
        self.reweigh(id, raise);
        self.raises += 1;
        if self.raises == self.weighting.raises_per_fade {
            self.raises = 0;
            self.fade();
        }
    }

    fn fade(&mut self) {
        let mut raised = std::mem::take(&mut self.raised);
        raised.retain(|&id| {
            let extra = self.weights[id] - self.scale(id).0;
            let kept = extra * 3 / 4;
            self.reweigh(id, kept - extra);
            kept > 0
        });
        self.raised = raised;
    }

    fn reweigh(&mut self, id: usize, change: i32) {
        self.weights[id] += change;
        match self.incidence.constraint(id) {
            Constraint::Sum(sum) => self.reprice(sum),
            Constraint::Clash([a, b]) => {
                self.pressure[a] += change * i32::from(self.is_taken[b]);
                self.pressure[b] += change * i32::from(self.is_taken[a]);
            }
        }
    }
}
