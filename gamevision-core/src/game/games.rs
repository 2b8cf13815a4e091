//! A list of games, and the way from a picture or a text to the board of whichever one it is.

use std::fmt;

use image::RgbImage;

use super::recognize::{recognize, recognize_others, recognize_text};
use super::{Board, Game, Look, Puzzle, Reader, Reading, Report, sort_for_reading};
use crate::picture::Pages;
use crate::pixels::ToRgb;
use crate::statistics::sort_by_number;
use crate::{Error, Result, Stages, text};

/// The games that a program knows, each by its reader.
///
/// The `solve` methods go all the way to a [`Report`]. The `read` methods and [`Self::parse`] stop
/// at the [`Board`], and can be told the game.
///
/// ```
/// # use gamevision_core::game::{Games, Reader};
/// # fn answer(tents: impl Reader + Send + 'static, set: impl Reader + Send + 'static)
/// # -> Result<(), Box<dyn std::error::Error>> {
/// let mut games = Games::new().with(tents).with(set);
/// println!("{}", games.solve(&std::fs::read("puzzle.png")?)?.json());
/// # Ok(()) }
/// ```
#[derive(Default)]
pub struct Games {
    readers: Vec<Box<dyn AnyReader>>,
}

impl Games {
    /// No games yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the game of `reader`, or gives it that reader in place of the one that it has.
    #[must_use]
    pub fn with(mut self, reader: impl Reader + Send + 'static) -> Self {
        self.readers.retain(|known| known.game() != reader.game());
        self.readers.push(Box::new(reader));
        self
    }

    /// The games, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = Game> {
        self.readers.iter().map(|reader| reader.game())
    }

    /// The game with this name in JSON, in any case.
    pub fn named(&self, name: &str) -> Option<Game> {
        self.iter().find(|game| game.name().eq_ignore_ascii_case(name))
    }

    /// Answers a picture or a puzzle's text, told apart by content. Of several pages, it is the
    /// first that has a board.
    ///
    /// # Errors
    /// When the bytes are neither, or as [`Self::read`] and [`Self::parse`].
    pub fn solve(&mut self, bytes: &[u8]) -> Result<Report> {
        let mut pages = match Pages::new(bytes) {
            Err(Error::NotAPicture) => return self.solve_text(&text::decode(bytes)?),
            pages => pages?,
        };
        for index in 0..pages.count() {
            match self.solve_picture(&pages.get(index)?.decode()?.into_upright()) {
                Err(Error::NoBoard) => {}
                result => return result,
            }
        }
        Err(Error::NoBoard)
    }

    /// Answers the text as the game that it looks most like.
    ///
    /// # Errors
    /// As [`Self::parse`].
    pub fn solve_text(&self, text: &str) -> Result<Report> {
        Ok(self.parse(text, None)?.solve())
    }

    /// Answers the picture as the game that it looks most like. Of several boards, it is the largest.
    ///
    /// # Errors
    /// As [`Self::read`].
    pub fn solve_picture(&mut self, picture: &impl ToRgb) -> Result<Report> {
        Ok(self.read(&*picture.to_rgb_image()?, None, &mut Stages::none())?.solve())
    }

    /// Like [`Self::solve_picture`], for every board of every game, in reading order.
    ///
    /// # Errors
    /// As [`Self::read`].
    pub fn solve_all(&mut self, picture: &impl ToRgb) -> Result<Vec<Report>> {
        Ok(self.read_all(&*picture.to_rgb_image()?, None)?.iter().map(Board::solve).collect())
    }

    /// The game that a puzzle's text or JSON looks most like.
    ///
    /// # Errors
    /// [`Error::NotAPuzzle`] when it looks like none.
    pub fn game_of(&self, text: &str) -> Result<Game> {
        recognize_text(text, self.readers.iter().map(|it| (it.game(), it.text_likeness(text))))
    }

    /// Parses the text as `game`, or as the game that it looks most like.
    ///
    /// # Errors
    /// [`Error::Game`] when that game refuses it, and as [`Self::game_of`].
    pub fn parse(&self, text: &str, game: Option<Game>) -> Result<Board> {
        let game = game.map_or_else(|| self.game_of(text), Ok)?;
        self.readers[self.position(game)?].parse(text)
    }

    /// Reads the largest board of `game`, or of the game that the picture looks most like. Each
    /// stage's name begins with its game's.
    ///
    /// # Errors
    /// [`Error::NoBoard`] when no game finds a board, and [`Error::Game`] when one is cut off, a
    /// reader fails, or the game that was asked for finds none.
    pub fn read(
        &mut self,
        picture: &RgbImage,
        game: Option<Game>,
        stages: &mut Stages,
    ) -> Result<Board> {
        match game {
            Some(game) => self.reader(game)?.read(picture, stages),
            None => self.read_expecting(picture, None, stages),
        }
    }

    /// Like [`Self::read`] for any game, and tries the one that is `expected` first.
    pub(crate) fn read_expecting(
        &mut self,
        picture: &RgbImage,
        expected: Option<Game>,
        stages: &mut Stages,
    ) -> Result<Board> {
        let mut readers = self.likeliest_first(picture)?;
        sort_by_number(&mut readers, |reader| u8::from(Some(reader.game()) != expected));
        let attempts = readers.into_iter().map(|reader| reader.read(picture, stages));
        recognize(attempts, Board::likeness)
    }

    /// Every board of `game` or of any, in reading order. There is at least one.
    ///
    /// # Errors
    /// As [`Self::read`].
    pub fn read_all(&mut self, picture: &RgbImage, game: Option<Game>) -> Result<Vec<Board>> {
        let mut boards = self.read_one_game(picture, game)?;
        let own = boards.len();
        if game.is_none() {
            boards.extend(self.read_other_games(picture, &boards)?);
        }
        if boards.len() > own {
            sort_for_reading(&mut boards, |board| board.bounds().unwrap_or_default());
        }
        Ok(boards)
    }

    /// The first half of [`Self::read_all`]: every board of the game that [`Self::read`] chooses.
    ///
    /// # Errors
    /// As [`Self::read`].
    pub fn read_one_game(&mut self, picture: &RgbImage, game: Option<Game>) -> Result<Vec<Board>> {
        if let Some(game) = game {
            return self.reader(game)?.read_all(picture);
        }
        let attempts = self.likeliest_first(picture)?.into_iter().map(|it| it.read_all(picture));
        recognize(attempts, |boards| boards.iter().map(Board::likeness).fold(0.0, f32::max))
    }

    /// The second half: the boards of other games than those that were `found`.
    ///
    /// # Errors
    /// When a reader fails.
    pub fn read_other_games(&mut self, picture: &RgbImage, found: &[Board]) -> Result<Vec<Board>> {
        let mut readers = self.likeliest_first(picture)?;
        readers.retain(|reader| found.iter().all(|board| board.game() != reader.game()));
        recognize_others(found, readers.into_iter().map(|reader| reader.read_all(picture)))
    }

    fn position(&self, game: Game) -> Result<usize> {
        let unknown = || Error::parameter("game", format!("must be on the list, but {game} isn't"));
        self.iter().position(|known| known == game).ok_or_else(unknown)
    }

    fn reader(&mut self, game: Game) -> Result<&mut dyn AnyReader> {
        let index = self.position(game)?;
        Ok(&mut *self.readers[index])
    }

    /// A game of no known look goes first, since one of the others might take its board for its own.
    fn likeliest_first(&mut self, picture: &RgbImage) -> Result<Vec<&mut Box<dyn AnyReader>>> {
        let looks = if self.readers.len() > 1 { Look::rank(picture)? } else { Vec::new() };
        let mut readers: Vec<_> = self.readers.iter_mut().collect();
        sort_by_number(&mut readers, |reader| {
            let rank = looks.iter().position(|&look| Some(look) == reader.look());
            rank.map_or(-1, |rank| rank as i32)
        });
        Ok(readers)
    }
}

