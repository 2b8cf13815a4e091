//! What a bot needs of a device, and a wrapper that only pretends to touch one.

use std::io::Write;
use std::thread;
use std::time::Duration;

use image::RgbImage;

use crate::{Error, Gesture, Result};

/// Something with a screen to look at and touch.
pub trait Device {
    /// The screen as its user sees it.
    ///
    /// # Errors
    /// When it can't be captured.
    fn screenshot(&mut self) -> Result<RgbImage>;

    /// Makes the gestures, in order.
    ///
    /// # Errors
    /// When one fails. Those before it, and perhaps it too, have been made: look before making
    /// any of them again.
    fn perform(&mut self, gestures: &[Gesture]) -> Result<()>;

    /// Lets time pass. A device that is only simulated needn't sleep.
    fn pause(&mut self, duration: Duration) {
        thread::sleep(duration);
    }
}

macro_rules! forward_through {
    ($pointer:ty) => {
        impl<D: Device + ?Sized> Device for $pointer {
            fn screenshot(&mut self) -> Result<RgbImage> {
                (**self).screenshot()
            }

            fn perform(&mut self, gestures: &[Gesture]) -> Result<()> {
                (**self).perform(gestures)
            }

            fn pause(&mut self, duration: Duration) {
                (**self).pause(duration);
            }
        }
    };
}

forward_through!(&mut D);
forward_through!(Box<D>);

/// Looks at a device, but writes each gesture as a line of text instead of making it.
#[derive(Debug)]
pub struct DryRun<D, W> {
    device: D,
    log: W,
}

impl<D: Device, W: Write> DryRun<D, W> {
    /// Takes screenshots from `device`, and writes gestures to `log`.
    pub fn new(device: D, log: W) -> Self {
        Self { device, log }
    }
}

impl<D: Device, W: Write> Device for DryRun<D, W> {
    fn screenshot(&mut self) -> Result<RgbImage> {
        self.device.screenshot()
    }

    fn perform(&mut self, gestures: &[Gesture]) -> Result<()> {
        let written = gestures.iter().try_for_each(|gesture| writeln!(self.log, "{gesture}"));
        written.map_err(|cause| Error::Other(cause.into()))
    }

    fn pause(&mut self, duration: Duration) {
        self.device.pause(duration);
    }
}
