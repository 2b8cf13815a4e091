//! Gives each reader pictures that show no board of its game, and counts those that it takes for one.

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use gamevision_benches::manifest;
use gamevision_core::image::RgbImage;
use gamevision_scenes::{degrade, others};
use serde::de::IgnoredAny;

/// Each game's folder in a corpus, and its reader.
const READERS: [(&str, Read); 3] = [("tents", tents), ("set", set), ("words", words)];

/// Counts how often each reader takes another puzzle, or another game, for a board.
#[derive(Parser)]
struct Arguments {
    /// A folder with `images.jsonl` and `wider.jsonl` in each of `tents`, `set` and `words`
    corpus: Option<PathBuf>,
    /// How many pages of each other puzzle. Every third is photographed
    #[arg(long, default_value_t = 60)]
    pages: usize,
    /// The first seed. The readers were tuned on those below 10,000
    #[arg(long, default_value_t = 1_000_000)]
    seed: u64,
    /// Try only this game's reader
    #[arg(long, value_parser = READERS.map(|reader| reader.0))]
    reader: Option<String>,
    /// Save each picture that is not refused as `no_board` in this folder
    #[arg(long, value_name = "DIR")]
    failures: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Answer {
    NoBoard,
    CutOff,
    Doubted,
    Silent,
}

type Read = fn(&RgbImage) -> Result<Answer>;

/// For each reader, how often it gave each [`Answer`].
type Counts = [[usize; 4]; READERS.len()];

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    println!("| pictures | reader | no board | cut off | with a doubt | without |");
    println!("{}|", "|---".repeat(6));
    for kind in others::Kind::ALL {
        let (name, mut counts) = (format!("{kind:?}"), Counts::default());
        for seed in (arguments.seed..=u64::MAX).take(arguments.pages) {
            let mut picture = others::render(kind, seed);
            if seed.is_multiple_of(3) {
                picture = degrade::photographed(&picture, seed);
            }
            count(&arguments, &picture, &format!("{name}-{seed}"), None, &mut counts)?;
        }
        print(&name, &counts);
    }
    let Some(corpus) = &arguments.corpus else { return Ok(()) };
    for (game, _) in READERS {
        let mut counts = Counts::default();
        for name in ["images.jsonl", "wider.jsonl"] {
            for entry in manifest::load::<IgnoredAny>(&corpus.join(game).join(name))? {
                let (picture, name) =
                    (gamevision_core::open(&entry.path)?, entry.file.replace('/', "-"));
                count(&arguments, &picture, &name, entry.truth.map(|_| game), &mut counts)?;
            }
        }
        print(&format!("the corpus's {game}"), &counts);
    }
    Ok(())
}

/// Gives a picture to each reader but that of the game that it shows.
fn count(
    arguments: &Arguments,
    picture: &RgbImage,
    name: &str,
    shown: Option<&str>,
    counts: &mut Counts,
) -> Result<()> {
    for ((game, read), counts) in READERS.into_iter().zip(counts) {
        if shown == Some(game) || arguments.reader.as_ref().is_some_and(|only| only != game) {
            continue;
        }
        let answer = read(picture)?;
        counts[answer as usize] += 1;
        if let Some(folder) = arguments.failures.as_ref().filter(|_| answer != Answer::NoBoard) {
            picture.save(folder.join(format!("{game}-{answer:?}-{name}.png")))?;
        }
    }
    Ok(())
}

fn print(pictures: &str, counts: &Counts) {
    for ((game, _), counts) in READERS.iter().zip(counts).filter(|row| *row.1 != [0; 4]) {
        println!("| {pictures} | {game} | {} |", counts.map(|count| count.to_string()).join(" | "));
    }
}

fn taken<T>(doubts: &[T]) -> Answer {
    if doubts.is_empty() { Answer::Silent } else { Answer::Doubted }
}

/// An error other than `NoBoard` that a reader gives for a picture is its word for "cut off".
macro_rules! reader {
    ($name:ident, $game:ident) => {
        fn $name(picture: &RgbImage) -> Result<Answer> {
            match $game::read(picture) {
                Ok(reading) => Ok(taken(reading.doubts())),
                Err($game::Error::NoBoard) => Ok(Answer::NoBoard),
                Err($game::Error::Core(error)) => Err(error.into()),
                Err(_) => Ok(Answer::CutOff),
            }
        }
    };
}

reader!(tents, gamevision_tents);
reader!(set, gamevision_set);
reader!(words, gamevision_words);
