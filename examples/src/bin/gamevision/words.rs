//! The word search flags that `solve`, `watch` and `play` share, and the files that they name.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use gamevision::WORDS;
use gamevision_core::Budget;
use gamevision_core::game::{Board, Games, Report};
use gamevision_core::ocr::{Templates, Tesseract};
use gamevision_words::{
    Commonness, Direction, Pattern, Puzzle, Reader, Reading, Rules, Search, parse_word_list,
};

use crate::dictionary::DictionaryArguments;
use crate::input::InputArguments;

#[derive(Args)]
#[command(next_help_heading = "Word search")]
pub(crate) struct WordArguments {
    /// How words run: `line`; `path`, through neighbours; in `any` order; or by paths that use every
    /// tile once, `cover`, also with `falling` tiles [default: what the puzzle shows]
    #[arg(long)]
    pub(crate) rules: Option<Rules>,
    /// Find the words in this file, in place of a printed list
    #[arg(long = "words", value_name = "FILE")]
    list: Option<PathBuf>,
    #[command(flatten)]
    dictionary: DictionaryArguments,
    /// Search the dictionary even where there is a list
    #[arg(long)]
    all: bool,
    /// Leave out dictionary words shorter than this
    #[arg(long, value_name = "LETTERS")]
    min_length: Option<usize>,
    /// Find only words of these lengths, as in `4,4,5`
    #[arg(long, value_name = "LETTERS", value_delimiter = ',')]
    lengths: Vec<usize>,
    /// The blanks that the game shows for its answers, as in `T.A..,6`
    #[arg(long, value_name = "PATTERNS", value_delimiter = ',')]
    blanks: Vec<Pattern>,
    /// Let lines run only these ways, as in `right,down,down-right`
    #[arg(long, value_delimiter = ',')]
    directions: Vec<Direction>,
    /// Leave out words rarer than `common`, `uncommon` or `rare`
    #[arg(long, value_name = "TIER")]
    rarest: Option<Commonness>,
    /// Leave out names, such as JOHN and EUROPE
    #[arg(long)]
    no_names: bool,
    /// Count the English dictionary's slurs and obscenities too
    #[arg(long)]
    offensive: bool,
    /// Keep only this many of the likeliest words
    #[arg(long, value_name = "N")]
    max_results: Option<usize>,
    /// How letters are read [default: classifier, or templates if they are given]
    #[arg(long)]
    ocr: Option<Ocr>,
    /// Glyphs that `gamevision learn` saved
    #[arg(long, value_name = "FILE", required_if_eq("ocr", "templates"))]
    templates: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) input: InputArguments,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Ocr {
    /// The embedded classifier, for any font
    Classifier,
    /// Template matching against `--templates`
    Templates,
    /// The `tesseract` program
    Tesseract,
}

impl WordArguments {
    pub(crate) fn files(&self) -> impl Iterator<Item = &PathBuf> + Clone {
        [&self.list, &self.templates].into_iter().flatten().chain(self.dictionary.files())
    }

    /// Each flag's name, and whether it is given.
    pub(crate) fn flags(&self) -> [(&'static str, bool); 16] {
        [
            ("--rules", self.rules.is_some()),
            ("--words", self.list.is_some()),
            ("--dictionary", self.dictionary.dictionary.is_some()),
            ("--add-words", self.dictionary.add_words.is_some()),
            ("--remove-words", self.dictionary.remove_words.is_some()),
            ("--blanks", !self.blanks.is_empty()),
            ("--all", self.all),
            ("--min-length", self.min_length.is_some()),
            ("--lengths", !self.lengths.is_empty()),
            ("--directions", !self.directions.is_empty()),
            ("--rarest", self.rarest.is_some()),
            ("--no-names", self.no_names),
            ("--offensive", self.offensive),
            ("--max-results", self.max_results.is_some()),
            ("--ocr", self.ocr.is_some()),
            ("--templates", self.templates.is_some()),
        ]
    }

    pub(crate) fn load(&self) -> Result<WordSettings> {
        let list =
            self.list.as_ref().map(|path| self.input.parse(path, parse_word_list)).transpose()?;
        Ok(WordSettings {
            search: search(self)?,
            rules: self.rules,
            blanks: self.blanks.clone(),
            list,
            glyphs: glyphs(self)?,
        })
    }
}

pub(crate) struct WordSettings {
    pub(crate) search: Search,
    rules: Option<Rules>,
    blanks: Vec<Pattern>,
    pub(crate) list: Option<Vec<String>>,
    glyphs: Glyphs,
}

enum Glyphs {
    Classifier,
    Templates(Templates),
    Tesseract(Tesseract),
}

impl WordSettings {
    pub(crate) fn reader(&self) -> Reader {
        match &self.glyphs {
            Glyphs::Classifier => Reader::new(),
            Glyphs::Templates(templates) => Reader::new().with_glyph_reader(templates.clone()),
            Glyphs::Tesseract(tesseract) => Reader::new().with_glyph_reader(tesseract.clone()),
        }
    }

    /// All games, with this reader of letter grids.
    pub(crate) fn games(&self) -> Games {
        gamevision::games().with(self.reader())
    }

    /// A letter grid's text, under the user's rules and with the user's list.
    pub(crate) fn parse(&self, text: &str) -> gamevision_core::Result<Board> {
        let with_rules = |rules| Puzzle::parse_with_rules(text, rules);
        let puzzle = self.rules.map_or_else(|| text.parse(), with_rules);
        Board::of_text(text, puzzle.and_then(|it| self.apply(it)).map_err(|it| WORDS.refusal(it))?)
    }

    /// A picture's board, under the user's rules and with the user's list if it is a letter grid.
    pub(crate) fn adjust(&self, board: Board) -> gamevision_core::Result<Board> {
        let Some(reading) = board.reading::<Reading>() else { return Ok(board) };
        let puzzle = self.apply(reading.puzzle().clone());
        let puzzle =
            puzzle.map(|it| if self.rules.is_none() { it.with_rules_of_list() } else { it });
        let reading = puzzle.and_then(|puzzle| reading.clone().with_puzzle(puzzle));
        reading.map(Board::of_reading).map_err(|cause| WORDS.refusal(cause))
    }

    /// Solves a board of any game: a letter grid, with the user's search.
    pub(crate) fn solve(&self, board: &Board, budget: Option<&Budget>) -> Report {
        match budget {
            Some(budget) => board
                .solve_with(|grid| self.search.run_within(grid, budget))
                .unwrap_or_else(|| board.solve_within(budget)),
            None => board.solve_with(|grid| self.search.run(grid)).unwrap_or_else(|| board.solve()),
        }
    }

    fn apply(&self, puzzle: Puzzle) -> gamevision_words::Result<Puzzle> {
        let puzzle = if let Some(rules) = self.rules { puzzle.with_rules(rules) } else { puzzle };
        let puzzle = if self.blanks.is_empty() {
            puzzle
        } else {
            puzzle.with_blanks(self.blanks.clone())?
        };
        match &self.list {
            Some(list) => puzzle.with_typed_words(list.iter().map(String::as_str)),
            None => Ok(puzzle),
        }
    }
}

fn search(words: &WordArguments) -> Result<Search> {
    let mut search = Search::new()
        .with_dictionary(words.dictionary.load(words.input)?)
        .with_other_rules(words.rules.is_none())
        .with_all(words.all)
        .with_names(!words.no_names)
        .with_offensive(words.offensive);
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
