//! Reading a picture, cards first. Two networks see, and the game's rules choose.
//!
//! | step | module |
//! |---|---|
//! | find each card's frame | [`detect`] |
//! | cut it out, level and at one size | [`rectify`] |
//! | say what it looks like, and where exactly its corners are | [`classify`], [`corners`] |
//! | sort cards into tables, and put each in order | [`table`], [`order`] |
//! | sort a table's inks, fills and shapes into kinds, and find words for them | [`kinds`], [`wording`] |
//! | leave out what is like none of those kinds | [`misfits`] |
//! | name the cards jointly, and doubt the unsure ones | [`decide`] |

mod classify;
mod corners;
mod correction;
mod decide;
mod deck;
mod detect;
mod kinds;
mod misfits;
mod order;
mod overlay;
mod parts;
mod reading;
mod rectify;
mod table;
mod wording;

use gamevision_core::Stages;
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::network::sigmoid;
use gamevision_core::pixels::ToRgb;

pub use self::deck::Deck;
pub use self::reading::{Layout, Place, Reading};
use self::table::Table;
use crate::{Error, Result};

/// What the trainer shares with the reader, so that the networks learn from just what they are later
/// shown. It is no part of the API, and may change at any time.
#[doc(hidden)]
pub mod training {
    pub use super::detect::{Detection, STRIDE, SYMMETRY, detect};
    pub use super::rectify::patch;
}

/// Of tables that differ in area by less than this factor, the first counts as the largest.
const NEARLY_EQUAL: f32 = 1.1;

/// A table's surest card is one with at least this probability. Even odds won't do, since some of
/// another game's hundred tiles reach those by chance.
const LEAST_LIKENESS: f32 = 0.85;

/// Reads the cards in a photo or a screenshot, with a default [`Reader`].
///
/// ```no_run
/// let reading = gamevision_set::read(&gamevision_set::open("table.jpg")?)?;
/// println!("{:?}", reading.puzzle().solve().sets());
/// reading.doubts().iter().for_each(|doubt| println!("{doubt}"));
/// # Ok::<(), gamevision_set::Error>(())
/// ```
///
/// # Errors
/// [`Error::NoBoard`] when the picture shows no cards.
pub fn read(picture: &impl ToRgb) -> Result<Reading> {
    Reader::new().read(picture)
}

/// Reads pictures of SET tables.
#[derive(Clone, Debug)]
pub struct Reader {
    least_confidence: f32,
}

impl Default for Reader {
    fn default() -> Self {
        Self { least_confidence: 0.88 }
    }
}

impl Reader {
    /// A reader with the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how probable it must be, from 0 to 1, that any three cards without a doubt are all
    /// right. A card with a lower confidence is always in doubt. The default is 0.88.
    #[must_use]
    pub fn with_least_confidence(self, least_confidence: f32) -> Self {
        Self { least_confidence }
    }

    /// Reads the cards in a picture. Of several tables it reads the largest.
    ///
    /// # Errors
    /// [`Error::NoBoard`] when the picture shows no cards.
    pub fn read(&mut self, picture: &impl ToRgb) -> Result<Reading> {
        self.read_with_stages(picture, &mut Stages::none())
    }

    /// Reads every table in a picture, in reading order. There is at least one.
    ///
    /// Two groups of seven or more cards are two tables if they lie far apart or differ in size, or
    /// if there is some room between them and they have a card in common.
    ///
    /// # Errors
    /// As [`Self::read`].
    pub fn read_all(&mut self, picture: &impl ToRgb) -> Result<Vec<Reading>> {
        self.read_tables(picture.to_rgb()?.view(), &mut Stages::none())
    }

    /// Like [`Reader::read`], and shows the pictures made on the way to `stages`.
    ///
    /// # Errors
    /// [`Error::NoBoard`] when the picture shows no cards.
    pub fn read_with_stages(
        &mut self,
        picture: &impl ToRgb,
        stages: &mut Stages,
    ) -> Result<Reading> {
        let readings = self.read_tables(picture.to_rgb()?.view(), stages)?;
        let area = |reading: &Reading| -> f32 {
            reading.cards.iter().filter_map(|seen| Some(seen.quad?.area())).sum()
        };
        let most = readings.iter().map(area).fold(0.0, f32::max);
        readings.into_iter().find(|each| NEARLY_EQUAL * area(each) >= most).ok_or(Error::NoBoard)
    }

    fn read_tables(&self, rgb: ArrayView3<u8>, stages: &mut Stages) -> Result<Vec<Reading>> {
        let detections = detect::detect(rgb)?;
        let frames =
            detections.iter().map(|each| (each.frame.quad([1.0; 2]), [sigmoid(each.log_odds)]));
        stages.show_over("detections", rgb, |canvas| overlay::stage(canvas, frames));
        let candidates = classify::all(rgb, &detections)?;
        let cards = candidates.iter().map(|each| (each.quad, [each.presence, each.readable]));
        stages.show_over("cards", rgb, |canvas| overlay::stage(canvas, cards));
        let tables = table::find(candidates);
        let readings = tables.into_iter().filter_map(|table| self.read_table(table));
        let readings = readings.collect::<Result<Vec<_>>>()?;
        if readings.is_empty() { Err(Error::NoBoard) } else { Ok(readings) }
    }

    fn read_table(&self, mut table: Table) -> Option<Result<Reading>> {
        misfits::set_aside(&mut table);
        let Table { cards: candidates, mut gaps } = table;
        let (cards, repeats, deck) = decide::name_cards(&candidates, self.least_confidence);
        let likeness = candidates.iter().map(|card| card.readable).fold(0.0, f32::max);
        // No card lies twice, but another game's pieces mostly do.
        let is_a_table = likeness >= LEAST_LIKENESS && cards.len() > repeats.len();
        gaps.splice(..0, repeats);
        is_a_table.then(|| Reading::new(cards, gaps, deck, likeness))
    }
}
