//! What a finger does, as plain data in a screenshot's pixels.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A pixel's `x` and `y`.
pub(crate) type Pixel = [i32; 2];

/// Where a trace stops on its way out of the first cell, as shares of the way to the second. The
/// slop is not known, so one stop is safely inside the cell and one as far as can be.
const LEAD_IN: [f32; 2] = [0.25, 0.42];

/// A touch or a key press. Points are `[x, y]` in the pixels of the latest screenshot.
///
/// The constructors take whatever converts to `[f32; 2]`, such as a tuple or a `nalgebra` point.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Gesture {
    /// A short touch.
    #[non_exhaustive]
    Tap {
        /// Where.
        at: [i32; 2],
    },
    /// A touch that is held.
    #[non_exhaustive]
    LongPress {
        /// Where.
        at: [i32; 2],
        /// For how long.
        milliseconds: u32,
    },
    /// A straight stroke at an even speed.
    #[non_exhaustive]
    Swipe {
        /// Where the finger goes down.
        from: [i32; 2],
        /// Where it lifts.
        to: [i32; 2],
        /// How long it takes.
        milliseconds: u32,
    },
    /// A stroke that stops at each of its points.
    #[non_exhaustive]
    Drag {
        /// The points, from where the finger goes down to where it lifts.
        through: Vec<[i32; 2]>,
    },
    /// A key, pressed and let go.
    Key(Key),
}

impl Gesture {
    /// A short touch.
    pub fn tap(at: impl Into<[f32; 2]>) -> Self {
        Self::Tap { at: pixel(at) }
    }

    /// A touch that is held for `duration`.
    pub fn long_press(at: impl Into<[f32; 2]>, duration: Duration) -> Self {
        Self::LongPress { at: pixel(at), milliseconds: milliseconds(duration) }
    }

    /// A straight stroke, as for scrolling. Android's last move falls short of `to` and only the
    /// lift lands there, so use [`Self::drag`] where the end matters.
    pub fn swipe(from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, duration: Duration) -> Self {
        Self::Swipe { from: pixel(from), to: pixel(to), milliseconds: milliseconds(duration) }
    }

    /// A stroke through each of `points`. With no points it does nothing. On a version of Android
    /// that can't drag, a straight one becomes a slow swipe.
    pub fn drag(points: impl IntoIterator<Item: Into<[f32; 2]>>) -> Self {
        Self::Drag { through: points.into_iter().map(pixel).collect() }
    }

    /// A drag that selects neighbouring cells, given their `centers`. Compose and Flutter start a
    /// drag only where the finger has left the touch slop, so it first moves within the first cell.
    ///
    /// ```
    /// let trace = gamevision_adb::Gesture::trace([[0.0, 0.0], [100.0, 0.0], [200.0, 0.0]]);
    /// assert_eq!(trace.to_string(), "drag 0,0 25,0 42,0 100,0 200,0");
    /// ```
    pub fn trace(centers: impl IntoIterator<Item: Into<[f32; 2]>>) -> Self {
        let mut points: Vec<[f32; 2]> = centers.into_iter().map(Into::into).collect();
        if let [first, second, ..] = points[..] {
            let stop = |share: f32| [0, 1].map(|i| first[i] + (second[i] - first[i]) * share);
            points.splice(1..1, LEAD_IN.map(stop));
        }
        Self::drag(points)
    }

    /// The points that it touches, in order.
    pub fn points(&self) -> Vec<[i32; 2]> {
        match self {
            Self::Tap { at } | Self::LongPress { at, .. } => vec![*at],
            Self::Swipe { from, to, .. } => vec![*from, *to],
            Self::Drag { through } => through.clone(),
            Self::Key(_) => Vec::new(),
        }
    }

    /// How long it is meant to take.
    pub(crate) fn duration(&self) -> Duration {
        match *self {
            Self::LongPress { milliseconds, .. } | Self::Swipe { milliseconds, .. } => {
                Duration::from_millis(milliseconds.into())
            }
            Self::Tap { .. } | Self::Drag { .. } | Self::Key(_) => Duration::ZERO,
        }
    }
}

/// A coordinate that is no number lands outside every screen.
fn pixel(point: impl Into<[f32; 2]>) -> Pixel {
    point.into().map(|value| if value.is_nan() { i32::MIN } else { value.round() as i32 })
}

fn milliseconds(duration: Duration) -> u32 {
    duration.as_millis().try_into().unwrap_or(u32::MAX)
}

impl fmt::Display for Gesture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Tap { .. } => "tap",
            Self::LongPress { .. } => "long press",
            Self::Swipe { .. } => "swipe",
            Self::Drag { .. } => "drag",
            Self::Key(key) => return write!(f, "key {}", key.code()),
        })?;
        for [x, y] in self.points() {
            write!(f, " {x},{y}")?;
        }
        match self.duration().as_millis() {
            0 => Ok(()),
            milliseconds => write!(f, " for {milliseconds} ms"),
        }
    }
}

/// A key, by its code in Android's `KeyEvent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Key(u16);

impl Key {
    /// Goes to the home screen.
    pub const HOME: Self = Self(3);
    /// Goes back.
    pub const BACK: Self = Self(4);
    /// Enter.
    pub const ENTER: Self = Self(66);
    /// Turns the screen on, if it is off.
    pub const WAKE_UP: Self = Self(224);

    /// The key with this code.
    pub const fn new(code: u16) -> Self {
        Self(code)
    }

    /// Its code.
    pub const fn code(self) -> u16 {
        self.0
    }
}
