//! The way from a position to a known solution. Where the rules give nothing, it takes the shortest
//! proof by contradiction, and failing that reveals a tent.

use gamevision_core::{Exhausted, Meter};

use super::reasoner::{CELLS_PER_STEP, Reasoner, STEPS_PER_DEDUCTION};
use super::{Difficulty, Rule, Step};
use crate::{Puzzle, Solution, Tile};

/// A proof by contradiction that is longer than this is more than a person would follow.
pub(super) const LONGEST_PROOF: usize = 40;

pub(super) struct Guide<'a, 'm> {
    reasoner: Reasoner,
    solution: &'a Solution,
    is_unique: bool,
    meter: &'a mut Meter<'m>,
}

impl<'a, 'm> Guide<'a, 'm> {
    /// The marks on `board` must agree with `solution`. `meter` limits the search for proofs.
    pub(super) fn new(
        board: Puzzle,
        solution: &'a Solution,
        is_unique: bool,
        meter: &'a mut Meter<'m>,
    ) -> Self {
        Self { reasoner: Reasoner::new(board, Difficulty::Expert), solution, is_unique, meter }
    }

    fn shortest_proof(&mut self) -> Result<Option<Step>, Exhausted> {
        let mut simple = self.reasoner.clone();
        simple.limit_to(Difficulty::Medium);
        let copying = simple.board().area() as u64 / CELLS_PER_STEP;
        let (mut best, mut most) = (None, LONGEST_PROOF);
        for cell in simple.board().cells_with(Tile::Empty) {
            let is_tent = self.solution.has_tent(cell);
            let opposite = if is_tent { Tile::Grass } else { Tile::Tent };
            let (steps, violation) = simple.suppose(cell, opposite, most);
            self.meter.spend(copying + STEPS_PER_DEDUCTION * (steps.len() as u64 + 1))?;
            if let Some(violation) = violation {
                most = steps.len().saturating_sub(1);
                let (tents, grass) = [cell].into_iter().partition(|_| is_tent);
                best = Some(Step { rule: Rule::Contradiction { steps, violation }, tents, grass });
            }
        }
        Ok(best)
    }
}

impl Iterator for Guide<'_, '_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        // The harder rules look at the whole board, which is what takes the time on a large one.
        let looking = self.reasoner.board().area() as u64 / CELLS_PER_STEP;
        let has_time = self.meter.spend(looking + STEPS_PER_DEDUCTION).is_ok();
        if !has_time {
            self.reasoner.limit_to(Difficulty::Easy);
        }
        if let Ok(Some(step)) = self.reasoner.advance() {
            return Some(step);
        }
        let board = self.reasoner.board();
        let tent = board.cells_with(Tile::Empty).find(|&cell| self.solution.has_tent(cell))?;
        let proof =
            if self.is_unique && has_time { self.shortest_proof().ok().flatten() } else { None };
        let rule = if self.is_unique { Rule::Search } else { Rule::Choice };
        let step = proof.unwrap_or(Step { rule, tents: vec![tent], grass: Vec::new() });
        self.reasoner.take(&step);
        Some(step)
    }
}
