//! A game's way from a picture to a puzzle.

use image::RgbImage;
use serde::Serialize;

use super::{GameError, Look, Puzzle};
use crate::Doubt;
use crate::geometry::Rect;

/// Reads one game's boards from pictures.
pub trait Reader {
    /// What it makes of a board.
    type Reading: Reading;

    /// Why it refuses a picture.
    type Error: GameError;

    /// What the game's boards look like, if it is one of those looks. The readers of a picture's
    /// look are tried first.
    const LOOK: Option<Look> = None;

    /// Reads the board in a picture: of several, the largest.
    ///
    /// # Errors
    /// One of the kind [`NoBoard`](crate::ErrorKind::NoBoard) when the picture is not of this game.
    fn read(&mut self, picture: &RgbImage) -> Result<Self::Reading, Self::Error>;

    /// Reads every board in a picture, in reading order. There is at least one.
    ///
    /// # Errors
    /// As [`Self::read`].
    fn read_all(&mut self, picture: &RgbImage) -> Result<Vec<Self::Reading>, Self::Error> {
        Ok(vec![self.read(picture)?])
    }
}

/// A board as it was read from a picture.
pub trait Reading {
    /// The game's puzzle.
    type Puzzle: Puzzle;

    /// Where the board's parts lie in the picture.
    type Layout: Serialize;

    /// The game's way to name a part of a board.
    type Place: Serialize;

    /// The puzzle.
    fn puzzle(&self) -> &Self::Puzzle;

    /// Where it lies.
    fn layout(&self) -> &Self::Layout;

    /// The part of the picture that it takes up, which tells it from other games' boards. With
    /// `None`, that is all of it.
    fn bounds(&self) -> Option<Rect> {
        None
    }

    /// What may have been misread.
    fn doubts(&self) -> &[Doubt<Self::Place>];

    /// How much the picture looks like this game, from 0 to 1. Above 0.9 it surely is.
    fn likeness(&self) -> f32;

    /// Draws an answer, and the doubts, over the picture that was read.
    fn draw(&self, picture: &mut RgbImage, outcome: &<Self::Puzzle as Puzzle>::Outcome);

    /// Like [`Self::draw`], but gives away no more than `hint` does.
    fn draw_hint(&self, picture: &mut RgbImage, hint: &<Self::Puzzle as Puzzle>::Hint);
}
