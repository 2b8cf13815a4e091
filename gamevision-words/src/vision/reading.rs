//! What was read from a picture: the puzzle, where it lies, and what is in doubt.

use gamevision_core::Doubt;
use gamevision_core::grid::Lattice;
use gamevision_core::ocr::{Glyph, Templates};
use gamevision_core::warp::Homography;

use super::Place;
use crate::{Error, Puzzle, Result};

/// A word search as it was read from a picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub(super) puzzle: Puzzle,
    pub(super) layout: Lattice,
    pub(super) doubts: Vec<Doubt<Place>>,
    /// For each cell, row by row.
    pub(super) confidences: Vec<f32>,
    /// For each listed word.
    pub(super) word_confidences: Vec<f32>,
    pub(super) glyphs: Vec<Glyph>,
    pub(super) alphabet: String,
    pub(super) likeness: f32,
}

impl Reading {
    /// The grid, and the printed list if there is one. Its rules are
    /// [`Rules::Path`](crate::Rules::Path) if the letters lie every way up, as shaken dice do, or
    /// the tiles have values, and
    /// otherwise [`Rules::Line`](crate::Rules::Line).
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The same reading, moved by `offset`: as it lies in the picture that a crop was cut from.
    #[must_use]
    pub fn translated(self, offset: crate::Vector) -> Self {
        Self { layout: self.layout.translated(offset), ..self }
    }

    pub(crate) fn moved(&self, motion: &Homography) -> Option<Self> {
        Some(Self { layout: self.layout.moved(motion).ok()?, ..self.clone() })
    }

    /// Where each cell lies in the picture.
    pub fn layout(&self) -> &Lattice {
        &self.layout
    }

    /// What may have been misread. With none, the reading can be trusted.
    pub fn doubts(&self) -> &[Doubt<Place>] {
        &self.doubts
    }

    /// The probability that a cell or a listed word was read right, or for the grid or
    /// the list, that of its least sure part.
    /// It is `None` for a place that there isn't.
    pub fn confidence(&self, place: Place) -> Option<f32> {
        match place {
            Place::Cell(cell) => {
                self.layout.cells().position(|own| own == cell).map(|i| self.confidences[i])
            }
            Place::Board => self.confidences.iter().copied().reduce(f32::min),
            Place::List => self.word_confidences.iter().copied().reduce(f32::min),
            Place::Word(index) => self.word_confidences.get(index).copied(),
        }
    }

    /// How much the picture looks like a word search, from 0 to 1. Above 0.9 it surely is one.
    pub fn likeness(&self) -> f32 {
        self.likeness
    }

    /// The ink of each cell, row by row, as it is given to a glyph reader.
    pub fn glyphs(&self) -> &[Glyph] {
        &self.glyphs
    }

    /// The alphabet that the glyphs are printed in: the capitals or the small letters of one script,
    /// with those accented ones that the grid shows.
    pub fn alphabet(&self) -> &str {
        &self.alphabet
    }

    /// Templates of this picture's letters, for [`Reader::with_glyph_reader`](super::Reader::with_glyph_reader).
    /// They are labelled by [`Self::puzzle`], so give a transcription to [`Self::with_puzzle`] first.
    ///
    /// # Errors
    /// When no cell holds a single letter.
    pub fn templates(&self) -> Result<Templates> {
        let (mut glyphs, mut letters) = (Vec::new(), String::new());
        for (cell, glyph) in self.layout.cells().zip(&self.glyphs) {
            let tile = self.puzzle.tile(cell).unwrap_or_default();
            let tile = if self.alphabet.starts_with(char::is_lowercase) {
                tile.to_lowercase()
            } else {
                tile.to_owned()
            };
            if let Some(letter) = tile.parse().ok().filter(|letter: &char| letter.is_alphabetic()) {
                glyphs.push(glyph.clone());
                letters.push(letter);
            }
        }
        Ok(Templates::learn(&glyphs, &letters)?)
    }

    /// The reading with a corrected puzzle, or with other rules or words. Doubts are settled
    /// wherever the puzzle differs.
    ///
    /// # Errors
    /// When `puzzle` has another number of rows or columns.
    pub fn with_puzzle(mut self, puzzle: Puzzle) -> Result<Self> {
        let [expected, actual] = [&self.puzzle, &puzzle].map(|grid| [grid.rows(), grid.columns()]);
        if expected != actual {
            return Err(Error::SizeMismatch { expected, actual });
        }
        let changed = |cell| self.puzzle.describe(cell) != puzzle.describe(cell);
        for (cell, confidence) in self.layout.cells().zip(&mut self.confidences) {
            if changed(cell) {
                *confidence = 1.0;
            }
        }
        let confidence = |word| {
            let index = self.puzzle.words().iter().position(|own| own == word);
            index.map_or(1.0, |index| self.word_confidences[index])
        };
        self.word_confidences = puzzle.words().iter().map(confidence).collect();
        self.doubts.retain(|doubt| match *doubt.place() {
            Place::Cell(cell) => !changed(cell),
            Place::Word(index) => self.puzzle.words().get(index) == puzzle.words().get(index),
            Place::List => self.puzzle.words() == puzzle.words(),
            Place::Board => true,
        });
        Ok(Self { puzzle, ..self })
    }
}
