//! Reading a picture of any game: each game's reader says how much the picture looks like its own.

use gamevision_core::Stages;
use gamevision_core::game::{
    Look, Reader as _, Reading as _, ReportedDoubt, recognize, recognize_others, sort_for_reading,
};
use gamevision_core::geometry::{Rect, Vector};
use gamevision_core::image::RgbImage;

use crate::{Error, Game, Puzzle, Result};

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
        let attempts = order(picture)?.map(|game| self.read_as(game, picture, stages));
        recognize(attempts, Reading::likeness)?.ok_or(Error::NoBoard)
    }

    /// Every board of `game` or of any, in reading order. There is at least one.
    ///
    /// # Errors
    /// As [`Self::read`].
    pub fn read_all(&mut self, picture: &RgbImage, game: Option<Game>) -> Result<Vec<Reading>> {
        let mut readings = self.read_one_game(picture, game)?;
        let others =
            if game.is_none() { self.read_other_games(picture, &readings)? } else { Vec::new() };
        if !others.is_empty() {
            readings.extend(others);
            sort_for_reading(&mut readings, |reading| reading.bounds().unwrap_or_default());
        }
        Ok(readings)
    }

    /// Like [`Self::read`], for every board of that game, in reading order. There is at least one.
    ///
    /// # Errors
    /// As [`Self::read`].
    pub fn read_one_game(
        &mut self,
        picture: &RgbImage,
        game: Option<Game>,
    ) -> Result<Vec<Reading>> {
        if let Some(game) = game {
            return self.read_all_as(game, picture);
        }
        let attempts = order(picture)?.map(|game| self.read_all_as(game, picture));
        let likeness = |all: &Vec<Reading>| all.iter().map(Reading::likeness).fold(0.0, f32::max);
        recognize(attempts, likeness)?.ok_or(Error::NoBoard)
    }

    /// The boards of other games than those that were `found`.
    ///
    /// # Errors
    /// When a glyph reader fails.
    pub fn read_other_games(
        &mut self,
        picture: &RgbImage,
        found: &[Reading],
    ) -> Result<Vec<Reading>> {
        let games = order(picture)?.filter(|&game| found.iter().all(|it| it.game() != game));
        let attempts = games.map(|game| self.read_all_as(game, picture));
        recognize_others(found, attempts, Reading::likeness, Reading::bounds)
    }

    fn read_all_as(&mut self, game: Game, picture: &RgbImage) -> Result<Vec<Reading>> {
        Ok(match game {
            Game::Tents => self.tents.read_all(picture)?.into_iter().map(Reading::Tents).collect(),
            Game::Set => self.set.read_all(picture)?.into_iter().map(Reading::Set).collect(),
            Game::Words => self.words.read_all(picture)?.into_iter().map(Reading::Words).collect(),
        })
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

/// The games, the likeliest first.
fn order(picture: &RgbImage) -> Result<impl Iterator<Item = Game> + use<>> {
    let games = [
        (Game::Tents, gamevision_tents::Reader::LOOK),
        (Game::Set, gamevision_set::Reader::LOOK),
        (Game::Words, gamevision_words::Reader::LOOK),
    ];
    let game_of = move |look| Some(games.iter().find(|(_, own)| *own == Some(look))?.0);
    Ok(Look::rank(picture)?.into_iter().filter_map(game_of))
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
    /// Whose board it is.
    pub fn game(&self) -> Game {
        match self {
            Self::Tents(_) => Game::Tents,
            Self::Set(_) => Game::Set,
            Self::Words(_) => Game::Words,
        }
    }

    /// A copy of the puzzle that was read.
    pub fn puzzle(&self) -> Puzzle {
        match self {
            Self::Tents(reading) => Puzzle::Tents(reading.puzzle().clone()),
            Self::Set(reading) => Puzzle::Set(reading.puzzle().clone()),
            Self::Words(reading) => Puzzle::Words(reading.puzzle().clone()),
        }
    }

    /// What may have been misread.
    pub fn doubts(&self) -> Vec<ReportedDoubt> {
        match self {
            Self::Tents(reading) => ReportedDoubt::of_reading(reading.doubts(), reading.puzzle()),
            Self::Set(reading) => ReportedDoubt::of_reading(reading.doubts(), reading.puzzle()),
            Self::Words(reading) => ReportedDoubt::of_reading(reading.doubts(), reading.puzzle()),
        }
    }

    /// The part of the picture that it takes up.
    pub fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Tents(reading) => reading.bounds(),
            Self::Set(reading) => reading.bounds(),
            Self::Words(reading) => reading.bounds(),
        }
    }

    /// The same reading, moved by `offset`: as it lies in the picture that a crop was cut from.
    #[must_use]
    pub fn translated(self, offset: Vector) -> Self {
        match self {
            Self::Tents(reading) => Self::Tents(reading.translated(offset)),
            Self::Set(reading) => Self::Set(reading.translated(offset)),
            Self::Words(reading) => Self::Words(reading.translated(offset)),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_samples_own_game_goes_first() {
        let samples = ["tents.png", "set.jpg", "words.png"];
        for (file, game) in samples.into_iter().zip([Game::Tents, Game::Set, Game::Words]) {
            let picture = gamevision_core::open(format!("../samples/{file}")).unwrap();
            assert_eq!(order(&picture).unwrap().next(), Some(game));
        }
        assert_eq!(order(&RgbImage::new(1, 9000)).unwrap().count(), 3);
    }
}
