//! `gamevision watch`: follows a board through a stream, and answers it each time that it changes.

mod latest;
mod y4m;

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use gamevision_core::game::{Board, Game, Report};
use gamevision_core::track::Tracker;
use serde::Serialize;

use self::y4m::{Picture, Stream};
use crate::extras::{ExtraArguments, Extras};
use crate::failure::{Status, complain, printable};
use crate::input::STANDARD_INPUT;
use crate::plain::{self, Page};
use crate::words::WordArguments;

#[derive(Args)]
#[command(after_help = "For a video: ffmpeg -i VIDEO -pix_fmt yuv420p -f yuv4mpegpipe - | \
                        gamevision watch -\n\nExit status: 0 the last board was answered; 1 none \
                        settled, or the last is in doubt or has no solution; 2 bad usage or a bad \
                        stream.")]
pub(crate) struct Arguments {
    /// Frames in YUV4MPEG2, as ffmpeg writes them; `-` is standard input
    stream: PathBuf,
    /// The game, where it shouldn't be recognised
    #[arg(long, ignore_case = true, value_parser = crate::game())]
    game: Option<Game>,
    /// Print one line of JSON for each board
    #[arg(long)]
    json: bool,
    /// Drop no frame of a pipe, however far behind that falls
    #[arg(long)]
    every_frame: bool,
    #[command(flatten)]
    extras: ExtraArguments,
    #[command(flatten)]
    words: WordArguments,
}

#[derive(Serialize)]
struct Line<'a> {
    file: Cow<'a, str>,
    frame: u64,
    #[serde(flatten)]
    report: &'a Report,
    #[serde(flatten)]
    extras: &'a Extras,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status> {
    let words = arguments.words.load()?;
    let name = || arguments.stream.display().to_string();
    let mut tracker = Tracker::new(words.games()).with_game(arguments.game);
    let (mut printed, mut status) = (None, None);
    for picture in open(&arguments.stream, arguments.every_frame).with_context(name)? {
        let picture = picture.with_context(name)?;
        let state = tracker.update(&picture.frame()?)?;
        let Some(board) = state.board().filter(|&board| is_news(board, printed.as_ref())) else {
            continue;
        };
        printed = Some(board.clone());
        let report = words.solve(&words.adjust(board.clone())?, None);
        print(&report, picture.number, arguments)?;
        let is_answered = report.is_answer() && report.doubts().is_empty();
        status = Some(if is_answered { Status::Answered } else { Status::Unanswered });
    }
    Ok(status.unwrap_or_else(|| {
        complain(format_args!("{}: no board settled: come closer, and avoid glare", name()));
        Status::Unanswered
    }))
}

fn open(path: &Path, every_frame: bool) -> Result<Box<dyn Iterator<Item = Result<Picture>>>> {
    let (source, can_wait): (Box<dyn BufRead + Send>, _) = if path == STANDARD_INPUT {
        (Box::new(BufReader::new(io::stdin())), false)
    } else {
        (Box::new(BufReader::new(File::open(path)?)), path.is_file())
    };
    let stream = Stream::new(source)?;
    let interval = stream.interval();
    Ok(if can_wait || every_frame {
        Box::new(stream)
    } else {
        Box::new(latest::of(stream, interval))
    })
}

/// Another puzzle is news, and so is that the last one's doubts have gone.
fn is_news(board: &Board, printed: Option<&Board>) -> bool {
    printed.is_none_or(|old| {
        !old.has_puzzle_of(board) || !old.doubts().is_empty() && board.doubts().is_empty()
    })
}

fn print(report: &Report, frame: u64, arguments: &Arguments) -> Result<()> {
    let extras = &Extras::new(report, &arguments.extras, None);
    let file = arguments.stream.to_string_lossy();
    let text = if arguments.json {
        serde_json::to_string(&Line { file, frame, report, extras })?
    } else {
        let name = &format!("{}, frame {frame}", printable(file));
        let (repeats, has_rules) = (arguments.extras.repeats, arguments.words.rules.is_some());
        Page { name, report, extras, repeats, has_rules }.to_string()
    };
    Ok(plain::write(&(text + "\n"))?)
}
