//! Bots for `gamevision-adb`'s play loop.
//!
//! The game crates read a screen and plan the touches. A bot adds what must be remembered from one
//! look to the next: which board is in play, what has been tried, and when a level is over.

mod next;
mod tents;
mod words;

use gamevision_adb::Region;
use gamevision_core::Doubt;
use gamevision_core::grid::Lattice;

pub use self::next::NextButton;
pub use self::tents::TentsBot;
pub use self::words::WordsBot;

fn board_region(lattice: &Lattice) -> Region {
    Region::around(lattice.outline().corners())
}

/// Refuses to go on if there is a doubt.
fn check<'a, Place: 'a>(doubts: impl IntoIterator<Item = &'a Doubt<Place>>) -> Result<(), String> {
    doubts
        .into_iter()
        .next()
        .map_or(Ok(()), |doubt| Err(format!("the reading is in doubt: {doubt}")))
}
