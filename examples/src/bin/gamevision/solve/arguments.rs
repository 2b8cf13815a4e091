//! The flags of `gamevision solve`.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use gamevision_core::game::Game;

use crate::crop::Crop;
use crate::extras::ExtraArguments;
use crate::seconds;
use crate::words::WordArguments;

#[derive(Args)]
#[command(after_help = "Exit status: 0 all answered; 1 no board, no solution, out of time, or \
                        a reading in doubt; 2 bad usage or an unreadable file.")]
pub(crate) struct Arguments {
    /// Pictures, PDFs or puzzle text, told apart by content, or folders of them; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    pub(super) files: Vec<PathBuf>,
    /// The game, where it shouldn't be recognised
    #[arg(long, ignore_case = true, value_parser = crate::game())]
    pub(super) game: Option<Game>,
    /// Print one line of JSON for each file
    #[arg(long)]
    pub(super) json: bool,
    /// Answer every board of a picture or a PDF, in reading order
    #[arg(long)]
    pub(super) every: bool,
    /// Read only this page of a PDF or a TIFF, counted from one
    #[arg(long, value_name = "N")]
    pub(super) page: Option<NonZero<usize>>,
    /// Read only this part of each picture, in pixels or with `%`, as in `50%,0,50%,100%`
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT")]
    pub(super) crop: Option<Crop>,
    /// Print how long decoding, reading and solving took
    #[arg(long)]
    pub(super) timing: bool,
    /// Exit with 0 even when a reading has doubts
    #[arg(long)]
    pub(super) accept_doubts: bool,
    /// Exit with 1 when a reading has doubts: the default, which this restores
    #[arg(long, overrides_with = "accept_doubts")]
    strict: bool,
    /// Draw the answer, on the picture if there is one, and write it to this file or into this folder
    #[arg(long, value_name = "PATH")]
    pub(super) out: Option<PathBuf>,
    /// Write the pictures of each stage of reading into this folder
    #[arg(long, value_name = "DIR")]
    pub(super) debug: Option<PathBuf>,
    /// Search this long for each file, in place of the usual limit on steps
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(super) timeout: Option<Duration>,
    /// How many files to solve at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub(super) jobs: Option<NonZero<usize>>,
    #[command(flatten)]
    pub(super) extras: ExtraArguments,
    #[command(flatten)]
    pub(super) words: WordArguments,
}
