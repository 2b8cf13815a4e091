//! Reading a picture, symbols first: a card's edge may be invisible, but its symbols never are.
//!
//! | step | module |
//! |---|---|
//! | find blots of ink that may be symbols | [`detect`] |
//! | have a network judge each, and look beside it for more | [`symbols`] |
//! | join symbols into cards | [`groups`] |
//! | find each card's edges | [`outline`] |
//! | tell cards from look-alikes, and put them in order | [`candidate`], [`table`] |
//! | name the cards jointly | [`inks`], [`decide`] |
//! | look for cards that were not read | [`unread`] |

mod candidate;
mod correction;
mod decide;
mod deck;
mod detect;
mod groups;
mod inks;
mod outline;
mod overlay;
mod reading;
mod symbols;
mod table;
#[doc(hidden)]
pub mod training;
mod unread;

use gamevision_core::image::RgbImage;
use gamevision_core::{Stages, pixels};

pub use self::deck::Deck;
use self::detect::pyramid::Pyramid;
pub use self::reading::{Layout, Place, Reading};
use self::table::Table;
use crate::{Error, Result};

/// A dark picture with less likeness than this may be of a game's dark theme.
const BEYOND_DOUBT: f32 = 0.999;

/// It is taken for one only if its negative has more likeness than this.
const SURE: f32 = 0.9;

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
pub fn read(picture: &RgbImage) -> Result<Reading> {
    Reader::new().read(picture)
}

/// Reads pictures of SET tables.
#[derive(Clone, Debug)]
pub struct Reader {
    least_confidence: f32,
}

impl Default for Reader {
    fn default() -> Self {
        Self { least_confidence: 0.8 }
    }
}

impl Reader {
    /// A reader with the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the confidence, from 0 to 1, below which a card is in doubt. The default is 0.8.
    #[must_use]
    pub fn with_least_confidence(self, least_confidence: f32) -> Self {
        Self { least_confidence }
    }

    /// Reads the cards in a picture.
    ///
    /// # Errors
    /// [`Error::NoBoard`] when the picture shows no cards.
    pub fn read(&mut self, picture: &RgbImage) -> Result<Reading> {
        self.read_with_stages(picture, &mut Stages::none())
    }

    /// Reads every board in a picture, in reading order. There is at least one.
    ///
    /// # Errors
    /// As [`Self::read`].
    pub fn read_all(&mut self, picture: &RgbImage) -> Result<Vec<Reading>> {
        Ok(vec![self.read(picture)?])
    }

    /// Like [`Reader::read`], and shows the pictures made on the way to `stages`.
    ///
    /// # Errors
    /// [`Error::NoBoard`] when the picture shows no cards.
    pub fn read_with_stages(&mut self, picture: &RgbImage, stages: &mut Stages) -> Result<Reading> {
        let pyramid = Pyramid::new(pixels::rgb_view(picture))?;
        let reading = self.read_ink(picture, &pyramid, stages)?;
        let likeness = reading.as_ref().map_or(0.0, Reading::likeness);
        if likeness < BEYOND_DOUBT
            && let Some(negative) = pyramid.negative()
            && let Some(themed) = self.read_ink(picture, &negative, stages)?
            && themed.likeness() > likeness.max(SURE)
        {
            return Ok(themed);
        }
        reading.ok_or(Error::NoBoard)
    }

    /// Reads dark symbols on light cards.
    fn read_ink(
        &self,
        picture: &RgbImage,
        pyramid: &Pyramid,
        stages: &mut Stages,
    ) -> Result<Option<Reading>> {
        let (symbols, others) = symbols::find(pyramid, stages)?;
        stages.show("symbols", || overlay::symbols(picture, &symbols));
        let Some(table) = Table::new(pyramid, groups::join(symbols))? else { return Ok(None) };
        let (cards, mut gaps) = decide::name_cards(&table, self.least_confidence);
        gaps.extend(unread::find(pyramid, &table, others, stages)?);
        Reading::new(cards, gaps, Deck::default(), table.likeness()).map(Some)
    }
}
