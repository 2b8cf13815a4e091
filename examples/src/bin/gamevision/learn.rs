//! `gamevision learn`: glyph templates from one picture of a letter grid and its transcription.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use gamevision_words::Puzzle;

use crate::failure::Status;
use crate::input::InputArguments;
use crate::output::Writer;

#[derive(Args)]
pub(crate) struct Arguments {
    /// A picture of a letter grid
    picture: PathBuf,
    /// The same grid as text, one row a line; `-` is standard input
    transcription: PathBuf,
    /// Where to save the templates
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    input: InputArguments,
}

pub(crate) fn run(Arguments { picture, transcription, out, input }: &Arguments) -> Result<Status> {
    let puzzle = input.parse(transcription, str::parse::<Puzzle>)?;
    let read = |picture| gamevision_words::read(&gamevision_words::open(picture)?);
    let reading = read(picture).with_context(|| picture.display().to_string())?;
    let reading = reading.with_transcription(puzzle);
    let templates = reading.with_context(|| transcription.display().to_string())?.templates()?;
    Writer::sparing([picture, transcription]).write(out, &templates.to_bytes())?;
    writeln!(io::stdout(), "Learnt {}. Other letters won't be read.", templates.alphabet())?;
    Ok(Status::Answered)
}