impl fmt::Debug for Games {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter().map(Game::name)).finish()
    }
}

/// A [`Reader`] with its types erased.
trait AnyReader: Send {
    fn game(&self) -> Game;
    fn look(&self) -> Option<Look>;
    fn text_likeness(&self, text: &str) -> f32;
    fn parse(&self, text: &str) -> Result<Board>;
    fn read(&mut self, picture: &RgbImage, stages: &mut Stages) -> Result<Board>;
    fn read_all(&mut self, picture: &RgbImage) -> Result<Vec<Board>>;
}

type PuzzleOf<R> = <<R as Reader>::Reading as Reading>::Puzzle;

impl<R: Reader + Send> AnyReader for R {
    fn game(&self) -> Game {
        Game::of::<PuzzleOf<R>>()
    }

    fn look(&self) -> Option<Look> {
        R::LOOK
    }

    fn text_likeness(&self, text: &str) -> f32 {
        PuzzleOf::<R>::text_likeness(text)
    }

    fn parse(&self, text: &str) -> Result<Board> {
        let puzzle: PuzzleOf<R> = text.parse().map_err(|cause| self.game().refusal(cause))?;
        Board::of_text(text, puzzle)
    }

    fn read(&mut self, picture: &RgbImage, stages: &mut Stages) -> Result<Board> {
        let game = self.game();
        let reading = self.read_with_stages(picture, &mut stages.within(game.name()));
        reading.map(Board::of_reading).map_err(|cause| game.refusal(cause))
    }

    fn read_all(&mut self, picture: &RgbImage) -> Result<Vec<Board>> {
        let all = Reader::read_all(self, picture).map_err(|cause| self.game().refusal(cause))?;
        Ok(all.into_iter().map(Board::of_reading).collect())
    }
}
