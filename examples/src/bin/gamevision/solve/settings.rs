//! The flags once they are checked, and the files that they name are loaded.

use std::num::NonZero;
use std::time::Instant;

use anyhow::{Result, ensure};
use gamevision::{Game, Puzzle, Reader, Solver};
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
    words: WordSettings,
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

    pub(super) fn reader(&self) -> Reader {
        Reader { words: self.words.reader(), ..Reader::default() }
    }

    /// A solver whose time, if it is limited, runs from now.
    pub(super) fn solver(&self) -> Solver {
        let start = Instant::now();
        let within = |time| Budget::unlimited().with_cancel(move || start.elapsed() >= time);
        Solver { budget: self.arguments.timeout.map(within), search: self.words.search.clone() }
    }

    /// The puzzle in `text`, with the user's rules and list if it is a letter grid.
    pub(super) fn parse(&self, text: &str) -> gamevision::Result<Puzzle> {
        match self.arguments.game.map_or_else(|| Game::of_text(text), Ok)? {
            Game::Words => {
                let with_rules = |rules| gamevision_words::Puzzle::parse_with_rules(text, rules);
                let puzzle = self.arguments.words.rules.map_or_else(|| text.parse(), with_rules)?;
                self.adjust(puzzle).map(Puzzle::Words)
            }
            game => Puzzle::parse(text, Some(game)),
        }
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
            puzzle = puzzle.with_typed_words(list.iter().map(String::as_str))?;
        }
        Ok(puzzle)
    }
}
