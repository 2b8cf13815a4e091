//! How a word search is drawn.

use fastrand::Rng;

use crate::fonts::Face;
use crate::paint::{Color, mix};

/// What the letters stand on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backing {
    /// The page itself.
    Bare,
    /// One rounded panel.
    Panel,
    /// Ruled cells.
    Ruled,
    /// Rounded tiles.
    Tiles,
    /// Discs.
    Discs,
}

/// How found words are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marking {
    /// A translucent stroke over the letters.
    Stroke,
    /// Light letters on cells of the accent colour.
    Inverted,
}

/// Where the list is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListPlace {
    /// In columns under the grid.
    Below,
    /// On the right, level with the grid's rows.
    Beside,
}

/// The style of a picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    /// The typeface of the grid.
    pub face: Face,
    /// A cell's width and height in pixels.
    pub pitch: [f32; 2],
    /// A capital's height as a share of the cell's shorter side.
    pub letter: f32,
    /// Whether the letters are printed in lower case.
    pub lower_case: bool,
    /// Whether each cell has a small score in its corner.
    pub scores: bool,
    /// What the letters stand on.
    pub backing: Backing,
    /// How found words are shown.
    pub marking: Marking,
    /// Where the list is printed.
    pub list_place: ListPlace,
    /// Empty space above and below everything, in cells.
    pub headroom: f32,
    /// The colour of the page.
    pub page: Color,
    /// The colour of the list.
    pub page_ink: Color,
    /// The colour of the panel, cells, tiles or discs.
    pub tile: Color,
    /// The colour of the letters on them.
    pub ink: Color,
    /// The colour of the title and of marks.
    pub accent: Color,
}

impl Look {
    /// A puzzle page, with the list under a framed grid.
    pub fn printable() -> Self {
        Self {
            face: Face::SansBold,
            pitch: [52.0; 2],
            letter: 0.42,
            lower_case: false,
            scores: false,
            backing: Backing::Panel,
            marking: Marking::Stroke,
            list_place: ListPlace::Below,
            headroom: 0.5,
            page: [250, 244, 230],
            page_ink: [52, 62, 80],
            tile: [255; 3],
            ink: [34, 44, 62],
            accent: [20, 125, 130],
        }
    }

    /// A phone game, with light tiles on a dark screen.
    pub fn phone() -> Self {
        Self {
            pitch: [96.0; 2],
            backing: Backing::Tiles,
            marking: Marking::Inverted,
            headroom: 1.8,
            page: [36, 42, 74],
            page_ink: [226, 230, 245],
            tile: [248, 246, 240],
            accent: [232, 96, 88],
            ..Self::printable()
        }
    }

    /// Any look in capitals, with any colours that can be read.
    pub fn random(seed: u64) -> Self {
        use Backing::{Bare, Discs, Panel, Ruled, Tiles};
        let mut rng = Rng::with_seed(seed);
        let backing = [Bare, Panel, Ruled, Tiles, Discs][rng.usize(..5)];
        let dark_page = rng.bool();
        let dark_tile = if backing == Bare { dark_page } else { rng.u8(..3) == 0 };
        let page = shade(dark_page, &mut rng);
        let width = 32.0 + 40.0 * rng.f32();
        let stretch = if matches!(backing, Tiles | Discs) { 1.0 } else { 0.85 + 0.4 * rng.f32() };
        let letter = 0.34 + if backing == Discs { 0.1 } else { 0.22 } * rng.f32();
        Self {
            face: Face::random(&mut rng),
            pitch: [width, width * stretch],
            letter,
            lower_case: false,
            scores: backing == Tiles && letter < 0.45 && rng.bool(),
            backing,
            marking: if rng.bool() { Marking::Stroke } else { Marking::Inverted },
            list_place: if rng.bool() { ListPlace::Below } else { ListPlace::Beside },
            headroom: 0.3 + rng.f32(),
            page,
            page_ink: shade(!dark_page, &mut rng),
            tile: if backing == Bare { page } else { shade(dark_tile, &mut rng) },
            ink: shade(!dark_tile, &mut rng),
            accent: [rng.u8(40..220), rng.u8(70..150), rng.u8(40..220)],
        }
    }
}

/// A dark or a light colour of any hue.
fn shade(dark: bool, rng: &mut Rng) -> Color {
    let hue = [rng.u8(..), rng.u8(..), rng.u8(..)];
    mix(if dark { [0; 3] } else { [255; 3] }, hue, 0.35 * rng.f32())
}
