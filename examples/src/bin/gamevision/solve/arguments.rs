//! The flags of `gamevision solve`.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use gamevision::Game;
use gamevision_words::{Commonness, Direction, Rules};

#[derive(Args)]
#[command(after_help = "Exit status: 0 all answered; 1 no board, no solution, out of time, or \
                        doubts under --strict; 2 bad usage or an unreadable file.")]
pub(crate) struct Arguments {
    /// Pictures or puzzle text, told apart by content; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    pub(super) files: Vec<PathBuf>,
    /// The game, where it shouldn't be recognised
    #[arg(long, ignore_case = true)]
    pub(super) game: Option<Game>,
    /// Print one line of JSON for each file
    #[arg(long)]
    pub(super) json: bool,
    /// Print how long decoding, reading and solving took
    #[arg(long)]
    pub(super) timing: bool,
    /// Exit with 1 when a reading has doubts
    #[arg(long)]
    pub(super) strict: bool,
    /// Draw the answer on the picture, and write it to this file or into this folder
    #[arg(long, value_name = "PATH")]
    pub(super) out: Option<PathBuf>,
    /// Write the pictures of each stage of reading into this folder
    #[arg(long, value_name = "DIR")]
    pub(super) debug: Option<PathBuf>,
    /// Search this long for each file, in place of the usual limit on steps
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(super) timeout: Option<Duration>,
    /// Give a hint in place of the answer; `--hint=2` and so on give more away
    #[arg(long, value_name = "STEPS", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "1")]
    pub(super) hint: Option<NonZero<usize>>,
    /// How many files to solve at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub(super) jobs: Option<NonZero<usize>>,
    /// List every deduction on the way to the solution
    #[arg(long, conflicts_with = "hint", help_heading = "Tents and Trees")]
    pub(super) explain: bool,
    /// Also find the most sets that share no card
    #[arg(long, conflicts_with = "hint", help_heading = "SET")]
    pub(super) disjoint: bool,
    #[command(flatten)]
    pub(super) words: WordArguments,
}

#[derive(Args)]
#[command(next_help_heading = "Word search")]
pub(super) struct WordArguments {
    /// How words run: `line` (the default) or `path`, bent through neighbours
    #[arg(long)]
    pub(super) rules: Option<Rules>,
    /// Find the words in this file, in place of a printed list
    #[arg(long = "words", value_name = "FILE")]
    pub(super) list: Option<PathBuf>,
    /// Use this dictionary, in any alphabet, in place of the English one
    #[arg(long, value_name = "FILE")]
    pub(super) dictionary: Option<PathBuf>,
    /// Search the dictionary even where there is a list
    #[arg(long)]
    pub(super) all: bool,
    /// Leave out dictionary words shorter than this
    #[arg(long, value_name = "LETTERS")]
    pub(super) min_length: Option<usize>,
    /// Find only words of these lengths, as in `4,4,5`
    #[arg(long, value_name = "LETTERS", value_delimiter = ',')]
    pub(super) lengths: Vec<usize>,
    /// Let lines run only these ways, as in `right,down,down-right`
    #[arg(long, value_delimiter = ',')]
    pub(super) directions: Vec<Direction>,
    /// Leave out words rarer than `common`, `uncommon` or `rare`
    #[arg(long, value_name = "TIER")]
    pub(super) rarest: Option<Commonness>,
    /// Keep only this many of the likeliest words
    #[arg(long, value_name = "N")]
    pub(super) max_results: Option<usize>,
    /// How letters are read [default: classifier, or templates if they are given]
    #[arg(long)]
    pub(super) ocr: Option<Ocr>,
    /// Glyphs that `gamevision learn` saved
    #[arg(long, value_name = "FILE", required_if_eq("ocr", "templates"))]
    pub(super) templates: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Ocr {
    /// The embedded classifier, for any font
    Classifier,
    /// Template matching against `--templates`
    Templates,
    /// The `tesseract` program
    Tesseract,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|value| Duration::try_from_secs_f64(value).ok());
    duration.ok_or("expected a number of seconds, such as 2.5")
}
