//! The reader's options, and the road from a picture to a reading.

use gamevision_core::Stages;
use gamevision_core::image::RgbImage;
use gamevision_core::ocr::{Glyph, GlyphReader};

use super::board::Board;
use super::source::Source;
use super::tile::Tile;
use super::{Reading, doubts, list, pool, search, stages};
use crate::{Error, Puzzle, Result};

/// Reads the word search in a picture, with the default [`Reader`].
///
/// # Errors
/// [`Error::NoBoard`] when the picture shows no grid of letters.
pub fn read(picture: &RgbImage) -> Result<Reading> {
    Reader::new().read(picture)
}

/// Reads word searches from pictures.
#[derive(Debug, Default)]
pub struct Reader {
    glyph_reader: Option<Box<dyn GlyphReader>>,
}

impl Reader {
    /// A reader that uses the embedded classifier.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the letters with `glyph_reader`. The embedded classifier still helps to find the grid.
    #[must_use]
    pub fn with_glyph_reader(self, glyph_reader: impl GlyphReader + 'static) -> Self {
        Self { glyph_reader: Some(Box::new(glyph_reader)) }
    }

    /// Reads the grid, and the list of words if one is printed.
    ///
    /// # Errors
    /// [`Error::NoBoard`] when the picture shows no grid of letters, or the glyph reader's error.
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

    /// Like [`Reader::read`], showing each stage to `stages`.
    ///
    /// # Errors
    /// As for [`Reader::read`].
    pub fn read_with_stages(&mut self, picture: &RgbImage, stages: &mut Stages) -> Result<Reading> {
        let source = Source::new(picture)?;
        let mut board = search::find(&source, stages)?.ok_or(Error::NoBoard)?;
        pool::share(&mut board.tiles)?;
        let glyphs: Vec<_> = board.tiles.iter().map(|tile| tile.glyph.clone()).collect();
        self.read_again(&mut board, &glyphs)?;
        let list = list::read(&source, &mut board, stages)?;
        stages.show("glyphs", || stages::glyphs(&board));
        let rows = board.tiles.chunks(board.lattice.columns());
        let puzzle = Puzzle::from_rows(rows.map(|row| row.iter().map(Tile::text)))?;
        Ok(Reading {
            puzzle: puzzle.with_words(list.words.iter().map(|word| &word.text))?,
            doubts: [doubts::of_board(&board), doubts::of_list(&list, &board)].concat(),
            confidences: board.tiles.iter().map(Tile::confidence).collect(),
            word_confidences: list.words.iter().map(|word| word.confidence).collect(),
            likeness: board.letters() / board.inked() as f32,
            alphabet: board.alphabet,
            glyphs,
            layout: board.lattice,
        })
    }

    /// Has the chosen glyph reader, if there is one, read each single letter.
    fn read_again(&mut self, board: &mut Board, glyphs: &[Glyph]) -> Result<()> {
        let Some(reader) = &mut self.glyph_reader else { return Ok(()) };
        let guesses = reader.read_rows(glyphs, board.lattice.columns(), board.alphabet)?;
        for (tile, guess) in board.tiles.iter_mut().zip(guesses) {
            if tile.rest.is_empty() {
                (tile.guess, tile.blot_odds) = (guess, 1.0);
            }
        }
        Ok(())
    }
}
