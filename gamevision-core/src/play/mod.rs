//! What the games' bots have in common. A bot is a state machine from a screenshot to plain points.
//! It knows no device, so it plays as well through adb as through anything else that can tap.

mod change;
mod next;

use image::RgbImage;

pub use self::change::has_changed;
pub use self::next::{NextButton, WithNextButton};
use crate::geometry::{Point, Quad};

/// What a bot wants done about a screen. Points are in the screen's pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Tap these few points in turn, and look again.
    Tap(Vec<Point>),
    /// Drag one finger through these centres of neighbouring cells. The game may ignore it.
    Trace(Vec<Point>),
    /// Touch nothing, and look again: the game may still be catching up.
    LookAgain,
    /// A level is done.
    Solved,
    /// Touch nothing until the screen changes, for this reason.
    Wait(String),
}

impl Action {
    /// Waits, because a reading has this doubt.
    pub fn in_doubt(message: &str) -> Self {
        Self::Wait(format!("the reading is in doubt: {message}"))
    }
}

/// Plays a game from screenshots, level after level. A closure from a screen to an answer is one.
///
/// It answers with an [`Action`], which any device can make, or with one device's own `A`, such as
/// a plan of Android gestures.
pub trait Bot<A = Action> {
    /// What to do about a screen that has come to rest. The bot takes it that this will be done.
    fn act(&mut self, screen: &RgbImage) -> A;

    /// The part of `screen` that must come to rest, if the bot knows it. Clocks and adverts
    /// elsewhere don't matter.
    fn region(&mut self, screen: &RgbImage) -> Option<Quad> {
        let _ = screen;
        None
    }

    /// Whether the bot saw the solution of the level that it has just called solved, and didn't
    /// only see the board go. A bot that wraps another should pass the question on.
    fn has_seen_solution(&self) -> bool {
        true
    }

    /// Tells a waiting bot that the game offers its next level. The answer is whether that has ended
    /// a level: one whose board went while the bot couldn't tell if it was won.
    fn end_level(&mut self) -> bool {
        false
    }

    /// A bot that also taps `button` after each level.
    fn with_next_button(self, button: NextButton) -> WithNextButton<Self>
    where
        Self: Bot + Sized,
    {
        WithNextButton { bot: self, button }
    }
}

impl<A, F: FnMut(&RgbImage) -> A> Bot<A> for F {
    fn act(&mut self, screen: &RgbImage) -> A {
        self(screen)
    }
}
