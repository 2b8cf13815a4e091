//! Which kinds of cell could be the trees, by their looks alone.
//!
//! Each set of kinds has a cost: the logarithm of the odds against it. It pays for what it takes
//! that looks unlike a tree, for what it leaves that looks like one, for parting look-alikes and for
//! joining strangers.

use super::color::greenness;
use super::figure::Traits;
use super::{Kind, Kinds};
use crate::Cell;

/// Figures this far apart are as likely to mean the same as not.
const AKIN: f32 = 0.48;
/// The cost of a unit of distance from that.
const KINSHIP: f32 = 12.0;
/// No likeness, and no difference, is surer than this.
const SUREST: f32 = 3.0;
/// The cost of trees that are mere coloured squares.
const PLAIN: f32 = 2.0;
/// A figure with less than this part of the mass of the largest is a dot or a tuft.
const SLIGHT: f32 = 0.35;
/// Trees and their tents are at most half of the cells, and tents at most about a quarter.
const DENSEST: f32 = 0.45;
/// Sets that cost this much more than the cheapest are left out.
const HOPELESS: f32 = 14.0;

/// A guess at the trees.
#[derive(Clone, Copy, Debug)]
pub(in crate::vision) struct Forest {
    /// A bit for each kind that is taken.
    kinds: u32,
    pub(in crate::vision) trees: usize,
    /// Against the cheapest guess.
    pub(in crate::vision) cost: f32,
}

impl Forest {
    pub(super) fn has(self, kind: usize) -> bool {
        self.kinds >> kind & 1 == 1
    }
}

impl Kinds {
    /// The guesses at the trees, cheapest first.
    pub(in crate::vision) fn forests(&self) -> Vec<Forest> {
        let figures: Vec<Traits> = self.kinds.iter().filter_map(|kind| kind.traits).collect();
        let largest = figures.iter().map(|traits| traits.mass).fold(0.0, f32::max);
        let odds: Vec<f32> = figures.iter().map(|traits| tree_odds(traits, largest)).collect();
        let cells: usize = self.kinds.iter().map(|kind| kind.cells.len()).sum();
        let sets =
            (1..1 << figures.len()).chain((figures.len()..self.kinds.len()).map(|kind| 1 << kind));
        let mut forests: Vec<Forest> = sets.map(|kinds| self.weigh(kinds, &odds)).collect();
        forests.retain(|forest| forest.trees as f32 <= DENSEST * cells as f32);
        forests.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let least = forests.first().map_or(0.0, |forest| forest.cost);
        forests.iter_mut().for_each(|forest| forest.cost -= least);
        forests.retain(|forest| forest.cost < HOPELESS);
        forests
    }

    /// The cells of a guess.
    pub(in crate::vision) fn trees(&self, forest: Forest) -> impl Iterator<Item = Cell> {
        self.taken(forest).flat_map(|kind| kind.cells.iter().copied())
    }

    pub(super) fn taken(&self, forest: Forest) -> impl Iterator<Item = &Kind> {
        (0..).zip(&self.kinds).filter(move |&(number, _)| forest.has(number)).map(|(_, kind)| kind)
    }

    fn weigh(&self, kinds: u32, odds: &[f32]) -> Forest {
        let set = Forest { kinds, trees: 0, cost: 0.0 };
        let looks = (0..).zip(odds).map(|(kind, &odds)| if set.has(kind) { -odds } else { odds });
        let kinship = self.links.iter().map(|&(a, b, apart)| {
            let alike = (KINSHIP * (AKIN - apart)).clamp(-SUREST, SUREST);
            match (set.has(a), set.has(b)) {
                (true, true) => -alike,
                (false, false) => 0.0,
                _ => alike,
            }
        });
        let plain = self.taken(set).filter(|kind| kind.traits.is_none());
        let plain = plain.map(|kind| PLAIN * (2.0 - greenness(&kind.ground)));
        let cost = looks.chain(kinship).chain(plain).map(|cost| cost.max(0.0)).sum();
        Forest { kinds, trees: self.taken(set).map(|kind| kind.cells.len()).sum(), cost }
    }
}

/// The logarithm of the odds that a figure is a tree: green, on a trunk, and not slight.
fn tree_odds(traits: &Traits, largest: f32) -> f32 {
    // A little green may be the lawn that a tent is drawn with.
    let color = 3.5 * traits.green.powi(2) - 2.0 * traits.warm;
    let trunk = (8.0 * (0.65 - traits.foot)).clamp(-2.0, 2.0);
    let slightness = (12.0 * (1.0 - traits.mass / largest / SLIGHT)).clamp(0.0, 4.0);
    color + trunk - slightness
}
