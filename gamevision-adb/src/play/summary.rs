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
    /// The same screen kept coming back, and the bot answered it with the same gestures.
    Looping,
    /// The next gestures would have passed the limit for one level.
    #[non_exhaustive]
    TooManyGestures {
        /// That limit.
        limit: usize,
    },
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
            Self::Looping => "the same gestures keep leading back to the same screen",
            Self::TooManyGestures { limit } => {
                return write!(f, "a level takes more than {limit} gestures, which is the limit");
            }
            Self::Stuck { reason } => reason,
        })
    }
}

/// What a run did, and how it ended.
#[derive(Clone)]
pub struct Summary {
    pub(super) ending: Ending,
    pub(super) levels: usize,
    pub(super) unconfirmed: Vec<usize>,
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

    /// The levels, counted from one, whose solution was not seen: their board went away, which an
    /// advert or a timer may have done as well as a win.
    pub fn unconfirmed_levels(&self) -> &[usize] {
        &self.unconfirmed
    }

    /// How many gestures were made.
    pub fn gestures(&self) -> usize {
        self.gestures
    }

    /// The last screenshot. If play did not finish, it may be of any app, and private.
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
        )?;
        if !self.unconfirmed.is_empty() {
            let numbers: Vec<_> = self.unconfirmed.iter().map(usize::to_string).collect();
            let (plural, numbers) = (plural(&numbers.len()), numbers.join(", "));
            write!(f, "; the solution was not seen in level{plural} {numbers}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Summary")
            .field("ending", &self.ending)
            .field("levels", &self.levels)
            .field("unconfirmed", &self.unconfirmed)
            .field("gestures", &self.gestures)
            .finish_non_exhaustive()
    }
}
