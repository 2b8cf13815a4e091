//! A list of games, and the way from a file's bytes to the answer of whichever one it is.

use std::fmt;

use image::RgbImage;

use super::{
    GameError, Look, Puzzle, Reader, Reading, Report, recognize, recognize_others, recognize_text,
    sort_for_reading,
};
use crate::geometry::Rect;
use crate::picture::Pages;
use crate::pixels::ToRgb;
use crate::statistics::sort_by_number;
use crate::{Error, Result, text};

/// The games that a program knows, each by its reader.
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
    games: Vec<Box<dyn Game + Send>>,
}

impl Games {
    /// No games yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the game of `reader`.
    #[must_use]
    pub fn with(mut self, reader: impl Reader + Send + 'static) -> Self {
        self.games.push(Box::new(reader));
        self
    }

    /// Answers a picture or a puzzle's text, told apart by content. Of several pages, it is the
    /// first that has a board.
    ///
    /// # Errors
    /// When the bytes are neither, or as [`Self::solve_picture`] and [`Self::solve_text`].
    pub fn solve(&mut self, bytes: &[u8]) -> Result<Report> {
        let mut pages = match Pages::new(bytes) {
            Err(Error::NotAPicture) => return self.solve_text(&text::decode(bytes)?),
            pages => pages?,
        };
        for index in 0..pages.count() {
            match self.solve_largest(&pages.get(index)?.decode()?.into_upright()) {
                Err(Error::NoBoard) => {}
                result => return result,
            }
        }
        Err(Error::NoBoard)
    }

    /// Answers the text as the game that it looks most like.
    ///
    /// # Errors
    /// [`Error::Game`] when that game refuses it, and [`Error::NotAPuzzle`] when it looks like none.
    pub fn solve_text(&self, text: &str) -> Result<Report> {
        let likenesses = self.games.iter().map(|game| (game, game.text_likeness(text)));
        recognize_text(text, likenesses)?.solve_text(text)
    }

    /// Answers the picture as the game that it looks most like. Of several boards, it is the largest.
    ///
    /// # Errors
    /// [`Error::NoBoard`] when no game finds a board, and [`Error::Game`] when one is cut off or a
    /// reader fails.
    pub fn solve_picture(&mut self, picture: &impl ToRgb) -> Result<Report> {
        self.solve_largest(&*picture.to_rgb_image()?)
    }

    fn solve_largest(&mut self, picture: &RgbImage) -> Result<Report> {
        let attempts = self.likeliest_first(picture)?.into_iter().map(|game| game.read(picture));
        recognize(attempts, |board| board.likeness())?.ok_or(Error::NoBoard)?.solve()
    }

    /// Like [`Self::solve_picture`], for every board of every game, in reading order.
    ///
    /// # Errors
    /// As [`Self::solve_picture`].
    pub fn solve_all(&mut self, picture: &impl ToRgb) -> Result<Vec<Report>> {
        self.solve_each(&*picture.to_rgb_image()?)
    }

    fn solve_each(&mut self, picture: &RgbImage) -> Result<Vec<Report>> {
        let mut games = self.likeliest_first(picture)?;
        let attempts =
            games.iter_mut().map(|game| Ok::<_, Error>((game.name(), game.read_all(picture)?)));
        let likeliest = recognize(attempts, |(_, boards)| {
            boards.iter().map(|board| board.likeness()).fold(0.0, f32::max)
        });
        let (name, mut boards) = likeliest?.ok_or(Error::NoBoard)?;
        let attempts =
            games.iter_mut().filter(|it| it.name() != name).map(|it| it.read_all(picture));
        let others = recognize_others(&boards, attempts, |it| it.likeness(), |it| it.bounds())?;
        if !others.is_empty() {
            boards.extend(others);
            sort_for_reading(&mut boards, |board| board.bounds().unwrap_or_default());
        }
        boards.iter().map(|board| board.solve()).collect()
    }

    /// A game of no known look goes first, since one of the others might take its board for its own.
    fn likeliest_first(&mut self, picture: &RgbImage) -> Result<Vec<&mut Box<dyn Game + Send>>> {
        let looks = Look::rank(picture)?;
        let mut games: Vec<_> = self.games.iter_mut().collect();
        sort_by_number(&mut games, |game| {
            looks.iter().position(|&look| Some(look) == game.look()).map_or(-1, |rank| rank as i32)
        });
        Ok(games)
    }
}

impl fmt::Debug for Games {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.games.iter().map(|game| game.name())).finish()
    }
}

/// A [`Reader`] with its types erased.
trait Game {
    fn name(&self) -> &'static str;
    fn look(&self) -> Option<Look>;
    fn text_likeness(&self, text: &str) -> f32;
    fn solve_text(&self, text: &str) -> Result<Report>;
    fn read(&mut self, picture: &RgbImage) -> Result<Box<dyn Board>>;
    fn read_all(&mut self, picture: &RgbImage) -> Result<Vec<Box<dyn Board>>>;
}

/// A [`Reading`] with its types erased.
trait Board {
    fn likeness(&self) -> f32;
    fn bounds(&self) -> Option<Rect>;
    fn solve(&self) -> Result<Report>;
}

type PuzzleOf<R> = <<R as Reader>::Reading as Reading>::Puzzle;

impl<R: Reader + 'static> Game for R {
    fn name(&self) -> &'static str {
        PuzzleOf::<R>::GAME
    }

    fn look(&self) -> Option<Look> {
        R::LOOK
    }

    fn text_likeness(&self, text: &str) -> f32 {
        PuzzleOf::<R>::text_likeness(text)
    }

    fn solve_text(&self, text: &str) -> Result<Report> {
        let puzzle = text.parse::<PuzzleOf<R>>().map_err(|cause| refusal(self.name(), cause))?;
        Report::of_text(text, &puzzle)
    }

    fn read(&mut self, picture: &RgbImage) -> Result<Box<dyn Board>> {
        Ok(Box::new(Reader::read(self, picture).map_err(|cause| refusal(self.name(), cause))?))
    }

    fn read_all(&mut self, picture: &RgbImage) -> Result<Vec<Box<dyn Board>>> {
        let all = Reader::read_all(self, picture).map_err(|cause| refusal(self.name(), cause))?;
        Ok(all.into_iter().map(|reading| Box::new(reading) as _).collect())
    }
}

impl<R: Reading> Board for R {
    fn likeness(&self) -> f32 {
        Reading::likeness(self)
    }

    fn bounds(&self) -> Option<Rect> {
        Reading::bounds(self)
    }

    fn solve(&self) -> Result<Report> {
        Report::of_reading(self)
    }
}

fn refusal(game: &'static str, cause: impl GameError) -> Error {
    Error::Game { game, kind: cause.kind(), cause: Box::new(cause) }
}
