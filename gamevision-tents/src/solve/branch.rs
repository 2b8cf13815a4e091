//! Depth-first search on bit planes. It needs no preparation, so it is the quickest way through the
//! few guesses that a published puzzle takes. It learns nothing, so it gives up early.

use gamevision_core::{Exhausted, Meter};

use super::Found;
use super::domains::Domains;
use super::plane::Plane;
use super::sweep::Sweeper;

/// With more trees open than this, guessing blindly seldom pays.
const MOST_OPEN_TREES: u32 = 48;
/// This many guesses cost about as much as preparing the other searches.
const MOST_GUESSES: u32 = 32;

/// Looks for solutions within the settled `domains`. Returns false if it gave up.
pub(super) fn search<const SIDE: usize, const WORDS: usize>(
    sweeper: &Sweeper<SIDE, WORDS>,
    domains: &Domains<SIDE, WORDS>,
    found: &mut Found<'_>,
    meter: &mut Meter<'_>,
) -> Result<bool, Exhausted> {
    let guesses = if domains.undecided().count() <= MOST_OPEN_TREES { MOST_GUESSES } else { 0 };
    Brancher { sweeper, guesses }.search(domains, found, meter)
}

struct Brancher<'a, const SIDE: usize, const WORDS: usize> {
    sweeper: &'a Sweeper<SIDE, WORDS>,
    /// How many more guesses may be made.
    guesses: u32,
}

impl<const SIDE: usize, const WORDS: usize> Brancher<'_, SIDE, WORDS> {
    fn search(
        &mut self,
        domains: &Domains<SIDE, WORDS>,
        found: &mut Found<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Exhausted> {
        if domains.undecided().is_empty() {
            found.add(domains.sites().cells());
            return Ok(true);
        }
        if self.guesses == 0 {
            return Ok(false);
        }
        self.guesses -= 1;
        let guess = choose(domains);
        for half in [domains.taking(&guess), domains.without(&guess)] {
            if found.is_enough() {
                break;
            }
            if let Some(half) = self.sweeper.settle(half, meter)?
                && !self.search(&half, found, meter)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// One side of one undecided tree, of those with the fewest sides.
fn choose<const SIDE: usize, const WORDS: usize>(
    domains: &Domains<SIDE, WORDS>,
) -> Domains<SIDE, WORDS> {
    let Domains { up, down, left, right } = *domains;
    let three = up & down & (left | right) | left & right & (up | down);
    let two = domains.undecided() & !three;
    let tree = if two.is_empty() { three } else { two }.first();
    // With two sides or more, one of them is up, down or left.
    Domains {
        up: tree & up,
        down: tree & down & !up,
        left: tree & left & !(up | down),
        right: Plane::EMPTY,
    }
}
