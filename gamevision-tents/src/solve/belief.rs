//! Estimates of how likely each pair is, sharpened until they point at one assignment.
//!
//! This is belief propagation with reinforcement (Braunstein and Zecchina, "Learning by message
//! passing in networks of discrete synapses", 2006). Neighbouring trees tell each other which pairs
//! they would be in the way of; each sum, taken as normally distributed, tells its pairs which way
//! it leans; and each tree is drawn ever more strongly to what it has lately believed. On crowded
//! boards, where single moves are jammed, it ends within a few moves of a solution.
//!
//! Only exactly rounded arithmetic is used, so that every machine finds the same solution.

use std::array::from_fn;

use fastrand::Rng;

use super::model::{Link, Model};

/// The fit of two pairs that clash: above zero, so that no belief is ever wiped out.
const CLASH_FIT: f32 = 1e-4;
/// No odds fall so far that they might be rounded to zero.
const LEAST_ODDS: f32 = 1e-20;
/// How much the first beliefs differ by chance, so that each attempt ends elsewhere.
const JITTER: f32 = 0.3;
/// The share of its last value that a message keeps, lest it swing to and fro. A sum speaks to many
/// pairs at once, so it overshoots more than a link does.
const LINK_INERTIA: f32 = 0.2;
const SUM_INERTIA: f32 = 0.5;
/// The moving average of a belief spans some twenty rounds, so that an early mistake can still be undone.
const AVERAGE_INERTIA: f32 = 0.94;
/// The log odds that a steady belief adds to itself in the last round.
const FINAL_REINFORCEMENT: f32 = 3.0;
/// A sum of a few nearly certain terms is far from normal. These keep its word within reason.
const LEAST_VARIANCE: f32 = 0.1;
const MOST_FIELD: f32 = 2.0;

/// A weight for each of a tree's pairs, padded with zeros.
type Odds = [f32; 4];

/// What passes along a link.
struct Channel {
    trees: [usize; 2],
    /// For each end and each of its pairs, how well the other end's pairs go with it.
    fits: [[Odds; 4]; 2],
    /// What each end has been told by the other.
    messages: [Odds; 2],
}

/// A pair's part in a sum.
struct Share {
    tree: usize,
    side: usize,
    sign: f32,
    /// The pair's chance, leaving aside what this sum says.
    chance: f32,
    /// What this sum says, as a logarithm and as a factor.
    field: f32,
    factor: f32,
}

pub(super) struct Beliefs<'a> {
    model: &'a Model,
    links: Vec<Channel>,
    /// Those of each sum in turn.
    shares: Vec<Share>,
    beliefs: Vec<Odds>,
    /// A fading average of the beliefs.
    averages: Vec<Odds>,
    /// The factor by which each tree has reinforced its belief.
    reinforcements: Vec<Odds>,
}

impl<'a> Beliefs<'a> {
    pub(super) fn new(model: &'a Model, rng: &mut Rng) -> Self {
        let fits =
            |clashes: u8| from_fn(|side| if clashes & 1 << side == 0 { 1.0 } else { CLASH_FIT });
        let channel = |Link { trees, clashes }| Channel {
            trees,
            fits: clashes.map(|end| end.map(fits)),
            messages: [[1.0; 4]; 2],
        };
        let shares = model.sums.all().iter().map(|term| {
            let (tree, side) = model.locate(term.pair as usize);
            Share { tree, side, sign: term.sign as f32, chance: 0.0, field: 0.0, factor: 1.0 }
        });
        let mut whim =
            |sides| from_fn(|side| if side < sides { 1.0 + JITTER * rng.f32() } else { 0.0 });
        Self {
            model,
            links: model.links().map(channel).collect(),
            shares: shares.collect(),
            beliefs: model.trees.iter().map(|pairs| whim(pairs.len())).collect(),
            averages: vec![[0.0; 4]; model.trees.len()],
            reinforcements: vec![[1.0; 4]; model.trees.len()],
        }
    }

    /// The steps that one round counts for.
    pub(super) fn steps_per_round(&self) -> u64 {
        (2 * self.links.len() + self.shares.len() + self.beliefs.len() + 1) as u64
    }

    /// Passes every message once. `progress` rises from zero to one over the rounds.
    pub(super) fn round(&mut self, progress: f32) {
        self.pass_links();
        self.pass_sums();
        self.reinforce(progress * FINAL_REINFORCEMENT);
    }

    /// The likeliest pair of each tree.
    pub(super) fn favorites(&self) -> impl Iterator<Item = usize> {
        self.model.trees.iter().zip(&self.beliefs).map(|(pairs, belief)| {
            let likelier = |best, side| if belief[side] > belief[best] { side } else { best };
            pairs.start + (1..pairs.len()).fold(0, likelier)
        })
    }

    fn pass_links(&mut self) {
        for Channel { trees, fits, messages } in &mut self.links {
            let own: [Odds; 2] = from_fn(|end| {
                normalize(from_fn(|side| self.beliefs[trees[end]][side] / messages[end][side]))
            });
            for (end, other) in [(0, 1), (1, 0)] {
                let fit = |side| (0..4).map(|at| own[other][at] * fits[other][at][side]).sum();
                messages[end] = from_fn(|side| blend(messages[end][side], fit(side), LINK_INERTIA));
                self.beliefs[trees[end]] = from_fn(|side| own[end][side] * messages[end][side]);
            }
        }
    }

    fn pass_sums(&mut self) {
        for (sum, &total) in self.model.totals.iter().enumerate() {
            let shares = &mut self.shares[self.model.sums.range(sum)];
            let (mut shortfall, mut variance) = (total as f32, LEAST_VARIANCE);
            for share in shares.iter_mut() {
                let belief = &mut self.beliefs[share.tree];
                belief[share.side] /= share.factor;
                share.chance = belief[share.side] / belief.iter().sum::<f32>();
                shortfall -= share.sign * share.chance;
                variance += share.chance * (1.0 - share.chance);
            }
            for share in shares {
                // The log odds that the others make up the total with this pair, against without.
                let others = variance - share.chance * (1.0 - share.chance);
                let field = (share.sign * shortfall + share.chance - 0.5) / others;
                share.field = blend(share.field, field.clamp(-MOST_FIELD, MOST_FIELD), SUM_INERTIA);
                share.factor = rough_exp(share.field);
                self.beliefs[share.tree][share.side] *= share.factor;
            }
        }
    }

    fn reinforce(&mut self, strength: f32) {
        let trees = self.beliefs.iter_mut().zip(&mut self.averages).zip(&mut self.reinforcements);
        for ((belief, average), reinforcement) in trees {
            let chances = normalize(*belief);
            *average = from_fn(|side| blend(average[side], chances[side], AVERAGE_INERTIA));
            let new_reinforcement = average.map(|average| rough_exp(strength * average));
            *belief = from_fn(|side| {
                let odds = chances[side] * new_reinforcement[side] / reinforcement[side];
                if odds > 0.0 { odds.max(LEAST_ODDS) } else { odds }
            });
            *reinforcement = new_reinforcement;
        }
    }
}

fn normalize(odds: Odds) -> Odds {
    let scale = 1.0 / ((odds[0] + odds[2]) + (odds[1] + odds[3]));
    odds.map(|odds| odds * scale)
}

fn blend(old: f32, new: f32, inertia: f32) -> f32 {
    new + inertia * (old - new)
}

/// Close enough to the exponential for `x` within ten of zero.
fn rough_exp(x: f32) -> f32 {
    (0..4).fold((32.0 + x) / (32.0 - x), |power, _| power * power)
}
