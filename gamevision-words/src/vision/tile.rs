//! What one cell holds, and how sure that is.

use std::slice;

use gamevision_core::grid::{self, Lattice};
use gamevision_core::ndarray::{Array3, ArrayView3, aview2};
use gamevision_core::ocr::{Classifier, Content, Glyph, GlyphReader, Guess};

use super::alphabet::capital;
use super::sight::Sight;
use crate::{Cell, Result};

/// How much rarer a blank, an icon or a cover is among a grid's letters than the cell reader expects.
const RARITY: f32 = 0.15;
/// A letter that is read with less confidence is read again from its ink alone.
const SURE: f32 = 0.95;
/// The odds that a stroke or a stain has spoilt that ink.
const SPOILT: f32 = 0.25;
/// The pixels across a cell whose paper is looked at, the levels by which one paper varies, and the least
/// level of glare.
const PATCH: usize = 12;
const SAME_PAPER: u8 = 10;
const WHITE: u8 = 200;

/// What one cell holds.
#[derive(Clone, Debug)]
pub(super) struct Tile {
    /// Its capital, or the first of several. Where that is no character it is hidden, and may be any.
    pub(super) guess: Guess,
    /// The letters after the first.
    pub(super) rest: String,
    /// The probability that the grid has no letter here.
    pub(super) blank: f32,
    pub(super) glyph: Glyph,
}

impl Tile {
    /// A cell with one of `letters`, or none.
    pub(super) fn of(rgb: ArrayView3<'_, u8>, sight: &Sight, letters: &str) -> Result<Self> {
        let view = sight.view();
        let rarity = RARITY + sight.hidden;
        let (blank, letter) = (rarity * view.probability(Content::Blank), sight.lettered());
        if view.content() == Content::Blank && blank > letter {
            let could_show = (1.0 - sight.hidden) * f32::from(!sight.is_cut);
            return Ok(Self::blank(could_show * blank / (blank + letter)));
        }
        let glyph = Glyph::from_ink(view.ink(rgb)?.view());
        let mut guess =
            Guess::mean(sight.views.iter().map(|(weight, view)| (*weight, view.among(letters))));
        if guess.confidence() < SURE {
            let closer = Classifier::new().read(slice::from_ref(&glyph), letters)?.remove(0);
            guess = guess.weighed(|letter| {
                SPOILT + closer.probability(letter) * (1.0 - closer.no_character())
            });
        }
        let lettered = (1.0 - guess.no_character()) * sight.standing();
        let other = rarity * (1.0 - lettered);
        let guess = guess.map(capital).with_no_character(other / (other + lettered));
        Ok(Self { glyph, ..Self::new(guess) })
    }

    pub(super) fn new(guess: Guess) -> Self {
        let glyph = Glyph::from_ink(aview2::<u8, 0>(&[]));
        Self { guess, rest: String::new(), blank: 0.0, glyph }
    }

    pub(super) fn blank(chance: f32) -> Self {
        Self { blank: chance, ..Self::new(Guess::new([], 1.0)) }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.blank > 0.5
    }

    /// The probability that it shows letters, whichever they are.
    pub(super) fn lettered(&self) -> f32 {
        1.0 - self.guess.no_character()
    }

    /// The probability that it is read right.
    pub(super) fn confidence(&self) -> f32 {
        self.blank.max(self.guess.confidence())
    }

    /// Its likeliest letters, or `.` if it has none.
    pub(super) fn text(&self) -> String {
        format!("{}{}", self.guess.best().unwrap_or('.').to_uppercase(), self.rest)
    }
}

/// Whether a cell without ink looks as its neighbours would without theirs. If not, something lies over it.
/// Bare white paper says nothing, since glare looks the same.
pub(super) fn is_empty_like_others(
    rgb: ArrayView3<'_, u8>,
    lattice: &Lattice,
    blank: Cell,
) -> Result<bool> {
    let look = |cell: Cell| grid::sample(rgb, &lattice.quad(cell), PATCH, PATCH);
    let is_near =
        |cell: &Cell| cell.row.abs_diff(blank.row).max(cell.column.abs_diff(blank.column)) == 1;
    let (own, others) =
        (look(blank)?, lattice.cells().filter(is_near).map(look).collect::<Result<Vec<_>, _>>()?);
    let same = |other: &Array3<u8>| {
        own.iter().zip(other).filter(|(a, b)| a.abs_diff(**b) <= SAME_PAPER).count()
    };
    Ok(2 * others.iter().map(same).sum::<usize>() > others.len() * own.len()
        && own.iter().any(|&level| level < WHITE))
}
