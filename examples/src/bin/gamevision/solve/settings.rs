//! The flags once they are checked, and the files that they name are loaded.

use std::num::NonZero;
use std::time::Instant;

use anyhow::{Result, ensure};
use gamevision::{Reader, Solver};
use gamevision_core::Budget;

use super::arguments::Arguments;
use super::places::Places;
use crate::input::STANDARD_INPUT;
use crate::output::Writer;
use crate::words::WordSettings;

pub(super) struct Settings {
    pub(super) arguments: Arguments,
    pub(super) writer: Writer,
    pub(super) places: Places,
    words: WordSettings,
}

impl Settings {
    pub(super) fn new(arguments: Arguments) -> Result<Self> {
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

    pub(super) fn reader(&self) -> Reader {
        Reader { words: self.words.reader(), ..Reader::default() }
    }

    /// A solver whose time, if it is limited, runs from now.
    pub(super) fn solver(&self) -> Solver {
        let start = Instant::now();
        let within = |time| Budget::unlimited().with_cancel(move || start.elapsed() >= time);
        Solver { budget: self.arguments.timeout.map(within), search: self.words.search.clone() }
    }

    /// A letter grid under the user's rules, with the user's list.
    pub(super) fn adjust(
        &self,
        mut puzzle: gamevision_words::Puzzle,
    ) -> gamevision::Result<gamevision_words::Puzzle> {
        if let Some(rules) = self.arguments.words.rules {
            puzzle = puzzle.with_rules(rules);
        }
        if let Some(list) = &self.words.list {
            puzzle = puzzle.with_words(list)?;
        }
        Ok(puzzle)
    }
}
