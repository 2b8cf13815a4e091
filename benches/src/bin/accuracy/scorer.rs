//! What the runner needs to know of a game.

use anyhow::Result;
use gamevision_benches::manifest::Entry;
use gamevision_core::Stages;
use gamevision_core::image::RgbImage;
use serde::de::DeserializeOwned;

/// A game's reader, and the way to compare its readings with labels.
pub(crate) trait Scorer: Default {
    /// A manifest's `truth`.
    type Truth: DeserializeOwned;
    type Reading;

    /// Lets a picture's tags say how its truth is meant.
    fn apply_tags(_: &mut Entry<Self::Truth>) {}

    /// Reads a picture, and does nothing else: this is what is timed.
    fn read(&mut self, picture: &RgbImage, stages: &mut Stages) -> Result<Self::Reading>;

    /// The message of each doubt.
    fn doubts(reading: &Self::Reading) -> Vec<String>;

    /// Each difference between the board as read and the truth. None means right.
    fn mistakes(reading: &Self::Reading, truth: &Self::Truth) -> Vec<String>;

    /// The game's own counts, such as cards right. `reading` is `None` if the picture was refused.
    fn tallies(reading: Option<&Self::Reading>, entry: &Entry<Self::Truth>) -> Vec<Tally>;

    /// Solves the reading and draws the answer.
    fn draw(reading: &Self::Reading, picture: &mut RgbImage);
}

/// So many out of so many. Tallies of one name are summed over the pictures.
#[derive(Clone, Copy)]
pub(crate) struct Tally {
    pub(crate) name: &'static str,
    pub(crate) count: usize,
    pub(crate) out_of: usize,
}

impl Tally {
    /// A tally of one picture.
    pub(crate) fn whether(name: &'static str, holds: bool) -> Self {
        Self { name, count: usize::from(holds), out_of: 1 }
    }
}
