//! The flags once they are checked, and the files that they name are loaded.

use std::num::NonZero;
use std::time::Instant;

use anyhow::{Result, ensure};
use gamevision::{Reader, Solver};
use gamevision_core::Budget;
use gamevision_core::ocr::{Templates, Tesseract};
use gamevision_words::{Dictionary, Search, parse_word_list};

use super::arguments::{Arguments, Ocr, WordArguments};
use super::places::Places;
use crate::input::{self, STANDARD_INPUT};
use crate::output::Writer;

pub(super) struct Settings {
    pub(super) arguments: Arguments,
    pub(super) writer: Writer,
    pub(super) places: Places,
    search: Search,
    list: Option<Vec<String>>,
    glyphs: Glyphs,
}

enum Glyphs {
    Classifier,
    Templates(Templates),
    Tesseract(Tesseract),
}

impl Settings {
    pub(super) fn new(arguments: Arguments) -> Result<Self> {
        let words = &arguments.words;
        let named = [&words.list, &words.dictionary, &words.templates].into_iter().flatten();
        let inputs = arguments.files.iter().chain(named);
        let piped = inputs.clone().filter(|path| *path == STANDARD_INPUT).count();
        ensure!(piped <= 1, "standard input can be read only once, but `-` is given {piped} times");
        let writer = Writer::sparing(inputs);
        Ok(Self {
            places: Places::new(&arguments, &writer)?,
            search: search(words)?,
            list: words
                .list
                .as_ref()
                .map(|path| input::parse(path, parse_word_list))
                .transpose()?,
            glyphs: glyphs(words)?,
            writer,
            arguments,
        })
    }

    pub(super) fn jobs(&self) -> usize {
        let cores = || std::thread::available_parallelism().ok();
        self.arguments.jobs.or_else(cores).map_or(1, NonZero::get)
    }

    pub(super) fn reader(&self) -> Reader {
        let words = gamevision_words::Reader::new();
        let words = match &self.glyphs {
            Glyphs::Classifier => words,
            Glyphs::Templates(templates) => words.with_glyph_reader(templates.clone()),
            Glyphs::Tesseract(tesseract) => words.with_glyph_reader(tesseract.clone()),
        };
        Reader { words, ..Reader::default() }
    }

    /// A solver whose time, if it is limited, runs from now.
    pub(super) fn solver(&self) -> Solver {
        let start = Instant::now();
        let within = |time| Budget::unlimited().with_cancel(move || start.elapsed() >= time);
        Solver { budget: self.arguments.timeout.map(within), search: self.search.clone() }
    }

    /// A letter grid under the user's rules, with the user's list.
    pub(super) fn adjust(
        &self,
        mut puzzle: gamevision_words::Puzzle,
    ) -> gamevision::Result<gamevision_words::Puzzle> {
        if let Some(rules) = self.arguments.words.rules {
            puzzle = puzzle.with_rules(rules);
        }
        if let Some(list) = &self.list {
            puzzle = puzzle.with_words(list)?;
        }
        Ok(puzzle)
    }
}

fn search(words: &WordArguments) -> Result<Search> {
    let mut search = Search::new().with_all(words.all);
    if let Some(path) = &words.dictionary {
        search = search.with_dictionary(input::parse(path, str::parse::<Dictionary>)?);
    }
    if let Some(letters) = words.min_length {
        search = search.with_min_length(letters);
    }
    if !words.lengths.is_empty() {
        search = search.with_lengths(words.lengths.iter().copied());
    }
    if !words.directions.is_empty() {
        search = search.with_directions(words.directions.iter().copied());
    }
    if let Some(rarest) = words.rarest {
        search = search.with_rarest(rarest);
    }
    if let Some(count) = words.max_results {
        search = search.with_max_results(count);
    }
    Ok(search)
}

fn glyphs(words: &WordArguments) -> Result<Glyphs> {
    if let Some(path) = &words.templates {
        let is_used = words.ocr.is_none_or(|ocr| ocr == Ocr::Templates);
        ensure!(is_used, "--templates goes with `--ocr templates` alone");
        return Ok(Glyphs::Templates(Templates::open(path)?));
    }
    Ok(match words.ocr {
        Some(Ocr::Tesseract) => Glyphs::Tesseract(Tesseract::new()),
        _ => Glyphs::Classifier,
    })
}
