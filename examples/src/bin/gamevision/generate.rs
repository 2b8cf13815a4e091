//! `gamevision generate`: a new Tents and Trees puzzle, as text or as a picture.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use gamevision_tents::{Difficulty, Generator, Puzzle};

use crate::failure::{Status, warn};
use crate::output::{Writer, picture_format};

#[derive(Args)]
pub(crate) struct Arguments {
    /// Columns by rows, as in `12x8`, or one number for a square
    #[arg(long, default_value = "8", value_parser = size)]
    size: (usize, usize),
    /// `easy`, `medium`, `hard` or `expert`
    #[arg(long, default_value_t)]
    difficulty: Difficulty,
    /// The same seed gives the same puzzle [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
    /// The form of the text [default: text]
    #[arg(long)]
    format: Option<Format>,
    /// Write to this file: a picture if it is named like one and no format is given
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A grid with its clues
    Text,
    /// `{"game": "tents", "board": …}`
    Json,
    /// A game ID for Simon Tatham's Tents
    Tatham,
    /// A puzz.link URL
    PuzzLink,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status> {
    let (columns, rows) = arguments.size;
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let generator = Generator::new(rows, columns).with_difficulty(arguments.difficulty);
    let puzzle = generator.with_seed(seed).generate()?;
    let text = match arguments.format.unwrap_or(Format::Text) {
        Format::Text => puzzle.to_string(),
        Format::Json => serde_json::json!({"game": "tents", "board": puzzle}).to_string(),
        Format::Tatham => puzzle.to_tatham_id()?,
        Format::PuzzLink => puzzle.to_puzz_link()?,
    } + "\n";
    let least = Puzzle::MIN_TATHAM_SIDE;
    if matches!(arguments.format, Some(Format::Tatham)) && rows.min(columns) < least {
        warn(format_args!("Simon Tatham's Tents won't open a board with a side under {least}"));
    }
    let is_picture = |path: &PathBuf| {
        arguments.format.is_none() && path.extension().is_some() && picture_format(path).is_ok()
    };
    match &arguments.out {
        Some(path) if is_picture(path) => {
            Writer::default().write_picture(path, &puzzle.render())?;
        }
        Some(path) => Writer::default().write(path, text.as_bytes())?,
        None => io::stdout().write_all(text.as_bytes())?,
    }
    Ok(Status::Answered)
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (columns, rows) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok();
    side(columns).zip(side(rows)).ok_or("expected a size such as 10 or 12x8")
}
