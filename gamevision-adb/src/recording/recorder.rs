//! Writes a recording while a device is used. A screen that has not changed is stored once.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use image::RgbImage;

use super::{Event, LOG, VERSION, screen_path};
use crate::{Device, Error, Gesture, Result, png};

/// A device whose screenshots and gestures are saved, for a [`Replay`](crate::Replay).
#[derive(Debug)]
pub struct Recorder<D> {
    device: D,
    folder: PathBuf,
    log: File,
    screens: u32,
    latest: Option<RgbImage>,
}

impl<D: Device> Recorder<D> {
    /// Records into `folder`, which is made if need be. No file in it is ever overwritten.
    /// On Unix only their owner can read the new ones.
    ///
    /// # Errors
    /// When the folder can't be written, or already holds a recording.
    pub fn new(device: D, folder: impl Into<PathBuf>) -> Result<Self> {
        let folder = folder.into();
        fs::create_dir_all(&folder).map_err(Error::io(&folder))?;
        let path = folder.join(LOG);
        let log = create_private(&path).map_err(Error::io(&path))?;
        let mut recorder = Self { device, folder, log, screens: 0, latest: None };
        recorder.write(&Event::Version(VERSION))?;
        Ok(recorder)
    }

    fn write(&mut self, event: &Event) -> Result<()> {
        let line = serde_json::to_string(event).map_err(io::Error::from);
        let written = line.and_then(|line| self.log.write_all((line + "\n").as_bytes()));
        written.map_err(Error::io(&self.folder.join(LOG)))
    }

    fn save(&mut self, screen: &RgbImage) -> Result<()> {
        let path = screen_path(&self.folder, self.screens + 1);
        (png::encode(screen).map_err(io::Error::other))
            .and_then(|png| create_private(&path)?.write_all(&png))
            .map_err(Error::io(&path))?;
        self.screens += 1;
        self.latest = Some(screen.clone());
        Ok(())
    }
}

impl<D: Device> Device for Recorder<D> {
    fn screenshot(&mut self) -> Result<RgbImage> {
        let screen = self.device.screenshot()?;
        if self.latest.as_ref() != Some(&screen) {
            self.save(&screen)?;
        }
        self.write(&Event::Screen(self.screens))?;
        Ok(screen)
    }

    fn perform(&mut self, gestures: &[Gesture]) -> Result<()> {
        gestures.iter().try_for_each(|gesture| self.write(&Event::Gesture(gesture.clone())))?;
        self.device.perform(gestures)
    }

    fn pause(&mut self, duration: Duration) {
        self.device.pause(duration);
    }
}

/// A screen may show anything that is on the phone, and the log has every key that is pressed.
fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}
