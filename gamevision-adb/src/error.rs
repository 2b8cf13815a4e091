//! The crate's one error type. Each message says what to do.

use std::io;
use std::path::{Path, PathBuf};

use crate::Gesture;

/// A result whose error is this crate's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a device could not be reached, seen or touched.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No adb server answers, and none could be started.
    #[error(
        "no adb server at {address} ({reason}): install Android's platform tools and run \
         `adb start-server`"
    )]
    #[non_exhaustive]
    NoServer {
        /// Where it was expected.
        address: String,
        /// What happened instead.
        reason: String,
    },
    /// A server's address makes no sense.
    #[error("{name} is {value:?}: expected {expected}")]
    #[non_exhaustive]
    BadAddress {
        /// The environment variable or argument.
        name: &'static str,
        /// What it holds.
        value: String,
        /// The form that it needs.
        expected: &'static str,
    },
    /// No device is attached.
    #[error("no device: plug the phone in, and turn on USB debugging in its developer options")]
    NoDevice,
    /// The chosen device is not attached.
    #[error("no device has the serial {serial:?}: `adb devices` lists those that are attached")]
    #[non_exhaustive]
    DeviceNotFound {
        /// The serial that was asked for.
        serial: String,
    },
    /// Several devices are attached, and none was chosen.
    #[error("several devices ({}): choose one by its serial, or set ANDROID_SERIAL", serials.join(", "))]
    #[non_exhaustive]
    SeveralDevices {
        /// Their serials.
        serials: Vec<String>,
    },
    /// The device does not trust this computer yet.
    #[error("the device is unauthorized: unlock it and accept \"Allow USB debugging\"")]
    Unauthorized,
    /// The device is attached but not ready.
    #[error("the device is offline: let it finish starting, or plug it in again")]
    Offline,
    /// The system keeps this user from the device.
    #[error("no permission to use the device: add a udev rule for it, or join the plugdev group")]
    NoPermission,
    /// A device on the network could not be attached.
    #[error("{reason}: check the address, and that wireless debugging is on and paired")]
    #[non_exhaustive]
    ConnectFailed {
        /// What the server said.
        reason: String,
    },
    /// The deadline passed.
    #[error(
        "no answer in time, so the device or adb is frozen: plug it in again, or run `adb kill-server`"
    )]
    Frozen,
    /// The connection ended in the middle of a reply. A gesture may or may not have been made.
    #[error("the connection to the device was cut off: check the cable or the network")]
    CutOff,
    /// The device is listed, but closes every service that is asked for.
    #[error(
        "the device refuses commands: turn on Android Debug Bridge in the emulator's settings, or \
         plug the phone in again"
    )]
    ServiceRefused,
    /// The chosen display is not one of the device's, so touches have nowhere to go.
    #[error("the device has no display {id}: it lists {known:?}")]
    #[non_exhaustive]
    NoSuchDisplay {
        /// The id that was asked for.
        id: u64,
        /// The physical id of each display.
        known: Vec<u64>,
    },
    /// Screenshots are empty or wholly black.
    #[error(
        "the screenshot is blank: wake the phone, or leave the secure window that forbids captures"
    )]
    SecureWindow,
    /// The device forbids injected input.
    #[error(
        "the device refuses input: turn on \"USB debugging (Security settings)\" in its developer \
         options, and restart it"
    )]
    InputRefused,
    /// The device's `input` command has no `motionevent`.
    #[error("this version of Android can't make a bent drag: use a newer device")]
    DragUnsupported,
    /// A gesture reaches outside the screen. Nothing of its batch was sent.
    #[error("`{gesture}` lies outside the screen")]
    #[non_exhaustive]
    OffScreen {
        /// The gesture.
        gesture: Gesture,
    },
    /// A command on the device failed, or the server refused a request.
    #[error("{what} failed: {reason}")]
    #[non_exhaustive]
    Failed {
        /// What was asked for.
        what: &'static str,
        /// What was said.
        reason: String,
    },
    /// A reply breaks its protocol or its format.
    #[error("unreadable reply from adb: {reason}")]
    #[non_exhaustive]
    BadReply {
        /// What is wrong with it.
        reason: String,
    },
    /// A request or a reply is past a stated limit.
    #[error("too many {what}: the limit is {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// What was counted, as a plural noun.
        what: &'static str,
        /// How many are allowed.
        limit: usize,
    },
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A recording is damaged, or of a later version.
    #[error("{}: {reason}", path.display())]
    #[non_exhaustive]
    BadRecording {
        /// The file.
        path: PathBuf,
        /// What is wrong, and where.
        reason: String,
    },
    /// A bot did something else than in the recording that it is run against.
    #[error("the bot made `{actual}` where the recording has {}", expected.as_ref().map_or("ended".into(), |gesture| format!("`{gesture}`")))]
    #[non_exhaustive]
    Diverged {
        /// The gesture that was recorded next, if any.
        expected: Option<Gesture>,
        /// The gesture that was made.
        actual: Gesture,
    },
    /// Anything else, such as the failure of a [`Device`](crate::Device) of your own.
    #[error(transparent)]
    Other(#[from] Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    pub(crate) fn bad_reply(reason: impl ToString) -> Self {
        Self::BadReply { reason: reason.to_string() }
    }

    pub(crate) fn failed(what: &'static str, said: &[u8]) -> Self {
        Self::Failed { what, reason: excerpt(said) }
    }

    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        |cause| Self::Io { path: path.to_owned(), cause }
    }

    pub(crate) fn check_limit(what: &'static str, actual: usize, limit: usize) -> Result<()> {
        if actual > limit { Err(Self::TooLarge { what, limit }) } else { Ok(()) }
    }
}

/// The start of what a device said, on one line and without control characters.
pub(crate) fn excerpt(said: &[u8]) -> String {
    let start = String::from_utf8_lossy(&said[..said.len().min(200)]);
    start.replace(char::is_control, " ").trim().to_owned()
}
