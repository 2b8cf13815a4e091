//! The flags once they are checked, and the files that they name are loaded.

use std::num::NonZero;
use std::time::Instant;

use anyhow::{Result, ensure};
use gamevision_core::Budget;

use super::arguments::Arguments;
use super::files;
use super::places::Places;
use crate::input::STANDARD_INPUT;
use crate::output::Writer;
use crate::words::WordSettings;

pub(super) struct Settings {
    pub(super) arguments: Arguments,
    pub(super) writer: Writer,
    pub(super) places: Places,
    pub(super) words: WordSettings,
}

impl Settings {
    pub(super) fn new(mut arguments: Arguments) -> Result<Self> {
        arguments.files = arguments.files.iter().flat_map(|path| files::expand(path)).collect();
        let inputs = arguments.files.iter().chain(arguments.words.files());
        let piped = inputs.clone().filter(|path| *path == STANDARD_INPUT).count();
        ensure!(piped <= 1, "standard input can be read only once, but `-` is given {piped} times");
        let writer = Writer::sparing(inputs);
        Ok(Self {
            places: Places::new(&arguments, &writer)?,
            words: arguments.words.load()?,
            writer,
            arguments,
        })
    }

    pub(super) fn jobs(&self) -> usize {
        let cores = || std::thread::available_parallelism().ok();
        self.arguments.jobs.or_else(cores).map_or(1, NonZero::get)
    }

    /// The budget that `--timeout` asks for, whose time runs from now.
    pub(super) fn budget(&self) -> Option<Budget> {
        let start = Instant::now();
        let within = |time| Budget::unlimited().with_cancel(move || start.elapsed() >= time);
        self.arguments.timeout.map(within)
    }
}
