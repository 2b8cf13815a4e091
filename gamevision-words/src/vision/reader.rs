//! The reader's options, and the road from a picture to a reading.

use gamevision_core::game::sort_for_reading;
use gamevision_core::geometry::Quad;
use gamevision_core::image::RgbImage;
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::ocr::{self, GlyphReader};
use gamevision_core::statistics::sort_by_number;
use gamevision_core::{Stages, pixels};

use super::alphabet::{Alphabet, Script, capital};
use super::board::Board;
use super::print::Spot;
use super::sight::Survey;
use super::tile::Tile;
use super::{Reading, doubts, lexicon, list, locate, rows, stages};
use crate::{Error, Puzzle, Result, Rules};

/// Text across a board that is so many times as high as its letters says that its game is over.
const BANNER: f32 = 2.0;
/// Of boards whose numbers of letters are within this ratio, [`Reader::read`] gives the first.
const NEARLY_EQUAL: f32 = 0.9;

/// Reads the word search in a picture, with the default [`Reader`].
///
/// # Errors
/// [`Error::NoBoard`] when the picture shows no grid of letters.
pub fn read(picture: &RgbImage) -> Result<Reading> {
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
    pub fn read(&mut self, picture: &RgbImage) -> Result<Reading> {
        self.read_with_stages(picture, &mut Stages::none())
    }

    /// Reads every board in a picture, each with its own list, in reading order. There is at least one.
    ///
    /// # Errors
    /// As [`Self::read`].
    pub fn read_all(&mut self, picture: &RgbImage) -> Result<Vec<Reading>> {
        self.read_boards(picture, &mut Stages::none(), false)
    }

    /// Like [`Reader::read`], showing each stage to `stages`.
    ///
    /// # Errors
    /// As for [`Reader::read`].
    pub fn read_with_stages(&mut self, picture: &RgbImage, stages: &mut Stages) -> Result<Reading> {
        self.read_boards(picture, stages, true)?.pop().ok_or(Error::NoBoard)
    }

    fn read_boards(
        &mut self,
        picture: &RgbImage,
        stages: &mut Stages,
        only_largest: bool,
    ) -> Result<Vec<Reading>> {
        let rgb = pixels::rgb_view(picture);
        let (mut boards, mut lines) = find(picture, stages)?;
        lines.retain(|line| {
            !boards.iter().any(|board| board.lattice.outline().contains(line.center()))
        });
        let most = boards.iter().map(Board::letters).reduce(f32::max).ok_or(Error::NoBoard)?;
        if only_largest {
            boards.retain(|board| board.letters() >= NEARLY_EQUAL * most);
            boards.truncate(1);
        }
        let read = |mut board: Board| {
            let alphabet = board.shown_alphabet();
            self.read_again(&mut board)?;
            let list = list::read(rgb, &lines, &mut board)?;
            if list.words.is_empty() && !board.is_shaken {
                lexicon::lean(&mut board);
            }
            stages.show("list", || stages::list(picture, &list));
            stages.show("glyphs", || stages::glyphs(&board));
            let rules = if board.is_shaken { Rules::Path } else { Rules::Line };
            let puzzle = Puzzle::from_rows(board.texts().chunks(board.lattice.columns()))?;
            let (is_known, sure) = (board.alphabet.script != Script::Other, self.least_confidence);
            Ok(Reading {
                puzzle: puzzle.with_rules(rules).with_words(list.words.iter().map(|w| &w.text))?,
                doubts: [doubts::of_board(&board, sure), doubts::of_list(&list, &board, sure)]
                    .concat(),
                confidences: board
                    .tiles
                    .iter()
                    .map(|tile| tile.confidence() * f32::from(is_known))
                    .collect(),
                word_confidences: list.words.iter().map(|word| word.confidence).collect(),
                likeness: board.likeness(),
                alphabet,
                glyphs: board.glyphs,
                layout: board.lattice,
            })
        };
        boards.into_iter().map(read).collect()
    }

    /// Has the chosen glyph reader, if there is one, read each single letter.
    fn read_again(&mut self, board: &mut Board) -> Result<()> {
        let Some(reader) = &mut self.glyph_reader else { return Ok(()) };
        let (known, mut taught) = (board.shown_alphabet(), reader.taught());
        taught.retain(|letter| !letter.is_ascii() && !known.contains(letter));
        if board.alphabet.script == Script::Other {
            if taught.is_empty() {
                return Ok(());
            }
            board.alphabet = Alphabet::LATIN;
        }
        let guesses =
            reader.read_rows(&board.glyphs, board.lattice.columns(), &(known + &taught))?;
        for (tile, guess) in
            board.tiles.iter_mut().zip(guesses).filter(|(tile, _)| tile.guess().is_some())
        {
            *tile = Tile::Letter(guess.map(capital));
        }
        Ok(())
    }
}

/// The word searches of a picture in reading order, and the outlines of its lines of text.
fn find(picture: &RgbImage, stages: &mut Stages) -> Result<(Vec<Board>, Vec<Quad>)> {
    let rgb = pixels::rgb_view(picture);
    let scan = locate::scan(rgb)?;
    let (letters, mut lines) = (scan.letters(), scan.lines());
    sort_by_number(&mut lines, |line| line.center().y);
    let candidates = locate::candidates(&letters);
    stages.show("lattices", || stages::lattices(picture, &letters, &candidates));
    let mut boards: Vec<Board> = Vec::new();
    for candidate in &candidates {
        let middle = candidate.lattice.outline().center();
        if !boards.iter().any(|board| board.lattice.outline().contains(middle)) {
            boards.extend(Board::all(rgb, &Survey::new(rgb, &scan, candidate)?)?);
        }
    }
    if boards.is_empty() {
        boards = rows::find(rgb, &lines)?;
    }
    boards.retain(|board| {
        board.is_word_search() && !lines.iter().any(|line| is_banner(rgb, line, board))
    });
    sort_for_reading(&mut boards, |board| board.lattice.bounds());
    Ok((boards, lines))
}

fn is_banner(rgb: ArrayView3<'_, u8>, line: &Quad, board: &Board) -> bool {
    Spot(*line).height() > BANNER * board.height
        && board.lattice.outline().contains(line.center())
        && ocr::read_line(rgb, line, ocr::PRINTABLE)
            .is_ok_and(|line| line.confidence() > 0.5 && line.characters().len() > 2)
}
