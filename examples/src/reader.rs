//! Reading a picture of any game: each game's reader says how much the picture looks like its own.

mod first_look;

use gamevision_core::Stages;
use gamevision_core::image::RgbImage;

use crate::{Error, Game, Puzzle, Result};

/// Above this likeness, the other games are not tried.
const SURE: f32 = 0.9;

/// A reading below this likeness gives way to another game's word that its board is cut off.
const PLAUSIBLE: f32 = 0.5;

/// The readers of all games.
#[derive(Debug, Default)]
pub struct Reader {
    /// Reads Tents and Trees.
    pub tents: gamevision_tents::Reader,
    /// Reads SET.
    pub set: gamevision_set::Reader,
    /// Reads word searches.
    pub words: gamevision_words::Reader,
}

impl Reader {
    /// Reads the picture as `game`, or as the game that it looks most like. Each stage's name
    /// begins with its game's.
    ///
    /// # Errors
    /// When there is no whole board, or a glyph reader fails.
    pub fn read(
        &mut self,
        picture: &RgbImage,
        game: Option<Game>,
        stages: &mut Stages,
    ) -> Result<Reading> {
        if let Some(game) = game {
            return self.read_as(game, picture, stages);
        }
        let mut best: Option<Reading> = None;
        let mut refusal = Error::NoBoard;
        for game in first_look::order(picture)? {
            match self.read_as(game, picture, stages) {
                Ok(reading) if reading.likeness() > SURE => return Ok(reading),
                Ok(reading) => {
                    best.take_if(|best| best.likeness() < reading.likeness());
                    best.get_or_insert(reading);
                }
                Err(error) if error.is_no_board() => {}
                Err(error) if error.is_cut_off() => refusal = error,
                Err(error) => return Err(error),
            }
        }
        best.filter(|best| refusal.is_no_board() || best.likeness() >= PLAUSIBLE).ok_or(refusal)
    }

    /// What the trainer shares with the first look. It is no part of the API.
    #[doc(hidden)]
    pub fn first_look_input(picture: &RgbImage) -> Result<Vec<i8>> {
        first_look::input(picture)
    }

    fn read_as(&mut self, game: Game, picture: &RgbImage, stages: &mut Stages) -> Result<Reading> {
        Ok(match game {
            Game::Tents => {
                Reading::Tents(self.tents.read_with_stages(picture, &mut stages.within("tents"))?)
            }
            Game::Set => {
                Reading::Set(self.set.read_with_stages(picture, &mut stages.within("set"))?)
            }
            Game::Words => {
                Reading::Words(self.words.read_with_stages(picture, &mut stages.within("words"))?)
            }
        })
    }
}

/// What was read from a picture of any game.
#[derive(Clone, Debug)]
pub enum Reading {
    /// Tents and Trees.
    Tents(gamevision_tents::Reading),
    /// SET.
    Set(gamevision_set::Reading),
    /// Word search.
    Words(gamevision_words::Reading),
}

impl Reading {
    /// A copy of the puzzle that was read.
    pub fn puzzle(&self) -> Puzzle {
        match self {
            Self::Tents(reading) => Puzzle::Tents(reading.puzzle().clone()),
            Self::Set(reading) => Puzzle::Set(reading.puzzle().clone()),
            Self::Words(reading) => Puzzle::Words(reading.puzzle().clone()),
        }
    }

    /// The message of each doubt.
    pub fn doubts(&self) -> Vec<&str> {
        match self {
            Self::Tents(reading) => reading.doubts().iter().map(|doubt| doubt.message()).collect(),
            Self::Set(reading) => reading.doubts().iter().map(|doubt| doubt.message()).collect(),
            Self::Words(reading) => reading.doubts().iter().map(|doubt| doubt.message()).collect(),
        }
    }

    fn likeness(&self) -> f32 {
        match self {
            Self::Tents(reading) => reading.likeness(),
            Self::Set(reading) => reading.likeness(),
            Self::Words(reading) => reading.likeness(),
        }
    }
}
