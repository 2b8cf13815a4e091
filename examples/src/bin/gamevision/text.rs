//! `gamevision text`: the lines of text in a picture.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gamevision_core::ocr::{self, Line};
use gamevision_core::pixels;
use serde::Serialize;

use crate::crop::Crop;
use crate::failure::{Failure, Status, complain};
use crate::input::{Input, InputArguments};

/// A line with less confidence is named on standard error.
const SURE: f32 = 0.8;

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 there is text; 1 there is none; 2 bad usage or an unreadable file."
)]
pub(crate) struct Arguments {
    /// A screenshot or a photo; `-` is standard input
    picture: PathBuf,
    /// Print one JSON object, with each line's corners and confidence
    #[arg(long)]
    json: bool,
    /// Read only this part of the picture, in pixels or with `%`, as in `50%,0,50%,100%`
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT")]
    crop: Option<Crop>,
    /// The characters that may occur, as in `0123456789:`
    #[arg(long, value_name = "CHARACTERS", default_value = ocr::PRINTABLE, hide_default_value = true)]
    alphabet: String,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Answer {
    Lines(Vec<Line>),
    Error(Failure),
}

#[derive(Serialize)]
struct Record<'a> {
    file: &'a str,
    #[serde(flatten)]
    answer: &'a Answer,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status> {
    let (file, answer) = (
        &arguments.picture.to_string_lossy(),
        &read(arguments).map_or_else(Answer::Error, Answer::Lines),
    );
    match answer {
        _ if arguments.json => {
            writeln!(io::stdout(), "{}", serde_json::to_string(&Record { file, answer })?)?;
        }
        Answer::Error(failure) => complain(format_args!("{file}: {failure}")),
        Answer::Lines(lines) if lines.is_empty() => {
            complain(format_args!("{file}: no text was found"));
        }
        Answer::Lines(lines) => {
            lines.iter().try_for_each(|line| writeln!(io::stdout(), "{}", line.text()))?;
            for line in lines.iter().filter(|line| line.confidence() < SURE) {
                writeln!(io::stderr(), "{:?} may be misread", line.text())?;
            }
        }
    }
    Ok(match answer {
        Answer::Error(failure) => failure.status,
        Answer::Lines(lines) if lines.is_empty() => Status::Unanswered,
        Answer::Lines(_) => Status::Answered,
    })
}

fn read(Arguments { picture, crop, alphabet, .. }: &Arguments) -> Result<Vec<Line>, Failure> {
    let Input::Picture(bytes) = InputArguments::default().read(picture)? else {
        return Err(Failure::new("unknown_format", "not a picture"));
    };
    let whole = gamevision_core::picture::from_bytes(&bytes)?;
    let (part, origin) =
        crop.map(|crop| crop.cut(&whole)).transpose()?.unwrap_or((whole, [0.0; 2].into()));
    let lines = ocr::read_text(pixels::rgb_view(&part), alphabet)?;
    Ok(lines.into_iter().map(|line| line.translated(origin)).collect())
}
