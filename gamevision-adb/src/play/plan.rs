//! A bot's answer, as gestures.

use gamevision_core::play::Action;

use crate::Gesture;

/// What a bot wants done about a screen. If the game leaves the screen in the middle of a long plan,
/// the rest is dropped and the bot is asked again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Plan {
    /// Make these gestures. If the screen stays as it is, play ends.
    Act(Vec<Gesture>),
    /// Make these gestures, which the game may ignore.
    Try(Vec<Gesture>),
    /// A level is done. If more are wanted, the bot is asked again.
    Solved,
    /// Touch nothing, for this reason. The bot is asked again when the screen changes, and play
    /// ends if it is still waiting when patience runs out.
    Wait(String),
}

impl From<Action> for Plan {
    /// A game's bot sees for itself whether its gestures have had an effect, so they are only tried.
    fn from(action: Action) -> Self {
        match action {
            Action::Tap(points) => Self::Try(points.into_iter().map(Gesture::tap).collect()),
            Action::Trace(centers) => Self::Try(vec![Gesture::trace(centers)]),
            Action::Solved => Self::Solved,
            Action::Wait(reason) => Self::Wait(reason),
            _ => Self::Try(Vec::new()),
        }
    }
}
