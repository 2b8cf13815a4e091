//! Deductions applied to a whole board at once, as bit operations, until none gives anything new.

use gamevision_core::{Exhausted, Meter};

use super::domains::Domains;
use super::plane::Plane;
use super::quotas::Quotas;
use crate::{Puzzle, Tile};

/// What never changes while a puzzle is solved.
pub(super) struct Sweeper<const SIDE: usize, const WORDS: usize> {
    trees: Plane<SIDE, WORDS>,
    clues: Quotas<SIDE, WORDS>,
    cuts: Quotas<SIDE, WORDS>,
}

impl<const SIDE: usize, const WORDS: usize> Sweeper<SIDE, WORDS> {
    /// The steps that one pass over the board counts for.
    const STEPS_PER_PASS: u64 = (SIDE * SIDE / 16) as u64;

    /// Returns `None` if the clues are at odds with the number of trees.
    pub(super) fn new(puzzle: &Puzzle) -> Option<Self> {
        let trees = Plane::showing(puzzle, Tile::Tree);
        let [clues, cuts] = Quotas::clues_and_cuts(puzzle, trees)?;
        Some(Self { trees, clues, cuts })
    }

    /// Every side that points to one of `cells` without a tree.
    pub(super) fn start(&self, cells: Plane<SIDE, WORDS>) -> Domains<SIDE, WORDS> {
        let trees = self.trees;
        let all = Domains { up: trees, down: trees, left: trees, right: trees };
        all.pointing_to(cells & !trees)
    }

    /// Deduces until nothing changes, or returns `None` if a rule is broken. If each tree is left
    /// with one side, that is a solution.
    pub(super) fn settle(
        &self,
        mut domains: Domains<SIDE, WORDS>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Domains<SIDE, WORDS>>, Exhausted> {
        loop {
            meter.spend(Self::STEPS_PER_PASS)?;
            let next = match self.meet_cuts(&self.keep_apart(&domains)) {
                Some(next) if next == domains => self.meet_clues(&domains),
                next => next,
            };
            match next {
                Some(next) if next != domains => domains = next,
                settled => return Ok(settled),
            }
        }
    }

    /// Takes away each side whose cell touches everything that another tree has left.
    #[inline]
    fn keep_apart(&self, domains: &Domains<SIDE, WORDS>) -> Domains<SIDE, WORDS> {
        let Domains { up, down, left, right } = *domains;
        let [not_up, not_down, not_left, not_right] =
            [self.trees & !up, self.trees & !down, self.trees & !left, self.trees & !right];
        let tents = domains.of_trees(!domains.undecided()).sites();
        let next_to_tents = tents.left() | tents.right();
        // A tree that can't go down or right shades the corner up and to the left, and so on.
        let corners =
            |trees: Plane<SIDE, WORDS>| (trees & not_right).left() | (trees & not_left).right();
        let shaded = next_to_tents
            | (tents | next_to_tents | corners(not_down)).up()
            | (tents | next_to_tents | corners(not_up)).down();
        // A tree that can't go down keeps the cell above it for itself, and so on.
        let (above, below) = (not_down.up(), not_up.down());
        let (before, after) = (not_right.left(), not_left.right());
        domains.without(&Domains {
            up: (shaded | below | before | after).down(),
            down: (shaded | above | before | after).up(),
            left: (shaded | above | below | after).right(),
            right: (shaded | above | below | before).left(),
        })
    }

    #[inline]
    fn meet_cuts(&self, domains: &Domains<SIDE, WORDS>) -> Option<Domains<SIDE, WORDS>> {
        if !(self.trees & !domains.trees()).is_empty() {
            return None;
        }
        let (trees, undecided) = (self.trees, domains.undecided());
        let decided = domains.of_trees(!undecided);
        let rows = self.cuts.tight_rows(
            decided.down | (trees & !domains.up).up(),
            domains.down | (trees & !decided.up).up(),
        )?;
        let columns = self.cuts.tight_columns(
            decided.right | (trees & !domains.left).left(),
            domains.right | (trees & !decided.left).left(),
        )?;
        let open = domains.of_trees(undecided);
        let taken = open.and(&Domains {
            up: rows.full.down(),
            down: rows.scarce,
            left: columns.full.right(),
            right: columns.scarce,
        });
        let gone = open.and(&Domains {
            up: rows.scarce.down(),
            down: rows.full,
            left: columns.scarce.right(),
            right: columns.full,
        });
        Some(domains.without(&gone).taking(&taken))
    }

    /// Takes away the sides that point into a line that has all its tents.
    #[inline]
    fn meet_clues(&self, domains: &Domains<SIDE, WORDS>) -> Option<Domains<SIDE, WORDS>> {
        let (tents, sites) = (domains.of_trees(!domains.undecided()).sites(), domains.sites());
        let rows = self.clues.tight_rows(tents, sites)?;
        let columns = self.clues.tight_columns(tents, sites)?;
        Some(domains.pointing_to(tents | !(rows.full | columns.full)))
    }
}
