//! A recording is a folder: numbered PNG files, and a log with one JSON event a line.
//!
//! The log is written as things happen, so a run that is killed leaves a usable recording.

mod recorder;
mod replay;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use self::recorder::Recorder;
pub use self::replay::Replay;
use crate::Gesture;

const LOG: &str = "recording.jsonl";

const VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Event {
    /// The first line.
    Version(u32),
    /// The number of a PNG file.
    Screen(u32),
    Gesture(Gesture),
}

fn screen_path(folder: &Path, number: u32) -> PathBuf {
    folder.join(format!("{number:04}.png"))
}
