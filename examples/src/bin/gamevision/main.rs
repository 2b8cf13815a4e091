//! The `gamevision` command: arguments, wiring and printing.

mod crop;
mod device;
mod dictionary;
mod extras;
mod failure;
mod generate;
mod input;
mod learn;
mod output;
mod page;
#[cfg(feature = "pdf")]
mod pdf;
mod plain;
mod play;
mod screenshot;
mod solve;
mod text;
mod watch;
mod words;

use std::io;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gamevision_core::game::Game;

use crate::failure::Status;

/// Reads a puzzle from a screenshot or a photo, solves it, and plays it on an Android phone.
#[derive(Parser)]
#[command(name = "gamevision", version)]
enum Command {
    /// Solve pictures, PDFs or text of Tents and Trees, SET or a word search
    Solve(Box<solve::Arguments>),
    /// Follow a board through a video or a camera, and answer it each time that it changes
    Watch(Box<watch::Arguments>),
    /// Find and read the text in a picture
    Text(text::Arguments),
    /// Make a Tents and Trees puzzle, a SET deal, a word search or a Boggle board
    Generate(Box<generate::Arguments>),
    /// Build a dictionary and save it, so that `--dictionary` loads it at once
    Dictionary(dictionary::Arguments),
    /// Learn a word game's letters from one picture, for `solve --ocr templates`
    Learn(learn::Arguments),
    /// Play a game on an Android device
    Play(Box<play::Arguments>),
    /// Save the screen of an Android device
    Screenshot(screenshot::Arguments),
    /// What `solve` starts to draw a PDF's pages
    #[cfg(feature = "pdf")]
    #[command(name = pdf::SUBCOMMAND, hide = true)]
    RenderPdf(pdf::Arguments),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Solve(arguments) => solve::run(*arguments),
        Command::Watch(arguments) => watch::run(&arguments),
        Command::Text(arguments) => text::run(&arguments),
        Command::Generate(arguments) => generate::run(&arguments),
        Command::Dictionary(arguments) => dictionary::run(&arguments),
        Command::Learn(arguments) => learn::run(&arguments),
        Command::Play(arguments) => play::run(&arguments),
        Command::Screenshot(arguments) => screenshot::run(&arguments),
        #[cfg(feature = "pdf")]
        Command::RenderPdf(arguments) => pdf::render(&arguments),
    };
    let status = result.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return Status::Answered;
        }
        failure::complain(format_args!("{error:#}"));
        Status::Failed
    });
    status.into()
}

/// Whoever reads our output has had enough, which is no fault.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Parses the name of any game on the list.
fn game() -> impl TypedValueParser<Value = Game> {
    let value = |game: Game| PossibleValue::new(game.name()).help(game.to_string());
    let names = PossibleValuesParser::new(gamevision::games().iter().map(value));
    names.try_map(|name| gamevision::games().named(&name).ok_or("no such game"))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|value| Duration::try_from_secs_f64(value).ok());
    duration.ok_or("expected a number of seconds, such as 2.5")
}
