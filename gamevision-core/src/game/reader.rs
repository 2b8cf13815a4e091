//! A game's way from a picture to a puzzle.

use image::RgbImage;
use serde::Serialize;

use super::{GameError, Look, Part, Puzzle, Witness};
use crate::geometry::Rect;
use crate::warp::Homography;
use crate::{Budget, Doubt, Stages};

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

    /// Like [`Self::read`], and shows each step to `stages`.
    ///
    /// # Errors
    /// As [`Self::read`].
    fn read_with_stages(
        &mut self,
        picture: &RgbImage,
        stages: &mut Stages,
    ) -> Result<Self::Reading, Self::Error> {
        let _ = stages;
        self.read(picture)
    }

    /// Reads every board in a picture, in reading order. There is at least one.
    ///
    /// # Errors
    /// As [`Self::read`].
    fn read_all(&mut self, picture: &RgbImage) -> Result<Vec<Self::Reading>, Self::Error> {
        Ok(vec![self.read(picture)?])
    }
}

/// A board as it was read from a picture.
pub trait Reading: Sized + Send + Sync + 'static {
    /// The game's puzzle.
    type Puzzle: Puzzle;

    /// Where the board's parts lie in the picture.
    type Layout: Serialize;

    /// The game's way to name a part of a board.
    type Place: Serialize;

    /// Whether its [parts](Self::parts) after the first are pieces that come and go, as cards do.
    /// Those are known by where they lie, and fixed ones, such as cells, by their index.
    const HAS_LOOSE_PIECES: bool = false;

    /// The puzzle.
    fn puzzle(&self) -> &Self::Puzzle;

    /// Where it lies.
    fn layout(&self) -> &Self::Layout;

    /// The part of the picture that it takes up, which tells it from other games' boards. With
    /// `None`, that is all of it.
    fn bounds(&self) -> Option<Rect> {
        None
    }

    /// The same reading, as it lies once the picture has made this `motion`. With `None`, the game
    /// can't tell, and a tracker leaves the board where it was last read.
    fn moved(&self, motion: &Homography) -> Option<Self> {
        let _ = motion;
        None
    }

    /// A further field of its report, with the field's name.
    fn detail(&self) -> Option<(&'static str, impl Serialize)> {
        None::<(_, ())>
    }

    /// What may have been misread.
    fn doubts(&self) -> &[Doubt<Self::Place>];

    /// How much the picture looks like this game, from 0 to 1. Above 0.9 it surely is.
    fn likeness(&self) -> f32;

    /// Like [`Puzzle::hints_to`], in words that fit the picture.
    fn hints_to(
        &self,
        outcome: &<Self::Puzzle as Puzzle>::Outcome,
        budget: Option<&Budget>,
    ) -> impl Iterator<Item = <Self::Puzzle as Puzzle>::Hint> {
        self.puzzle().hints_to(outcome, budget)
    }

    /// Draws an answer, and the doubts, over the picture that was read.
    fn draw(&self, picture: &mut RgbImage, outcome: &<Self::Puzzle as Puzzle>::Outcome);

    /// Like [`Self::draw`], but gives away no more than `hint` does.
    fn draw_hint(&self, picture: &mut RgbImage, hint: &<Self::Puzzle as Puzzle>::Hint);

    /// What it shows at each place, for a tracker to weigh. The first part is the board as a whole,
    /// and its text is what two readings must share for their other parts to be compared, such as a
    /// grid's size. By default that is all of the puzzle, and there is no other part.
    fn parts(&self) -> Vec<Part> {
        let (text, outline) = (self.puzzle().to_string(), self.bounds().map(Into::into));
        vec![Part { text, outline, is_doubted: !self.doubts().is_empty() }]
    }

    /// A board that lies where this one does, with each part and its doubts as a witness has them.
    /// A game with more [parts](Self::parts) than one must have this.
    fn assembled(&self, witnesses: &[Witness<'_, Self>]) -> Option<Self> {
        let _ = witnesses;
        None
    }
}
