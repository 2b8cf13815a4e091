//! `gamevision generate`: a new puzzle, as text or as a picture.

use std::any::Any;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use gamevision::{SET, TENTS, WORDS};
use gamevision_core::game::{Game, Puzzle};
use gamevision_tents::Difficulty;
use gamevision_words::{Direction, parse_word_list};

use crate::failure::{Status, warn};
use crate::input::{InputArguments, is_named_as_no_text};
use crate::output::Writer;

#[derive(Args)]
pub(crate) struct Arguments {
    /// The game
    #[arg(long, default_value = "tents", ignore_case = true, value_parser = crate::game())]
    game: Game,
    /// Columns by rows, as in `12x8`, or one number for a square [default: 8 for Tents, 12 for a
    /// word search, 4 for Boggle]
    #[arg(long, value_parser = size)]
    size: Option<(usize, usize)>,
    /// The same seed gives the same puzzle [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
    /// The form of the text [default: text, or json for a file that is named so]
    #[arg(long)]
    format: Option<Format>,
    /// Write to this file: a picture if it is named like one
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// `easy`, `medium`, `hard` or `expert` [default: medium]
    #[arg(long, help_heading = "Tents and Trees")]
    difficulty: Option<Difficulty>,
    /// How many cards are dealt [default: 12]
    #[arg(long, value_name = "N", help_heading = "SET")]
    cards: Option<usize>,
    /// Deal until the table has exactly this many sets
    #[arg(long, value_name = "N", help_heading = "SET")]
    sets: Option<usize>,
    /// Hide the words in this file, in any alphabet; without it, roll a Boggle board
    #[arg(long = "words", value_name = "FILE", help_heading = "Word search")]
    list: Option<PathBuf>,
    /// Let those words run only these ways, as in `right,down`
    #[arg(long, value_delimiter = ',', requires = "list", help_heading = "Word search")]
    directions: Vec<Direction>,
    #[command(flatten)]
    input: InputArguments,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// As `solve` reads it
    Text,
    /// `{"game": "tents", "board": …}`
    Json,
    /// A game ID for Simon Tatham's Tents
    Tatham,
    /// A puzz.link URL
    PuzzLink,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status> {
    warn_of_unused_flags(arguments);
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let size_or = |side| arguments.size.unwrap_or((side, side));
    match arguments.game {
        TENTS => {
            let (columns, rows) = size_or(8);
            let generator = gamevision_tents::Generator::new(rows, columns).with_seed(seed);
            write(
                arguments,
                &generator.with_difficulty(arguments.difficulty.unwrap_or_default()).generate()?,
            )
        }
        SET => {
            let mut generator = gamevision_set::Generator::new(arguments.cards.unwrap_or(12));
            if let Some(sets) = arguments.sets {
                generator = generator.with_sets(sets);
            }
            write(arguments, &generator.with_seed(seed).generate()?)
        }
        WORDS => {
            let (columns, rows) = size_or(if arguments.list.is_some() { 12 } else { 4 });
            let mut generator = gamevision_words::Generator::new(rows, columns);
            if let Some(path) = &arguments.list {
                generator = generator.with_words(arguments.input.parse(path, parse_word_list)?);
            }
            if !arguments.directions.is_empty() {
                generator = generator.with_directions(arguments.directions.iter().copied());
            }
            write(arguments, &generator.with_seed(seed).generate()?)
        }
        game => bail!("{game} has no generator"),
    }
}

fn write(arguments: &Arguments, puzzle: &impl Puzzle) -> Result<Status> {
    let writer = Writer::sparing(&arguments.list);
    let extension = arguments.out.as_ref().and_then(|path| path.extension());
    let is_json = extension.is_some_and(|it| it.eq_ignore_ascii_case("json"));
    let format = arguments.format.unwrap_or(if is_json { Format::Json } else { Format::Text });
    let text = || text(puzzle, format);
    match (&arguments.out, as_tents(puzzle)) {
        (Some(path), Some(puzzle)) if is_named_as_no_text(path) && arguments.format.is_none() => {
            writer.write_picture(path, &puzzle.render())?;
        }
        (Some(path), _) if is_named_as_no_text(path) => bail!(
            "{}: give --out the name of a text file, since only Tents and Trees without --format \
             is drawn as a picture",
            path.display()
        ),
        (Some(path), _) => writer.write(path, text()?.as_bytes())?,
        (None, _) => io::stdout().write_all(text()?.as_bytes())?,
    }
    Ok(Status::Answered)
}

fn as_tents(puzzle: &dyn Any) -> Option<&gamevision_tents::Puzzle> {
    puzzle.downcast_ref()
}

fn text<P: Puzzle>(puzzle: &P, format: Format) -> Result<String> {
    let text = match (format, as_tents(puzzle)) {
        (Format::Text, _) => puzzle.to_string(),
        (Format::Json, _) => serde_json::json!({"game": P::GAME, "board": puzzle}).to_string(),
        (Format::Tatham, Some(puzzle)) => {
            let least = gamevision_tents::Puzzle::MIN_TATHAM_SIDE;
            if puzzle.rows().min(puzzle.columns()) < least {
                warn(format_args!(
                    "Simon Tatham's Tents won't open a board with a side under {least}"
                ));
            }
            puzzle.to_tatham_id()?
        }
        (Format::PuzzLink, Some(puzzle)) => puzzle.to_puzz_link()?,
        _ => bail!("that format is for Tents and Trees: {} is `text` or `json`", P::TITLE),
    };
    Ok(format!("{}\n", text.trim_end()))
}

fn warn_of_unused_flags(arguments: &Arguments) {
    let game = arguments.game;
    let flags = [
        ("--size", arguments.size.is_some() && game == SET),
        ("--difficulty", arguments.difficulty.is_some() && game != TENTS),
        ("--cards", arguments.cards.is_some() && game != SET),
        ("--sets", arguments.sets.is_some() && game != SET),
        ("--words", arguments.list.is_some() && game != WORDS),
    ];
    for (flag, _) in flags.into_iter().filter(|&(_, is_unused)| is_unused) {
        warn(format_args!("{flag} has no effect on {game}: see --game"));
    }
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (columns, rows) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok();
    side(columns).zip(side(rows)).ok_or("expected a size such as 10 or 12x8")
}
