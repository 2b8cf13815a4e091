//! The `gamevision` command: arguments, wiring and printing.

mod failure;
mod generate;
mod input;
mod learn;
mod output;
mod solve;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use crate::failure::Status;

/// Reads a puzzle from a screenshot or a photo, solves it, and plays it on an Android phone.
#[derive(Parser)]
#[command(name = "gamevision", version)]
enum Command {
    /// Solve pictures or text of Tents and Trees, SET or a word search
    Solve(Box<solve::Arguments>),
    /// Make a Tents and Trees puzzle with one solution
    Generate(generate::Arguments),
    /// Learn a word game's letters from one picture, for `solve --ocr templates`
    Learn(learn::Arguments),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Solve(arguments) => solve::run(*arguments),
        Command::Generate(arguments) => generate::run(&arguments),
        Command::Learn(arguments) => learn::run(&arguments),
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
