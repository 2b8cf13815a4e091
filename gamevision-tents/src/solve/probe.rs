//! Finding pairs that leave some tree nowhere to go, however far down a chain of pushed tents.
//!
//! Each pair is taken on trial, and every tree in turn gives up what clashes with all that a
//! neighbour has left. On a crowded board many pairs fail, and each would have been a trap for the
//! searches.

use gamevision_core::{Exhausted, Meter};

use super::lists::Lists;
use super::model::Model;

/// One failure brings on others, but few after this many passes over the trees.
const PASSES: usize = 3;

/// The pairs that are in no solution, whatever the clues.
pub(super) fn hopeless_pairs(
    model: &Model,
    meter: &mut Meter<'_>,
) -> Result<Vec<usize>, Exhausted> {
    let mut prober = Prober::new(model);
    for _ in 0..PASSES {
        for (tree, side) in (0..model.pairs.len()).map(|pair| model.locate(pair)) {
            let (left, only) = (prober.sides[tree], 1 << side);
            if left & only != 0 && left != only && !prober.try_out(tree, only, meter)? {
                // If this fails too there is no solution, and what is left no longer matters.
                prober.narrow(tree, left & !only, meter)?;
                prober.undo.clear();
            }
        }
    }
    let is_gone = |(tree, side): (usize, usize)| prober.sides[tree] & 1 << side == 0;
    Ok((0..model.pairs.len()).filter(|&pair| is_gone(model.locate(pair))).collect())
}

struct Prober {
    /// For each tree, its neighbours, and which of a neighbour's pairs each of its own clashes with.
    neighbors: Lists<(usize, [u8; 4])>,
    /// For each tree, a bit for each pair that it has left.
    sides: Vec<u8>,
    /// The trees that have been narrowed, in order, with what they had before.
    undo: Vec<(usize, u8)>,
}

impl Prober {
    fn new(model: &Model) -> Self {
        let links: Vec<_> = model.links().collect();
        let ends = links.iter().flat_map(|link| {
            [0, 1].map(|end| (link.trees[end], (link.trees[1 - end], link.clashes[end])))
        });
        let sides = model.trees.iter().map(|pairs| (1 << pairs.len()) - 1).collect();
        Self { neighbors: Lists::gather(model.trees.len(), ends), sides, undo: Vec::new() }
    }

    /// Like [`Self::narrow`], but puts everything back.
    fn try_out(
        &mut self,
        tree: usize,
        sides: u8,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Exhausted> {
        let holds = self.narrow(tree, sides, meter)?;
        self.undo.drain(..).rev().for_each(|(tree, sides)| self.sides[tree] = sides);
        Ok(holds)
    }

    /// Leaves `tree` only `sides`, and passes that on. Returns false if some tree is left nothing.
    fn narrow(&mut self, tree: usize, sides: u8, meter: &mut Meter<'_>) -> Result<bool, Exhausted> {
        self.undo.push((tree, std::mem::replace(&mut self.sides[tree], sides)));
        let mut passed = 0;
        while let Some(&(tree, _)) = self.undo.get(passed) {
            passed += 1;
            meter.spend(self.neighbors[tree].len() as u64)?;
            let own = self.sides[tree];
            for &(other, clashes) in &self.neighbors[tree] {
                let by_side =
                    |side: usize| if own & 1 << side == 0 { u8::MAX } else { clashes[side] };
                let lost = (0..4).fold(self.sides[other], |lost, side| lost & by_side(side));
                if lost != 0 {
                    self.undo.push((other, self.sides[other]));
                    self.sides[other] &= !lost;
                    if self.sides[other] == 0 {
                        return Ok(false);
                    }
                }
            }
        }
        Ok(true)
    }
}
