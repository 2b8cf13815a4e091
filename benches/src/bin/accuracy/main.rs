//! Scores a reader on a labelled folder, by style and tag.

mod copies;
mod run;
mod scorer;
#[cfg(feature = "set")]
mod set;
mod summary;
#[cfg(feature = "tents")]
mod tents;
mod text;
#[cfg(feature = "words")]
mod words;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use crate::copies::Change;
use crate::summary::Bound;

/// Scores a reader on a labelled folder, by style and tag.
#[derive(Parser)]
struct Arguments {
    game: Game,
    /// One JSON object a line: `file`, `style`, `tags` and `truth`
    manifest: PathBuf,
    /// Score only pictures with this style or tag, or with this in their file's name
    #[arg(long, value_name = "WORD")]
    only: Vec<String>,
    /// Leave out pictures with this style or tag, or with this in their file's name
    #[arg(long, value_name = "WORD")]
    except: Vec<String>,
    /// Score changed copies of the pictures
    #[arg(long)]
    copy: Option<Change>,
    /// Write the stages and the overlay of each picture into this folder
    #[arg(long, value_name = "DIR")]
    debug: Option<PathBuf>,
    /// Time each decoding and reading this often, and keep the fastest
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    repeat: u8,
    /// Print a line for every picture, not only for those that go wrong
    #[arg(long, short)]
    verbose: bool,
    /// Fail unless a total reaches this count, as in `right=61`
    #[arg(long, value_name = "TOTAL=COUNT")]
    at_least: Vec<Bound>,
    /// Fail if a total passes this count, as in `"silently wrong=0"`
    #[arg(long, value_name = "TOTAL=COUNT")]
    at_most: Vec<Bound>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Game {
    #[cfg(feature = "tents")]
    Tents,
    #[cfg(feature = "set")]
    Set,
    #[cfg(feature = "words")]
    Words,
    /// The words on any screen
    Text,
}

fn main() -> Result<ExitCode> {
    let arguments = Arguments::parse();
    let summary = match arguments.game {
        #[cfg(feature = "tents")]
        Game::Tents => run::score::<tents::Tents>(&arguments)?,
        #[cfg(feature = "set")]
        Game::Set => run::score::<set::Set>(&arguments)?,
        #[cfg(feature = "words")]
        Game::Words => run::score::<words::Words>(&arguments)?,
        Game::Text => run::score::<text::Text>(&arguments)?,
    };
    print!("{summary}");
    let breaches = summary.breaches(&arguments.at_least, &arguments.at_most)?;
    breaches.iter().for_each(|breach| eprintln!("{breach}"));
    Ok(if breaches.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
