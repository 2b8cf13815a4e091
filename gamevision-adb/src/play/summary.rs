//! How a run ended.

use std::fmt;

use image::RgbImage;

/// Why play ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Every level that was asked for is done.
    Finished,
    /// The cancel check returned true.
    Cancelled,
    /// Gestures left the screen as it was.
    NoChange,
    /// The bot's region kept moving.
    NeverStill,
    /// The bot would not touch the screen.
    #[non_exhaustive]
    Stuck {
        /// What it gave as its reason.
        reason: String,
    },
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Finished => "finished",
            Self::Cancelled => "cancelled",
            Self::NoChange => "the screen did not change after the last gestures",
            Self::NeverStill => "the board never came to rest",
            Self::Stuck { reason } => reason,
        })
    }
}

/// What a run did, and how it ended.
#[derive(Clone)]
pub struct Summary {
    pub(super) ending: Ending,
    pub(super) levels: usize,
    pub(super) gestures: usize,
    pub(super) screen: Option<RgbImage>,
}

impl Summary {
    /// Why play ended.
    pub fn ending(&self) -> &Ending {
        &self.ending
    }

    /// How many levels were done.
    pub fn levels(&self) -> usize {
        self.levels
    }

    /// How many gestures were made.
    pub fn gestures(&self) -> usize {
        self.gestures
    }

    /// The last screenshot, which is worth saving if play did not finish.
    pub fn screen(&self) -> Option<&RgbImage> {
        self.screen.as_ref()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ending, levels, gestures, .. } = self;
        let plural = |count: &usize| if *count == 1 { "" } else { "s" };
        write!(
            f,
            "{levels} level{}, {gestures} gesture{}: {ending}",
            plural(levels),
            plural(gestures)
        )
    }
}

impl fmt::Debug for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Summary")
            .field("ending", &self.ending)
            .field("levels", &self.levels)
            .field("gestures", &self.gestures)
            .finish_non_exhaustive()
    }
}
