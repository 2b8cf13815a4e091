//! The reader's options, and the road from a picture to a reading.

use gamevision_core::Stages;
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::ocr::{Glyph, GlyphReader, Scan};
use gamevision_core::pixels::ToRgb;

use super::alphabet::{Alphabet, capital};
use super::board::Board;
use super::locate::GAME_CELLS;
use super::{Reading, doubts, lexicon, list, peers, search, stages, worth};
use crate::{Error, Puzzle, Result, Rules};

/// Of boards whose numbers of letters are within this ratio, [`Reader::read`] gives the first.
const NEARLY_EQUAL: f32 = 0.9;

/// Reads the word search in a picture, with the default [`Reader`].
///
/// # Errors
/// [`Error::NoBoard`] when the picture shows no grid of letters.
pub fn read(picture: &impl ToRgb) -> Result<Reading> {
    Reader::new().read(picture)
}

/// Reads word searches from pictures.
#[derive(Debug)]
pub struct Reader {
    glyph_reader: Option<Box<dyn GlyphReader>>,
    least_confidence: f32,
}

impl Default for Reader {
    fn default() -> Self {
        Self { glyph_reader: None, least_confidence: 0.8 }
    }
}

impl Reader {
    /// A reader that uses the embedded classifier.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the letters with `glyph_reader`. The embedded classifier still helps to find the grid.
    #[must_use]
    pub fn with_glyph_reader(self, glyph_reader: impl GlyphReader + 'static) -> Self {
        Self { glyph_reader: Some(Box::new(glyph_reader)), ..self }
    }

    /// Sets the confidence, from 0 to 1, below which a letter or a word is in doubt. The default is 0.8.
    #[must_use]
    pub fn with_least_confidence(self, least_confidence: f32) -> Self {
        Self { least_confidence, ..self }
    }

    /// Reads the grid, and the list of words if one is printed. Of several grids it reads the one with
    /// most letters.
    ///
    /// # Errors
    /// [`Error::NoBoard`] when the picture shows no grid of letters, or the glyph reader's error.
    pub fn read(&mut self, picture: &impl ToRgb) -> Result<Reading> {
        self.read_with_stages(picture, &mut Stages::none())
    }

    /// Reads every board in a picture, each with its own list, in reading order. There is at least one.
    ///
    /// # Errors
    /// As [`Self::read`].
    pub fn read_all(&mut self, picture: &impl ToRgb) -> Result<Vec<Reading>> {
        self.read_boards(picture.to_rgb()?.view(), &mut Stages::none(), false)
    }

    /// Like [`Reader::read`], showing each stage to `stages`.
    ///
    /// # Errors
    /// As for [`Reader::read`].
    pub fn read_with_stages(
        &mut self,
        picture: &impl ToRgb,
        stages: &mut Stages,
    ) -> Result<Reading> {
        self.read_boards(picture.to_rgb()?.view(), stages, true)?.pop().ok_or(Error::NoBoard)
    }

    fn read_boards(
        &mut self,
        rgb: ArrayView3<u8>,
        stages: &mut Stages,
        only_largest: bool,
    ) -> Result<Vec<Reading>> {
        let mut scan = Scan::new(rgb)?;
        let mut boards = search::find(rgb, &mut scan, stages)?;
        let outlines: Vec<_> = boards.iter().map(|board| board.lattice.outline()).collect();
        let most = boards.iter().map(Board::letters).reduce(f32::max).ok_or(Error::NoBoard)?;
        if only_largest {
            boards.retain(|board| board.letters() >= NEARLY_EQUAL * most);
            boards.truncate(1);
        }
        let read = |mut board: Board| {
            let glyphs: Vec<_> = board.tiles.iter().map(|tile| tile.glyph.clone()).collect();
            self.read_again(&mut board, &glyphs)?;
            // A letter that a word settles shows the font to its peers, so the words come first.
            if !board.is_shaken {
                lexicon::lean(&mut board);
            }
            peers::weigh(rgb, &mut board.tiles, &board.prints)?;
            let list = list::read(rgb, &mut scan, &mut board, &outlines, stages)?;
            stages.show("glyphs", || stages::glyphs(&board));
            let grid = Puzzle::from_rows(board.texts().chunks(board.lattice.columns()))?;
            let is_game =
                board.tiles.len() <= GAME_CELLS && list.words.is_empty() && !board.is_shaken;
            let (puzzle, of_worth) = match is_game {
                true => worth::read(rgb, &board.lattice, grid, self.least_confidence)?,
                false => (grid, Vec::new()),
            };
            let bends = board.is_shaken || puzzle.points(&[]).is_some();
            let rules = if bends { Rules::Path } else { Rules::Line };
            let of_list = doubts::of_list(&list, &board, self.least_confidence);
            let known = f32::from(!board.is_foreign());
            Ok(Reading {
                puzzle: puzzle.with_rules(rules).with_words(list.words.iter().map(|w| &w.text))?,
                doubts: [doubts::of_board(&board, self.least_confidence), of_worth, of_list]
                    .concat(),
                confidences: board.tiles.iter().map(|tile| known * tile.confidence()).collect(),
                word_confidences: list.words.iter().map(|word| word.confidence).collect(),
                likeness: board.likeness(),
                alphabet: board.shown_alphabet(),
                glyphs,
                layout: board.lattice,
            })
        };
        boards.into_iter().map(read).collect()
    }

    /// Has the chosen glyph reader, if there is one, read each single letter.
    fn read_again(&mut self, board: &mut Board, glyphs: &[Glyph]) -> Result<()> {
        let Some(reader) = &mut self.glyph_reader else { return Ok(()) };
        let (known, mut taught) = (board.shown_alphabet(), reader.taught());
        taught.retain(|letter| !letter.is_ascii() && !known.contains(letter));
        if board.is_foreign() {
            if taught.is_empty() {
                return Ok(());
            }
            board.alphabet = Alphabet::latin(board.alphabet.is_lower_case);
        }
        let guesses = reader.read_rows(glyphs, board.lattice.columns(), &(known + &taught))?;
        for (tile, guess) in board.tiles.iter_mut().zip(guesses) {
            if tile.rest.is_empty() {
                tile.guess = guess.map(capital);
            }
        }
        Ok(())
    }
}
