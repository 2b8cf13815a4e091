//! Plays a recording back: its screens in order, held at each gesture until the bot makes it.

use std::collections::VecDeque;
use std::fs::File;
use std::io::Read;
use std::mem::discriminant;
use std::path::{Path, PathBuf};
use std::time::Duration;

use image::RgbImage;

use super::{Event, LOG, VERSION, screen_path};
use crate::gesture::Pixel;
use crate::{Device, Error, Gesture, Result, path, png};

/// Days of play.
const MAX_LOG_BYTES: usize = 64 << 20;

/// Less than a fingertip, and more than a better reader moves a cell's centre.
const DEFAULT_TOLERANCE: u32 = 4;

/// A device that shows what a [`Recorder`](crate::Recorder) saw, and checks that a bot makes the
/// same gestures. The bot may look more or less often than it did then, and stop more or less
/// often along a drag. Pauses take no time.
#[derive(Clone, Debug)]
pub struct Replay {
    folder: PathBuf,
    events: VecDeque<Event>,
    showing: Option<u32>,
    tolerance: u32,
}

impl Replay {
    /// Opens the recording in `folder`.
    ///
    /// # Errors
    /// When its log is missing, damaged, or of a later version.
    pub fn open(folder: impl Into<PathBuf>) -> Result<Self> {
        let folder = folder.into();
        let (path, mut log) = (folder.join(LOG), String::new());
        (File::open(&path))
            .and_then(|file| file.take(MAX_LOG_BYTES as u64 + 1).read_to_string(&mut log))
            .map_err(Error::io(&path))?;
        Error::check_limit("bytes in a recording's log", log.len(), MAX_LOG_BYTES)?;
        let events = parse(&log).map_err(|reason| damaged(&path, reason))?;
        Ok(Self { folder, events, showing: None, tolerance: DEFAULT_TOLERANCE })
    }

    /// How many pixels a touch may lie from the recorded one, along each axis: 4 by default.
    #[must_use]
    pub fn with_tolerance(self, tolerance: u32) -> Self {
        Self { tolerance, ..self }
    }

    /// Whether every recorded gesture has been made.
    pub fn is_finished(&self) -> bool {
        !self.events.iter().any(|event| matches!(event, Event::Gesture(_)))
    }

    /// Moves on to the next screen, unless a gesture comes first.
    fn advance(&mut self) -> bool {
        let Some(&Event::Screen(number)) = self.events.front() else { return false };
        self.events.pop_front();
        self.showing = Some(number);
        true
    }

    fn is_alike(&self, recorded: &Gesture, made: &Gesture) -> bool {
        let (these, those) = (recorded.points(), made.points());
        let is_near = |a: Option<&Pixel>, b: Option<&Pixel>| {
            a.zip(b).is_some_and(|(a, b)| (0..2).all(|i| a[i].abs_diff(b[i]) <= self.tolerance))
        };
        // A bot may stop more or less often along a drag than it did then.
        let follows = |points, path| path::follows(points, path, self.tolerance as f32);
        recorded == made
            || (discriminant(recorded) == discriminant(made)
                && is_near(these.first(), those.first())
                && is_near(these.last(), those.last())
                && follows(&these, &those)
                && follows(&those, &these))
    }
}

impl Device for Replay {
    fn screenshot(&mut self) -> Result<RgbImage> {
        self.advance();
        let number = self.showing.ok_or_else(|| damaged(&self.folder, "no screen comes first"))?;
        let path = screen_path(&self.folder, number);
        let mut bytes = Vec::new();
        (File::open(&path))
            .and_then(|file| file.take(png::MAX_BYTES as u64).read_to_end(&mut bytes))
            .map_err(Error::io(&path))?;
        png::decode(&bytes).map_err(|cause| damaged(&path, cause))
    }

    fn perform(&mut self, gestures: &[Gesture]) -> Result<()> {
        for made in gestures {
            while self.advance() {}
            let expected = match self.events.front() {
                Some(Event::Gesture(recorded)) => Some(recorded),
                _ => None,
            };
            if !expected.is_some_and(|recorded| self.is_alike(recorded, made)) {
                return Err(Error::Diverged { expected: expected.cloned(), actual: made.clone() });
            }
            self.events.pop_front();
        }
        Ok(())
    }

    fn pause(&mut self, _: Duration) {}
}

fn damaged(path: &Path, reason: impl ToString) -> Error {
    Error::BadRecording { path: path.to_owned(), reason: reason.to_string() }
}

fn parse(log: &str) -> Result<VecDeque<Event>, String> {
    let lines = (1..).zip(log.trim_start_matches('\u{feff}').lines());
    let mut events = lines.filter(|(_, line)| !line.trim().is_empty()).map(|(number, line)| {
        serde_json::from_str(line).map_err(|_| format!("line {number} is no screen or gesture"))
    });
    match events.next().transpose()? {
        Some(Event::Version(VERSION)) => events.collect(),
        Some(Event::Version(other)) => Err(format!("version {other} needs a newer gamevision")),
        _ => Err("the first line must state the version".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_log_is_refused_with_a_reason_or_read_within_its_length() {
        let log = b"{\"version\":1}\n{\"screen\":1}\n{\"gesture\":{\"tap\":{\"at\":[1,2]}}}\n";
        for bytes in crate::fuzz::damaged(log) {
            match parse(&String::from_utf8_lossy(&bytes)) {
                Ok(events) => assert!(events.len() <= 2),
                Err(reason) => assert!(reason.contains("line") || reason.contains("version")),
            }
        }
    }
}
