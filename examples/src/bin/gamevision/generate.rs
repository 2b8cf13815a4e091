//! `gamevision generate`: a new puzzle, as text or as a picture.

use std::any::Any;
use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use gamevision::{SET, TENTS, WORDS};
use gamevision_core::game::{Game, Puzzle};
use gamevision_core::sheet::Sheet;
use gamevision_core::{Stages, text};
use gamevision_tents::Difficulty;
use gamevision_words::{Direction, Search, parse_word_list};

use crate::dictionary::DictionaryArguments;
use crate::failure::{Status, warn};
use crate::input::{InputArguments, is_named_as_no_text};
use crate::output::{Writer, is_svg, picture_format};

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
    /// Write to this file: a drawing if it is named like a picture or `.svg`
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Draw the answer into this file
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    /// The heading of the drawings
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// `easy`, `medium`, `hard` or `expert` [default: medium]
    #[arg(long, help_heading = "Tents and Trees")]
    difficulty: Option<Difficulty>,
    /// Hide this many clues
    #[arg(long, value_name = "N", help_heading = "Tents and Trees")]
    hidden: Option<usize>,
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
    /// Roll the dice in this file, one on each line, as in `HIMNUQu`
    #[arg(long, value_name = "FILE", conflicts_with = "list", help_heading = "Word search")]
    dice: Option<PathBuf>,
    /// Roll again until the board has this many words
    #[arg(long, value_name = "N", conflicts_with = "list", help_heading = "Word search")]
    min_words: Option<usize>,
    #[command(flatten, next_help_heading = "Word search")]
    dictionary: DictionaryArguments,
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

/// Without a seed, so many puzzles are made to find one whose picture is read back.
const ATTEMPTS: usize = 10;

#[derive(Debug, thiserror::Error)]
#[error(
    "as a picture, this puzzle would not be read back exactly: write it as .svg, or try another --seed"
)]
struct Illegible;

pub(crate) fn run(arguments: &Arguments) -> Result<Status> {
    warn_of_unused_flags(arguments);
    let attempts = if arguments.seed.is_some() { 1 } else { ATTEMPTS };
    let attempt = || generate(arguments, arguments.seed.unwrap_or(RandomState::new().hash_one(())));
    let is_final = |result: &Result<Status>| !result.as_ref().is_err_and(|it| it.is::<Illegible>());
    iter::repeat_with(attempt).take(attempts).find(is_final).unwrap_or(Err(Illegible.into()))
}

fn generate(arguments: &Arguments, seed: u64) -> Result<Status> {
    let size_or = |side| arguments.size.unwrap_or((side, side));
    match arguments.game {
        TENTS => {
            let (columns, rows) = size_or(8);
            let generator = gamevision_tents::Generator::new(rows, columns)
                .with_difficulty(arguments.difficulty.unwrap_or_default())
                .with_hidden_clues(arguments.hidden.unwrap_or(0));
            write(arguments, &generator.with_seed(seed).generate()?, None, Puzzle::solve)
        }
        SET => {
            let mut generator = gamevision_set::Generator::new(arguments.cards.unwrap_or(12));
            if let Some(sets) = arguments.sets {
                generator = generator.with_sets(sets);
            }
            write(arguments, &generator.with_seed(seed).generate()?, None, Puzzle::solve)
        }
        WORDS => {
            let (columns, rows) = size_or(if arguments.list.is_some() { 12 } else { 4 });
            let Arguments { input, list, dice, directions, .. } = arguments;
            let list = list.as_ref().map(|path| input.parse(path, parse_word_list)).transpose()?;
            let search = Search::new().with_dictionary(arguments.dictionary.load(*input)?);
            let mut generator = gamevision_words::Generator::new(rows, columns)
                .with_words(list.iter().flatten())
                .with_least_words(arguments.min_words.unwrap_or(0), search.clone());
            if let Some(path) = dice {
                let lines = input.parse(path, |text| anyhow::Ok(text.to_owned()))?;
                let lines = text::lines(&lines).map(|(_, line)| line);
                generator = generator.with_dice(lines.filter(|line| !text::is_comment(line)));
            }
            if !directions.is_empty() {
                generator = generator.with_directions(directions.iter().copied());
            }
            write(arguments, &generator.with_seed(seed).generate()?, list, |it| search.run(it))
        }
        game => bail!("{game} has no generator"),
    }
}

/// `list` is the puzzle's list as it was typed.
fn write<P: Puzzle>(
    arguments: &Arguments,
    puzzle: &P,
    list: Option<Vec<String>>,
    solve: impl FnOnce(&P) -> P::Outcome,
) -> Result<Status> {
    let Arguments { out, key, title, .. } = arguments;
    let inputs = arguments.list.iter().chain(&arguments.dice).chain(arguments.dictionary.files());
    let writer = Writer::sparing(inputs);
    let sheet = |outcome| -> Result<_> {
        let sheet =
            puzzle.sheet(outcome).with_context(|| format!("{} can't be drawn", P::TITLE))?;
        let sheet = sheet.with_title(title.as_deref().unwrap_or_default());
        Ok(if let Some(list) = &list { sheet.with_list(list) } else { sheet })
    };
    if let Some(key) = key {
        ensure!(out.as_ref() != Some(key), "--key and --out name one file");
        ensure!(is_drawing(key), "{}: --key is drawn as a picture or as SVG", key.display());
    }
    let is_json = out
        .as_ref()
        .and_then(|it| it.extension())
        .is_some_and(|it| it.eq_ignore_ascii_case("json"));
    let format = arguments.format.unwrap_or(if is_json { Format::Json } else { Format::Text });
    match out {
        Some(path) if is_drawing(path) && arguments.format.is_none() => {
            let sheet = sheet(None)?;
            if !is_svg(path) {
                check_legible(&sheet, puzzle)?;
            }
            writer.write_sheet(path, &sheet)?;
        }
        Some(path) if is_named_as_no_text(path) => bail!(
            "{}: give --out the name of a text file or, without --format, of a picture or an SVG file",
            path.display()
        ),
        Some(path) => writer.write(path, text(puzzle, format)?.as_bytes())?,
        None => io::stdout().write_all(text(puzzle, format)?.as_bytes())?,
    }
    if let Some(key) = key {
        writer.write_sheet(key, &sheet(Some(&solve(puzzle)))?)?;
    }
    Ok(Status::Answered)
}

fn is_drawing(path: &Path) -> bool {
    is_svg(path) || path.extension().is_some() && picture_format(path).is_ok()
}

/// Refuses a picture that `solve` would not read back as it was meant.
fn check_legible(sheet: &Sheet, puzzle: &impl Puzzle) -> Result<()> {
    // A list that is printed in columns has no one order.
    let sorted = |text: String| {
        let (grid, list) = text.trim_end().split_once("words: ").unwrap_or((&text, ""));
        (grid.to_owned(), BTreeSet::from_iter(list.split(", ").map(str::to_owned)))
    };
    let read = gamevision::games().read(&sheet.to_picture()?, None, &mut Stages::none());
    let is_exact = read.is_ok_and(|board| sorted(board.to_string()) == sorted(puzzle.to_string()));
    ensure!(is_exact, Illegible);
    Ok(())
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
        ("--hidden", arguments.hidden.is_some() && game != TENTS),
        ("--dice", arguments.dice.is_some() && game != WORDS),
        ("--min-words", arguments.min_words.is_some() && game != WORDS),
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
