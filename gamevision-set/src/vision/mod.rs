//! Reading a picture, symbols first: a card's edge may be invisible, but its symbols never are.
//!
//! | step | module |
//! |---|---|
//! | find blots of ink that may be symbols | [`detect`] |
//! | have a network judge each, and look beside it for more | [`symbols`] |
//! | join symbols into cards | [`groups`] |
//! | find each card's edges | [`outline`] |
//! | tell cards from look-alikes | [`candidate`] |
//! | look for symbols in the ink that no card explains | [`traces`] |
//! | sort cards into tables, and put each in order | [`table`], [`order`] |
//! | sort a table's inks, fills and shapes into kinds, and find words for them | [`pool`], [`silhouette`], [`wording`] |
//! | name the cards jointly | [`decide`] |
//! | look for cards of which no symbol shows | [`places`], [`unread`] |

mod candidate;
mod correction;
mod decide;
mod deck;
mod detect;
mod groups;
mod order;
mod outline;
mod overlay;
mod places;
mod pool;
mod reading;
mod silhouette;
mod symbols;
mod table;
mod traces;
#[doc(hidden)]
pub mod training;
mod unread;
mod wording;

use gamevision_core::image::RgbImage;
use gamevision_core::{Stages, pixels};

pub use self::deck::Deck;
use self::detect::marks;
use self::detect::pyramid::Pyramid;
pub use self::reading::{Layout, Place, Reading};
use crate::{Error, Result};

/// A dark picture with less likeness than this may be of dark cards.
const SURE: f32 = 0.99;

/// Of tables that differ in area by less than this factor, the first counts as the largest.
const NEARLY_EQUAL: f32 = 1.1;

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

    /// Reads the cards in a picture. Of several tables it reads the largest.
    ///
    /// # Errors
    /// [`Error::NoBoard`] when the picture shows no cards.
    pub fn read(&mut self, picture: &RgbImage) -> Result<Reading> {
        self.read_with_stages(picture, &mut Stages::none())
    }

    /// Reads every table in a picture, in reading order. There is at least one.
    ///
    /// Two groups of seven or more cards are two tables if they lie far apart or differ in size, or
    /// if there is some room between them and they have a card in common.
    ///
    /// # Errors
    /// As [`Self::read`].
    pub fn read_all(&mut self, picture: &RgbImage) -> Result<Vec<Reading>> {
        self.read_tables(picture, &mut Stages::none())
    }

    /// Like [`Reader::read`], and shows the pictures made on the way to `stages`.
    ///
    /// # Errors
    /// [`Error::NoBoard`] when the picture shows no cards.
    pub fn read_with_stages(&mut self, picture: &RgbImage, stages: &mut Stages) -> Result<Reading> {
        let readings = self.read_tables(picture, stages)?;
        let area = |reading: &Reading| -> f32 {
            reading.cards.iter().filter_map(|seen| Some(seen.quad?.area())).sum()
        };
        let most = readings.iter().map(area).fold(0.0, f32::max);
        readings.into_iter().find(|each| NEARLY_EQUAL * area(each) >= most).ok_or(Error::NoBoard)
    }

    fn read_tables(&self, picture: &RgbImage, stages: &mut Stages) -> Result<Vec<Reading>> {
        let likeness =
            |tables: &[Reading]| tables.iter().map(Reading::likeness).fold(0.0, f32::max);
        let pyramid = Pyramid::new(pixels::rgb_view(picture))?;
        let mut tables = self.read_ink(picture, &pyramid, stages)?;
        let cards =
            |tables: &[Reading]| tables.iter().map(|table| table.cards.len()).sum::<usize>();
        // Some inks of a dark theme show as they are, and the other cards then seem unreadable.
        let is_doubted = tables.iter().any(|table| !table.doubts().is_empty());
        if (is_doubted || likeness(&tables) < SURE) && pyramid.is_dark() {
            let themed = self.read_ink(picture, &pyramid.recolored(light_theme), stages)?;
            if likeness(&themed) > SURE
                && (likeness(&tables) < SURE || cards(&themed) > cards(&tables))
            {
                tables = themed;
                // A screen may invert its colours too, which only the hues give away.
                let has_standard_inks = |tables: &[Reading]| {
                    tables.first().is_some_and(|table| table.deck().has_standard_inks())
                };
                if !has_standard_inks(&tables) {
                    let negative = pyramid.recolored(|pixel| pixel.map(|value| !value));
                    let inverted = self.read_ink(picture, &negative, stages)?;
                    tables = if has_standard_inks(&inverted) { inverted } else { tables };
                }
            }
        }
        if tables.is_empty() { Err(Error::NoBoard) } else { Ok(tables) }
    }

    /// Reads dark symbols on light cards.
    fn read_ink(
        &self,
        picture: &RgbImage,
        pyramid: &Pyramid,
        stages: &mut Stages,
    ) -> Result<Vec<Reading>> {
        let mut symbols = Vec::new();
        let glimpses = symbols::glimpse(pyramid, &marks::find(pyramid, stages)?)?;
        symbols::confirm(pyramid, glimpses, &mut symbols)?;
        let mut tables = table::find(pyramid, &symbols)?;
        let known = symbols.len();
        for table in &tables {
            traces::follow(pyramid, table, &mut symbols, stages)?;
        }
        if symbols.len() > known {
            tables = table::find(pyramid, &symbols)?;
        }
        stages.show("symbols", || overlay::symbols(picture, &symbols));
        let read = |table| {
            let (cards, mut gaps, deck) = decide::name_cards(pyramid, table, self.least_confidence);
            gaps.extend(unread::find(pyramid, table, &tables, &symbols, stages)?);
            Reading::new(cards, gaps, deck, table.likeness())
        };
        tables.iter().map(read).collect()
    }
}

/// Exchanges light and dark but keeps the hue, which turns a game's dark theme into ink on paper.
fn light_theme(pixel: [u8; 3]) -> [u8; 3] {
    let [red, green, blue] = pixel;
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    // Brightened until a dark grey card is white, since no ink is lighter than its paper.
    pixel.map(|value| (u16::from(value - least + (u8::MAX - most)) * 7 / 5).min(255) as u8)
}
