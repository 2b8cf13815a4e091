//! Takes a screenshot: raw if its format is known, or else as PNG, and again if it fails.
//!
//! Left to itself, `screencap` takes the first display and `input` touches the main one, which may be
//! another. So each capture names its display. That is looked up afresh, since a fold changes it.

use std::thread;
use std::time::Duration;

use image::{RgbImage, imageops};

use super::screencap;
use super::shell::Shell;
use super::viewport::Viewport;
use crate::{Error, Result};

/// The pauses before each further attempt: together, long enough for adb to reconnect.
const RETRY_PAUSES: [Duration; 3] =
    [Duration::from_millis(100), Duration::from_millis(300), Duration::from_millis(900)];

/// Android 7.1, from which a capture turns with the screen.
const FIRST_TURNING_SDK: u32 = 25;

#[derive(Clone, Debug, Default)]
pub(super) struct Camera {
    pub(super) png: bool,
    /// The id that the user gave.
    chosen: Option<u64>,
    /// The display that was looked up last.
    pub(super) viewport: Option<Viewport>,
    turns_with_screen: Option<bool>,
}

impl Camera {
    pub(super) fn choose(&mut self, id: u64) {
        (self.chosen, self.viewport) = (Some(id), None);
    }

    /// The display of the latest capture, or `None` if the device lists none.
    pub(super) fn viewport(&mut self, shell: &Shell) -> Result<Option<Viewport>> {
        if let (Some(id), None) = (self.chosen, self.viewport) {
            self.viewport = Some(Viewport::named(shell, id)?);
        }
        Ok(self.viewport)
    }

    pub(super) fn capture(&mut self, shell: &Shell) -> Result<RgbImage> {
        let first = match self.attempt(shell) {
            Err(error) if may_pass(&error) => error,
            result => return result,
        };
        for pause in RETRY_PAUSES {
            thread::sleep(pause);
            match self.attempt(shell) {
                Err(error) if may_pass(&error) => {}
                result => return result,
            }
        }
        // Later failures are only its echoes: a device that is cut off is then offline.
        Err(first)
    }

    fn attempt(&mut self, shell: &Shell) -> Result<RgbImage> {
        if self.chosen.is_none() {
            self.viewport = Viewport::lit(shell)?;
        }
        let screen = self.screencap(shell)?;
        if screen.iter().all(|&value| value == 0) {
            return Err(Error::SecureWindow);
        }
        Ok(match self.quarter_turns(shell)? {
            Some(1) => imageops::rotate270(&screen),
            Some(2) => imageops::rotate180(&screen),
            Some(3) => imageops::rotate90(&screen),
            _ => screen,
        })
    }

    fn screencap(&mut self, shell: &Shell) -> Result<RgbImage> {
        let format = if self.png { " -p" } else { "" };
        let id = match self.viewport(shell) {
            // A display that can't be touched, such as a virtual one, may still be captured.
            Err(Error::NoSuchDisplay { id, .. }) => Some(id),
            viewport => viewport?.map(|viewport| viewport.physical),
        };
        let display = id.map(|id| format!(" -d {id}")).unwrap_or_default();
        let output = shell.run(&format!("screencap{format}{display}"), Duration::ZERO)?;
        let bytes = screencap::without_warnings(output.stdout());
        if bytes.is_empty() {
            let said = [output.stdout(), output.stderr()].concat();
            let has_failed = output.status() != 0 && !said.is_empty();
            return Err(if has_failed {
                Error::failed("screencap", &said)
            } else {
                Error::SecureWindow
            });
        }
        if self.png {
            return screencap::decode_png(bytes);
        }
        screencap::decode_raw(bytes).map(Ok).unwrap_or_else(|| {
            self.png = true;
            self.screencap(shell)
        })
    }

    /// How far the screen is turned from the capture.
    fn quarter_turns(&mut self, shell: &Shell) -> Result<Option<u32>> {
        let number = |line, label| -> Result<Option<u32>> {
            let output = shell.run(line, Duration::ZERO)?;
            let text = String::from_utf8_lossy(output.stdout());
            Ok(text.lines().find_map(|line| line.trim().strip_prefix(label)?.trim().parse().ok()))
        };
        if self.turns_with_screen.is_none() {
            let sdk = number("getprop ro.build.version.sdk", "")?;
            self.turns_with_screen = Some(sdk.is_none_or(|sdk| sdk >= FIRST_TURNING_SDK));
        }
        match self.turns_with_screen {
            Some(false) => number("dumpsys input", "SurfaceOrientation:"),
            _ => Ok(None),
        }
    }
}

/// Whether another attempt might go better. A frozen device has had its whole deadline already.
fn may_pass(error: &Error) -> bool {
    use Error::{BadReply, CutOff, Failed, NoDevice, Offline, SecureWindow};
    matches!(error, BadReply { .. } | CutOff | Failed { .. } | NoDevice | Offline | SecureWindow)
        || matches!(error, Error::ServiceRefused)
}
